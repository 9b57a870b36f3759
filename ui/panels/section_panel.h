#pragma once

#include "ui/controls/widgets.h"

#include <QScrollArea>
#include <QVBoxLayout>

namespace celsmith {

/// A column of titled sections, which scrolls.
class SectionPanel : public QScrollArea {
public:
    SectionPanel();

protected:
    /// Starts a new, empty column, scrolled as far as the last.
    void clearSections();
    QVBoxLayout* addSection(const QString& title, const QString& id);

private:
    QVBoxLayout* m_column = nullptr;
};

} // namespace celsmith
