#include "ui/panels/lights_panel.h"

#include "core/compile/rig.h"
#include "ui/commands/node_commands.h"
#include "ui/controls/value_widget.h"

namespace celsmith {

LightsPanel::LightsPanel(Document& document) : m_document(document) {
    connect(&document, &Document::lookChanged, this, &LightsPanel::rebuildIfNeeded);
    connect(&document, &Document::viewChanged, this, &LightsPanel::rebuildIfNeeded);
    rebuildIfNeeded();
}

QWidget* LightsPanel::makeLightRow(const Node& light) {
    const QString id = light.id;
    const QString alone = id + ".light";
    ValueAccess intensity = ValueAccess::ofInput(m_document, {id, "intensity"});
    intensity.port.label = id;
    QToolButton* select = makeIconButton("rig", tr("Select %1").arg(id), [this, id] { m_document.select({}, {id}); });
    QToolButton* solo = makeIconButton("solo", tr("Solo %1").arg(id), [this, alone] {
        m_document.setView(m_document.view() == alone ? "final" : alone);
    });
    solo->setCheckable(true);
    solo->setChecked(m_document.view() == alone);
    return makeRow({select, new ValueWidget(intensity), solo,
                    makeIconButton(light.bypassed ? "hidden" : "shown", tr("Mute %1").arg(id),
                                   [this, id] { toggleBypass(m_document, {id}); })});
}

void LightsPanel::rebuildIfNeeded() {
    const Look& look = m_document.look();
    const auto rigs = look.sources({look.root()->id, "rig"});
    QStringList outline{m_document.view(), rigs.empty() ? QString() : rigs.front().node};
    for (const Node* light : rigLights(look)) {
        outline << light->id << light->type->id << QString::number(int(light->bypassed));
    }
    if (std::exchange(m_outline, outline) == outline) {
        return;
    }
    clearSections();
    QVBoxLayout* section = addSection({}, "lights");
    if (rigs.empty()) {
        section->addWidget(makeLabel(tr("No rig is wired to the output."), "hint"));
        return;
    }
    for (const Node* light : rigLights(look)) {
        section->addWidget(makeLightRow(*light));
    }
    ValueAccess turn = ValueAccess::ofInput(m_document, {rigs.front().node, "turn"});
    turn.port.label = tr("Turn the rig");
    section->addWidget(new ValueWidget(turn));
    QList<QWidget*> buttons;
    for (const auto& [type, title] :
         {std::pair("sun", tr("+ Sun")), {"point", tr("+ Point")}, {"spot", tr("+ Spot")}}) {
        buttons << makeButton(title, [this, type] { addLight(m_document, type); });
    }
    section->addWidget(makeRow(buttons));
    section->addWidget(makeButton(tr("+ Lamp in the World…"), [this] {
        const auto place = [this](const Pick& pick) {
            if (const std::optional<Hit>& hit = pick.hit ? pick.hit : pick.ground) {
                m_document.picker().cancel();
                addLampAt(m_document, *hit);
            }
        };
        m_document.picker().ask(tr("Click the surface where the lamp should stand."), place, true);
    }));
}

} // namespace celsmith
