#include "core/export/custom/inputs.h"

namespace celsmith::custom {
namespace {

const Json& statedContract() {
    static const Json json = builtInJson("shaders/contract.json");
    return json;
}

Json typeAndHelp(const Json& variable) {
    return {{"type", variable["type"]}, {"help", variable["help"]}};
}

bool isSuppliedAsItself(const QString& name) {
    return std::ranges::any_of(host().supplies, [&](const std::vector<Host::Supply>& ofStage) {
        const Host::Supply* supply = findSupply(ofStage, name);
        return supply && supply->expression == name;
    });
}

Json readEngineInputs() {
    Json inputs = builtInJson("resources/export/custom/inputs.json");
    int location = 0;
    for (Json& attribute : inputs["attributes"]) {
        attribute["location"] = location++;
    }
    for (const auto& [name, variable] : statedContract()["variables"].items()) {
        if (isSuppliedAsItself(QString::fromStdString(name))) {
            inputs["uniforms"][name] = typeAndHelp(variable);
        }
    }
    return inputs;
}

} // namespace

const Host& host() {
    return Host::named("custom");
}

const Json& engineInputs() {
    static const Json inputs = readEngineInputs();
    return inputs;
}

Json describeContract() {
    Json described = engineInputs();
    for (const Contract::Buffer& buffer : contract().buffers) {
        described["buffers"][buffer.name.toStdString()] = {{"function", buffer.function}, {"isExact", buffer.isExact}};
    }
    described["features"] = statedContract()["features"];
    for (const auto& [name, variable] : statedContract()["variables"].items()) {
        if (!engineInputs()["uniforms"].contains(name)) {
            described["derived"][name] = typeAndHelp(variable);
        }
    }
    return described;
}

} // namespace celsmith::custom
