
float3 hullViewPosition(Attributes vertex, inout Varyings input) {
    float side = 1.0;
{{surface}}{{#overfill}}    input.overfill = {{overfill}};
{{/overfill}}    return {{position}};
}

