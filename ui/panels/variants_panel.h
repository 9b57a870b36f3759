#pragma once

#include "core/look/differences.h"
#include "ui/document/document.h"
#include "ui/panels/section_panel.h"

#include <QTimer>

class QComboBox;
class QSlider;

namespace celsmith {

/// Names the shown variant, blends it toward another, and lists what it overrides.
class VariantsPanel : public SectionPanel {
    Q_OBJECT

public:
    VariantsPanel(Document& document, QMenu* additions);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rename();
    /// What the slider does to the look; nothing while it is at the start.
    std::function<void(Look&)> blending() const;
    void previewBlend();
    void keepBlend();
    /// Applies `change` to that override as it now stands, since the list may be a moment behind the look.
    void changeOverride(const QString& label, const Difference& listed,
                        const std::function<Result<>(Look&, const Difference&)>& change);
    void refresh();
    void listOverrides();

    Document& m_document;
    QLabel* m_title;
    QPushButton* m_delete;
    QVBoxLayout* m_blendSection;
    QComboBox* m_toward;
    QSlider* m_amount;
    QVBoxLayout* m_overrides;
    QTimer m_refresh;
};

} // namespace celsmith
