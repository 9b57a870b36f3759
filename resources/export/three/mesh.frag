#include <common>
#include <packing>
#include <lights_pars_begin>
#include <shadowmap_pars_fragment>
#define VARYING in
{{varyings}}
{{declarations}}
const int lightSlots = NUM_DIR_LIGHTS + NUM_POINT_LIGHTS + NUM_SPOT_LIGHTS + 1;
int lightCount = 0;
vec4 lightDirections[lightSlots]; // w: a sun's shadow
vec3 lightColors[lightSlots];

// An intensity of pi shows a surface in its own colour, as with three.js's own materials.
void keepLight(vec3 direction, vec3 color, float sunShadow) {
    lightDirections[lightCount] = vec4(normalize(direction) * mat3(viewMatrix), sunShadow);
    lightColors[lightCount++] = color * RECIPROCAL_PI;
}

#if NUM_SPOT_LIGHTS > 0
float coneOf(SpotLight lamp, vec3 toLamp) {
    float softness = max(1.0 - acos(lamp.penumbraCos) / acos(lamp.coneCos), 0.01);
    return spotCone(dot(normalize(toLamp), lamp.direction), lamp.coneCos, softness);
}
#endif

void gatherLights(vec3 seen) {
    float shadow;
    vec3 toLamp;
#if NUM_DIR_LIGHTS > 0
    #pragma unroll_loop_start
    for ( int i = 0; i < NUM_DIR_LIGHTS; i ++ ) {
        shadow = 1.0;
        #if defined( USE_SHADOWMAP ) && ( UNROLLED_LOOP_INDEX < NUM_DIR_LIGHT_SHADOWS )
        shadow = receiveShadow ? crispShadow(getShadow(directionalShadowMap[ i ], directionalLightShadows[ i ].shadowMapSize, directionalLightShadows[ i ].shadowIntensity, directionalLightShadows[ i ].shadowBias, directionalLightShadows[ i ].shadowRadius, vDirectionalShadowCoord[ i ])) : 1.0;
        #endif
        keepLight(directionalLights[ i ].direction, directionalLights[ i ].color, shadow);
    }
    #pragma unroll_loop_end
#endif
#if NUM_POINT_LIGHTS > 0
    #pragma unroll_loop_start
    for ( int i = 0; i < NUM_POINT_LIGHTS; i ++ ) {
        shadow = 1.0;
        #if defined( USE_SHADOWMAP ) && ( UNROLLED_LOOP_INDEX < NUM_POINT_LIGHT_SHADOWS )
        shadow = receiveShadow ? crispShadow(getPointShadow(pointShadowMap[ i ], pointLightShadows[ i ].shadowMapSize, pointLightShadows[ i ].shadowIntensity, pointLightShadows[ i ].shadowBias, pointLightShadows[ i ].shadowRadius, vPointShadowCoord[ i ], pointLightShadows[ i ].shadowCameraNear, pointLightShadows[ i ].shadowCameraFar)) : 1.0;
        #endif
        toLamp = pointLights[ i ].position - seen;
        shadow *= getDistanceAttenuation(length(toLamp), pointLights[ i ].distance, pointLights[ i ].decay);
        keepLight(toLamp, pointLights[ i ].color * shadow, 1.0);
    }
    #pragma unroll_loop_end
#endif
#if NUM_SPOT_LIGHTS > 0
    #pragma unroll_loop_start
    for ( int i = 0; i < NUM_SPOT_LIGHTS; i ++ ) {
        shadow = 1.0;
        #if defined( USE_SHADOWMAP ) && ( UNROLLED_LOOP_INDEX < NUM_SPOT_LIGHT_SHADOWS )
        shadow = receiveShadow ? crispShadow(getShadow(spotShadowMap[ i ], spotLightShadows[ i ].shadowMapSize, spotLightShadows[ i ].shadowIntensity, spotLightShadows[ i ].shadowBias, spotLightShadows[ i ].shadowRadius, vSpotLightCoord[ i ])) : 1.0;
        #endif
        toLamp = spotLights[ i ].position - seen;
        shadow *= getDistanceAttenuation(length(toLamp), spotLights[ i ].distance, spotLights[ i ].decay);
        keepLight(toLamp, spotLights[ i ].color * shadow * coneOf(spotLights[ i ], toLamp), 1.0);
    }
    #pragma unroll_loop_end
#endif
}

void main() {
#ifdef HULL
    float side = -1.0;
#else
    float side = gl_FrontFacing ? 1.0 : -1.0;
#endif
{{variables}}
    vec2 screen_point = (gl_FragCoord.xy - 0.5 * picture_size) * vec2(1080.0, -1080.0) / picture_size.y;
    vec3 seen = (viewMatrix * vec4(world_position, 1.0)).xyz;
{{surface}}{{discard}}
    vec3 light_sum = vec3(0.0);
    vec3 highlights = vec3(0.0);
    vec3 illumination = {{ambient}};
    gatherLights(seen);
    for (int light = 0; light < lightCount; ++light) {
        vec3 to_light = lightDirections[light].xyz;
        vec3 light_color = lightColors[light];
        float sun_shadow = lightDirections[light].w;
        vec3 sum_so_far = light_sum;
{{each_light}}        light_sum = {{light}};
        highlights += {{highlight}};
        illumination += irradiance({{normal}}, to_light, light_color, sun_shadow);
    }
{{resolve}}
    vec3 shown = max({{color}} + highlights, 0.0);
    if (shown_buffer == 1) {
        shown = {{base}};
    } else if (shown_buffer == 2) {
        shown = vec3(lightOn({{base}}, illumination), 1.0, 1.0) * step(0.0, draw_id);
    }
    gl_FragColor = vec4(shown, 1.0) * ({{alpha}} * pass_opacity);
    if (shown_buffer == 3) {
        gl_FragColor = draw_id == 0.0 ? vec4(0.0) : vec4(-seen.z, draw_id, packNormal({{buffer_normal}}), 1.0);
    }
    #include <colorspace_fragment>
}
