#include "ui/viewport/engine_picture.h"

#include <QPainter>

namespace celsmith {

EnginePicture::EnginePicture(const Divider& divider, QWidget* viewport) : QWidget(viewport), m_divider(divider) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&divider, &Divider::moved, this, qOverload<>(&QWidget::update));
    hide();
}

void EnginePicture::present(const QImage& picture, const QString& label) {
    m_picture = picture;
    m_label = label;
    setGeometry(parentWidget()->rect());
    lower();
    show();
}

void EnginePicture::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setClipRect(QRectF(0, 0, m_divider.place() * width(), height()));
    painter.drawImage(rect(), m_picture);
}

} // namespace celsmith
