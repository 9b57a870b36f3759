#include "core/export/godot/resources.h"

#include "core/base/files.h"
#include "core/export/common/image_files.h"
#include "core/export/godot/color_texture.h"
#include "core/export/godot/syntax.h"

namespace celsmith::godot {

QString Resources::addMaterial(const QString& wanted, const QString& shaderName, const ShaderFile& shader,
                               const QString& nextPass, int priority) {
    QString links;
    QString properties = QString("render_priority = %1\n").arg(priority);
    const auto refer = [&](const QString& property, const QString& type, const QString& path) {
        const QString id = property.section('/', -1);
        links += link(type, path, id);
        properties += QString("%1 = ExtResource(\"%2\")\n").arg(property, id);
    };
    if (!nextPass.isEmpty()) {
        refer("next_pass", "Material", nextPass + ".tres");
    }
    refer("shader", "Shader", "../" + addShader(shaderName, shader.source));
    for (const Uniform& uniform : shader.bindings.uniforms) {
        properties += QString("shader_parameter/%1 = %2\n").arg(uniform.name, resourceValue(uniform, m_compiled));
    }
    for (const Sampler& sampler : shader.bindings.samplers) {
        refer("shader_parameter/" + sampler.name, sampler.isColor ? "CompressedTexture2D" : "Texture2D",
              "../" + addTexture(sampler));
    }
    QString name = m_materialNames.take(plainName(wanted, "material"));
    m_made.files["materials/" + name + ".tres"] =
        fromTemplate("material.tres", {{"links", links}, {"properties", properties}}).toUtf8();
    return name;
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
