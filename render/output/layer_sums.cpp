#include "render/output/layer_sums.h"

namespace celsmith {
namespace {

/// Under a whole line, layers still hold what lies beneath.
constexpr float weightUnderLines = 1e-5f;

/// The same as `grey` in the shaders.
float greyOf(glm::vec3 color) {
    return glm::dot(color, {0.3f, 0.59f, 0.11f});
}

QStringList namesOfDraws(const CompiledScene& compiled, const std::function<QString(const Instance&)>& nameOf) {
    QStringList names;
    for (const Draw& draw : compiled.draws()) {
        names << (draw.cut ? nameOf(draw.instance) : compiled.materials()[draw.material].lookMaterial);
    }
    return names;
}

} // namespace

LayerSums::LayerSums(const CompiledScene& compiled, const Camera& camera, QSize size, int samples)
    : m_sums(size_t(size.width()) * size_t(size.height())), m_sampleShare(1 / float(samples)),
      m_ground(size_t(std::ranges::find(compiled.draws(), nullptr, &Draw::cut) - compiled.draws().begin())),
      m_objects(
          "CryptoObject",
          namesOfDraws(compiled, [&](const Instance& it) { return compiled.scene->objects[size_t(it.object)].name; }),
          size),
      m_materials(
          "CryptoMaterial",
          namesOfDraws(compiled, [&](const Instance& it) { return compiled.scene->materials[it.material()].name; }),
          size) {
    for (const Light& light : compiled.lights(camera)) {
        m_fullLight = std::max(m_fullLight, greyOf(light.color.linear()) * light.intensity);
    }
    m_fullLight = std::clamp(m_fullLight, 1e-3f, 1.0f);
}

/// What the brightest light reaches is out of the shade, however dim that light is.
float LayerSums::shadeOf(glm::vec4 lit) const {
    constexpr float roundingOfHalves = 1.002f;
    return std::max(lit.a - greyOf(lit) / m_fullLight * roundingOfHalves, 0.0f);
}

void LayerSums::add(size_t pixel, const LayerSample& sample) {
    // Effects after the lines, such as a grade or paint that thins them, are taken from the picture itself.
    const float cover = std::min(sample.lineCover, sample.picture.a);
    const float clear = 1 - cover;
    const glm::vec4 line =
        cover > 0 ? glm::vec4(glm::vec3(glm::max(sample.picture - sample.color * clear, 0.0f)), cover) : glm::vec4(0);
    const float weight = clear + weightUnderLines;
    const float shade = shadeOf(sample.lit);
    Sum& sum = m_sums[pixel];
    sum.lines += line * m_sampleShare;
    sum.weight += weight;
    sum.color += (clear > 0 ? glm::max(sample.picture - line, 0.0f) : glm::vec4(0)) + sample.color * weightUnderLines;
    sum.base += sample.base * weight;
    sum.highlights += glm::vec3(glm::max(sample.color - sample.colorWithoutHighlights, 0.0f)) * weight;
    sum.shade += shade * weight;
    sum.castShadow += std::max(shade - shadeOf(sample.litWithoutShadows), 0.0f) * weight;

    // See shaders/lib/buffers.glsl for the ids.
    if (const float id = std::abs(sample.geometry.y); id > 0) {
        const bool isGround = id < 1;
        for (Cryptomatte* mattes : {&m_objects, &m_materials}) {
            if (const float cover = isGround ? sample.base.a : 1; cover > 0) {
                mattes->add(pixel, isGround ? m_ground : size_t(id) - 1, cover * m_sampleShare);
            }
        }
    }
}

void LayerSums::setSurface(size_t pixel, float depth, glm::vec3 normal) {
    m_sums[pixel].depth = depth;
    m_sums[pixel].normal = normal;
}

void LayerSums::moveInto(FloatImage& image) {
    const auto addLayer = [&](const QString& layer, const QString& letters, const auto& valueOf) {
        for (int i = 0; i < letters.size(); ++i) {
            image.channels[layer + '.' + letters[i]] =
                m_sums | std::views::transform([&](const Sum& sum) { return valueOf(sum)[i]; }) |
                std::ranges::to<std::vector>();
        }
    };
    addLayer("color", "RGBA", [](const Sum& sum) { return sum.color / sum.weight; });
    addLayer("lines", "RGBA", [](const Sum& sum) { return sum.lines; });
    addLayer("base", "RGBA", [](const Sum& sum) { return sum.base / sum.weight; });
    addLayer("highlights", "RGB", [](const Sum& sum) { return sum.highlights / sum.weight; });
    addLayer("shade", "Y", [](const Sum& sum) { return std::array{sum.shade / sum.weight}; });
    addLayer("shadow", "Y", [](const Sum& sum) { return std::array{sum.castShadow / sum.weight}; });
    addLayer("depth", "Z", [](const Sum& sum) { return std::array{sum.depth}; });
    addLayer("normal", "XYZ", [](const Sum& sum) { return sum.normal; });
    m_sums = std::vector<Sum>();
    m_objects.moveInto(image);
    m_materials.moveInto(image);
}

} // namespace celsmith
