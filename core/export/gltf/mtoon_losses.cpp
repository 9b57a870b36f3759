#include "core/export/gltf/mtoon_losses.h"

#include "core/nodes/value_json.h"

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

ExportNote noteOf(const Json& rule, const QString& node) {
    return {rule.contains("dropped") ? ExportNote::Dropped : ExportNote::Approximated, node,
            rule.value("dropped", rule.value("approximated", QString()))};
}

} // namespace

std::vector<ExportNote> mtoonLosses(const CompiledScene& compiled) {
    const Json rules = builtInJson("resources/export/gltf/losses.json");
    std::vector<ExportNote> notes;
    for (const Node* node : nodesInUse(compiled)) {
        const size_t before = notes.size();
        for (const Json& rule : rules) {
            if (applies(rule, compiled.look, *node)) {
                notes.push_back(noteOf(rule, node->id));
            }
        }
        if (notes.size() == before) {
            notes.push_back({.node = node->id});
        }
    }
    for (const Json& rule : rules) {
        if (needsOfLook(compiled).contains(rule.value("when", QString()))) {
            notes.push_back(noteOf(rule, {}));
        }
    }
    return notes;
}

} // namespace celsmith
