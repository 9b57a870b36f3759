#include "core/look/edit/clipboard.h"

#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/group_presets.h"

namespace celsmith {
namespace {

QStringList withoutRoots(const Look& look, QStringList ids) {
    ids.removeIf([&](const QString& id) { return look.find(id)->type->isRoot; });
    return ids;
}

} // namespace

QByteArray copyAsText(const Look& look, const QStringList& ids) {
    const bool isInMaterial = !ids.isEmpty() && look.find(ids.first())->type->inMaterial;
    Look copied{.kind = isInMaterial ? LookKind::Material : LookKind::Look};

    const QString home = isInMaterial ? look.find(ids.first())->material : QString();
    const QString holder = isGroupCanvas(home) ? freeNodeId(look, "material") : home;
    if (isInMaterial) {
        copied.nodes.push_back(Node::makeMaterial(holder));
    }
    copyNodes(look, withoutRoots(look, ids), copied, holder);
    addNode(copied, isInMaterial ? "surface" : "output", holder);
    return printLook(copied, QDir::root());
}

Result<QStringList> pasteText(Look& look, const QString& text, const QString& material, QPoint position) {
    const auto copied = parseLook(text, QDir::root());
    if (!copied) {
        return failure("the clipboard holds no nodes: " + copied.error().message);
    }
    const bool isInMaterial = isOfSurface(*copied);
    if (isInMaterial != isMaterialCanvas(look, material)) {
        return failure(isInMaterial ? "these nodes belong inside a material" : "these nodes belong on the top canvas");
    }
    const QString holder = isInMaterial ? std::ranges::find_if(copied->nodes, &Node::isMaterial)->id : QString();
    QStringList ids = withoutRoots(*copied, nodesIn(*copied, holder));
    QRect extent;
    for (const QString& id : ids) {
        extent |= QRect(copied->find(id)->position, QSize(1, 1));
    }
    const auto copies = copyNodes(*copied, ids, look, material, position - extent.topLeft());
    for (QString& id : ids) {
        id = copies[id];
        if (Node& node = *look.find(id); node.isMaterial()) {
            const bool hasCatchAll = std::ranges::any_of(look.materials(), [&](const Node* it) {
                return it->get<bool>("catch_all") && it->value("within") == node.value("within");
            });
            node.set("catch_all", node.get<bool>("catch_all") && !hasCatchAll);
            look.wires.push_back({{id, "material"}, {look.root()->id, "materials"}});
        }
    }
    return ids;
}

} // namespace celsmith
