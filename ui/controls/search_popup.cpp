#include "ui/controls/search_popup.h"

#include "ui/controls/theme.h"
#include "ui/controls/widgets.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace celsmith {
namespace {

constexpr int noMatch = 4;

int rank(const SearchPopup::Entry& entry, const QString& query) {
    const auto hasAll = [&](const QString& text) {
        return std::ranges::all_of(query.split(' '),
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    return entry.label.compare(query, Qt::CaseInsensitive) == 0         ? 0
           : entry.label.startsWith(query, Qt::CaseInsensitive)         ? 1
           : hasAll(entry.label)                                        ? 2
           : hasAll(entry.label + ' ' + entry.aside + ' ' + entry.help) ? 3
                                                                        : noMatch;
}

} // namespace

SearchPopup::SearchPopup(std::vector<Entry> entries, const QString& placeholder, QWidget* host)
    : Popup(host), m_entries(std::move(entries)), m_query(new QLineEdit), m_list(new QTreeWidget) {
    m_query->setPlaceholderText(placeholder);
    m_query->setAccessibleName(placeholder);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setColumnCount(2);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(m_query);
    layout->addWidget(m_list);
    resize(290, 340);
    m_query->setFocus();
    connect(m_query, &QLineEdit::textChanged, this, &SearchPopup::fill);
    connect(m_query, &QLineEdit::returnPressed, this, &SearchPopup::choose);
    connect(m_list, &QTreeWidget::itemClicked, this, &SearchPopup::choose);
    fill();
}

void SearchPopup::fill() {
    const QString query = m_query->text().simplified();
    m_list->clear();
    for (int wanted = 0; wanted < noMatch; ++wanted) {
        for (size_t i = 0; i < m_entries.size(); ++i) {
            if (const Entry& entry = m_entries[i]; rank(entry, query) == wanted) {
                auto* item = new QTreeWidgetItem(m_list, {entry.label, entry.aside});
                item->setIcon(0, entry.icon);
                item->setToolTip(0, tipOf(entry.help));
                item->setData(0, Qt::UserRole, qulonglong(i));
                item->setForeground(1, theme::dimText);
                item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            }
        }
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

void SearchPopup::choose() {
    if (const QTreeWidgetItem* item = m_list->currentItem()) {
        const auto run = m_entries[item->data(0, Qt::UserRole).toULongLong()].run;
        close();
        run();
    }
}

void SearchPopup::keyPressEvent(QKeyEvent* event) {
    QTreeWidgetItem* current = m_list->currentItem();
    QTreeWidgetItem* next = event->key() == Qt::Key_Up     ? m_list->itemAbove(current)
                            : event->key() == Qt::Key_Down ? m_list->itemBelow(current)
                                                           : nullptr;
    next ? m_list->setCurrentItem(next) : Popup::keyPressEvent(event);
}

} // namespace celsmith
