#pragma once

#include "ui/document/document.h"
#include "ui/viewport/navigation.h"

#include <QWidget>

namespace celsmith {

/// Dots over the viewport that can be dragged: the selected node's places on the head, lights, and a model.
class Handles : public QWidget {
    Q_OBJECT

public:
    struct Dot {
        glm::vec3 place;
        QString label;
        QColor color;
        std::function<void(Look&, glm::vec3 place)> move;
        QString node;
        QPointF onScreen;
    };

    Handles(Document& document, const Navigation& navigation, QWidget* viewport);

    const std::vector<Dot>& dots() const { return m_dots; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void addHeadHandles(const Node& node, const Port& port);
    void addShapeHandles(const Node& node, const ShapeKeys& keys);
    void addModelHandles(const ModelSetup& model, const Scene& own);
    void addLightHandles(const Node& node);
    void addRing(glm::vec3 centre, glm::vec3 first, glm::vec3 second);

    Document& m_document;
    const Navigation& m_navigation;
    std::vector<Dot> m_dots;
    std::vector<std::vector<glm::vec3>> m_lines;
    std::optional<Dot> m_dragged;
};

} // namespace celsmith
