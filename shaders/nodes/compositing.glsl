// Toward the first light on the screen, right and down. It is short when the light is before or behind the eye.
vec2 lightOnScreen(vec3 toKeyLight, vec3 cameraRight, vec3 cameraUp) {
    return toViewAxes(toKeyLight, cameraRight, cameraUp).xy * vec2(1.0, -1.0);
}

vec4 paraAndFlare(vec4 image, vec3 para, float paraStrength, vec3 flare, float flareStrength, float spread, ivec2 pixel,
                  vec4 lens, vec2 imageMiddle, vec3 toKeyLight, vec3 cameraRight, vec3 cameraUp) {
    vec2 toLight = lightOnScreen(toKeyLight, cameraRight, cameraUp);
    vec2 place = (vec2(pixel) + vec2(0.5) - imageMiddle) / (0.5 * lens.w);
    float toward = dot(place, toLight / max(length(toLight), 0.3)) / spread;
    vec3 shaded = image.rgb * mix(vec3(1.0), para, paraStrength * edge(0.5, 1.0, -toward));
    return vec4(shaded + flare * max(vec3(image.a) - shaded, vec3(0.0)) * (flareStrength * edge(0.5, 1.0, toward)), image.a);
}

vec4 diffusionSource(sampler2D inputBuffer, ivec2 pixel, ivec4 bounds) {
    return bloomBright(0.0, inputBuffer, pixel, bounds);
}

vec4 diffusionOver(vec4 image, float strength, sampler2D glow, ivec2 pixel) {
    return vec4(mix(image.rgb, max(image.rgb, glowAt(glow, pixel) * image.a), strength), image.a);
}
