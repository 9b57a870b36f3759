#include "core/export/common/notes.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/nodes/value_json.h"

#include <QFileInfo>

namespace celsmith {
namespace {

/// A rule names node types or categories, less its exceptions, and may ask for an input to be wired or away from a
/// value.
bool applies(const Json& rule, const Look& look, const Node& node) {
    const QStringList names = rule.value("nodes", QString()).split(' ');
    if ((!names.contains(node.type->id) && !names.contains(node.type->category)) ||
        rule.value("except", QString()).split(' ').contains(node.type->id)) {
        return false;
    }
    const Port* port = node.type->input(rule.value("input", QString()));
    return !rule.contains("input") ||
           (port && (!look.sources({node.id, port->id}).empty() ||
                     (rule.contains("unless") && valueToJson(*port, node.values[port->id], {}) != rule["unless"])));
}

QStringList nodesInUse(const CompiledScene& compiled) {
    const Look& look = compiled.look;
    QStringList ids = look.upstream(look.root()->id);
    for (const Node* material : look.materials()) {
        if (std::ranges::contains(compiled.materials, material->id, &CompiledMaterial::lookMaterial)) {
            ids += look.upstream(look.root(material->id)->id);
        } else {
            ids.removeAll(material->id);
        }
    }
    ids.removeIf([&](const QString& id) { return look.find(id)->bypassed; });
    return ids;
}

} // namespace

QString ExportNote::text() const {
    if (fidelity == Notice) {
        return "notice: " + reason;
    }
    const QString verdict = fidelity == Exact ? "exact" : fidelity == Dropped ? "dropped" : "approximated";
    return verdict + ": " + (node.isEmpty() ? "the look" : node) + (reason.isEmpty() ? "" : ": " + reason);
}

std::vector<ExportNote> notesFor(const QString& target, const CompiledScene& compiled) {
    const Json rules = Json::parse(builtInText("resources/export/" + target + "/losses.json").toStdString());
    const auto noteOf = [](const Json& rule, const QString& node) {
        return ExportNote{rule.contains("dropped") ? ExportNote::Dropped : ExportNote::Approximated, node,
                          rule.value("dropped", rule.value("approximated", QString()))};
    };
    std::vector<ExportNote> notes;
    for (const QString& id : nodesInUse(compiled)) {
        const size_t before = notes.size();
        for (const Json& rule : rules) {
            if (applies(rule, compiled.look, *compiled.look.find(id))) {
                notes.push_back(noteOf(rule, id));
            }
        }
        if (notes.size() == before) {
            notes.push_back({.node = id});
        }
    }
    constexpr int manyLights = 8;
    const QMap<QString, bool> facts{
        {"blended", std::ranges::any_of(compiled.materials,
                                        [](const CompiledMaterial& it) {
                                            return it.plan.alphaMode == AlphaMode::Blend && !it.plan.isBackdrop;
                                        })},
        {"over_eight_lights", compiled.lights({}).size() > manyLights},
        {"several_lights", compiled.lights({}).size() > 1},

        {"over_eight_suns", std::ranges::count(compiled.lights({}), LightKind::Sun, &Light::kind) > manyLights}};
    for (const Json& rule : rules) {
        if (facts.value(rule.value("when", QString()))) {
            notes.push_back(noteOf(rule, {}));
        }
    }
    return notes;
}

std::vector<ExportNote> noticesFor(const CompiledScene& compiled) {
    std::vector<ExportNote> notes;
    for (const QString& warning : compiled.warnings) {
        notes.push_back({ExportNote::Notice, {}, warning});
    }
    const QString home = realPath(QFileInfo(compiled.scene->path).path());
    for (const QString& file : compiled.scene->sidecarFiles + compiled.scene->textureFiles) {
        if (const QString real = realPath(file); !real.startsWith(home.endsWith('/') ? home : home + '/')) {
            notes.push_back(
                {ExportNote::Notice, {}, real + " is outside the model's folder, and goes into the export"});
        }
    }
    return notes;
}

} // namespace celsmith
