struct ArrivingLight {
    vec3 toLight;
    vec3 color;
    float sunShadow;
    float shadow;
    bool castsShadow;
};

#define LIGHT_SLOTS ( NUM_SUN_LIGHTS + NUM_DIR_LIGHTS + NUM_POINT_LIGHTS + NUM_SPOT_LIGHTS + 1 )
// In the order of the loops below: the groups that it does not light, 1 if it only tints, its bands, 1 if its shadow is soft.
uniform vec4 light_styles[LIGHT_SLOTS];
ArrivingLight incoming[LIGHT_SLOTS];
int lightCount = 0;

#if defined( USE_SHADOWMAP ) && NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowMatrix[ NUM_DIR_LIGHT_SHADOWS ];
#endif
#if defined( USE_SHADOWMAP ) && NUM_POINT_LIGHT_SHADOWS > 0
uniform mat4 pointShadowMatrix[ NUM_POINT_LIGHT_SHADOWS ];
#endif
#if NUM_SPOT_LIGHT_COORDS > 0
uniform mat4 spotLightMatrix[ NUM_SPOT_LIGHT_COORDS ];
#endif

// An intensity of pi shows a surface in its own colour, as with three.js's own materials.
// `reached` is a lamp's falloff, and negative for a sun.
void keepLight(vec3 direction, vec3 color, float reached, float filtered, bool casts) {
    vec4 style = light_styles[lightCount];
    bool shines = (int(style.x) & int({{light_group}})) == 0;
    float shadow = style.w > 0.5 ? filtered : {{crispShadow}}(filtered);
    float strength = !shines ? 0.0 : (reached < 0.0 ? 1.0 : {{bandedPool}}(reached, style.z) * shadow);
    incoming[lightCount++] = ArrivingLight(normalize(direction) * mat3(viewMatrix), color * RECIPROCAL_PI * strength,
                                           reached < 0.0 ? shadow : 1.0, shadow, casts && shines);
}

// How far from the surface its shadow is looked up.
vec4 pastOwnModel(vec3 direction, float reach) {
{{#ignores_own_shadow}}
    vec3 toLight = normalize(direction) * mat3(viewMatrix);
    return vec4(toLight * min({{distanceOutOfModel}}({{v_position}}, toLight, {{head_bone_centre}}, {{model_extent}}), 0.9 * reach), 0.0);
{{/ignores_own_shadow}}
{{^ignores_own_shadow}}
    return vec4(0.0);
{{/ignores_own_shadow}}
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
#if NUM_SUN_LIGHTS > 0
    #pragma unroll_loop_start
    for ( int i = 0; i < NUM_SUN_LIGHTS; i ++ ) {
        shadow = 1.0;
        casts = false;
        #if defined( USE_SHADOWMAP ) && ( UNROLLED_LOOP_INDEX < NUM_SUN_LIGHT_SHADOWS ){{#ignores_own_shadow}} && 0{{/ignores_own_shadow}}
        casts = receiveShadow;
        shadow = casts ? getSunShadow(sunShadowMap[ i ], sunLightShadows[ i ], UNROLLED_LOOP_INDEX) : 1.0;
        #endif
        keepLight(sunLights[ i ].direction, sunLights[ i ].color, -1.0, shadow, casts);
    }
    #pragma unroll_loop_end
#endif
#if NUM_DIR_LIGHTS > 0
    #pragma unroll_loop_start
    for ( int i = 0; i < NUM_DIR_LIGHTS; i ++ ) {
        shadow = 1.0;
        casts = false;
        #if defined( USE_SHADOWMAP ) && ( UNROLLED_LOOP_INDEX < NUM_DIR_LIGHT_SHADOWS )
        casts = receiveShadow;
        shadow = casts ? getShadow(directionalShadowMap[ i ], directionalLightShadows[ i ].shadowMapSize, directionalLightShadows[ i ].shadowIntensity, directionalLightShadows[ i ].shadowBias, directionalLightShadows[ i ].shadowRadius, vDirectionalShadowCoord[ i ] + directionalShadowMatrix[ i ] * pastOwnModel(directionalLights[ i ].direction, 1e30)) : 1.0;
        #endif
        keepLight(directionalLights[ i ].direction, directionalLights[ i ].color, -1.0, shadow, casts);
    }
    #pragma unroll_loop_end
#endif
#if NUM_POINT_LIGHTS > 0
    #pragma unroll_loop_start
    for ( int i = 0; i < NUM_POINT_LIGHTS; i ++ ) {
        toLamp = pointLights[ i ].position - seen;
        shadow = 1.0;
        casts = false;
        #if defined( USE_SHADOWMAP ) && ( UNROLLED_LOOP_INDEX < NUM_POINT_LIGHT_SHADOWS )
        casts = receiveShadow;
        shadow = casts ? getPointShadow(pointShadowMap[ i ], pointLightShadows[ i ].shadowMapSize, pointLightShadows[ i ].shadowIntensity, pointLightShadows[ i ].shadowBias, pointLightShadows[ i ].shadowRadius, vPointShadowCoord[ i ] + pointShadowMatrix[ i ] * pastOwnModel(toLamp, length(toLamp)), pointLightShadows[ i ].shadowCameraNear, pointLightShadows[ i ].shadowCameraFar) : 1.0;
        #endif
        falloff = getDistanceAttenuation(length(toLamp), pointLights[ i ].distance, pointLights[ i ].decay);
        keepLight(toLamp, pointLights[ i ].color, falloff, shadow, casts);
    }
    #pragma unroll_loop_end
#endif
#if NUM_SPOT_LIGHTS > 0
    #pragma unroll_loop_start
    for ( int i = 0; i < NUM_SPOT_LIGHTS; i ++ ) {
        toLamp = spotLights[ i ].position - seen;
        shadow = 1.0;
        casts = false;
        #if defined( USE_SHADOWMAP ) && ( UNROLLED_LOOP_INDEX < NUM_SPOT_LIGHT_SHADOWS )
        casts = receiveShadow;
        shadow = casts ? getShadow(spotShadowMap[ i ], spotLightShadows[ i ].shadowMapSize, spotLightShadows[ i ].shadowIntensity, spotLightShadows[ i ].shadowBias, spotLightShadows[ i ].shadowRadius, vSpotLightCoord[ i ] + spotLightMatrix[ i ] * pastOwnModel(toLamp, length(toLamp))) : 1.0;
        #endif
        falloff = getDistanceAttenuation(length(toLamp), spotLights[ i ].distance, spotLights[ i ].decay);
        keepLight(toLamp, spotLights[ i ].color, falloff * coneOf(spotLights[ i ], toLamp), shadow, casts);
    }
    #pragma unroll_loop_end
#endif
    return lightCount;
}
