#pragma once

#include "core/nodes/catalog.h"

namespace celsmith {

inline constexpr size_t mostPorts = 64;
inline constexpr int longestText = 1000;
inline constexpr int lastChainOrder = 99;

/// What a node shows of itself: its name, canvas and ports, in the keys of a descriptor. It holds nothing of code.
Json interfaceToJson(const NodeType& type);

/// Reads those keys from someone's file, and passes over `otherKeys` and, of a port, `otherPortKeys`. Throws a
/// `reading::Fault`, whose place is such as `inputs.2.range`.
NodeType readInterface(const Json& json, const QStringList& otherKeys = {}, const QStringList& otherPortKeys = {});

/// Whether the program gives a meaning to any input of that id, which this one cannot have.
bool isReservedId(const Port& port);

/// The one lasting copy of a type. Any two with the same id, origin, interface and `version` are one object, so looks
/// can compare them by address.
const NodeType* keptType(const NodeType& type, const QString& version = {});

} // namespace celsmith
