#include "core/import/reader/pmx_materials.h"

#include "core/base/color.h"
#include "core/import/texture_search.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace celsmith {
namespace {

constexpr float mmdLight = 154 / 255.0f;
constexpr size_t toonSteps = 32;

glm::vec3 shownAs(glm::vec3 stored) {
    return srgbToLinear(glm::clamp(stored, 0.0f, 1.0f));
}

/// The ten ramps that come with MMD, which a model names by number and does not bring. Each is a lit tone that turns
/// into a shade between two steps, counted from the shaded end.
std::vector<glm::vec3> sharedToonRamp(int number) {
    struct Tones {
        QRgb shade = 0xffffff;
        QRgb lit = 0xffffff;
        float lastShade = 15;
        float firstLit = 16;
    };
    constexpr std::array<Tones, 6> known{
        {{0xcdcdcd}, {0xf5e1e1}, {0x9a9a9a}, {0xf8efeb}, {0xffe7dd, 0xffffff, 6, 12}, {0xc3ac03, 0xffed61, 6, 10}}};
    const Tones tones = size_t(number) < known.size() ? known[size_t(number)] : Tones();
    std::vector<glm::vec3> ramp(toonSteps);
    for (size_t i = 0; i < toonSteps; ++i) {
        ramp[i] = glm::mix(Color::fromRgb(tones.shade).linear(), Color::fromRgb(tones.lit).linear(),
                           glm::smoothstep(tones.lastShade, tones.firstLit, float(i)));
    }
    return ramp;
}

std::vector<glm::vec3> toonRampOf(const QString& file, SceneBuilder& builder) {
    static const QRegularExpression sharedName(R"(^toon(0\d|10)\.bmp$)", QRegularExpression::CaseInsensitiveOption);
    if (const auto shared = sharedName.match(file);
        shared.hasMatch() &&
        findTexture(file, QFileInfo(builder.scene.path).path(), &builder.placesSearched).isEmpty()) {
        return sharedToonRamp(shared.captured(1).toInt() - 1);
    }
    const auto image = file.isEmpty() ? nullptr : builder.textures().load({file}, true);
    std::vector<glm::vec3> ramp;
    // MMD reads down the left edge, from the lit side to the shaded one.
    for (size_t i = toonSteps; image && i-- > 0;) {
        const int row = int((double(i) + 0.5) / toonSteps * image->pixels.height());
        ramp.push_back(Color::fromRgb(image->pixels.pixel(0, row)).linear());
    }
    return ramp;
}

/// MMD blends everything. One image often serves many materials, so only the texels under this one's faces count.
AlphaMode alphaModeUnder(const PmxFile& file, std::span<const std::uint32_t> indices, const QImage& pixels) {
    constexpr int side = 8;
    std::vector<QRgb> samples;
    for (size_t first = 0; first + 2 < indices.size(); first += 3) {
        const glm::mat3x2 corners(file.points[indices[first]].uv, file.points[indices[first + 1]].uv,
                                  file.points[indices[first + 2]].uv);
        for (int i = 0; i < side; ++i) {
            const float across = (float(i) + 0.5f) / side;
            const float along = glm::fract(float(i) * 0.618f + 0.3f);
            const glm::vec2 uv = glm::fract(corners * glm::vec3(1 - across, across * (1 - along), across * along));
            const QPoint texel(int(uv.x * float(pixels.width())), int(uv.y * float(pixels.height())));
            samples.push_back(pixels.valid(texel) ? pixels.pixel(texel) : ~0U);
        }
    }
    const auto solid = std::ranges::count_if(samples, [](QRgb it) { return qAlpha(it) >= 240; });
    const auto clear = std::ranges::count_if(samples, [](QRgb it) { return qAlpha(it) < 16; });
    const auto partial = std::ssize(samples) - solid - clear;
    return partial > solid || solid == 0                              ? AlphaMode::Blend
           : clear > 0 || inferAlphaMode(pixels) != AlphaMode::Opaque ? AlphaMode::Cutout
                                                                      : AlphaMode::Opaque;
}

} // namespace

ModelMaterial readPmxMaterial(const PmxFile& file, const PmxFile::Material& source,
                              std::span<const std::uint32_t> indices, SceneBuilder& builder) {
    using enum PmxFile::Material::Flags;
    using enum PmxFile::Material::SphereMode;
    const auto imageOf = [&](int texture) {
        const QString name = file.textures.value(texture);
        return name.isEmpty() ? nullptr : builder.textures().load({name}, true);
    };
    const float alpha = std::clamp(source.diffuse.a, 0.0f, 1.0f);
    ModelMaterial material{.baseColor = {shownAs(glm::vec3(source.diffuse) * mmdLight + source.ambient), alpha},
                           .baseMap = {imageOf(source.texture)},
                           .twoSided = (source.flags & BothSides) != 0,
                           .usesVertexColor = false};
    // Authors set 0.999 and the like only to make MMD draw both sides.
    if (alpha < 0.99f) {
        material.alphaMode = AlphaMode::Blend;
    } else if (material.baseMap.image) {
        material.alphaMode = alphaModeUnder(file, indices, material.baseMap.image->pixels);
    }
    material.twoSided |= alpha < 1;

    const bool hasEdge = (source.flags & HasEdge) != 0 && source.edgeColor.a > 0 && alpha > 0;
    MmdMaterial& mmd = material.mmd.emplace(
        MmdMaterial{.specular = source.shininess > 0 ? shownAs(source.specular * mmdLight) : glm::vec3(0),
                    .shininess = source.shininess,
                    .toonRamp = source.hasSharedToon ? sharedToonRamp(source.toon)
                                                     : toonRampOf(file.textures.value(source.toon), builder),
                    .edgeSize = hasEdge ? source.edgeSize : 0,
                    .edgeColor = shownAs(source.edgeColor),
                    .castsShadow = (source.flags & CastsShadow) != 0,
                    .takesShadows = (source.flags & TakesShadows) != 0});
    if (const auto sphere = source.sphereMode == NoSphere ? nullptr : imageOf(source.sphere)) {
        mmd.sphere = source.sphereMode == Add ? MmdMaterial::Sphere::Add : MmdMaterial::Sphere::Multiply;
        if (source.sphereMode == SecondTexture) {
            material.extraMaps["shade"] = {.image = sphere, .uvSet = 1};
        } else {
            material.extraMaps["matcap"] = {.image = sphere, .wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp};
        }
    }
    return material;
}

} // namespace celsmith
