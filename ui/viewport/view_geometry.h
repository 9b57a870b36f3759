#pragma once

#include "core/scene/pick.h"
#include "ui/document/document.h"

#include <QWidget>

namespace celsmith {

/// Between points of the viewport and the world. Side by side, either half stands for the whole picture.
class ViewGeometry {
public:
    ViewGeometry(Document& document, const QWidget& viewport);

    double aspect() const { return m_picture.width() / m_picture.height(); }
    Ray rayThrough(QPointF point) const;
    QPointF toScreen(glm::vec3 point) const;
    /// The point under `point` that is as far from the eye as `like`.
    glm::vec3 toWorld(QPointF point, glm::vec3 like) const;
    std::optional<Hit> surfaceAt(QPointF point) const;
    /// Has a position and a normal only.
    std::optional<Hit> groundAt(QPointF point) const;

private:
    Document& m_document;
    QRectF m_picture;
};

} // namespace celsmith
