#pragma once

#include "core/look/edit/mask.h"
#include "ui/panels/section_panel.h"
#include "ui/tasks/files.h"
#include "ui/tasks/latest_task.h"

#include <QTemporaryDir>

class QComboBox;

namespace celsmith {

/// Makes a mask from clicks on the model, shows it there, and saves it as a PNG.
class MaskPanel : public SectionPanel {
    Q_OBJECT

public:
    MaskPanel(Document& document, Files& files);

    bool isBusy() const { return m_painting.isBusy(); }

private:
    QString prompt() const { return tr("Click to add to the mask; click again to take away."); }
    void add(const Hit& hit);
    void repaintMask();
    void clear();
    void save(bool glows);

    Document& m_document;
    Files& m_files;
    MaskPicks m_picks;
    QImage m_mask;
    QComboBox* m_mode;
    QPushButton* m_pick;
    QLabel* m_picture;
    QWidget* m_saving;
    QTemporaryDir m_folder;
    int m_paintings = 0;
    LatestTask m_painting;
};

} // namespace celsmith
