#pragma once

#include "ui/document.h"

#include <QWidget>

namespace celsmith {

/// Dots over the viewport for the selected node's places in head space, which follow the pose and can be dragged.
class Handles : public QWidget {
    Q_OBJECT

public:
    struct Dot {
        Socket input;
        int axis = -1; ///< Of the radii that it sets; -1 for a point.
        glm::vec3 inHead;
        QPointF onScreen;
    };

    Handles(Document& document, QWidget* viewport);

    const std::vector<Dot>& dots() const { return m_dots; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    QPointF toScreen(glm::vec3 inHead) const;
    void dragTo(const Dot& dot, QPointF point);

    Document& m_document;
    glm::mat4 m_head{1};
    std::vector<Dot> m_dots;
    std::vector<QPolygonF> m_rings;
    std::optional<Dot> m_dragged;
};

} // namespace celsmith
