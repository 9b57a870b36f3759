#include "ui/controls/value_menu.h"

#include "core/look/edit/overrides.h"
#include "core/look/groups/group_ports.h"
#include "core/look/groups/groups.h"
#include "core/look/palette.h"
#include "core/look/parts.h"
#include "ui/controls/message_box.h"
#include "ui/controls/popup.h"
#include "ui/controls/theme.h"

#include <QMenu>

namespace celsmith {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("ValueMenu", text);
}

void addPalette(QMenu& menu, Document& document, const Socket& input) {
    const auto link = [&document, input](const QString& name) {
        document.edit(tr("Link to Palette"), [&](Look& look) { linkSwatch(look, input, name); });
    };
    const QString linked = swatchOf(document.look(), *document.look().find(input.node), input.port);
    menu.addSeparator();
    for (const auto& [name, color] : document.look().palette.asKeyValueRange()) {
        QPixmap chip(14, 14);
        chip.fill(theme::toQt(color));
        menu.addAction(chip, menuText((name == linked ? tr("Unlink from %1") : tr("Link to %1")).arg(name)), &document,
                       [=] { link(name == linked ? QString() : name); });
    }
    menu.addAction(tr("Add to Palette…"), &document, [link, window = menu.parentWidget()] {
        if (const QString name = askName(window, tr("Add to Palette")); !name.isEmpty()) {
            link(name);
        }
    });
}

void addOverride(QMenu& menu, Document& document, const Socket& input) {
    const Node& node = *document.look().find(input.node);
    menu.addSeparator();
    if (const Node* leader = leaderOf(document.look(), node); leader && node.overrides.contains(input.port)) {
        menu.addAction(tr("Follow %1 Again").arg(leader->material), &document, [&document, input] {
            document.edit(tr("End Override"), [&](Look& look) { followAgain(look, input); });
        });
    }
    const std::optional<Part>& part = document.pickedPart();
    if (!part) {
        menu.addAction(tr("Override for a Part (click it first)"))->setEnabled(false);
    } else if (document.look().find(node.material)->get<Parts>("parts") != Parts{*part}) {
        menu.addAction(menuText(tr("Override for %1").arg(describe(*part))), &document, [&document, input, part] {
            QString id;
            if (document.edit(tr("Override %1").arg(input.text()),
                              [&](Look& look) { id = overrideForPart(look, input, *part); })) {
                document.select(document.look().find(id)->material, {id});
            }
        });
    }
}

void addGroupCommands(QMenu& menu, Document& document, const ValueAccess& access) {
    const Socket input = *access.input;
    const Node& node = *document.look().find(input.node);
    if (node.isGroup() && access.port.type != PortType::File) {
        menu.addAction(tr("Make This the Default"), &document, [&document, access, canvas = node.type->id] {
            document.tryEdit(tr("Change Default"), [&](Look& look) {
                return changeGroup(look, canvas, [&](NodeType& group) {
                    for (Port& port : group.inputs) {
                        port.initial = port.id == access.port.id ? access.get() : port.initial;
                    }
                });
            });
        });
    }
    if (isGroupCanvas(node.material) && !node.type->isRoot && canBeShown(access.port)) {
        menu.addAction(tr("Show on the Group"), &document, [&document, input] {
            document.tryEdit(tr("Show %1").arg(input.text()), [&](Look& look) { return showInput(look, input); });
        });
    }
}

} // namespace

void offerValueMenu(const ValueAccess& access, QWidget* host, QPoint screenPoint) {
    QMenu* menu = transientMenu(host);
    Document& document = *access.document;
    menu->addAction(tr("Reset to Default"), &document, [access] { access.set(access.port.initial); });
    if (const Node* node = access.input ? document.look().find(access.input->node) : nullptr;
        node && node != &document.look().setup) {
        addGroupCommands(*menu, document, access);
        if (access.port.type == PortType::Color) {
            addPalette(*menu, document, *access.input);
        }
        if (Brush::canPaint(*node, access.port)) {
            menu->addAction(tr("Paint on the Model"), &document, [&document, input = *access.input] {
                document.brush().change([&](Brush::Settings& it) {
                    it.isOn = true;
                    it.target = input;
                });
            });
        }
        if (node->type->inMaterial && !isGroupCanvas(node->material)) {
            addOverride(*menu, document, *access.input);
        }
    }
    menu->popup(screenPoint);
}

} // namespace celsmith
