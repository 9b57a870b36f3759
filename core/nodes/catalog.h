#pragma once

#include "core/base/json.h"
#include "core/nodes/value.h"

#include <QMap>

namespace celsmith {

/// A function argument that another function gives: directly, or as a place in the ramp, bands or image of `input`.
/// If `input` is a choice, it names a map of the model.
struct Lookup {
    QString input;
    QString at;
    QString map; ///< Or else it is a place in this map, which is baked from the model: see core/compile/maps/.
};

/// A buffer that a screen node draws before its own turn. Its later functions read it by its id.
struct NodePass {
    QString id;
    QString function;
    int shrink = 1;       ///< Pixels of the picture to one of the buffer, each way.
    bool isExact = false; ///< Needs 32 bits a channel.
    /// If set, `function` is given the sum of this one over the pixels within `sumReach` along one axis.
    QString sumOf;
    QString sumReach;
    bool sumsRows = true;
    bool isNearModel = false; ///< Nothing reads it far from the model, so the ground is skipped.
};

/// What the program treats apart, beyond what a node's ports and functions say. In a descriptor, in snake case.
enum class Trait {
    Sun,
    PointLight,
    SpotLight,
    AmbientLight,
    Physical,        ///< Wired straight to the Surface, an engine's own lit material can stand for it.
    StartsChain,     ///< The screen node that gives the rendered scene.
    Occludes,        ///< What the occlusion view shows.
    ReplacesColor,   ///< Its tones are not the model's colour times something, so MToon needs them baked.
    GivesModelColor, ///< Its first output is the model's own colour.
    ShownInLook,     ///< A ball cannot show it, so the manual takes a whole look.
    Animated,        ///< It reads the time, so the timeline plays it.
    RoundsMass,      ///< The meshes of its material are given the normals of their mass.
};

/// Where a kind of node comes from.
enum class Origin {
    BuiltIn,
    Own,     ///< A descriptor and functions in the user's or the studio's folder.
    Missing, ///< Stands in for one of those that is not installed. It has only the ports.
    Group,   ///< Stands for the graph on the canvas that has its id.
    /// The two nodes between which that graph lies.
    GroupInputs,
    GroupOutputs,
};

/// A kind of node, read from resources/nodes/<id>.json. None is ever changed or freed, so any thread may point to one.
struct NodeType {
    QString id;
    QString label;
    QString category;
    QString help;
    bool inMaterial = false; ///< Lives inside a material, not on the top canvas.
    bool isRoot = false;     ///< Each canvas has exactly one, where its wires end.
    std::vector<Port> inputs;
    std::vector<Port> outputs;
    QMap<QString, QString> functions; ///< Shading functions by role, such as `light`.
    QMap<QString, Lookup> lookups;
    int order = -1; ///< A screen node's usual place in the chain.
    std::vector<NodePass> passes;
    QMap<QString, float> reach; ///< How many pixels past the model a screen node can mark, for each unit of an input.
    QString readsRadii;         ///< An input that says how far from a pixel a screen node looks, in model radii.
    QList<Trait> traits;
    QStringList needs; ///< Features of the host contract.
    Origin origin = Origin::BuiltIn;
    const NodeType* group = nullptr; ///< For a group's inputs or outputs, its own type.

    bool has(Trait trait) const { return traits.contains(trait); }
    /// Whether its first output is of that type. A group or a stand-in makes nothing itself.
    bool gives(PortType type) const {
        return origin <= Origin::Own && !outputs.empty() && outputs.front().type == type;
    }
    /// Every shading function that it names.
    QStringList functionNames() const;
    const Port* input(const QString& portId) const;
    const Port* output(const QString& portId) const;
    /// The input that a shading function's argument of this name stands for.
    const Port* inputForArgument(const QString& name) const;
    /// The input that a bypassed node hands on through this output, or null.
    const Port* passedThrough(const Port& output) const;
    QStringList valueIds() const;
};

/// The kinds of node, in the order of their ids.
class NodeCatalog {
public:
    /// Reads and checks descriptors, given by id. An error names the file and the key.
    static Result<NodeCatalog> read(const QMap<QString, Json>& descriptors);
    static QMap<QString, Json> builtInDescriptors();

    auto begin() const { return m_types.begin(); }
    auto end() const { return m_types.end(); }
    qsizetype size() const { return m_types.size(); }
    QStringList ids() const { return m_types.keys(); }
    bool contains(const QString& id) const { return m_types.contains(id); }

    // For these three, a type that is not there is a bug.
    const NodeType& operator[](const QString& id) const;
    const NodeType& firstWith(Trait trait) const;
    const NodeType& firstGiving(PortType type) const;

private:
    const NodeType& first(const std::function<bool(const NodeType&)>& fits) const;

    QMap<QString, NodeType> m_types;
};

/// The built-in one.
const NodeCatalog& nodeCatalog();
/// A built-in one, or one of `ownNodes`. A type that is not there is a bug.
const NodeType& nodeType(const QString& id);

} // namespace celsmith
