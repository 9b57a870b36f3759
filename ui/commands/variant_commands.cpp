#include "ui/commands/variant_commands.h"

#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "ui/controls/message_box.h"
#include "ui/controls/theme.h"

#include <QMenu>

namespace celsmith {

void showVariant(Document& document, const QString& name) {
    if (name != shownVariantName(document.look())) {
        document.tryEdit(Document::tr("Show %1").arg(name), [&](Look& look) { return showVariant(look, name); });
    }
}

VariantButtons::VariantButtons(Document& document)
    : m_document(document), m_additions(new QMenu(tr("Add a Variant"), this)) {
    setStyleSheet("QToolBar { padding: 0; border: none; }");
    m_additions->setIcon(theme::icon("add"));
    m_additions->addAction(tr("Like This One…"), this, [this] { add(tr("variant"), nullptr); });
    m_additions->addAction(tr("At Dusk…"), this, [this] { add(tr("dusk"), "sunset"); });
    m_additions->addAction(tr("By Night…"), this, [this] { add(tr("night"), "moonlight"); });
    connect(&document, &Document::lookChanged, this, &VariantButtons::refresh);
    refresh();
}

void VariantButtons::add(const QString& suggested, const char* rig) {
    const QString name = askName(window(), tr("Add a Variant"), suggested).replace(' ', '_');
    if (!name.isEmpty()) {
        m_document.tryEdit(tr("Add %1").arg(name), [&](Look& look) {
            return addVariant(look, name).transform([&] {
                if (rig) {
                    applyPreset(look, builtInPreset(LookKind::Rig, rig), {});
                }
            });
        });
    }
}

void VariantButtons::refresh() {
    const Look& look = m_document.look();
    const QStringList names = look.variants.empty() ? QStringList() : variantNames(look);
    if (std::exchange(m_names, names) != names) {
        for (QAction* action : actions()) {
            removeAction(action);
            action->deleteLater();
        }
        for (const QString& name : names) {
            QAction* action = addAction(name, this, [this, name] {
                showVariant(m_document, name);
                refresh();
            });
            action->setCheckable(true);
            action->setToolTip(name == look.baseName
                                   ? tr("The base. An edit here reaches every variant that has not overridden it.")
                                   : tr("An edit here changes this variant alone."));
        }
    }
    for (const auto& [action, name] : std::views::zip(actions(), names)) {
        action->setChecked(name == shownVariantName(look));
    }
}

} // namespace celsmith
