#include "core/export/godot/resources.h"

#include "core/base/files.h"
#include "core/export/common/image_files.h"
#include "core/export/common/material_names.h"
#include "core/export/godot/color_texture.h"
#include "core/export/godot/lights.h"

namespace celsmith::godot {
namespace {

QString materialPath(const QString& owner, const QString& name) {
    return "materials/" + owner + '/' + name + ".tres";
}

} // namespace

Resources::Resources(Export& made, const VariantScenes& variants, bool isLossless)
    : m_made(made), m_variants(variants), m_isLossless(isLossless) {
    for (const CompiledScene& compiled : variants.scenes) {
        m_codes.emplace_back(compiled, planScreenInGame(compiled.look));
    }
}

QString Resources::addDrawMaterial(const QString& owner, const VariantDraw& draw) {
    static const QStringList suffixes{"", "_hull", "_depth", "_through"};
    const size_t count = m_variants.scenes.size();
    std::vector<std::pair<size_t, int>> key(count);
    for (size_t variant = 0; variant < count; ++variant) {
        if (const std::optional<size_t> own = draw[variant]) {
            key[variant] = {m_variants.scenes[variant].draws()[*own].material, m_codes[variant].of(*own)};
        }
    }
    QString& path = m_materials[key];
    if (!path.isEmpty()) {
        return path;
    }
    const auto [first, firstDraw] = m_variants.firstWith(draw);
    const CompiledMaterial& shown = first.materialOf(firstDraw);
    const QString name = nameMaterial(owner, ownMaterialName(shown));
    std::map<MeshPass::Kind, States> states;
    std::map<MeshPass::Kind, QString> names{{MeshPass::Kind::Surface, name}};
    for (size_t variant = 0; variant < count; ++variant) {
        const CompiledScene& compiled = m_variants.scenes[variant];
        if (!draw[variant]) {
            continue;
        }
        const CompiledMaterial& material = compiled.materials()[key[variant].first];
        QString next;
        for (const MeshPass& pass : passesOf(material, *compiled.plan) | std::views::reverse) {
            ShaderFile shader = meshShader(material, pass, compiled);
            if (!compiled.screen().passes.empty() && !pass.blends && !pass.isBehindHair()) {
                const int code = pass.kind == MeshPass::Kind::Hull ? SurfaceCodes::ofHull : key[variant].second;
                shader.bindings.uniforms.push_back(
                    {.name = "screen_code", .port = {.type = PortType::Choice}, .source = {glm::vec4(float(code))}});
            }
            const QString& suffix = suffixes[int(pass.kind)];
            states[pass.kind].resize(count);
            states[pass.kind][variant] = {pass.kind == MeshPass::Kind::FringeDepth ? "fringe_depth"
                                                                                   : familyName(material) + suffix,
                                          shader, next, pass.order};
            next = names[pass.kind] = names.contains(pass.kind) ? names[pass.kind] : nameMaterial(owner, name + suffix);
        }
    }
    for (const auto& [kind, ofPass] : states) {
        addMaterial(owner, names[kind], ofPass,
                    kind == MeshPass::Kind::Surface ? layersOf(shown.plan.lightGroup, m_variants) : 0);
    }
    return path = materialPath(owner, name);
}

QString Resources::addBackground(const QString& owner) {
    States states;
    for (const CompiledScene& compiled : m_variants.scenes) {
        states.emplace_back(State{"background", backgroundShader(compiled)});
    }
    const QString name = nameMaterial(owner, "background");
    addMaterial(owner, name, states);
    return materialPath(owner, name);
}

QString Resources::nameMaterial(const QString& owner, const QString& wanted) {
    return m_materialNames[owner].take(plainName(wanted, "material"));
}

void Resources::addMaterial(const QString& owner, const QString& name, const States& states, unsigned layers) {
    const QString up = "../../";
    Links links;
    std::vector<Properties> ofVariants;
    bool followsHead = false;
    for (const auto& [state, compiled] : std::views::zip(states, m_variants.scenes)) {
        Properties& properties = ofVariants.emplace_back();
        if (!state) {
            continue;
        }
        followsHead |= state->shader.followsHead;
        properties = {
            {"render_priority", QString::number(state->priority)},
            {"next_pass", state->nextPass.isEmpty() ? "null" : links.to("Material", state->nextPass + ".tres")},
            {"shader", links.to("Shader", up + addShader(state->shaderName, state->shader.source))}};
        for (const Uniform& uniform : state->shader.bindings.uniforms) {
            properties["shader_parameter/" + uniform.name] = resourceValue(uniform, compiled);
        }
        for (const Sampler& sampler : state->shader.bindings.samplers) {
            properties["shader_parameter/" + sampler.name] = linkToTexture(owner, sampler, links, up);
        }
    }
    const QString lines = propertyLines(ofVariants, m_variants) +
                          (layers == 0 ? QString() : QString("metadata/layers = %1\n").arg(layers)) +
                          (followsHead ? "metadata/follows_head = true\n" : "");
    m_made.files[materialPath(owner, name)] =
        fromTemplate("material.tres", {{"links", links.lines()}, {"properties", lines}}).toUtf8();
}

QString Resources::addShader(const QString& wanted, const QString& source) {
    QString& path = m_shaders[source];
    if (path.isEmpty()) {
        path = "shaders/" + plainName(wanted, "material").toLower() + '_' + fingerprint(source.toUtf8()).left(8) +
               ".gdshader";
        m_made.files[path] = source.toUtf8();
    }
    return path;
}

QString Resources::linkToTexture(const QString& owner, const Sampler& sampler, Links& links, const QString& up) {
    const bool isOwnForm = m_isLossless && sampler.isColor;
    QString& path = m_textures[{sampler.image, sampler.isColor}];
    if (path.isEmpty()) {
        path = "textures/" + owner + '/' + m_textureNames[owner].take(plainName(sampler.image->name, "texture")) +
               (isOwnForm ? ".ctex" : ".png");
        m_made.files[path] = fileOf(sampler.image, isOwnForm ? colorTexture : encodePng);
        if (!isOwnForm) {
            const bool compresses = !m_isLossless && takesCompression(sampler);
            m_made.starterFiles[path + ".import"] =
                fromTemplate("texture.import", {{"mode", compresses ? "2" : "0"}}).toUtf8();
            if (m_isLossless) {
                m_made.wantedSettings[path + ".import"] = "compress/mode=0";
            }
        }
    }
    return links.to(isOwnForm ? "CompressedTexture2D" : "Texture2D", up + path);
}

} // namespace celsmith::godot
