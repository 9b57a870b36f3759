#pragma once

#include <QEvent>
#include <QStyle>
#include <QWidget>

#include <optional>

namespace celsmith {

/// Holds the viewport, and can cut it to the shape of the render, so that it shows what a render will.
class RenderFrame : public QWidget {
public:
    /// The bar lies over the top of the viewport, so that the picture stays put when it is shown.
    RenderFrame(QWidget* viewport, QWidget* bar) : m_viewport(viewport), m_bar(bar) {
        viewport->setParent(this);
        bar->setParent(this);
        bar->installEventFilter(this);
    }

    void setShape(std::optional<QSize> shape) {
        m_shape = shape;
        placeViewport();
    }
    QSize minimumSizeHint() const override { return m_viewport->minimumSize(); }

protected:
    void resizeEvent(QResizeEvent*) override { placeViewport(); }
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) {
            placeViewport();
        }
        return false;
    }

private:
    void placeViewport() {
        const QSize fitted = m_shape.value_or(size()).scaled(size(), Qt::KeepAspectRatio).expandedTo({1, 1});
        m_viewport->setGeometry(QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, fitted, rect()));
        m_bar->resize(width(), m_bar->sizeHint().height());
        // The captions keep within these margins.
        m_viewport->setContentsMargins(0, m_bar->isHidden() ? 0 : std::max(m_bar->height() - m_viewport->y(), 0), 0, 0);
    }

    QWidget* m_viewport;
    QWidget* m_bar;
    std::optional<QSize> m_shape;
};

} // namespace celsmith
