struct ArrivingLight {
    vec3 toLight;
    vec3 color;
    float sunShadow;
    float shadow;
    bool castsShadow;
};

ArrivingLight incoming[NUM_DIR_LIGHTS + NUM_POINT_LIGHTS + NUM_SPOT_LIGHTS + 1];
int lightCount = 0;

// An intensity of pi shows a surface in its own colour, as with three.js's own materials.
void keepLight(vec3 direction, vec3 color, float sunShadow, float shadow, bool casts) {
    vec3 toLight = normalize(direction) * mat3(viewMatrix);
    incoming[lightCount++] = ArrivingLight(toLight, color * RECIPROCAL_PI, sunShadow, shadow, casts);
}

#if NUM_SPOT_LIGHTS > 0
float coneOf(SpotLight lamp, vec3 toLamp) {
    float softness = max(1.0 - acos(lamp.penumbraCos) / acos(lamp.coneCos), 0.01);
    return {{spotCone}}(dot(normalize(toLamp), lamp.direction), lamp.coneCos, softness);
}
#endif

// Gives how many there are.
int gatherLights(vec3 seen) {
    float shadow;
    bool casts;
    vec3 toLamp;
    float falloff;
#if NUM_DIR_LIGHTS > 0
    #pragma unroll_loop_start
    for ( int i = 0; i < NUM_DIR_LIGHTS; i ++ ) {
        shadow = 1.0;
        casts = false;
        #if defined( USE_SHADOWMAP ) && ( UNROLLED_LOOP_INDEX < NUM_DIR_LIGHT_SHADOWS )
        casts = receiveShadow;
        shadow = casts ? {{crispShadow}}(getShadow(directionalShadowMap[ i ], directionalLightShadows[ i ].shadowMapSize, directionalLightShadows[ i ].shadowIntensity, directionalLightShadows[ i ].shadowBias, directionalLightShadows[ i ].shadowRadius, vDirectionalShadowCoord[ i ])) : 1.0;
        #endif
        keepLight(directionalLights[ i ].direction, directionalLights[ i ].color, shadow, shadow, casts);
    }
    #pragma unroll_loop_end
#endif
#if NUM_POINT_LIGHTS > 0
    #pragma unroll_loop_start
    for ( int i = 0; i < NUM_POINT_LIGHTS; i ++ ) {
        shadow = 1.0;
        casts = false;
        #if defined( USE_SHADOWMAP ) && ( UNROLLED_LOOP_INDEX < NUM_POINT_LIGHT_SHADOWS )
        casts = receiveShadow;
        shadow = casts ? {{crispShadow}}(getPointShadow(pointShadowMap[ i ], pointLightShadows[ i ].shadowMapSize, pointLightShadows[ i ].shadowIntensity, pointLightShadows[ i ].shadowBias, pointLightShadows[ i ].shadowRadius, vPointShadowCoord[ i ], pointLightShadows[ i ].shadowCameraNear, pointLightShadows[ i ].shadowCameraFar)) : 1.0;
        #endif
        toLamp = pointLights[ i ].position - seen;
        falloff = getDistanceAttenuation(length(toLamp), pointLights[ i ].distance, pointLights[ i ].decay);
        keepLight(toLamp, pointLights[ i ].color * (shadow * falloff), 1.0, shadow, casts);
    }
    #pragma unroll_loop_end
#endif
#if NUM_SPOT_LIGHTS > 0
    #pragma unroll_loop_start
    for ( int i = 0; i < NUM_SPOT_LIGHTS; i ++ ) {
        shadow = 1.0;
        casts = false;
        #if defined( USE_SHADOWMAP ) && ( UNROLLED_LOOP_INDEX < NUM_SPOT_LIGHT_SHADOWS )
        casts = receiveShadow;
        shadow = casts ? {{crispShadow}}(getShadow(spotShadowMap[ i ], spotLightShadows[ i ].shadowMapSize, spotLightShadows[ i ].shadowIntensity, spotLightShadows[ i ].shadowBias, spotLightShadows[ i ].shadowRadius, vSpotLightCoord[ i ])) : 1.0;
        #endif
        toLamp = spotLights[ i ].position - seen;
        falloff = getDistanceAttenuation(length(toLamp), spotLights[ i ].distance, spotLights[ i ].decay);
        keepLight(toLamp, spotLights[ i ].color * (shadow * falloff) * coneOf(spotLights[ i ], toLamp), 1.0, shadow, casts);
    }
    #pragma unroll_loop_end
#endif
    return lightCount;
}
