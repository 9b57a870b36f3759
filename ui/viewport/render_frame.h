#pragma once

#include <QStyle>
#include <QWidget>

#include <optional>

namespace celsmith {

/// Holds the viewport, and can cut it to the shape of the render, so that it shows what a render will.
class RenderFrame : public QWidget {
public:
    explicit RenderFrame(QWidget* viewport) : m_viewport(viewport) { viewport->setParent(this); }

    void setShape(std::optional<QSize> shape) {
        m_shape = shape;
        placeViewport();
    }
    QSize minimumSizeHint() const override { return m_viewport->minimumSize(); }

protected:
    void resizeEvent(QResizeEvent*) override { placeViewport(); }

private:
    void placeViewport() {
        const QSize fitted = m_shape.value_or(size()).scaled(size(), Qt::KeepAspectRatio).expandedTo({1, 1});
        m_viewport->setGeometry(QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, fitted, rect()));
    }

    QWidget* m_viewport;
    std::optional<QSize> m_shape;
};

} // namespace celsmith
