#pragma once

#include "ui/panels/section_panel.h"
#include "ui/tasks/files.h"

namespace celsmith {

/// The reference image, the matching of materials to it, and the palette.
class ColorsPanel : public SectionPanel {
    Q_OBJECT

public:
    ColorsPanel(Document& document, Files& files);

private:
    void pickTone(bool isLit);
    /// Where it was last clicked, or else where it has its commonest colour.
    std::optional<Hit> spotOn(const QString& material) const;
    void takeTone(const QString& material, bool isLit, Color color);
    void pickSwatch();
    void listPalette();

    Document& m_document;
    QVBoxLayout* m_palette;
    QStringList m_names;
    std::optional<std::pair<QString, Color>> m_pickedShade; ///< The last pick, if it was a shade, with its material.
};

} // namespace celsmith
