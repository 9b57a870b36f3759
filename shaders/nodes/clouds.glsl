// Above 0 inside a cloud. About `cover` of all places are.
float cloudDensity(vec3 place, float cover) {
    float noise = 0.62 * smoothNoise(place) + 0.26 * smoothNoise(place.zyx * 2.4) + 0.12 * smoothNoise(place * 5.7);
    float lean = 2.0 * cover - 1.0;
    return noise - 0.5 + 0.17 * lean + 0.35 * lean * pow(abs(lean) + 1e-6, 8.0);
}

float underCloud(float cover, float size, float speed, float heading, float softness, vec3 worldPosition, vec3 toSun,
                 float time) {
    vec3 onGround = worldPosition - toSun * (worldPosition.y / max(toSun.y, 0.2));
    vec3 place = (onGround - alongHeading(heading) * (speed * time)) / max(size, 0.01);
    return edge(0.0, 0.3 * softness, cloudDensity(vec3(place.x, 0.0, place.z), cover));
}

// Takes full light into the first shade, and no further.
float cloudPush(float push, float under, vec3 worldNormal, vec3 toSun) {
    return push - under * max(halfLambert(worldNormal, toSun) - 0.4, 0.0);
}

float cloudCover(float under) {
    return under;
}

// Clouds are heaps on a dome: wider than tall, and smaller toward the horizon.
vec3 placeOnDome(vec3 sight, float cloudSize, float drift) {
    return vec3(sight.x + drift, 2.2 * sight.y, sight.z) * (3.4 / cloudSize) / (0.6 + 0.8 * abs(sight.y));
}

// Round lobes with creases between them, for a cloud's edge.
float puffs(vec3 place) {
    return 0.14 * abs(smoothNoise(place * vec3(5.0, 3.2, 5.0)) - 0.5) + 0.06 * abs(smoothNoise(place * vec3(12.0, 7.0, 12.0)) - 0.5) - 0.035;
}

vec3 skyColor(vec3 zenith, vec3 horizon, vec3 below, float bands, float sunSize, float clouds, float cloudSize,
              vec3 cloudColor, vec3 cloudShade, float speed, bool followsLight, vec3 sight, vec3 toSun, vec3 sunColor,
              vec3 daylight, float time) {
    vec3 light = followsLight ? daylight : vec3(1.0);
    float day = grey(light) * grey(light);
    vec3 hue = light / max(largest(light), 1e-4);
    // A red sunset keeps its horizon bright, and a blue night does not.
    float glow = mix(day, light.r, 0.8);
    float nearSun = max(dot(sight, toSun), 0.0);
    // The pale bands rise round the sun.
    float height = sqrt(clamp(1.5 * sight.y, 0.0, 1.0)) * (1.0 - 0.75 * pow(nearSun + 1e-6, 12.0));
    float band = floor(height * bands) + edge(0.97, 0.06, fract(height * bands));
    // Mixed as a painter would, and not as light, which would pale the middle bands.
    vec3 color = decodeSrgb(mix(encodeSrgb(horizon * hue * hue * glow), encodeSrgb(zenith * mix(day, glow, 0.4)),
                                bands > 0.5 ? band / bands : height));

    float fromSun = degreesBetween(sight, toSun);
    vec3 disc = sunColor / max(largest(sunColor), 1e-4);
    float shows = sunSize > 0.0 ? min(8.0 * largest(sunColor), 1.0) : 0.0;
    color = mix(color, disc, shows * (1.0 - 0.75 * edge(sunSize, 0.1, fromSun) - 0.25 * edge(1.7 * sunSize, 0.1, fromSun)));

    vec3 place = placeOnDome(sight, cloudSize, 0.004 * speed * time);
    float thinning = 0.3 * progress(0.06, -0.02, sight.y);
    float density = cloudDensity(place, clouds) + puffs(place) - thinning;
    // A point is in shade where the cloud is much thicker toward the light than here.
    vec3 above = place + normalize(0.6 * toSun + vec3(0.0, 1.0, 0.0)) * 0.16;
    float shaded = edge(0.035, 0.006, cloudDensity(above, clouds) + puffs(above) - density - thinning - 0.25 * density);
    vec3 cloud = mix(cloudColor * light, cloudShade * mix(light, vec3(day), 0.6), shaded);
    color = mix(color, cloud * sqrt(glow), edge(0.0, 0.006, density));
    return mix(color, below * hue * grey(light), edge(0.004, 0.006, -sight.y));
}
