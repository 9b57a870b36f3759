#include "core/export/unity/package.h"

#include "core/base/template.h"
#include "core/export/common/image_files.h"
#include "core/export/common/material_names.h"

#include <QCryptographicHash>

namespace celsmith::unity {
namespace {

QString hashOf(const QString& text) {
    return QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Md5).toHex();
}

QString folderOf(const QString& kind, const QString& owner) {
    return kind + '/' + (owner.isEmpty() ? owner : owner + '/');
}

} // namespace

QString number(double value) {
    return QString::number(value, 'g', 7);
}

Package::Package(const QString& exportName, bool isLossless)
    : m_name("Look_" + distinctName(exportName)), m_isLossless(isLossless) {}

QString Package::suffix() const {
    return "celsmith" + hashOf(m_name).left(6);
}

QString Package::fromTemplate(const QString& file, QMap<QString, QString> values) const {
    values.insert({{"Look", m_name}, {"look", m_name.toLower()}, {"suffix", suffix()}});
    return Template::builtIn("resources/export/unity/" + file).fill(values);
}

QString Package::guid(const QString& path) const {
    return hashOf(m_name + '/' + path);
}

QString Package::reference(const QString& path) const {
    // The main object of an asset has its class id times 100000. Type 3 is an imported asset.
    return QString("{fileID: %1, guid: %2, type: 3}").arg(path.endsWith(".png") ? 2800000 : 4800000).arg(guid(path));
}

QString Package::addMaterial(const QString& owner, const QString& wanted, const QString& shaderName,
                             const ShaderSource& source, const CompiledScene& compiled) {
    QMap<QString, QString> parts{
        {"shader", reference(addShader(shaderName, source))}, {"floats", ""}, {"colors", ""}, {"textures", ""}};
    for (const Uniform& uniform : source.bindings.uniforms) {
        const glm::vec3 linear = uniform.source.in(compiled);
        const glm::vec3 value = uniform.port.type == PortType::Color ? linearToSrgb(linear) : linear;
        const QString entry = "\n    - " + uniform.name + ": ";
        if (uniform.type() == vec3Type) {
            parts["colors"] +=
                entry + QString("{r: %1, g: %2, b: %3, a: 1}").arg(number(value.r), number(value.g), number(value.b));
        } else {
            parts["floats"] += entry + number(value.x);
        }
    }
    for (const Sampler& sampler : source.bindings.samplers) {
        const QString texture = reference(addTexture(owner, sampler));
        parts["textures"] +=
            '\n' + fromTemplate("texture_slot.yaml", {{"name", sampler.name}, {"texture", texture}}).chopped(1);
    }
    for (QString& part : parts) {
        part = part.isEmpty() ? " []" : part;
    }
    QString& path = m_materials[folderOf("Materials", owner) + wanted + parts.values().join('\n')];
    if (path.isEmpty()) {
        parts["name"] = m_materialNames[owner].take(plainName(wanted, "material"));
        path = folderOf("Materials", owner) + parts["name"] + ".mat";
        add(path, fromTemplate("material.yaml", parts).toUtf8());
    }
    return path;
}

QString Package::addShader(const QString& wanted, const ShaderSource& source) {
    // Named after its text, so that the exports in one folder share it.
    const QString hash = hashOf(source.file + source.parts.values().join('\n'));
    QString& path = m_shaders[hash];
    if (path.isEmpty()) {
        QMap<QString, QString> parts = source.parts;
        parts["shader_name"] = plainName(wanted, "material").toLower() + '_' + hash.left(8);
        path = "Shaders/" + parts["shader_name"] + ".shader";
        add(path, fromTemplate(source.file, parts).toUtf8());
    }
    return path;
}

QString Package::addTexture(const QString& owner, const Sampler& sampler) {
    QString& name = m_textures[sampler.image];
    if (name.isEmpty()) {
        name = folderOf("Textures", owner) + m_textureNames[owner].take(plainName(sampler.image->name, "texture"));
    }
    // Unity keeps these settings with the file, and its `.meta` is written only once.
    QString path = name + (sampler.isColor ? "" : "-data") + (sampler.repeats ? "" : "-clamp") +
                   (sampler.nearest ? "-point" : "") + ".png";
    if (!m_made.files.contains(path)) {
        add(path, fileOf(sampler.image));
        const bool compresses = !m_isLossless && takesCompression(sampler);
        m_made.starterFiles[path + ".meta"] =
            fromTemplate("texture_meta.yaml", {{"guid", guid(path)},
                                               {"srgb", number(sampler.isColor)},
                                               {"wrap", number(!sampler.repeats)},
                                               {"filter", sampler.nearest ? "0" : "2"},
                                               {"compression", compresses ? "2" : "0"}})
                .toUtf8();
        if (m_isLossless) {
            m_made.wantedSettings[path + ".meta"] = "textureCompression: 0";
        }
    }
    return path;
}

Export Package::finish() {
    const auto addMeta = [&](const QString& path, const char* more) {
        if (!m_made.starterFiles.contains(path + ".meta")) {
            m_made.starterFiles[path + ".meta"] = ("fileFormatVersion: 2\nguid: " + guid(path) + '\n' + more).toUtf8();
        }
    };
    for (QString path : paths() << "reference.png") {
        addMeta(path, "");
        while (path.contains('/')) {
            path = path.section('/', 0, -2);
            addMeta(path, "folderAsset: yes\n");
        }
    }
    return m_made;
}

} // namespace celsmith::unity
