#include "ui/shell/command_search.h"

#include "core/look/presets/library.h"
#include "ui/commands/node_commands.h"
#include "ui/controls/search_popup.h"
#include "ui/controls/theme.h"

#include <QMenu>

namespace celsmith {
namespace {

void addCommands(const QList<QAction*>& actions, const QString& path, std::vector<SearchPopup::Entry>& entries) {
    for (QAction* action : actions) {
        if (QMenu* menu = action->menu()) {
            addCommands(menu->actions(), path + ' ' + action->iconText(), entries);
        } else if (action->isEnabled() && !action->isSeparator()) {
            const QString keys = action->shortcut().toString(QKeySequence::NativeText);
            entries.push_back(
                {action->icon(), action->iconText(), keys.isEmpty() ? path : keys, path, [held = QPointer(action)] {
                     if (held) {
                         held->trigger();
                     }
                 }});
        }
    }
}

} // namespace

void searchCommands(QMenuBar& menus, Document& document, const PresetStore& store) {
    const auto tr = [](const char* text) { return QCoreApplication::translate("CommandSearch", text); };
    std::vector<SearchPopup::Entry> entries;
    addCommands(menus.actions(), {}, entries);
    for (const Node& node : document.look().nodes) {
        entries.push_back(
            {{}, QString(node.id).replace('_', ' '), tr("Go to %1").arg(node.type->label), node.id, [&document, node] {
                 node.isMaterial() ? document.select(node.id) : document.select(node.material, {node.id});
             }});
    }
    for (const NodeChoice& choice : nodeChoices(document)) {
        entries.push_back({theme::icon("add"), choice.label, tr("Add node"), choice.type->help,
                           [&document, choice] { addToItsCanvas(document, choice); }});
    }
    for (const Preset& preset : store.presets()) {
        const QString& kind = lookKindNames()[int(preset.contents.kind)];
        // A whole look replaces everything, so only its name finds it.
        const QString help = preset.contents.kind == LookKind::Look ? QString() : preset.contents.description;
        entries.push_back({theme::icon(kind), preset.name, tr("Apply %1").arg(kind), help,
                           [&document, preset] { document.applyPreset(preset.name, preset.contents); }});
    }
    auto* search = new SearchPopup(entries, tr("Search commands, presets and nodes…"), &menus);
    search->resize(520, 420);
    search->showAt(menus.mapToGlobal(QPoint((menus.width() - search->width()) / 2, 90)));
}

} // namespace celsmith
