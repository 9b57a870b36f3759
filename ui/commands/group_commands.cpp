#include "ui/commands/group_commands.h"

#include "core/look/groups/grouping.h"

namespace celsmith {

QStringList selectedGroups(const Document& document) {
    QStringList ids = document.selection();
    ids.removeIf([&](const QString& id) { return !document.look().find(id)->isGroup(); });
    return ids;
}

void openNode(Document& document, const QString& id) {
    if (const Node* node = document.look().find(id); node && (node->isMaterial() || node->isGroup())) {
        document.select(node->isGroup() ? node->type->id : id);
    }
}

void groupSelection(Document& document) {
    QString user;
    const auto change = [&](Look& look) {
        return groupNodes(look, document.selection()).transform([&](const QString& id) { user = id; });
    };
    if (document.tryEdit(Document::tr("Group"), change)) {
        openNode(document, user);
    }
}

void ungroupSelection(Document& document) {
    QStringList freed;
    const auto change = [&](Look& look) {
        Result<> done;
        for (const QString& id : selectedGroups(document)) {
            done = done.and_then([&] { return ungroup(look, id); }).transform([&](const QStringList& ids) {
                freed += ids;
            });
        }
        return done;
    };
    if (document.tryEdit(Document::tr("Ungroup"), change)) {
        document.select(document.canvas(), freed);
    }
}

void makeSelectionSingleUser(Document& document) {
    document.tryEdit(Document::tr("Make Single User"), [&](Look& look) {
        Result<> done;
        for (const QString& id : selectedGroups(document)) {
            done = done.and_then([&] { return makeGroupSingleUser(look, id); });
        }
        return done;
    });
}

} // namespace celsmith
