#include "ui/viewport/view_geometry.h"

#include "core/shot/shot_pose.h"

namespace celsmith {

ViewGeometry::ViewGeometry(Document& document, const QWidget& viewport)
    : m_document(document), m_picture({}, viewport.size().expandedTo({2, 2})) {
    if (document.compare().showsBeside()) {
        m_picture.setLeft(m_picture.width() / 2);
    }
}

Ray ViewGeometry::rayThrough(QPointF point) const {
    const double x = point.x() < m_picture.left() ? point.x() : point.x() - m_picture.left();
    return m_document.camera().rayThrough({x / m_picture.width(), point.y() / m_picture.height()}, aspect());
}

QPointF ViewGeometry::toScreen(glm::vec3 point) const {
    const Camera& camera = m_document.camera();
    const glm::vec4 clip = camera.projection(aspect(), subjectBounds(m_document.look(), *m_document.scene())) *
                           glm::inverse(camera.toWorld()) * glm::vec4(point, 1);
    const double depth = std::max(clip.w, 1e-6f);
    return m_picture.center() + QPointF(clip.x / depth * m_picture.width(), -clip.y / depth * m_picture.height()) / 2;
}

glm::vec3 ViewGeometry::toWorld(QPointF point, glm::vec3 like) const {
    const Ray ray = rayThrough(point);
    const glm::vec3 back = m_document.camera().toWorld()[2];
    return ray.origin + ray.direction * (glm::dot(like - ray.origin, back) / glm::dot(ray.direction, back));
}

std::optional<Hit> ViewGeometry::surfaceAt(QPointF point) const {
    const auto& shown = m_document.picker().shown();
    if (shown && shown->scene == m_document.scene()) {
        return pickSurface(*shown, m_document.camera(), rayThrough(point));
    }
    // The model is so new that the viewport has not caught up with it.
    ImageCache images;
    const auto compiled = compileLook(m_document.posedLook(), m_document.scene(), images);
    return compiled ? pickSurface(*compiled, m_document.camera(), rayThrough(point)) : std::nullopt;
}

std::optional<Hit> ViewGeometry::groundAt(QPointF point) const {
    const auto& shown = m_document.picker().shown();
    if (!shown || shown->draws().empty() || shown->draws().back().cut) {
        return std::nullopt;
    }
    const Bounds& disc = shown->draws().back().instance.bounds;
    const Ray ray = rayThrough(point);
    const float distance = (disc.centre().y - ray.origin.y) / ray.direction.y;
    const glm::vec3 position = ray.origin + ray.direction * distance;
    const bool isOnIt = distance > 0 && glm::distance(position, disc.centre()) <= disc.size().x / 2;
    return isOnIt ? std::optional(Hit{.position = position, .normal = {0, 1, 0}}) : std::nullopt;
}

} // namespace celsmith
