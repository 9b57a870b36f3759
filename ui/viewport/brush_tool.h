#pragma once

#include "core/shot/own_space.h"
#include "ui/document/document.h"

#include <QWidget>

namespace celsmith {

/// Turns drags in the viewport into strokes while the brush is on. A stroke keeps to the material that it starts on.
class BrushTool : public QObject {
    Q_OBJECT

public:
    BrushTool(Document& document, QWidget* viewport);

    QCursor ringCursor() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Touch {
        QString material;
        OwnSpace space;
        double radius = 0; ///< In that space.
    };

    std::optional<Touch> touchAt(QPointF point) const;
    void press(QPointF point);
    void moveTo(QPointF point);
    void placeShape(const Touch& touch, Brush::Shape shape);
    void addDab(const std::optional<Touch>& touch);
    void store();

    Document& m_document;
    QWidget* m_viewport;
    bool m_isDown = false;
    QPointF m_last;
    double m_pressure = 1;
    bool m_isLifted = true; ///< The next dab starts a new stroke.
    QString m_material;
    Strokes m_strokes; ///< Of this drag. Each is followed by its mirror image, if it has one.
    std::optional<Strokes> m_earlier;
};

} // namespace celsmith
