#pragma once

#include "core/look/presets/library.h"
#include "ui/controls/tile_list.h"
#include "ui/tasks/thumbnails.h"

#include <QTimer>

namespace celsmith {

/// Presets as thumbnails. Resting on one shows it on the model, and one can be dragged there.
class PresetList : public TileList {
    Q_OBJECT

public:
    PresetList(Document& document, Thumbnails& thumbnails);

    void setPresets(const std::vector<Preset>& presets);
    /// Null for no item.
    const Preset* presetOf(const QListWidgetItem* item) const { return item ? &m_presets[size_t(row(item))] : nullptr; }

protected:
    bool viewportEvent(QEvent* event) override;
    void startDrag(Qt::DropActions actions) override;

private:
    void hover(const QListWidgetItem* item);

    Document& m_document;
    Thumbnails& m_thumbnails;
    std::vector<Preset> m_presets;
    const Preset* m_hovered = nullptr;
    bool m_isPreviewing = false;
    QTimer m_rest;
};

} // namespace celsmith
