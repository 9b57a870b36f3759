    vec4 sum = vec4(0.0);
    int reach = {{reach}};
    for (int i = -reach; i <= reach; ++i) {
        pixel = centre + {{axis}} * i;
        sum += {{term}};
    }
    pixel = centre;
