#pragma once

#include <glm/glm.hpp>

#include <cstdint>

namespace celsmith {

/// The binding points that the shaders in shaders/passes use.
enum Binding {
    ViewBinding,
    PassBinding,
    LiveValueBinding,
    LightBinding,
    ShadowBinding,
    PoseBinding,
    MorphBinding,
    ConstantBinding,
    FirstTextureBinding,
    BehindBinding = 24 ///< Past the most textures that a material reads.
};

/// A switch in a uniform block.
using ShaderBool = std::int32_t;

/// In std140's layout, as are those below.
struct ViewUniforms {
    glm::mat4 toView{1};
    glm::mat4 toClip{1};
    glm::mat4 toWorld{1};
    glm::ivec4 area{0}; ///< The first and the last pixel that anything can reach.
    glm::vec3 toKeyLight{0};
    float modelRadius = 1;
    glm::vec2 pictureSize{1}; ///< Of the whole picture, in pixels.
    glm::vec2 tileOrigin{0};  ///< The first pixel of the tile being drawn.
    glm::vec2 samplePlace{0}; ///< Where in its pixel this sample lies.
    float samplePhase = 0;
    float heightAtUnitDepth = 1; ///< Of the picture, in metres; at any depth if it is orthographic.
    float focusDepth = 0;
    float farDepth = 0;
    float modelDepth = 0;
    ShaderBool isOrthographic = false;
    ShaderBool smoothsLines = false;
    ShaderBool isThroughHair = false;
    std::int32_t shapeCount = 0;
    std::int32_t padding = 0;
};

struct DisplayUniforms {
    glm::vec3 cameraRight;
    float sightHeight; ///< Of the picture at a depth of 1, for a sky.
    glm::vec3 cameraUp;
    float gap = 0;
    glm::vec2 size; ///< Of the tile.
    glm::vec2 tileOrigin;
    glm::vec2 pictureSize;
    ShaderBool isBottomRowFirst;
    ShaderBool smoothsEdges;
    ShaderBool isTransparent;
    ShaderBool isCovered; ///< Or else only the background shows.
    ShaderBool isLinear;
    float padding = 0;
};

} // namespace celsmith
