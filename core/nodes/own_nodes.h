#pragma once

#include "core/nodes/catalog.h"

namespace celsmith {

/// Begins the type of each node of someone's own, and of none of ours, now or later.
inline constexpr QLatin1StringView ownTypePrefix("own_");

/// What its files are called: `stripes` for the type `own_stripes`.
inline QString ownNodeName(const QString& typeId) {
    return typeId.mid(ownTypePrefix.size());
}

/// What one reading of the user's and the studio's folders found. The maps are by the id of the type.
struct OwnNodes {
    QMap<QString, const NodeType*> types;
    /// What is wrong with a node's files, at their line. It may still be among `types`, as it last was right.
    QMap<QString, QString> faults;
    QStringList paths; ///< The files and folders that were read, sorted.

    /// A message with only the names of the files in it, for where there is little room.
    QString withoutFolders(QString message) const;
    bool operator==(const OwnNodes&) const = default;
};

/// Any thread may call these. A newer reading takes the place of the whole, and its types are new objects, so work that
/// is under way is not disturbed.
OwnNodes ownNodes();
void setOwnNodes(const OwnNodes& nodes);

/// The catalog's, and then those.
std::vector<const NodeType*> installedNodeTypes();

/// What is wrong with the files of a node of that type, or that they are missing; empty if nothing is.
QString faultOf(const NodeType& type);

} // namespace celsmith
