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

/// In format 1 a PMX unit was a metre. The look's cameras and widths are in those terms, so its model keeps that size.
void keepPmxSize(Look& look) {
    look.setup.setWithinRange("scale", look.setup.get<double>("scale") / metresInPmxUnit);
    scalePieces(look, metresInPmxUnit);
    for (Snapshot& snapshot : look.snapshots) {
        Look then = *snapshot.look;
        scalePieces(then, metresInPmxUnit);
        snapshot.look = std::make_shared<const Look>(std::move(then));
    }
}

} // namespace

void migrateLook(Look& look, int formatVersion) {
    if (formatVersion < 2 && look.model.value_or("").endsWith(".pmx", Qt::CaseInsensitive)) {
        keepPmxSize(look);
    }
}

} // namespace celsmith
