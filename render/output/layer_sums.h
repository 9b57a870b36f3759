#pragma once

#include "core/compile/compiled_scene.h"
#include "render/output/cryptomatte.h"

namespace celsmith {

/// What each rendering shows at one sample of a pixel. Colours are premultiplied.
struct LayerSample {
    glm::vec4 picture;
    glm::vec4 geometry; ///< Of the picture.
    float lineCover = 0;
    // These have no lines.
    glm::vec4 color;
    glm::vec4 colorWithoutHighlights;
    glm::vec4 base;
    glm::vec4 lit;
    glm::vec4 litWithoutShadows;
};

/// Averages samples into layers, so that the lines over the colour give the picture.
class LayerSums {
public:
    LayerSums(const CompiledScene& compiled, const Camera& camera, QSize size, int samples);

    void add(size_t pixel, const LayerSample& sample);
    /// At the pixel's centre, since an average of two depths lies on no surface.
    void setSurface(size_t pixel, float depth, glm::vec3 normal);
    void moveInto(FloatImage& image);

private:
    struct Sum {
        glm::vec4 lines{0};
        float depth = 0;
        glm::vec3 normal{0};
        /// How much of the pixel shows between the lines. All that follows is weighted by it.
        float weight = 0;
        glm::vec4 color{0};
        glm::vec4 base{0};
        glm::vec3 highlights{0};
        float shade = 0;
        float castShadow = 0;
    };

    float shadeOf(glm::vec4 lit) const;

    std::vector<Sum> m_sums;
    float m_sampleShare;
    float m_fullLight = 0;
    size_t m_ground = 0; ///< Among the draws.
    Cryptomatte m_objects;
    Cryptomatte m_materials;
};

} // namespace celsmith
