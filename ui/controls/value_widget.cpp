#include "ui/controls/value_widget.h"

#include "ui/controls/value_menu.h"
#include "ui/controls/value_painter.h"
#include "ui/controls/widgets.h"

#include <QMouseEvent>
#include <QVBoxLayout>

namespace celsmith {

ValueWidget::ValueWidget(ValueAccess access) : m_access(std::move(access)) {
    setObjectName(m_access.port.id);
    setAccessibleName(m_access.port.label);
    setToolTip(tipOf(m_access.port.help));
    setFixedHeight(24);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_Hover);
    setCursor(m_access.port.type == PortType::Number ? Qt::SizeHorCursor : Qt::PointingHandCursor);
    connect(m_access.document, &Document::lookChanged, this, qOverload<>(&QWidget::update));
}

void ValueWidget::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintValue(painter, rect(), m_access.port, m_access.get(), underMouse() || hasFocus());
    if (const Node* node = m_access.input ? m_access.document->look().find(m_access.input->node) : nullptr) {
        paintLinkMark(painter, rect(), *node, m_access.port.id);
    }
}

void ValueWidget::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        m_gesture = std::make_unique<ValueGesture>(m_access, screenRect(), event->globalPosition());
    }
}

void ValueWidget::mouseMoveEvent(QMouseEvent* event) {
    if (m_gesture) {
        m_gesture->drag(event->globalPosition(), event->modifiers());
    }
}

void ValueWidget::mouseReleaseEvent(QMouseEvent*) {
    if (const auto gesture = std::move(m_gesture)) {
        gesture->release(this);
    }
}

void ValueWidget::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        nudge(m_access, event->key() == Qt::Key_Left ? -1 : 1);
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space) {
        openEditor(m_access, screenRect(), this);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ValueWidget::contextMenuEvent(QContextMenuEvent* event) {
    offerValueMenu(m_access, this, event->globalPos());
}

QWidget* makeValueRows(const ValueAccess& access) {
    if (access.port.type != PortType::Vector) {
        return new ValueWidget(access);
    }
    auto* axes = new QWidget;
    auto* layout = new QVBoxLayout(axes);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (int axis = 0; axis < 3; ++axis) {
        layout->addWidget(new ValueWidget(access.component(axis)));
    }
    return axes;
}

} // namespace celsmith
