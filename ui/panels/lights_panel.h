#pragma once

#include "ui/document/document.h"
#include "ui/panels/section_panel.h"

namespace celsmith {

/// The rig's lights, each with solo and mute, and the turn of the whole rig.
class LightsPanel : public SectionPanel {
    Q_OBJECT

public:
    explicit LightsPanel(Document& document);

private:
    void rebuildIfNeeded();
    QWidget* makeLightRow(const Node& light);

    Document& m_document;
    QStringList m_outline{"unbuilt"};
};

} // namespace celsmith
