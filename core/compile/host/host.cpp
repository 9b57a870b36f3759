#include "core/compile/host/host.h"

#include "core/base/text.h"

#include <QMutex>

#include <map>

namespace celsmith {
namespace {

Result<> readSupplies(const Json& section, std::vector<Host::Supply>& supplies) {
    for (const auto& [key, given] : section.items()) {
        const QString name = QString::fromStdString(key);
        if (given.is_object()) {
            supplies.push_back({name, given.at("type"), given.at("is")});
        } else if (contract().variables.contains(name)) {
            supplies.push_back({name, contract().variables[name].type.name(), given});
        } else {
            return failure(unknownName(name, contract().variables.keys()));
        }
    }
    return {};
}

Result<> readSections(const Json& json, Host& host) {
    Result<> done = readSupplies(member(json, "varyings"), host.varyings).and_then([&] {
        return readSupplies(member(json, "frame"), host.frameConstants);
    });
    for (int i = 0; done && i < shaderStageNames().size(); ++i) {
        const auto stage = ShaderStage(i);
        done = readSupplies(member(json, qPrintable(shaderStageNames()[i])), host.supplies[stage]);
        if (done && (stage == ShaderStage::Vertex || stage == ShaderStage::Pixel)) {
            done = readSupplies(member(json, "surface"), host.supplies[stage]);
        }
    }
    for (const auto& [name, loss] : member(json, "losses").items()) {
        done = done.and_then([&] { return checkKeys(loss, {"dropped", "approximated", "channels"}); });
        host.losses[QString::fromStdString(name)] = {loss.contains("dropped"),
                                                     loss.value("dropped", loss.value("approximated", QString())),
                                                     loss.value("channels", QString())};
    }
    return done;
}

Result<> checkForGaps(const Host& host, const QStringList& features) {
    for (const auto& [name, variable] : contract().variables.asKeyValueRange()) {
        for (const ShaderStage stage : variable.fromHost) {
            if (!findSupply(host.supplies[stage], name) &&
                !(stage == ShaderStage::Screen && findSupply(host.frameConstants, name))) {
                return failure(QString("%1 is not supplied in the %2 stage").arg(name, shaderStageNames()[int(stage)]));
            }
        }
    }
    for (const QString& feature : contract().features) {
        if (features.contains(feature) == host.losses.contains(feature)) {
            return failure(feature + " must be either under \"has\" or under \"losses\"");
        }
    }
    const QStringList known = contract().features + contract().variables.keys();
    for (const QString& name : features + host.losses.keys()) {
        if (!known.contains(name)) {
            return failure(unknownName(name, known));
        }
    }
    return {};
}

} // namespace

Result<Host> Host::read(const QString& path, const Json& json) {
    Host host{path};
    return checkKeys(json, shaderStageNames() + QStringList{"surface", "varyings", "frame", "has", "losses"})
        .and_then([&] { return readSections(json, host); })
        .and_then([&] { return checkForGaps(host, json.value("has", QStringList())); })
        .transform([&] { return host; })
        .transform_error([&](const Error& error) { return Error(path + ": " + error.message); });
}

QString Host::pathOf(const QString& name) {
    return name == "viewport" ? "shaders/passes/host.json" : QString("resources/export/%1/host.json").arg(name);
}

const Host& Host::named(const QString& name) {
    static QMutex mutex;
    static std::map<QString, Host> hosts;
    const QMutexLocker lock(&mutex);
    if (!hosts.contains(name)) {
        hosts[name] = orAbort(read(pathOf(name), builtInJson(pathOf(name))));
    }
    return hosts[name];
}

const Host::Supply* findSupply(const std::vector<Host::Supply>& supplies, const QString& name) {
    const auto found = std::ranges::find(supplies, name, &Host::Supply::name);
    return found == supplies.end() ? nullptr : &*found;
}

} // namespace celsmith
