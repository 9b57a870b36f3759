#include "core/compile/model_values.h"

namespace celsmith {
namespace {

Term number(ProgramBuilder& builder, const QString& id, float value, double highest = 1) {
    return builder.binder().uniform("model", {.id = id, .range = {0, highest}, .sliderRange = {0, highest}},
                                    glm::vec4(value));
}

Term color(ProgramBuilder& builder, const QString& group, const QString& id, glm::vec3 value) {
    return builder.binder().uniform(group, {.id = id, .type = PortType::Color}, {value, 0});
}

Term literal(int value) {
    return {QString::number(value), "int"};
}

Term texel(ProgramBuilder& builder, const QString& id, const TextureSlot& slot, bool isColor) {
    if (!slot.image) {
        return {"vec4(1.0)", "vec4"};
    }
    Term uv = id == "matcap" ? builder.call(nullptr, "matcapPlace")
                             : builder.context(slot.uvSet == 0 ? "first_uv" : "second_uv", "vec2");
    if (slot.uvTransform != glm::mat3(1) && id != "matcap") {
        const glm::mat3 rows = glm::transpose(slot.uvTransform);
        const auto row = [&](const QString& axis, glm::vec3 value) {
            return builder.binder().uniform("model", {.id = id + "_to_" + axis, .type = PortType::Vector}, {value, 0});
        };
        uv = builder.call(nullptr, "transformUv",
                          {{"uv", uv}, {"to_u", row("u", rows[0])}, {"to_v", row("v", rows[1])}});
    }
    // Engines give a sampler one wrap mode for both axes, and no mirror.
    if (slot.wrapU != slot.wrapV || slot.wrapU == Wrap::Mirror) {
        uv = builder.call(nullptr, "wrapUv",
                          {{"uv", uv}, {"mode_u", literal(int(slot.wrapU))}, {"mode_v", literal(int(slot.wrapV))}});
    }
    const bool repeats = slot.wrapU == Wrap::Repeat || slot.wrapV == Wrap::Repeat;
    return builder.sample(
        builder.binder().sampler({"model_" + id + "_map", "model", slot.image, isColor, repeats, slot.nearest}), uv);
}

Term channel(ProgramBuilder& builder, const QString& id, const TextureSlot& slot) {
    return {slot.image ? texel(builder, id, slot, false).text + '.' + "rgba"[slot.channel] : "1.0", "float"};
}

Term scaledChannel(ProgramBuilder& builder, const QString& id, float factor, const TextureSlot& slot) {
    const Term scale = number(builder, id + "_factor", factor);
    return slot.image ? Term{scale.text + " * " + channel(builder, id, slot).text, "float"} : scale;
}

Term base(ProgramBuilder& builder, const ModelMaterial& model) {
    const Term tint = color(builder, "model", "tint", model.baseColor);
    QStringList factors{QString("vec4(%1, %2)").arg(tint.text, number(builder, "opacity", model.baseColor.a).text)};
    if (model.baseMap.image) {
        factors << texel(builder, "base", model.baseMap, true).text;
    }
    if (model.usesVertexColor) {
        factors << builder.context("painted_color", "vec4").text;
    }
    return {factors.join(" * "), "vec4"};
}

Term normal(ProgramBuilder& builder, const ModelMaterial& model, const Node* surface) {
    if (!model.normalMap.image || !surface) {
        return builder.context("mesh_normal", "vec3");
    }
    const Term strength = builder.beforeLight(builder.input(*surface, "normal_map"), surface->id + ".normal_map");
    const Term scale = number(builder, "normal_scale", model.normalScale, 4);
    return builder.call(nullptr, "mappedNormal",
                        {{"texel", texel(builder, "normal", model.normalMap, false)},
                         {"strength", {scale.text + " * " + strength.text, "float"}}});
}

/// The normal that lighting uses. The nodes that make it see the mesh's own, or they would wait for themselves.
Term shadingNormal(ProgramBuilder& builder, const Node* surface) {
    builder.bind("world_normal", {"mesh_normal", "vec3"});
    const Term term = surface ? builder.beforeLight(builder.input(*surface, "normal"), surface->id + ".normal")
                              : builder.context("model_normal", "vec3");
    builder.unbind("world_normal");
    return term;
}

Term emission(ProgramBuilder& builder, const ModelMaterial& model) {
    if (model.emission == glm::vec3(0)) {
        return {"vec3(0.0)", "vec3"};
    }
    const Term glow = color(builder, "model", "glow", model.emission);
    return model.emissionMap.image
               ? Term{glow.text + " * " + texel(builder, "glow", model.emissionMap, true).text + ".rgb", "vec3"}
               : glow;
}

Term occlusion(ProgramBuilder& builder, const ModelMaterial& model) {
    if (!model.occlusionMap.image) {
        return {"1.0", "float"};
    }
    const Term map = channel(builder, "occlusion", model.occlusionMap);
    return {
        QString("mix(1.0, %1, %2)").arg(map.text, number(builder, "occlusion_strength", model.occlusionStrength).text),
        "float"};
}

} // namespace

ProgramBuilder::Deriver modelValues(const ModelMaterial& model, const Node* surface, const Surroundings& around) {
    return [&model, surface, around](ProgramBuilder& builder, const QString& name) -> std::optional<Term> {
        if (name == "model_base") {
            return base(builder, model);
        }
        if (name == "world_normal") {
            return shadingNormal(builder, surface);
        }
        if (const QString map = name.section("model_texel_", 1); !map.isEmpty()) {
            return texel(builder, map, model.extraMaps.value(map), map != "shift" && map != "outline_width");
        }
        if (const qsizetype axis = QStringList{"head_right", "head_up", {}, "head_centre"}.indexOf(name); axis >= 0) {
            const Port port{.id = name.section('_', 1), .help = "Follows the head bone.", .type = PortType::Vector};
            return builder.binder().uniform("head_bone", port, around.head[int(axis)]);
        }
        if (name == "head_point") {
            return builder.call(nullptr, "pointInHead");
        }
        if (name == "mean_ambient") {
            return builder.call(nullptr, "skyAndGround",
                                {{"sky", color(builder, "ambient", "sky", around.ambient.sky)},
                                 {"ground", color(builder, "ambient", "ground", around.ambient.ground)},
                                 {"world_normal", {"vec3(0.0)", "vec3"}}});
        }
        if (name == "model_normal") {
            return normal(builder, model, surface);
        }
        if (name == "model_emission") {
            return emission(builder, model);
        }
        if (name == "model_metallic") {
            return scaledChannel(builder, "metallic", model.metallic, model.metallicMap);
        }
        if (name == "model_roughness") {
            return scaledChannel(builder, "roughness", model.roughness, model.roughnessMap);
        }
        if (name == "model_occlusion") {
            return occlusion(builder, model);
        }
        if (name == "model_radius") {
            return number(builder, "size", around.modelRadius, 10);
        }
        if (name == "model_cutoff") {
            return number(builder, "alpha_cutoff", model.alphaCutoff);
        }
        if (name == "ambient_light") {
            return builder.call(nullptr, "skyAndGround",
                                {{"sky", color(builder, "ambient", "sky", around.ambient.sky)},
                                 {"ground", color(builder, "ambient", "ground", around.ambient.ground)}});
        }
        return std::nullopt;
    };
}

} // namespace celsmith
