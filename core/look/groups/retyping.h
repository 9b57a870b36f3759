#pragma once

#include "core/look/look.h"
#include "core/nodes/own_nodes.h"

namespace celsmith {

/// The nearest that an input can hold to a value of another; nothing if their types are too unlike.
std::optional<Value> fittedValue(const Port& from, const Value& value, const Port& to);

/// Gives an input the value of another, with its link to the palette, if it can hold anything like it.
void handValue(const Node& giver, const QString& port, Node& taker, const QString& input);

/// Ports that have another id in the new type.
struct PortRenames {
    QMap<QString, QString> inputs;
    QMap<QString, QString> outputs;
};

/// Gives every node of one type another, in the base and in each variant. Values and wires stay where they still fit.
/// For a group, its canvas and the two ends of its graph follow. Gives what could not be kept.
QList<Error> retype(Look& look, const NodeType& from, const NodeType& to, const PortRenames& renames = {});

/// A type with the same ports and no functions.
const NodeType* standInFor(const NodeType& type);
/// For a node of someone's own, the installed one, or else a stand-in. Any other type stays.
const NodeType* installedInPlaceOf(const NodeType& type, const OwnNodes& installed);

/// Brings a look up to date with the nodes that are installed now. What that costs it is added to its `problems`.
void fitToOwnNodes(Look& look);

/// `other`, with the types that `look` has for the same groups and nodes of someone's own.
Look withTypesOf(const Look& look, Look other);

} // namespace celsmith
