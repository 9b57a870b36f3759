#pragma once

#include "ui/panels/section_panel.h"
#include "ui/tasks/files.h"

namespace celsmith {

/// The reference image, the two exact tones of a material, and the palette.
class ColorsPanel : public SectionPanel {
    Q_OBJECT

public:
    ColorsPanel(Document& document, Files& files);

private:
    void pickTone(bool isLit);
    void pickSwatch();
    void listPalette();

    Document& m_document;
    QVBoxLayout* m_palette;
    QStringList m_names;
};

} // namespace celsmith
