#pragma once

#include "core/nodes/catalog.h"
#include "core/scene/camera.h"
#include "core/scene/import_options.h"

#include <QPoint>
#include <QRect>

#include <memory>
#include <optional>

namespace celsmith {

struct Node {
    QString id; ///< Unique across the look; also the name that the artist sees.
    const NodeType* type = nullptr;
    QString material; ///< The material whose graph holds it, or `group:NAME`; empty on the top canvas.
    QMap<QString, Value> values;
    bool bypassed = false;
    QPoint position;
    QMap<QString, QString> swatches; ///< For an input, the palette colour that it is linked to.
    QString follows;                 ///< A node of another material, whose values it takes but for `overrides`.
    QStringList overrides;

    /// With every value at its default.
    static Node make(const QString& id, const NodeType& type, const QString& material = {});
    static Node make(const QString& id, const QString& typeId, const QString& material = {}) {
        return make(id, nodeType(typeId), material);
    }
    static Node makeMaterial(const QString& id) { return make(id, nodeCatalog().firstGiving(PortType::Material)); }

    /// A port that the node lacks is a bug, here and in `get` and `set`.
    const Value& value(const QString& port) const;
    template <typename T>
    const T& get(const QString& port) const {
        return std::get<T>(value(port));
    }
    void set(const QString& port, const Value& value);
    float number(const QString& port) const { return float(get<double>(port)); }
    /// For a number worked out from a model: tidied, and held to what a look file can store.
    void setWithinRange(const QString& port, double number);
    /// Likewise, to a thousandth.
    void setWithinRange(const QString& port, glm::dvec3 vector);
    bool has(Trait trait) const { return type->has(trait); }
    bool gives(PortType port) const { return type->gives(port); }
    bool isMaterial() const { return gives(PortType::Material); }
    bool isGroup() const { return type->origin == Origin::Group; }
    /// For code that is about that one type, which must be in the catalog.
    bool is(const QString& typeId) const { return type == &nodeType(typeId); }
    bool operator==(const Node&) const = default;
};

struct Socket {
    QString node;
    QString port;
    static Socket named(const QString& text) { return {text.section('.', 0, 0), text.section('.', 1)}; }
    QString text() const { return node + '.' + port; }
    bool operator==(const Socket&) const = default;
};

struct Wire {
    Socket from;
    Socket to;
    /// From `NODE.OUTPUT > NODE.INPUT`.
    static Wire named(const QString& text) {
        return {Socket::named(text.section('>', 0, 0).trimmed()), Socket::named(text.section('>', 1).trimmed())};
    }
    bool operator==(const Wire&) const = default;
};

/// What a file holds: a whole look, or a piece of one saved as a preset.
enum class LookKind { Look, Material, Rig, Outline, Screen, Group };

const QStringList& lookKindNames();
inline bool isOfSurface(LookKind kind) {
    return kind == LookKind::Material || kind == LookKind::Outline;
}

inline constexpr size_t mostNodes = 2000;
inline constexpr glm::dvec2 blendShapeRange{-10, 10};

inline constexpr size_t mostSnapshots = 32;

/// A box with a note, behind some nodes of a canvas.
struct Frame {
    QString material;
    QString note;
    QRect rect;

    bool operator==(const Frame&) const = default;
};

inline constexpr size_t mostVariants = 32;
inline constexpr auto defaultBaseName = "base";

/// What differs from the base of a look. All else follows the base.
struct Variant {
    /// Of one of the base's nodes, for as long as that is of this type.
    struct Overrides {
        const NodeType* type = nullptr;
        QMap<QString, Value> values;
        std::optional<bool> bypassed;
        bool operator==(const Overrides&) const = default;
    };

    QString name;
    QMap<QString, Color> palette;
    QMap<QString, Overrides> overrides;
    QStringList removedNodes;
    std::vector<Node> addedNodes;
    std::vector<Wire> removedWires;
    std::vector<Wire> addedWires;

    bool operator==(const Variant&) const = default;
};

struct Look;

/// The graph and palette of a look, as they once were.
struct Snapshot {
    QString name;
    std::shared_ptr<const Look> look;

    bool operator==(const Snapshot& other) const;
};

inline constexpr size_t mostModels = 64;

/// All that belongs to one model of the shot. Names in it are the model's own.
struct ModelSetup {
    std::optional<QString> model; ///< An absolute path, or empty for the sample.
    /// How the model is read and where it stands. It is on no canvas.
    Node setup = Node::make("import", "import");
    ImportOptions importOptions;
    QMap<QString, double> blendShapes;
    QString motion;                      ///< The path of a file whose clips it plays, or empty.
    QMap<QString, QString> bones;        ///< Corrections to its humanoid: an object for a bone.
    QMap<QString, glm::dvec3> boneTurns; ///< In degrees, for objects.
    QString clip;
    /// The subject's is the shot's. Any other's is how far it is ahead of that.
    double time = 0;
    QStringList hiddenObjects;
    QStringList shownObjects; ///< Of those that the model's file hides.

    /// Empty for the subject.
    QString name() const { return setup.id.section(':', 1); }
    /// Its setup is then found as `model:NAME`, which no node of a graph can be called.
    void setName(const QString& name) { setup.id = name.isEmpty() ? "import" : "model:" + name; }
    bool operator==(const ModelSetup&) const = default;
};

/// A graph, and the shot that it is shown in. Its own `ModelSetup` is the subject's, which rigs and framing follow.
/// The shot, which is all down to the snapshots, stays when a preset is applied.
struct Look : ModelSetup {
    LookKind kind = LookKind::Look;
    QString description;
    QStringList tags;
    std::vector<ModelSetup> otherModels;
    std::optional<Camera> camera;
    QMap<QString, Camera> bookmarks;
    QString reference; ///< The path of a pinned image.
    std::vector<Snapshot> snapshots;

    QMap<QString, Color> palette;
    std::vector<Frame> frames;
    std::vector<Node> nodes;
    std::vector<Wire> wires;

    QString baseName = defaultBaseName;
    std::vector<Variant> variants;
    /// While a variant is shown, the graph above is the variant's, and is edited as any other; this has the variant's
    /// name and the base's graph. Its entry in `variants` is then out of date until `withBaseShown`.
    std::optional<Snapshot> shownVariant;
    /// Set by `expandGroups`: the look as it is edited, which is the one that its variants apply to.
    std::shared_ptr<const Look> unexpanded;
    /// Where the graph is not what was saved, since a node of someone's own is missing or has changed. Not saved.
    QList<Error> problems;

    const Node* find(const QString& id) const;
    Node* find(const QString& id);
    /// The node that has the name, the type and the material of one from another look; or null.
    const Node* twinOf(const Node& node) const;
    /// The subject's for an empty name; null if there is none of that name.
    const ModelSetup* findModel(const QString& name) const;
    ModelSetup* findModel(const QString& name);
    /// The subject first.
    std::vector<const ModelSetup*> models() const;
    /// The Output node of the top canvas, the Surface node of a material, or a group's outputs.
    const Node* root(const QString& material = {}) const;
    std::vector<Socket> sources(const Socket& input) const;
    /// The nodes wired to `input`, less the bypassed ones.
    std::vector<const Node*> activeSources(const Socket& input) const;
    /// `id` and every node that feeds it, however indirectly.
    QStringList upstream(const QString& id) const;
    /// The materials that reach the output.
    std::vector<const Node*> materials() const;
    /// The screen nodes that reach the output, from first to last, bypassed ones included.
    std::vector<const Node*> screenChain() const;

    bool operator==(const Look&) const = default;
};

} // namespace celsmith
