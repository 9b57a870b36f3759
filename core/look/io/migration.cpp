#include "core/look/io/migration.h"

namespace celsmith {
namespace {

void scalePieces(Look& look, double factor) {
    for (Node& node : look.nodes) {
        for (Value& value : node.values) {
            if (auto* parts = std::get_if<Parts>(&value)) {
                for (Part& part : *parts) {
                    part.piece = part.piece.transform([&](glm::dvec3 centre) { return centre * factor; });
                }
            }
        }
    }
}

/// Inputs that format 1 lacks, at the values that give its picture.
void keepFirstPicture(Look& look) {
    static const QMap<QString, Value> earlier{
        {"follows_light", false}, {"thin_small", 0.0}, {"locks", 0.0}, {"fringe", 0.0}, {"chin_shadow", 0.0}};
    for (Node& node : look.nodes) {
        for (const auto& [input, value] : earlier.asKeyValueRange()) {
            if (node.values.contains(input) && node.type->origin == Origin::BuiltIn) {
                node.values[input] = value;
            }
        }
    }
}

void migrateGraph(Look& look, bool isOfPmx) {
    keepFirstPicture(look);
    if (isOfPmx) {
        scalePieces(look, metresInPmxUnit);
    }
}

} // namespace

void migrateLook(Look& look, int formatVersion) {
    if (formatVersion >= 2) {
        return;
    }
    // In format 1 a PMX unit was a metre. The look's cameras and widths are in those terms, so its model keeps that
    // size.
    const bool isOfPmx = look.model.value_or("").endsWith(".pmx", Qt::CaseInsensitive);
    if (isOfPmx) {
        look.setup.setWithinRange("scale", look.setup.get<double>("scale") / metresInPmxUnit);
    }
    // Its materials were tuned to the parts that names gave them.
    look.setup.set("roles", QString("by_names"));
    migrateGraph(look, isOfPmx);
    for (Snapshot& snapshot : look.snapshots) {
        Look then = *snapshot.look;
        migrateGraph(then, isOfPmx);
        snapshot.look = std::make_shared<const Look>(std::move(then));
    }
}

} // namespace celsmith
