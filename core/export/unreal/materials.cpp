#include "core/export/unreal/materials.h"

#include "core/export/common/image_files.h"
#include "core/nodes/value_json.h"

namespace celsmith::unreal {
namespace {

Json describeParameter(const Uniform& uniform) {
    const Port& port = uniform.port;
    Json about{{"name", uniform.name}, {"group", uniform.group}, {"help", port.help}};
    if (uniform.type() != vec3Type) {
        const double highest = port.type == PortType::Choice ? double(port.choices.size() - 1) : port.sliderRange.y;
        about["range"] = {port.sliderRange.x, highest};
    }
    return about;
}

} // namespace

Materials::Instance Materials::describe(const QString& family, Json parent, const QMap<QString, CustomCode>& codes,
                                        const CompiledScene& compiled) {
    Instance instance{family, std::move(parent)};
    for (const auto& [role, code] : codes.asKeyValueRange()) {
        QString& file = m_codeFiles[code.text];
        if (file.isEmpty()) {
            file = "hlsl/" + m_codeNames.take(family + '_' + role) + ".hlsl";
            m_made.files[file] = code.text.toUtf8();
        }
        Json described = describeInputs(code.inputs, compiled, instance);
        described["file"] = file;
        instance.parent["code"][role.toStdString()] = described;
    }
    return instance;
}

/// Puts the parameters' values in `instance`, but for the head's, which belong to a model.
Json Materials::describeInputs(const CustomInputs& inputs, const CompiledScene& compiled, Instance& instance) {
    Json json{{"wired", std::vector(inputs.wired.begin(), inputs.wired.end())},
              {"buffers", std::vector(inputs.buffers.begin(), inputs.buffers.end())},
              {"head", Json::array()},
              {"packs", Json::array()},
              {"textures", Json::array()}};
    for (const Uniform& uniform : inputs.head) {
        json["head"].push_back(describeParameter(uniform));
    }
    for (const std::vector<Uniform>& pack : inputs.packs) {
        Json& parameters = json["packs"].emplace_back();
        for (const Uniform& uniform : pack) {
            const glm::vec3 value = uniform.source.in(compiled);
            parameters.push_back(describeParameter(uniform));
            instance.values[uniform.name.toStdString()] =
                uniform.type() == vec3Type ? vectorToJson(value) : numberToJson(value.x);
        }
    }
    for (const Sampler& sampler : inputs.samplers) {
        json["textures"].push_back({{"name", sampler.name}, {"group", sampler.group}, {"srgb", sampler.isColor}});
        instance.textures[sampler.name.toStdString()] = addTexture(sampler);
    }
    return json;
}

QString Materials::addTexture(const Sampler& sampler) {
    QString& file = m_textures[{sampler.image, sampler.isColor, sampler.repeats, sampler.nearest}];
    if (file.isEmpty()) {
        file = "textures/" + m_textureNames.take(plainName(sampler.image->name, "texture")) + ".png";
        m_made.files[file] = fileOf(sampler.image);
        m_json["textures"][file.toStdString()] = {{"srgb", sampler.isColor},
                                                  {"repeats", sampler.repeats},
                                                  {"nearest", sampler.nearest},
                                                  {"compresses", !m_isLossless && takesCompression(sampler)}};
    }
    return file;
}

QString Materials::add(const QString& name, const Instance& instance) {
    QString& parent = m_parents[instance.parent.dump()];
    if (parent.isEmpty()) {
        parent = m_parentNames.take(instance.family);
        m_json["materials"][parent.toStdString()] = instance.parent;
    }
    const Json json{{"parent", parent}, {"values", instance.values}, {"textures", instance.textures}};
    // Two materials of the model stay apart even if they are alike, so that either can be edited.
    QString& taken = m_instances[name.toStdString() + json.dump()];
    if (taken.isEmpty()) {
        taken = m_instanceNames.take(name);
        m_json["instances"][taken.toStdString()] = json;
    }
    return taken;
}

} // namespace celsmith::unreal
