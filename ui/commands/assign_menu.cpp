#include "ui/commands/assign_menu.h"

#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "ui/controls/theme.h"

namespace celsmith {

void offerMaterials(QMenu& menu, Document& document, const Parts& parts, const QString& name, const QString& like) {
    const auto assign = [&document, parts](const std::function<QString(Look&)>& choose) {
        QString material;
        document.edit(QObject::tr("Assign Material"), [&](Look& look) {
            material = choose(look);
            for (const Part& part : parts) {
                assignPart(look, part, material);
            }
        });
        document.select(material);
    };
    for (const Node* material : document.look().materials()) {
        menu.addAction(theme::icon("material"), material->id, &document,
                       [assign, id = material->id] { assign([&](Look&) { return id; }); });
    }
    menu.addSeparator();
    menu.addAction(theme::icon("add"), QObject::tr("New Material"), &document,
                   [=] { assign([&](Look& look) { return addMaterialLike(look, name, like); }); });
    QMenu* presets = menu.addMenu(theme::icon("add"), QObject::tr("New from Preset"));
    for (const Preset& preset : builtInPresets()) {
        if (preset.contents.kind == LookKind::Material) {
            presets->addAction(preset.name, &document, [=, &preset] {
                assign([&](Look& look) {
                    QString id = addMaterialLike(look, preset.name, like);
                    applyPreset(look, preset.contents, id);
                    return id;
                });
            });
        }
    }
    menu.addAction(QObject::tr("No Material of Its Own"), &document,
                   [assign] { assign([](Look&) { return QString(); }); });
}

} // namespace celsmith
