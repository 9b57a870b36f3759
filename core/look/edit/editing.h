#pragma once

#include "core/base/result.h"
#include "core/look/look.h"

namespace celsmith {

/// Ids are letters, digits, `_` and `-`, in any script, so that `ID.PARAM` is never ambiguous.
Result<> checkNodeId(const QString& id);

/// `wanted` made a valid id, and numbered if the look has it already.
QString freeNodeId(const Look& look, const QString& wanted);

/// The ids of the nodes on one canvas.
QStringList nodesIn(const Look& look, const QString& material);

/// Adds a node to the top canvas or to `material`, and gives its id.
QString addNode(Look& look, const QString& typeId, const QString& material = {}, QPoint position = {});
QString addNode(Look& look, const NodeType& type, const QString& material = {}, QPoint position = {});

/// Takes a material's graph with it, keeps root nodes, and closes the gap that a node leaves in a chain.
void removeNodes(Look& look, const QStringList& ids);

/// Copies nodes with the graphs of any materials and groups among them, and the wires between them. Gives old id to
/// new.
QMap<QString, QString> copyNodes(const Look& from, const QStringList& ids, Look& into, const QString& material,
                                 QPoint shift = {});

/// Copies that keep their incoming wires. Gives the new ids.
QStringList duplicateNodes(Look& look, const QStringList& ids);

Result<> renameNode(Look& look, const QString& id, const QString& newId);

/// Refuses unknown sockets, mismatched types and cycles. Replaces the wire into an input that takes one.
Result<> connect(Look& look, const Wire& wire);

/// Splits a wire to pass through a node, by its first sockets that fit.
Result<> insertOnWire(Look& look, const QString& id, const Wire& wire);

/// Wires a screen node in at its usual place.
void insertIntoChain(Look& look, const QString& id);
void unwire(Look& look, const Socket& input);

/// Also changes the palette colour that the input is linked to, and the nodes that follow this one.
/// Making a material the catch-all takes that role from the one that had it.
void setNodeValue(Look& look, const Socket& input, const Value& value);

QStringList nodeIds(const Look& look);

/// The nodes, wires, palette and frames.
void takeGraph(Look& look, const Look& from);

/// Makes the background one plain colour.
void setBackground(Look& look, Color color);

} // namespace celsmith
