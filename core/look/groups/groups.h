#pragma once

#include "core/look/look.h"

namespace celsmith {

// A group's graph lies among the look's nodes, on a canvas of its own, as a material's does. That canvas is called
// `group:NAME`, which is also the type of each node that stands for the group. So values, wires, variants and the
// palette reach into a group as into anything else.

inline constexpr auto groupInputsId = "group_inputs";
inline constexpr auto groupOutputsId = "group_outputs";
/// The last socket of each of those two, where a wire would make a new one. None is ever connected to it.
inline constexpr auto newSocketId = "+";
inline constexpr int deepestGroups = 16;

inline QString groupCanvas(const QString& name) {
    return "group:" + name;
}
inline bool isGroupCanvas(const QString& canvas) {
    return canvas.startsWith(u"group:");
}
/// As the artist sees it.
inline QString canvasName(const QString& canvas) {
    return canvas.section(':', -1);
}

/// The type of the group that has this id and interface.
Result<const NodeType*> groupType(const NodeType& wanted);
const NodeType* inputsTypeOf(const NodeType& group);
const NodeType* outputsTypeOf(const NodeType& group);

/// Null if the look has no such group.
const NodeType* groupOn(const Look& look, const QString& canvas);
const Node* groupInputsOn(const Look& look, const QString& canvas);
std::vector<const NodeType*> groupsIn(const Look& look);
/// The nodes that stand for it.
std::vector<const Node*> usersOf(const Look& look, const QString& canvas);
/// The canvases that lead down to that one, through the first user of each group. A material's or the top one is first,
/// unless nothing uses the group.
QStringList canvasesAbove(const Look& look, const QString& canvas);
/// Whether it takes the nodes of a material, and not those of the top canvas.
bool isMaterialCanvas(const Look& look, const QString& canvas);

/// Of the graph that is shown, of the base, and of every variant.
void forEachNode(const Look& look, const std::function<void(const Node&)>& visit);
/// `wanted`, numbered if the look or any variant has a group of that name.
QString freeGroupName(const Look& look, const QString& wanted);

/// The nodes of a material, but for paint, which belongs to one model; and screen effects.
bool fitsInGroup(const NodeType& type);
/// Whether a group can have an input for it.
bool canBeShown(const Port& input);
/// Whether a group's input can give its value to one that takes no wire.
bool canStandFor(const Port& shown, const Port& input);

/// Fails on a group that holds itself, lacks its graph, or holds a node that it cannot.
Result<> checkGroups(const Look& look);
/// Removes those that neither the base, which must be shown, nor any variant uses.
void removeUnusedGroups(Look& look);

} // namespace celsmith
