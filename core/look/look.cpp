#include "core/look/look.h"

#include <QHash>
#include <QSet>

#include <algorithm>

namespace celsmith {

Node Node::make(const QString& id, const NodeType& type, const QString& material) {
    Node node{.id = id, .type = &type, .material = material};
    for (const Port& port : type.inputs) {
        if (port.holdsValue()) {
            node.values.insert(port.id, port.initial);
        }
    }
    return node;
}

const Value& Node::value(const QString& port) const {
    const auto found = values.constFind(port);
    if (found == values.constEnd()) {
        qFatal("A %s node has no value called %s", qPrintable(type->id), qPrintable(port));
    }
    return *found;
}

void Node::set(const QString& port, const Value& given) {
    if (value(port).index() != given.index()) {
        qFatal("The %s of a %s node is of another type", qPrintable(port), qPrintable(type->id));
    }
    values[port] = given;
}

void Node::setWithinRange(const QString& port, double number) {
    set(port, number);
    const glm::dvec2 range = type->input(port)->range;
    values[port] = std::clamp(std::isfinite(number) ? std::round(number * 1e5) / 1e5 : 0, range.x, range.y);
}

void Node::setWithinRange(const QString& port, glm::dvec3 vector) {
    const glm::dvec2 range = type->input(port)->range;
    set(port, glm::clamp(glm::round(vector * 1000.0) / 1000.0, range.x, range.y));
}

const QStringList& lookKindNames() {
    static const QStringList names{"look", "material", "rig", "outline", "screen", "group"};
    return names;
}

bool Snapshot::operator==(const Snapshot& other) const {
    return name == other.name && (look == other.look || *look == *other.look);
}

const Node* Look::find(const QString& id) const {
    const auto found = std::ranges::find(nodes, id, &Node::id);
    if (found != nodes.end()) {
        return &*found;
    }
    const ModelSetup* owner = findModel(id.section(':', 1));
    return owner && owner->setup.id == id ? &owner->setup : nullptr;
}

const Node* Look::twinOf(const Node& node) const {
    const Node* twin = find(node.id);
    return twin && twin->type == node.type && twin->material == node.material ? twin : nullptr;
}

const ModelSetup* Look::findModel(const QString& name) const {
    const auto found = std::ranges::find(otherModels, name, &ModelSetup::name);
    return name.isEmpty() ? this : found == otherModels.end() ? nullptr : &*found;
}

ModelSetup* Look::findModel(const QString& name) {
    return const_cast<ModelSetup*>(std::as_const(*this).findModel(name));
}

std::vector<const ModelSetup*> Look::models() const {
    std::vector<const ModelSetup*> all{this};
    std::ranges::for_each(otherModels, [&](const ModelSetup& other) { all.push_back(&other); });
    return all;
}

Node* Look::find(const QString& id) {
    return const_cast<Node*>(std::as_const(*this).find(id));
}

const Node* Look::root(const QString& material) const {
    const auto found = std::ranges::find_if(nodes, [&](const Node& node) {
        return node.type->isRoot && node.material == material && node.type->origin != Origin::GroupInputs;
    });
    return found == nodes.end() ? nullptr : &*found;
}

std::vector<Socket> Look::sources(const Socket& input) const {
    std::vector<Socket> found;
    for (const Wire& wire : wires) {
        if (wire.to == input) {
            found.push_back(wire.from);
        }
    }
    return found;
}

std::vector<const Node*> Look::activeSources(const Socket& input) const {
    std::vector<const Node*> found;
    for (const Socket& source : sources(input)) {
        if (const Node* node = find(source.node); !node->bypassed) {
            found.push_back(node);
        }
    }
    return found;
}

QStringList Look::upstream(const QString& id) const {
    QHash<QString, QStringList> feeding;
    for (const Wire& wire : wires) {
        feeding[wire.to.node] << wire.from.node;
    }
    QStringList reached{id};
    QSet<QString> seen{id};
    for (qsizetype i = 0; i < reached.size(); ++i) {
        for (const QString& source : feeding.value(reached[i])) {
            if (!seen.contains(source)) {
                seen << source;
                reached << source;
            }
        }
    }
    return reached;
}

std::vector<const Node*> Look::materials() const {
    return activeSources({root()->id, "materials"});
}

std::vector<const Node*> Look::screenChain() const {
    std::vector<const Node*> chain;
    for (auto from = sources({root()->id, "image"}); !from.empty(); from = sources({from.front().node, "image"})) {
        chain.insert(chain.begin(), find(from.front().node));
    }
    return chain;
}

} // namespace celsmith
