#pragma once

#include <glm/glm.hpp>

namespace celsmith {

/// The binding points that the shaders in shaders/passes use.
enum Binding {
    ViewBinding,
    PassBinding,
    ParameterBinding,
    LightBinding,
    ShadowBinding,
    PoseBinding,
    MorphBinding,
    FirstTextureBinding
};

struct ViewUniforms {
    glm::mat4 toView{1};
    glm::mat4 toClip{1};
    glm::mat4 toWorld{1};
    glm::vec4 lens{1, 0, 0, 0};
    glm::vec4 image{1, 1, 0, 0};
    glm::vec4 model{0, 0, 0, 1};
    glm::vec4 depths{0};
    glm::vec4 key{0};
    glm::vec4 area{0};
    glm::vec4 style{0};
};

struct DisplayUniforms {
    glm::vec4 size;
    glm::vec4 image;
    glm::vec4 options;
};

} // namespace celsmith
