#include "ui/panels/reference_view.h"

#include "core/import/images.h"
#include "ui/controls/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace celsmith {

ReferenceView::ReferenceView(Document& document) : m_document(document) {
    setAccessibleName(tr("Reference image"));
    setCursor(Qt::CrossCursor);
    setFixedHeight(70);
    connect(&document, &Document::lookChanged, this, &ReferenceView::follow);
}

void ReferenceView::follow() {
    if (std::exchange(m_path, m_document.look().reference) == m_document.look().reference) {
        return;
    }
    m_loading.request([path = m_path] { return loadImage(path); },
                      [this](const auto& image) {
                          m_image = image ? (*image)->pixels : QImage();
                          m_small = m_image.scaled(m_image.size().boundedTo({600, 600}), Qt::KeepAspectRatio,
                                                   Qt::SmoothTransformation);
                          m_problem = image || m_path.isEmpty() ? QString() : image.error().message;
                          m_view.reset();
                          setFixedHeight(hasImage() ? 280 : 70);
                          update();
                      });
}

QTransform ReferenceView::toWidget() const {
    const double scale = std::min(double(width()) / m_image.width(), double(height()) / m_image.height());
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
               .scale(scale, scale)
               .translate(-m_image.width() / 2.0, -m_image.height() / 2.0) *
           m_view;
}

void ReferenceView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::field);
    if (!hasImage()) {
        painter.setPen(theme::dimText);
        painter.drawText(rect().adjusted(8, 0, -8, 0), int(Qt::AlignCenter) | Qt::TextWordWrap,
                         m_problem.isEmpty() ? tr("Drop concept art on the window to pin it here.") : m_problem);
        return;
    }
    painter.setTransform(toWidget());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(m_image.rect(), m_view.m11() > 2 ? m_image : m_small);
}

void ReferenceView::mousePressEvent(QMouseEvent* event) {
    m_pressed = m_last = event->position();
}

void ReferenceView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->position() - std::exchange(m_last, event->position());
    if (!m_view.isIdentity()) {
        m_view *= QTransform::fromTranslate(step.x(), step.y());
    }
    update();
}

void ReferenceView::mouseReleaseEvent(QMouseEvent* event) {
    const QPointF at = hasImage() ? toWidget().inverted().map(event->position()) : QPointF(-1, -1);
    const QPoint pixel(qFloor(at.x()), qFloor(at.y()));
    if (!m_image.valid(pixel) || (event->position() - m_pressed).manhattanLength() > 3) {
        return;
    }
    const Color color = Color::fromRgb(m_image.pixel(pixel));
    if (m_document.picker().isAsking()) {
        m_document.picker().give({color});
    } else {
        QGuiApplication::clipboard()->setText(color.hex());
        QToolTip::showText(event->globalPosition().toPoint(), tr("%1 is on the clipboard").arg(color.hex()), this);
    }
}

void ReferenceView::wheelEvent(QWheelEvent* event) {
    const double zoom = std::clamp(m_view.m11() * std::pow(1.002, event->angleDelta().y()), 1.0, 64.0);
    const QPointF pivot = event->position();
    const double factor = zoom / m_view.m11();
    m_view = zoom == 1 ? QTransform()
                       : m_view * QTransform::fromTranslate(pivot.x(), pivot.y())
                                      .scale(factor, factor)
                                      .translate(-pivot.x(), -pivot.y());
    update();
}

} // namespace celsmith
