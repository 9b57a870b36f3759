#include "core/compile/host/contract.h"

#include "core/base/json.h"

namespace celsmith {
namespace {

QList<ShaderStage> readStages(const Json& names) {
    QList<ShaderStage> stages;
    for (const Json& name : names) {
        const qsizetype index = shaderStageNames().indexOf(name.get<QString>());
        if (index < 0) {
            qFatal("shaders/contract.json: %s is no stage", name.dump().c_str());
        }
        stages << ShaderStage(index);
    }
    return stages;
}

Contract readContract() {
    const Json json = builtInJson("shaders/contract.json");
    Contract read;
    for (const auto& [name, about] : json["variables"].items()) {
        orAbort(checkKeys(about, {"type", "host", "compiler", "function", "needs", "help"}, {"type", "help"}));
        read.variables[QString::fromStdString(name)] = {
            Type::named(about["type"]).value(), readStages(member(about, "host")),
            readStages(member(about, "compiler")), about.value("function", QString()),
            about.value("needs", QStringList())};
    }
    for (const auto& feature : json["features"].items()) {
        read.features << QString::fromStdString(feature.key());
    }
    for (const Json& about : json["buffers"]) {
        const auto& buffer = read.buffers.emplace_back(about["name"].get<QString>(), about["function"].get<QString>(),
                                                       about.value("exact", false));
        read.features << buffer.sampler();
        read.variables[buffer.sampler()] = {samplerType, {}, {ShaderStage::Screen}};
        read.variables[buffer.texel()] = {vec4Type, {}, {ShaderStage::Screen}, {}, {buffer.sampler()}};
    }
    return read;
}

} // namespace

const QStringList& shaderStageNames() {
    static const QStringList names{"vertex", "pixel", "light", "screen", "background"};
    return names;
}

const Contract::Buffer& Contract::buffer(const QString& name) const {
    const auto found = std::ranges::find(buffers, name, &Buffer::name);
    if (found == buffers.end()) {
        qFatal("No buffer is called %s", qPrintable(name));
    }
    return *found;
}

const Contract& contract() {
    static const Contract read = readContract();
    return read;
}

} // namespace celsmith
