#include "core/export/godot/resources.h"

#include "core/base/files.h"
#include "core/export/common/image_files.h"
#include "core/export/godot/color_texture.h"
#include "core/export/godot/syntax.h"

namespace celsmith::godot {

void Resources::addMaterial(const QString& name, const std::vector<std::optional<MaterialState>>& states,
                            unsigned layers) {
    Links links;
    std::vector<Properties> ofVariants;
    for (const auto& [state, compiled] : std::views::zip(states, m_variants.scenes)) {
        Properties& properties = ofVariants.emplace_back();
        if (!state) {
            continue;
        }
        properties = {
            {"render_priority", QString::number(state->priority)},
            {"next_pass", state->nextPass.isEmpty() ? "null" : links.to("Material", state->nextPass + ".tres")},
            {"shader", links.to("Shader", "../" + addShader(state->shaderName, state->shader.source))}};
        for (const Uniform& uniform : state->shader.bindings.uniforms) {
            properties["shader_parameter/" + uniform.name] = resourceValue(uniform, compiled);
        }
        for (const Sampler& sampler : state->shader.bindings.samplers) {
            properties["shader_parameter/" + sampler.name] =
                links.to(sampler.isColor ? "CompressedTexture2D" : "Texture2D", "../" + addTexture(sampler));
        }
    }
    const QString lines = propertyLines(ofVariants, m_variants) +
                          (layers == 0 ? QString() : QString("metadata/layers = %1\n").arg(layers));
    m_made.files["materials/" + name + ".tres"] =
        fromTemplate("material.tres", {{"links", links.lines()}, {"properties", lines}}).toUtf8();
}

QString Resources::addShader(const QString& wanted, const QString& source) {
    QString& path = m_shaders[source];
    if (path.isEmpty()) {
        path = "shaders/" + m_shaderNames.take(plainName(wanted, "material")) + ".gdshader";
        m_made.files[path] = source.toUtf8();
    }
    return path;
}

QString Resources::addTexture(const Sampler& sampler) {
    const Image& image = *sampler.image;
    QString& path = m_textures[{sampler.image, sampler.isColor}];
    if (path.isEmpty()) {
        path =
            "textures/" + m_textureNames.take(plainName(image.name, "texture")) + (sampler.isColor ? ".ctex" : ".png");
        m_made.files[path] = fileOf(sampler.image, sampler.isColor ? colorTexture : encodePng);
        if (!sampler.isColor) {
            m_made.starterFiles[path + ".import"] = fromTemplate("texture.import").toUtf8();
        }
    }
    return path;
}

} // namespace celsmith::godot
