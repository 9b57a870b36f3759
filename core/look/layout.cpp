#include "core/look/layout.h"

#include <QHash>

#include <algorithm>

namespace celsmith {
namespace {

constexpr int rowGap = 20;
constexpr int usualHeight = 440;

/// The length of the longest run of wires from each node to an end.
QHash<QString, int> columnsFromTheRight(const Look& look) {
    QHash<QString, int> columns;
    for (bool moved = true; moved;) {
        moved = false;
        for (const Wire& wire : look.wires) {
            if (const int least = columns.value(wire.to.node) + 1; columns.value(wire.from.node) < least) {
                columns[wire.from.node] = least;
                moved = true;
            }
        }
    }
    return columns;
}

} // namespace

std::vector<const Port*> shownInputs(const Look& look, const Node& node) {
    std::vector<const Port*> shown;
    for (const Port& port : node.type->inputs) {
        if (port.onNode || !port.holdsValue() || !look.sources({node.id, port.id}).empty()) {
            shown.push_back(&port);
        }
    }
    return shown;
}

bool hasPreview(const Node& node) {
    return node.isMaterial() || (node.type->inMaterial && !node.type->isRoot && !node.type->outputs.empty() &&
                                 node.type->outputs.front().holdsValue());
}

int heightOf(const Look& look, const Node& node) {
    const size_t outputRows = node.type->outputs.size() > 1 ? node.type->outputs.size() : 0;
    return nodeHeaderHeight + nodeRowHeight * int(outputRows + shownInputs(look, node).size()) + rowGap;
}

QPoint placeForNewNode(const Look& look, const QString& canvas) {
    QPoint position = look.root(canvas)->position - QPoint(nodeColumnWidth, 0);
    for (const Node& node : look.nodes) {
        if (node.material == canvas && std::abs(node.position.x() - position.x()) < nodeWidth) {
            position.setY(std::max(position.y(), node.position.y() + heightOf(look, node) + nodePreviewSize));
        }
    }
    return position;
}

void moveClear(Look& look, const QString& id) {
    const auto boxOf = [&](const Node& node) {
        const int preview = hasPreview(node) ? nodePreviewSize : 0;
        return QRect(node.position, QSize(nodeWidth, heightOf(look, node))).adjusted(0, -preview, 0, 0);
    };
    Node& node = *look.find(id);
    std::vector<QRect> others;
    for (const Node& other : look.nodes) {
        if (other.material == node.material && &other != &node) {
            others.push_back(boxOf(other));
        }
    }
    std::ranges::sort(others, {}, &QRect::top);
    for (const QRect& other : others) {
        if (const QRect box = boxOf(node); box.intersects(other)) {
            node.position.ry() += other.bottom() + 1 - box.top();
        }
    }
}

void makeRoomOnWire(Look& look, const QString& id, const Wire& wire) {
    Node& node = *look.find(id);
    const int start = look.find(wire.from.node)->position.x();
    const int end = look.find(wire.to.node)->position.x();
    if (start < end) {
        node.position.rx() = std::max(node.position.x(), start + nodeColumnWidth);
        const int shift = std::max(node.position.x() + nodeColumnWidth - end, 0);
        for (Node& other : look.nodes) {
            if (other.material == node.material && &other != &node && other.position.x() >= end) {
                other.position.rx() += shift;
            }
        }
        for (Frame& frame : look.frames) {
            if (frame.material == node.material && frame.rect.right() >= end + nodeWidth) {
                frame.rect.adjust(frame.rect.left() > start + nodeWidth ? shift : 0, 0, shift, 0);
            }
        }
    }
    moveClear(look, id);
}

void arrangeCanvas(Look& look, const QString& material) {
    const QHash<QString, int> columnOf = columnsFromTheRight(look);
    QMap<int, std::vector<Node*>> columns;
    for (Node& node : look.nodes) {
        if (node.material == material) {
            columns[columnOf.value(node.id)].push_back(&node);
        }
    }
    // Nodes follow the order of the sockets that they feed, which keeps wires from crossing.
    const auto heightOfTarget = [&](const Node* node) {
        for (const Wire& wire : look.wires) {
            if (const Node* target = wire.from.node == node->id ? look.find(wire.to.node) : nullptr) {
                return std::pair(target->position.x(), target->position.y() + int(target->type->input(wire.to.port) -
                                                                                  target->type->inputs.data()));
            }
        }
        return std::pair(0, 0);
    };
    const auto above = [](const Node* node) { return hasPreview(*node) ? nodePreviewSize : 0; };
    int right = 0;
    for (std::vector<Node*>& nodes : columns) {
        std::ranges::stable_sort(nodes, {}, heightOfTarget);
        int total = 0;
        for (const Node* node : nodes) {
            total += above(node) + heightOf(look, *node);
        }
        // The canvas is about three times as wide as it is high.
        const int tallest = std::max(usualHeight, int(std::sqrt(total * nodeColumnWidth / 2.5)));
        QPoint place;
        for (Node* node : nodes) {
            if (place.y() > 0 && place.y() + above(node) + heightOf(look, *node) > tallest + rowGap) {
                place = {place.x() + nodeColumnWidth, 0};
            }
            node->position = place + QPoint(0, above(node));
            place.ry() += above(node) + heightOf(look, *node);
        }
        for (Node* node : nodes) {
            node->position.rx() += right - place.x();
        }
        right -= place.x() + nodeColumnWidth;
    }
}

void arrangeLook(Look& look) {
    arrangeCanvas(look, {});
    for (const Node& node : look.nodes) {
        if (node.isMaterial()) {
            arrangeCanvas(look, node.id);
        } else if (node.type->origin == Origin::GroupOutputs) {
            arrangeCanvas(look, node.material);
        }
    }
}

} // namespace celsmith
