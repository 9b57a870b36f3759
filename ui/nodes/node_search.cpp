#include "ui/nodes/node_search.h"

#include "ui/nodes/node_painter.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QVBoxLayout>

namespace celsmith {
namespace {

constexpr int noMatch = 3;

int rank(const NodeType& type, const QString& query) {
    const auto has = [&](const QString& text) { return text.contains(query, Qt::CaseInsensitive); };
    return type.label.startsWith(query, Qt::CaseInsensitive) ? 0
           : has(type.label) || has(type.id)                 ? 1
           : has(type.category) || has(type.help)            ? 2
                                                             : noMatch;
}

QIcon chip(const QColor& color) {
    QPixmap pixmap(8, 16);
    pixmap.fill(color.lighter(140));
    return pixmap;
}

} // namespace

NodeSearch::NodeSearch(std::vector<const NodeType*> types, QWidget* host)
    : Popup(host), m_types(std::move(types)), m_query(new QLineEdit), m_list(new QListWidget) {
    m_query->setPlaceholderText(tr("Add a node…"));
    m_list->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(m_query);
    layout->addWidget(m_list);
    resize(230, 330);
    m_query->setFocus();
    connect(m_query, &QLineEdit::textChanged, this, &NodeSearch::fill);
    connect(m_query, &QLineEdit::returnPressed, this, &NodeSearch::choose);
    connect(m_list, &QListWidget::itemClicked, this, &NodeSearch::choose);
    fill();
}

void NodeSearch::fill() {
    const QString query = m_query->text().trimmed();
    std::ranges::sort(m_types, {},
                      [&](const NodeType* it) { return std::tuple(rank(*it, query), it->category, it->label); });
    m_list->clear();
    for (const NodeType* type : m_types) {
        if (rank(*type, query) < noMatch) {
            auto* item = new QListWidgetItem(chip(categoryColor(type->category)), type->label, m_list);
            item->setToolTip(type->help);
            item->setData(Qt::UserRole, type->id);
        }
    }
    m_list->setCurrentRow(0);
}

void NodeSearch::choose() {
    if (const QListWidgetItem* item = m_list->currentItem()) {
        close();
        emit chosen(item->data(Qt::UserRole).toString());
    }
}

void NodeSearch::keyPressEvent(QKeyEvent* event) {
    if (m_list->count() > 0 && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
        m_list->setCurrentRow(
            std::clamp(m_list->currentRow() + (event->key() == Qt::Key_Up ? -1 : 1), 0, m_list->count() - 1));
    } else {
        Popup::keyPressEvent(event);
    }
}

} // namespace celsmith
