// URP's lights as a Celsmith material takes them.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

#if defined(_CLUSTER_LIGHT_LOOP) || defined(_FORWARD_PLUS)
#define HAS_CLUSTERS
#endif

// CelsmithRig sets this to 1 while its ambient light takes the place of the game's.
float {{look}}_has_ambient;

// `up` is 1 for the sky and -1 for the ground.
float3 ambientFrom(float3 ofLook, float up) {
    return {{look}}_has_ambient > 0.5 ? ofLook : max(float3(SampleSH(float3(0.0, up, 0.0))), 0.0);
}

#define ambient_sky ambientFrom(look_ambient_sky, 1.0)
#define ambient_ground ambientFrom(look_ambient_ground, -1.0)

// LightStylePass.cs writes two of these for the main light, and two for each other one. Zeros leave a light as it is.
float4 {{look}}_light_styles[2 * (MAX_VISIBLE_LIGHTS + 1)];

struct LightStyle {
    int unlitGroups;
    bool onlyTints;
    bool hasSoftShadow;
    float bands;
    float gain; // 0 for URP's own falloff
    float range;
    float coneSoftness; // 0 for no cone
    float3 toLight;
    float edgeCosine;
};

LightStyle styleOf(int slot) {
    float4 numbers = {{look}}_light_styles[2 * slot];
    float4 cone = {{look}}_light_styles[2 * slot + 1];
    int bits = int(numbers.x);
    LightStyle style;
    style.unlitGroups = bits & 7;
    style.onlyTints = (bits & 8) != 0;
    style.hasSoftShadow = (bits & 16) != 0;
    style.bands = float(bits >> 5);
    style.gain = numbers.y;
    style.range = numbers.z;
    style.coneSoftness = numbers.w;
    style.toLight = cone.xyz;
    style.edgeCosine = cone.w;
    return style;
}

struct Receiver {
    float3 position;
    int group;
    float3 headCentre;
    float3 extent; // Zero, unless it takes no shadow from its own model.
};

#define MOST_LIGHTS 16

// These are no struct's, since FXC cannot write to a struct's array at a varying index.
static float3 lightDirections[MOST_LIGHTS];
static float3 lightColors[MOST_LIGHTS];
static float3 lightTraits[MOST_LIGHTS]; // a sun's shadow, any light's shadow, and 1 if it only tints
static int lightsKept = 0;

// Where the receiver's shadow is looked up.
float3 shadowPoint(Receiver receiver, float3 toLight, float reach) {
    float past = distanceOutOfModel(mirrored(receiver.position), mirrored(toLight), receiver.headCentre, receiver.extent);
    return receiver.position + toLight * (receiver.extent.x > 0.0 ? min(past, 0.9 * reach) : 0.0);
}

// `reached` is a lamp's falloff, and negative for a sun.
void keepLight(Light light, LightStyle style, int group, float reached, float filtered) {
    bool shines = (style.unlitGroups & group) == 0 && reached != 0.0;
#ifdef _LIGHT_LAYERS
    shines = shines && IsMatchingLightLayer(light.layerMask, GetMeshRenderingLayer());
#endif
    float shadow = 1.0;
#ifdef TAKES_SHADOWS
    shadow = style.hasSoftShadow ? filtered : crispShadow(filtered);
#endif
    if (shines && lightsKept < MOST_LIGHTS) {
        bool isSun = reached < 0.0;
        lightDirections[lightsKept] = mirrored(light.direction);
        lightColors[lightsKept] = light.color * (isSun ? light.distanceAttenuation : reached * shadow);
        lightTraits[lightsKept] = float3(isSun ? shadow : 1.0, shadow, style.onlyTints ? 1.0 : 0.0);
        lightsKept += 1;
    }
}

void keepAdditionalLight(uint inLoop, Receiver receiver) {
#ifdef HAS_CLUSTERS
    int index = int(inLoop);
#else
    int index = GetPerObjectLightIndex(inLoop);
#endif
    Light light = GetAdditionalLight(inLoop, receiver.position, half4(1, 1, 1, 1));
    LightStyle style = styleOf(index + 1);
    float4 place = _AdditionalLightsPosition[index];
    float reach = distance(place.xyz, receiver.position);
    float reached = place.w > 0.5 ? light.distanceAttenuation : -1.0;
    if (place.w > 0.5 && style.gain > 0.0) {
        float cosine = dot(light.direction, style.toLight);
        float cone = style.coneSoftness > 0.0 ? spotCone(cosine, style.edgeCosine, style.coneSoftness) : 1.0;
        reached = style.gain * max(bandedPool(lampFalloff(reach, style.range) * cone, style.bands), 0.0);
    }
    float filtered = light.shadowAttenuation;
#ifdef IGNORES_OWN_SHADOW
    filtered = GetAdditionalLight(inLoop, shadowPoint(receiver, light.direction, reach), half4(1, 1, 1, 1)).shadowAttenuation;
#endif
    keepLight(light, style, receiver.group, reached, filtered);
}

// Gives how many there are.
int gatherLights(Varyings input, float group, float3 headCentre, float3 extent) {
    Receiver receiver;
    receiver.position = input.position;
    receiver.group = int(group);
    receiver.headCentre = headCentre;
    receiver.extent = extent;
    lightsKept = 0;

    float3 shaded = shadowPoint(receiver, _MainLightPosition.xyz, 1e9);
    Light sun = GetMainLight(TransformWorldToShadowCoord(shaded), shaded, half4(1, 1, 1, 1));
    keepLight(sun, styleOf(0), receiver.group, -1.0, sun.shadowAttenuation);

#if defined(_ADDITIONAL_LIGHTS) || defined(HAS_CLUSTERS)
    // URP's loop reads a variable of this name.
    InputData inputData = (InputData)0;
    inputData.positionWS = input.position;
    inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
#ifdef HAS_CLUSTERS
    [loop] for (uint i = 0; i < min(URP_FP_DIRECTIONAL_LIGHTS_COUNT, MAX_VISIBLE_LIGHTS); ++i) {
        keepAdditionalLight(i, receiver);
    }
#endif
    uint lampCount = GetAdditionalLightsCount();
    LIGHT_LOOP_BEGIN(lampCount)
        keepAdditionalLight(lightIndex, receiver);
    LIGHT_LOOP_END
#endif
    return lightsKept;
}
