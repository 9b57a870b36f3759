#pragma once

#include "core/base/text.h"
#include "core/export/blender/operand.h"
#include "core/nodes/catalog.h"

namespace celsmith::blender {

/// Blender has a kind of node tree for each, and no group serves in another.
enum class Tree { Shader, Geometry, Compositor };

/// The node groups of one kind of tree.
class Library {
public:
    /// A function's group is named after the first of `types` that has the function.
    Library(Tree tree, std::vector<const NodeType*> types) : m_tree(tree), m_types(std::move(types)) {}

    Tree tree() const { return m_tree; }
    /// Null for a function that belongs to no node.
    const NodeType* ownerOf(const QString& function) const;

    /// Gives the key by which a node refers to it. Like groups of one name are kept once.
    QString add(const QString& name, const QString& help, const Graph& graph);

    /// A group that gains outputs as they are read.
    struct OpenGroup {
        QString key;
        QString name;
        QString help;
        Graph graph;
        QMap<QString, int> outputs;

        /// In `reader`, the output that gives `value`, which lies in this group.
        Operand read(Graph& reader, const QString& id, const Operand& value, const Json& socket);
    };
    OpenGroup& open(const QString& name, const QString& help);

    /// Adds each to `groups`, by its key.
    void print(Json& groups) const;

    /// The groups of functions that are the same for every caller.
    QMap<QString, QString> functionGroups;
    /// Those of the mesh that any group reads.
    QSet<QString> attributes;
    /// How often to unroll a loop whose length differs from pixel to pixel; 0 if that is not known.
    int mostTurns = 0;

private:
    QString newKey(const QString& name);

    Tree m_tree;
    std::vector<const NodeType*> m_types;
    UniqueNames m_keys{" "};
    std::map<std::string, QString> m_keysByContent;
    std::map<QString, Json> m_groups;
    std::map<QString, OpenGroup> m_open;
};

inline Graph::Node groupNode(const QString& key) {
    return {"group", {{"key", key}}};
}

} // namespace celsmith::blender
