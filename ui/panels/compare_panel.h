#pragma once

#include "core/look/differences.h"
#include "ui/controls/tile_list.h"
#include "ui/panels/section_panel.h"
#include "ui/tasks/thumbnails.h"

class QComboBox;

namespace celsmith {

/// Chooses the sides of the split view, keeps snapshots, and lists what differs.
class ComparePanel : public SectionPanel {
    Q_OBJECT

public:
    ComparePanel(Document& document, Thumbnails& thumbnails);

    void takeSnapshot();

protected:
    void showEvent(QShowEvent* event) override;

private:
    std::vector<Compare::Side> sources() const;
    void choose(Compare::Which which, int index);
    void offerSnapshotCommands(const QString& name, QPoint screenPoint);
    void restore(const QString& name);
    void refresh();
    std::vector<Difference> presentDifferences() const;
    void revert(const Difference& listed);
    void listDifferences();

    Document& m_document;
    Thumbnails& m_thumbnails;
    std::array<QComboBox*, 2> m_sides{};
    QComboBox* m_mode;
    TileList* m_snapshots;
    std::vector<Snapshot> m_listed;
    QVBoxLayout* m_differences;
    QTimer m_refresh;
};

} // namespace celsmith
