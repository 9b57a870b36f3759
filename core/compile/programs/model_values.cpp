#include "core/compile/programs/model_values.h"

#include "core/compile/compiled_scene.h"
#include "core/compile/maps/paint_maps.h"
#include "core/compile/programs/shot_values.h"

namespace celsmith {
namespace {

Term modelNumber(ProgramBuilder& builder, const QString& id, float value, double highest = 1) {
    return builder.binder().constant("model", {.id = id, .range = {0, highest}, .sliderRange = {0, highest}},
                                     double(value));
}

Term modelVector(ProgramBuilder& builder, const QString& id, PortType type, glm::vec3 value) {
    return builder.binder().uniform("model", {.id = id, .type = type}, {{value, 0}});
}

Term mapTexel(ProgramBuilder& builder, const QString& id, const TextureSlot& slot, bool isColor,
              const Term& shift = {}) {
    if (!slot.image) {
        return literal(1, vec4Type);
    }
    Term uv = id == "matcap"         ? builder.call(nullptr, "matcapPlace")
              : id == "uv_animation" ? builder.context(slot.uvSet == 0 ? "first_uv" : "second_uv")
                                     : builder.context(slot.uvSet == 0 ? "first_map_uv" : "second_map_uv");
    uv = shift ? operate("+", {uv, shift}) : uv;
    if (slot.uvTransform != glm::mat3(1) && id != "matcap") {
        const glm::mat3 rows = glm::transpose(slot.uvTransform);
        uv = builder.call(nullptr, "transformUv",
                          {{"uv", uv},
                           {"to_u", modelVector(builder, id + "_to_u", PortType::Vector, rows[0])},
                           {"to_v", modelVector(builder, id + "_to_v", PortType::Vector, rows[1])}});
    }
    // Engines give a sampler one wrap mode for both axes, and no mirror.
    if (slot.wrapU != slot.wrapV || slot.wrapU == Wrap::Mirror) {
        uv = builder.call(
            nullptr, "wrapUv",
            {{"uv", uv}, {"mode_u", literal(int(slot.wrapU), intType)}, {"mode_v", literal(int(slot.wrapV), intType)}});
    }
    const bool repeats = slot.wrapU == Wrap::Repeat || slot.wrapV == Wrap::Repeat;
    return builder.sample(
        builder.binder().sampler({"model_" + id + "_map", "model", slot.image, isColor, repeats, slot.nearest}), uv);
}

Term mapUv(ProgramBuilder& builder, const ModelMaterial& model, const Term& uv) {
    if (!model.mtoon || !model.mtoon->movesUvs()) {
        return uv;
    }
    const glm::vec3 speeds(model.mtoon->uvScroll, model.mtoon->uvSpin);
    return builder.call(
        nullptr, "animatedUv",
        {{"uv", uv},
         {"scroll_and_spin", modelVector(builder, "scroll_and_spin", PortType::Vector, speeds)},
         {"mask", swizzle(mapTexel(builder, "uv_animation", model.extraMaps.value("uv_animation"), false), "b")}});
}

Term mapChannel(ProgramBuilder& builder, const QString& id, const TextureSlot& slot) {
    return swizzle(mapTexel(builder, id, slot, false), QChar("rgba"[slot.channel]));
}

Term scaledChannel(ProgramBuilder& builder, const QString& id, float factor, const TextureSlot& slot) {
    const Term scale = modelNumber(builder, id + "_factor", factor);
    return slot.image ? operate("*", {scale, mapChannel(builder, id, slot)}) : scale;
}

Term modelBase(ProgramBuilder& builder, const ModelMaterial& model, const Term& shift = {}) {
    Term product = construct(vec4Type, {modelVector(builder, "tint", PortType::Color, model.baseColor),
                                        modelNumber(builder, "opacity", model.baseColor.a)});
    if (model.baseMap.image) {
        product = operate("*", {product, mapTexel(builder, "base", model.baseMap, true, shift)});
    }
    return model.usesVertexColor ? operate("*", {product, builder.context("painted_color")}) : product;
}

Term modelNormal(ProgramBuilder& builder, const ModelMaterial& model, const Node* surface) {
    if (!model.normalMap.image || !surface) {
        return builder.context("mesh_normal");
    }
    // A node that sets the strength may read the normal itself.
    builder.bind("model_normal", builder.context("mesh_normal"));
    const Term strength = builder.beforeLight(builder.input(*surface, "normal_map"), *surface, "normal_map");
    builder.unbind("model_normal");
    const Term scale = modelNumber(builder, "normal_scale", model.normalScale, 4);
    return builder.call(nullptr, "mappedNormal",
                        {{"texel", mapTexel(builder, "normal", model.normalMap, false)},
                         {"strength", operate("*", {scale, strength})}});
}

/// The normal that lighting uses. The nodes that make it see the mesh's own, or they would wait for themselves.
Term shadingNormal(ProgramBuilder& builder, const Node* surface) {
    builder.bind("world_normal", builder.context("mesh_normal"));
    Term term = surface ? builder.beforeLight(builder.input(*surface, "normal"), *surface, "normal")
                        : builder.context("model_normal");
    builder.unbind("world_normal");
    return term;
}

Term modelEmission(ProgramBuilder& builder, const ModelMaterial& model) {
    if (model.emission == glm::vec3(0)) {
        return literal(0, vec3Type);
    }
    const Term glow = modelVector(builder, "glow", PortType::Color, model.emission);
    return model.emissionMap.image
               ? operate("*", {glow, swizzle(mapTexel(builder, "glow", model.emissionMap, true), "rgb")})
               : glow;
}

Term modelOcclusion(ProgramBuilder& builder, const ModelMaterial& model) {
    if (!model.occlusionMap.image) {
        return literal(1);
    }
    return callBuiltIn("mix", {literal(1), mapChannel(builder, "occlusion", model.occlusionMap),
                               modelNumber(builder, "occlusion_strength", model.occlusionStrength)});
}

Term ownColor(ProgramBuilder& builder, const Node* surface) {
    const std::vector<Node>& nodes = builder.look().nodes;
    const auto tinting = std::ranges::find_if(nodes, [&](const Node& node) {
        return surface && node.has(Trait::GivesModelColor) && !node.bypassed && node.material == surface->material;
    });
    return tinting == nodes.end() ? swizzle(builder.context("model_base"), "rgb")
                                  : builder.output(*tinting, tinting->type->outputs.front());
}

/// With no more of its colour than the surface lets it have.
Term tinting(ProgramBuilder& builder, const Node* surface, const Term& light) {
    return surface ? builder.call(surface, "tintingLight", {{"light", light}}) : light;
}

Term ambientLight(ProgramBuilder& builder, LightGroup group, QMap<QString, Term> given) {
    for (const auto& [id, member] : {std::pair("sky", &Ambient::sky), {"ground", &Ambient::ground}}) {
        const auto read = [=](const CompiledScene& now) { return glm::vec4(ambientOf(now.look, group).*member, 0); };
        given[id] = builder.binder().uniform("ambient", {.id = id, .type = PortType::Color},
                                             {.read = read, .key = id + QString::number(group)});
    }
    return builder.call(nullptr, "skyAndGround", given);
}

ProgramBuilder::Deriver modelValues(const ModelMaterial& model, const Node* surface, const Surroundings& around) {
    return [&model, surface, around](ProgramBuilder& builder, const QString& name) -> Term {
        if (name == "model_base") {
            return modelBase(builder, model);
        }
        if (name == "world_normal") {
            return shadingNormal(builder, surface);
        }
        if (const QString map = name.section("model_texel_", 1); !map.isEmpty()) {
            return mapTexel(builder, map, model.extraMaps.value(map), map != "shift" && map != "outline_width");
        }
        if (name == "head_right" || name == "head_up" || name == "head_centre") {
            return headUniform(builder.binder(), around.model, name.section('_', 1));
        }
        if (name == "root_height") {
            return around.hasRootHeights ? swizzle(builder.context("second_uv"), "x") : literal(1e3);
        }
        if (name == "first_map_uv" || name == "second_map_uv") {
            return mapUv(builder, model, builder.context(name == "first_map_uv" ? "first_uv" : "second_uv"));
        }
        if (name == "own_color") {
            return ownColor(builder, surface);
        }
        if (name == "head_chin") {
            return modelVector(builder, "chin", PortType::Vector, around.chin);
        }
        if (name == "ambient_light") {
            return tinting(builder, surface, ambientLight(builder, around.lightGroup, {}));
        }
        if (name == "mean_ambient") {
            return tinting(builder, surface,
                           ambientLight(builder, around.lightGroup, {{"world_normal", literal(0, vec3Type)}}));
        }
        if (name == "model_normal") {
            return modelNormal(builder, model, surface);
        }
        if (name == "model_emission") {
            return modelEmission(builder, model);
        }
        if (name == "model_metallic") {
            return scaledChannel(builder, "metallic", model.metallic, model.metallicMap);
        }
        if (name == "model_roughness") {
            return scaledChannel(builder, "roughness", model.roughness, model.roughnessMap);
        }
        if (name == "model_occlusion") {
            return modelOcclusion(builder, model);
        }
        if (name == "model_radius") {
            const auto read = [](const CompiledScene& now) { return glm::vec4(now.subject().radius()); };
            return builder.binder().uniform("model", {.id = "size", .range = {0, 10}, .sliderRange = {0, 10}},
                                            {.read = read, .key = name});
        }
        return name == "model_cutoff" ? modelNumber(builder, "alpha_cutoff", model.alphaCutoff)
                                      : shotValue(builder, name);
    };
}

Term bakedTexel(ProgramBuilder& builder, const Node& node, const QString& map, const Term& at,
                const Surroundings& around) {
    const std::shared_ptr<const Image> image = around.bake ? around.bake(node, map) : nullptr;
    if (!image) {
        const glm::vec3 blank = blankTexelOf(map);
        return construct(vec4Type, {literal(blank.r), literal(blank.g), literal(blank.b), literal(1)});
    }
    const QString prefix = builder.binder().prefix(node);
    const Term sampler = builder.binder().sampler(
        {.name = prefix + '_' + map + "_map", .group = prefix, .image = image, .isColor = false, .repeats = false});
    // Its smaller sizes would mix the cells of triangles that lie far apart.
    return callBuiltIn("textureLod", {sampler, at, literal(0)});
}

} // namespace

Term headUniform(Binder& binder, size_t model, const QString& column) {
    const int index = column == "right" ? 0 : column == "up" ? 1 : 3;
    return binder.uniform("head_bone", {.id = column, .help = "Follows the head bone.", .type = PortType::Vector},
                          {.read = [=](const CompiledScene& now) { return now.heads()[model].toWorld[index]; },
                           .key = column + QString::number(model)});
}

ProgramBuilder builderOn(const ModelMaterial& model, const Node* surface, const Surroundings& around,
                         const LookIndex& look, Binder& binder, ProgramBuilder::Runs runs) {
    ProgramBuilder made(look, binder, modelValues(model, surface, around), runs);
    // Only a blended pixel has anything behind it to read.
    made.bind("depth_behind", literal(1e6));
    made.readMap = [&model, around](ProgramBuilder& builder, const Node& node, const QString& map, const Term& at) {
        return map == "model_base" ? modelBase(builder, model, builder.beforeLight(at, node))
                                   : bakedTexel(builder, node, map, at, around);
    };
    return made;
}

} // namespace celsmith
