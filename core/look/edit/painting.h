#pragma once

#include "core/base/result.h"
#include "core/look/look.h"

namespace celsmith {

/// What a stroke changes.
enum class PaintUse { Shading, LineWidth, InkWidth, InnerLines, Highlight, SmoothNormals, Media };

/// These two give the node that takes the strokes. It is wired in if there is none yet, and changes nothing until it
/// has some.
Result<QString> paintNodeFor(Look& look, const QString& material, PaintUse use);
QString paintNodeOn(Look& look, const Socket& input);

/// Wires a Shadow Shape into the material's lighting, with its first key.
Result<QString> addShadowShape(Look& look, const QString& material, const ShapeKey& key, bool isLight);
/// Wires in a second Shadow Shape like that one, with other keys.
void repeatShape(Look& look, const QString& id, const ShapeKeys& keys);
/// It takes the place of a key whose light is about the same.
Result<> setShapeKey(Node& shape, const ShapeKey& key);

/// Puts the strokes and shapes of a material of `before` on one of `look`, to the same use, unless it has them. What
/// has no use there is kept in a node with no wires.
void carryMarks(Look& look, const QString& material, const Look& before, const QString& itsMaterial);

/// The node that lights a material, or null.
const Node* lightingNodeOf(const Look& look, const QString& material);

/// To six figures, which is finer than any brush and keeps the file short.
double tidied(double number);
glm::dvec3 tidied(glm::dvec3 vector);

} // namespace celsmith
