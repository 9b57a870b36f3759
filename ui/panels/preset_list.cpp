#include "ui/panels/preset_list.h"

#include "core/look/presets/library.h"
#include "ui/controls/dragged_preset.h"
#include "ui/controls/theme.h"
#include "ui/controls/widgets.h"

#include <QCoreApplication>
#include <QDrag>
#include <QMouseEvent>

namespace celsmith {

PresetList::PresetList(Document& document, Thumbnails& thumbnails)
    : TileList(tr("Presets")), m_document(document), m_thumbnails(thumbnails) {
    setDragEnabled(true);
    // Long enough that passing over a preset bakes nothing.
    m_rest.setSingleShot(true);
    m_rest.setInterval(250);
    connect(&m_rest, &QTimer::timeout, this, [this] {
        m_isPreviewing = true;
        m_document.setPreview([&document = m_document, preset = m_hovered->contents](Look& look) {
            std::ignore = document.presetInto(look, preset);
        });
    });
    connect(&thumbnails, &Thumbnails::ready, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QListWidget::itemActivated, this, [this](const QListWidgetItem* item) {
        m_rest.stop();
        m_document.applyPreset(presetOf(item)->name, presetOf(item)->contents);
    });
}

void PresetList::setPresets(const std::vector<Preset>& presets) {
    hover(nullptr);
    clear();
    m_presets = presets;
    for (const Preset& preset : m_presets) {
        QListWidgetItem* tile = addTile(preset.name, [this, &preset] { return m_thumbnails.ofPreset(preset); });
        QStringList lines{preset.name, preset.contents.description, preset.contents.tags.join(", "),
                          preset.isBuiltIn() ? QString() : preset.path};
        lines.removeAll(QString());
        tile->setToolTip(tipOf(lines.join('\n')));
        tile->setForeground(preset.isBuiltIn() ? theme::text : theme::accent);
    }
}

void PresetList::hover(const QListWidgetItem* item) {
    if (std::exchange(m_hovered, presetOf(item)) == presetOf(item)) {
        return;
    }
    item ? m_rest.start() : m_rest.stop();
    if (!item && std::exchange(m_isPreviewing, false)) {
        m_document.setPreview({});
    }
}

bool PresetList::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave) {
        hover(event->type() == QEvent::Leave ? nullptr : itemAt(static_cast<QMouseEvent*>(event)->pos()));
    }
    return TileList::viewportEvent(event);
}

void PresetList::startDrag(Qt::DropActions) {
    hover(nullptr);
    const Preset& preset = *presetOf(currentItem());
    auto* drag = new QDrag(this);
    drag->setMimeData(new DraggedPreset(preset));
    drag->setPixmap(QPixmap::fromImage(
        m_thumbnails.ofPreset(preset).scaled(48, 48, Qt::KeepAspectRatio, Qt::SmoothTransformation)));
    drag->setHotSpot({-12, -12});
    drag->exec(Qt::CopyAction);
    // The drag swallowed the pointer's leaving.
    QEvent leave(QEvent::Leave);
    QCoreApplication::sendEvent(viewport(), &leave);
}

} // namespace celsmith
