#pragma once

#include "core/compile/light_editing.h"
#include "ui/document/document.h"

#include <QMouseEvent>

namespace celsmith {

/// Turns drags and the wheel in the viewport into moves of the camera or of a light, and tells them from clicks.
class Navigation : public QObject {
    Q_OBJECT

public:
    enum Scheme { Celsmith, Blender, Maya };

    Navigation(Document& document, QWidget* viewport);

    void frame();
    /// The model that has the gizmo, or else the object that was last clicked.
    void frameSelection();
    static Scheme scheme();
    static void setScheme(Scheme scheme);
    /// A plain drag then swings a light, and a click aims it.
    bool movesLights() const { return m_movesLights; }
    void setMovesLights(bool moves);

signals:
    void clicked(QPointF point, Qt::MouseButton button);
    void toolChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Move { None, Orbit, Pan, Zoom, SwingLight, TurnRig };

    Move moveFor(const QMouseEvent& press) const;
    void drag(const QMouseEvent& event);
    void swipe(glm::dvec2 step, bool pans);
    void zoom(double factor, glm::dvec3 pivot);
    void walk(const QKeyEvent& key);
    /// What is under that point, or else is as far off as the target.
    glm::dvec3 pivotAt(QPointF point) const;
    void editLight(const QString& label, const std::function<void(LightEditor)>& change);
    void click(const QMouseEvent& event);

    Document& m_document;
    QWidget* m_viewport;
    QPointF m_last;
    std::optional<glm::dvec3> m_pivot; ///< Of an orbit that is under way.
    Move m_move = Move::None;
    bool m_dragging = false;
    bool m_movesLights = false;
};

} // namespace celsmith
