// Matches ViewUniforms in render/shaders/uniforms.h, which says what each is.
// No member may be called as a function of GLSL is: OpenGL would get it under another name.
layout(std140, binding = 0) uniform View {
    mat4 toView;
    mat4 toClip;
    mat4 toWorld;
    ivec4 area;
    vec3 toKeyLight;
    float modelRadius;
    vec2 pictureSize;
    vec2 tileOrigin;
    vec2 samplePlace;
    float samplePhase;
    float heightAtUnitDepth;
    float focusDepth;
    float farDepth;
    float modelDepth;
    int isOrthographic;
    int smoothsLines;
    int isThroughHair;
    int shapeCount;
} view;
