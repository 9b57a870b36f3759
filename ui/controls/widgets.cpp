#include "ui/controls/widgets.h"

#include "ui/controls/popup.h"
#include "ui/controls/theme.h"

#include <QHBoxLayout>

namespace celsmith {

QString tipOf(const QString& text) {
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>");
}

QLabel* makeLabel(const QString& text, const QString& style) {
    auto* made = new QLabel(text);
    made->setTextFormat(Qt::PlainText);
    made->setObjectName(style);
    made->setWordWrap(style == "hint");
    return made;
}

QPushButton* makeButton(const QString& text, const std::function<void()>& press, int room) {
    auto* button = new QPushButton;
    button->setText(menuText(button->fontMetrics().elidedText(text, Qt::ElideMiddle, room)));
    button->setToolTip(button->text() == text ? QString() : tipOf(text));
    button->setMinimumWidth(40);
    QObject::connect(button, &QPushButton::clicked, button, press);
    return button;
}

QToolButton* makeIconButton(const QString& icon, const QString& tip, const std::function<void()>& press) {
    auto* button = new QToolButton;
    button->setIcon(theme::icon(icon));
    button->setToolTip(tipOf(tip));
    button->setAccessibleName(tip);
    QObject::connect(button, &QToolButton::clicked, button, press);
    return button;
}

QWidget* makeRow(const QList<QWidget*>& widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget, qobject_cast<QToolButton*>(widget) ? 0 : 1);
    }
    return row;
}

void discardPage(QScrollArea& area) {
    if (QWidget* page = area.widget()) {
        // Qt 6.8 crashes if the focus leaves a page that has been taken already.
        page->hide();
        area.takeWidget()->deleteLater();
    }
}

void emptyLayout(QLayout& layout) {
    while (const auto item = std::unique_ptr<QLayoutItem>(layout.takeAt(0))) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

} // namespace celsmith
