#include "core/export/unity/package.h"

#include "core/base/json.h"
#include "core/base/template.h"
#include "core/export/common/image_files.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace celsmith::unity {

QString number(double value) {
    return QString::number(value, 'g', 7);
}

QString quoted(const QString& text) {
    return QString::fromStdString(Json(text).dump(-1, ' ', true));
}

QString fields(const QString& letters, glm::vec4 values) {
    QStringList entries;
    for (int i = 0; i < letters.size(); ++i) {
        entries << letters[i] + (": " + number(values[i]));
    }
    return '{' + entries.join(", ") + '}';
}

Package::Package(const QString& exportName, const CompiledScene& compiled)
    : m_name(plainName(exportName, {})), m_compiled(compiled) {
    // Names that differ only in what an identifier cannot hold must still give two packages.
    if (m_name != exportName) {
        m_name += QCryptographicHash::hash(exportName.toUtf8(), QCryptographicHash::Md5).toHex().left(6);
    }
    m_name.prepend("Look_");
}

QString Package::fromTemplate(const QString& file, QMap<QString, QString> values) const {
    values.insert({{"Look", m_name}, {"look", m_name.toLower()}});
    return Template::builtIn("resources/export/unity/" + file).fill(values);
}

QString Package::guid(const QString& path) const {
    return QCryptographicHash::hash((m_name + '/' + path).toUtf8(), QCryptographicHash::Md5).toHex();
}

QString Package::reference(const QString& path) const {
    // The main object of an asset has its class id times 100000. Type 2 is a native asset, and 3 an imported one.
    static const QMap<QString, int> classes{{"mat", 21}, {"png", 28}, {"shader", 48}, {"json", 49}, {"cs", 115}};
    const QString suffix = QFileInfo(path).suffix();
    return path.isEmpty() ? "{fileID: 0}"
                          : QString("{fileID: %1, guid: %2, type: %3}")
                                .arg(classes[suffix] * 100000)
                                .arg(guid(path))
                                .arg(suffix == "mat" ? 2 : 3);
}

QString Package::addMaterial(const QString& wanted, const QString& shaderName, const QString& file,
                             QMap<QString, QString> shaderParts, const Bindings& bindings) {
    QString& shader = m_shaders[file + shaderParts.values().join('\n')];
    if (shader.isEmpty()) {
        const QString name = m_shaderNames.take(plainName(shaderName, "material"));
        shader = "Shaders/" + name + ".shader";
        shaderParts["shader_name"] = name;
        add(shader, fromTemplate(file, shaderParts).toUtf8());
    }
    QString name = m_materialNames.take(plainName(wanted, "material"));
    QMap<QString, QString> parts{
        {"name", name}, {"shader", reference(shader)}, {"floats", ""}, {"colors", ""}, {"textures", ""}};
    for (const Uniform& uniform : bindings.uniforms) {
        const bool isVector = uniform.type() == vec3Type;
        const glm::vec3 linear = uniform.source.in(m_compiled);
        const glm::vec3 value = uniform.port.type == PortType::Color ? linearToSrgb(linear) : linear;
        parts[isVector ? "colors" : "floats"] +=
            "\n    - " + uniform.name + ": " + (isVector ? fields("rgba", {value, 1}) : number(value.x));
    }
    for (const Sampler& sampler : bindings.samplers) {
        parts["textures"] += '\n' + fromTemplate("texture_slot.yaml",
                                                 {{"name", sampler.name}, {"texture", reference(addTexture(sampler))}})
                                        .chopped(1);
    }
    for (QString& part : parts) {
        part = part.isEmpty() ? " []" : part;
    }
    name = "Materials/" + name + ".mat";
    add(name, fromTemplate("material.yaml", parts).toUtf8());
    return name;
}

QString Package::addTexture(const Sampler& sampler) {
    QString& name = m_textures[sampler.image];
    name = name.isEmpty() ? m_textureNames.take(plainName(sampler.image->name, "texture")) : name;
    // Unity keeps these settings with the file, and its `.meta` is written only once.
    QString path = "Textures/" + name + (sampler.isColor ? "" : "-data") + (sampler.repeats ? "" : "-clamp") +
                   (sampler.nearest ? "-point" : "") + ".png";
    if (!m_made.files.contains(path)) {
        add(path, fileOf(sampler.image));
        m_made.starterFiles[path + ".meta"] =
            fromTemplate("texture_meta.yaml", {{"guid", guid(path)},
                                               {"srgb", number(sampler.isColor)},
                                               {"wrap", number(!sampler.repeats)},
                                               {"filter", sampler.nearest ? "0" : "2"}})
                .toUtf8();
    }
    return path;
}

Export Package::finish() {
    const auto addMeta = [&](const QString& path, const char* more) {
        if (!m_made.starterFiles.contains(path + ".meta")) {
            m_made.starterFiles[path + ".meta"] = ("fileFormatVersion: 2\nguid: " + guid(path) + '\n' + more).toUtf8();
        }
    };
    for (const QString& path : m_made.files.keys() << "reference.png") {
        addMeta(path, "");
        if (path.contains('/')) {
            addMeta(path.section('/', 0, 0), "folderAsset: yes\n");
        }
    }
    return m_made;
}

} // namespace celsmith::unity
