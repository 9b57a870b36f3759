#include "core/export/gltf/mtoon_bake.h"

#include "core/export/gltf/mtoon_fit.h"
#include "core/look/edit/editing.h"
#include "core/look/presets/derived_looks.h"
#include "core/scene/shapes.h"

namespace celsmith {
namespace {

bool needsBaking(const Look& look, const QString& material) {
    return std::ranges::any_of(look.upstream(look.root(material)->id), [&](const QString& id) {
        const Node& node = *look.find(id);
        const bool changesColor = node.type->category == "Utility" || node.has(Trait::ReplacesColor) ||
                                  (node.is("shade_layers") && node.get<QString>("shade_mode") == "replace");
        return changesColor && !node.bypassed;
    });
}

bool usesMToon(const Look& look, const QString& material) {
    return std::ranges::any_of(look.upstream(look.root(material)->id), [&](const QString& id) {
        return look.find(id)->is("mtoon") && !look.find(id)->bypassed;
    });
}

/// The material alone, less all that depends on the view or the shape, under a white sun that it faces by `facing`.
Look underOneSun(const Look& whole, const QString& material, double facing) {
    Look look = withOnlyMaterial(whole, material);
    static const QStringList leftOut{"Character", "Environment", "Pattern", "Outline", "Own"};
    for (Node& node : look.nodes) {
        node.bypassed |= leftOut.contains(node.type->category) ||
                         (node.type->category == "Shading" && !node.type->functions.contains("light")) ||
                         (node.gives(PortType::Light) && !node.has(Trait::AmbientLight));
    }

    Node& surface = *look.find(look.root(material)->id);
    surface.set("alpha_mode", QString("opaque"));
    surface.set("emission", 0.0);

    Node sun = Node::make(freeNodeId(look, "sun"), nodeCatalog().firstWith(Trait::Sun));
    sun.values.insert({{"azimuth", glm::degrees(std::acos(2 * facing - 1))}, {"elevation", 0.0}, {"shadows", false}});
    for (const Socket& rig : look.sources({look.root()->id, "rig"})) {
        look.find(rig.node)->set("turn", 0.0);
        look.wires.push_back({{sun.id, "light"}, {rig.node, "lights"}});
    }
    look.nodes.push_back(sun);
    return look;
}

void copyAlpha(const TextureSlot& from, QImage& to) {
    const QImage source = from.image->pixels.scaled(to.size());
    for (int y = 0; y < to.height(); ++y) {
        uchar* row = to.scanLine(y);
        for (int x = 3; x < 4 * to.width(); x += 4) {
            row[x] = source.constScanLine(y)[x];
        }
    }
}

} // namespace

Result<ModelMaterial> bakeMToon(const ExportRequest& request, const CompiledMaterial& shaded) {
    const CompiledScene& compiled = request.compiled;
    ModelMaterial fitted = fitMToon(compiled, shaded);
    // An MToon node has maps of its own.
    if (!fitted.mtoon || !needsBaking(compiled.look, shaded.lookMaterial) ||
        usesMToon(compiled.look, shaded.lookMaterial)) {
        return fitted;
    }

    constexpr int largestSide = 2048;
    int side = 4;
    for (const Sampler& sampler : shaded.plan.bindings.samplers) {
        side = std::min(std::max({side, sampler.image->pixels.width(), sampler.image->pixels.height()}), largestSide);
    }
    const ModelMaterial& model =
        *std::ranges::find(compiled.scene->materials, shaded.modelMaterial, &ModelMaterial::name);
    const auto card =
        sceneOfOne(cardMesh(), {.name = model.name, .baseColor = model.baseColor, .baseMap = {model.baseMap.image}});
    const auto bake = [&](const char* suffix, double facing) {
        return request
            .paint(underOneSun(compiled.look, shaded.lookMaterial, facing), card, {.orthoHeight = 2}, {side, side}, 1)
            .transform([&](QImage pixels) {
                pixels.convertTo(QImage::Format_RGBA8888);
                if (model.baseMap.image) {
                    copyAlpha(model.baseMap, pixels);
                }
                TextureSlot slot = model.baseMap;
                slot.image = std::make_shared<const Image>(model.name + suffix, pixels);
                return slot;
            });
    };
    const double threshold = std::clamp((1.0 - fitted.mtoon->shift) / 2, 0.0, 1.0);
    return bake(" lit", 1).and_then([&](const TextureSlot& lit) {
        return bake(" shade", 0.7 * threshold).transform([&](const TextureSlot& shade) {
            fitted.baseColor = {1, 1, 1, fitted.baseColor.a};
            fitted.baseMap = lit;
            fitted.mtoon->shade = glm::vec3(1);
            fitted.extraMaps["shade"] = shade;
            return fitted;
        });
    });
}

} // namespace celsmith
