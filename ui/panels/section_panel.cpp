#include "ui/panels/section_panel.h"

#include "ui/controls/widgets.h"

#include <QScrollBar>
#include <QTimer>

namespace celsmith {

SectionPanel::SectionPanel() {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    clearSections();
}

void SectionPanel::clearSections() {
    const int scrolled = verticalScrollBar()->value();
    discardPage(*this);
    auto* page = new QWidget;
    m_column = new QVBoxLayout(page);
    m_column->setContentsMargins(8, 2, 8, 8);
    m_column->setSpacing(6);
    m_column->addStretch(1);
    // It has to be tall enough to scroll until the new sections show.
    page->setMinimumHeight(scrolled + viewport()->height());
    QTimer::singleShot(1, page, [page] { page->setMinimumHeight(0); });
    setWidget(page);
    verticalScrollBar()->setValue(scrolled);
}

QVBoxLayout* SectionPanel::addSection(const QString& title, const QString& id) {
    auto* section = new QFrame;
    section->setObjectName("section");
    section->setAccessibleName(id);
    auto* layout = new QVBoxLayout(section);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->setSpacing(4);
    if (!title.isEmpty()) {
        layout->addWidget(makeLabel(title, "heading"));
    }
    m_column->insertWidget(m_column->count() - 1, section);
    return layout;
}

} // namespace celsmith
