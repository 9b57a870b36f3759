#include "ui/viewport/navigation.h"

#include "core/look/parts.h"
#include "core/scene/pick.h"

#include <QMouseEvent>

namespace celsmith {
namespace {

constexpr double clickSlack = 3;

} // namespace

Navigation::Navigation(Document& document, QWidget* viewport)
    : QObject(viewport), m_document(document), m_viewport(viewport) {
    viewport->installEventFilter(this);
    connect(&document, &Document::framingWanted, this, &Navigation::frame);
}

double Navigation::aspect() const {
    return double(std::max(m_viewport->width(), 1)) / std::max(m_viewport->height(), 1);
}

void Navigation::frame() {
    if (m_document.scene()) {
        Camera camera = m_document.camera();
        frameShown(camera, m_document.look(), *m_document.scene(), aspect());
        m_document.setCamera(camera);
    }
}

bool Navigation::eventFilter(QObject*, QEvent* event) {
    if (!m_document.scene() || !event->isSinglePointEvent()) {
        return false;
    }
    const auto* pointer = static_cast<QSinglePointEvent*>(event);
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        m_last = pointer->position();
        m_dragging = false;
    } else if (event->type() == QEvent::MouseMove && pointer->buttons() != Qt::NoButton) {
        drag(*static_cast<QMouseEvent*>(event));
    } else if (event->type() == QEvent::MouseButtonRelease && pointer->button() == Qt::LeftButton && !m_dragging &&
               (pointer->position() - m_last).manhattanLength() <= clickSlack) {
        pick(pointer->position());
    } else if (event->type() == QEvent::Wheel) {
        zoom(m_document.camera(), std::pow(0.999, static_cast<QWheelEvent*>(event)->angleDelta().y()));
    }
    return false;
}

void Navigation::drag(const QMouseEvent& event) {
    m_dragging |= (event.position() - m_last).manhattanLength() > clickSlack;
    if (!m_dragging) {
        return;
    }
    const QPointF step = event.position() - std::exchange(m_last, event.position());
    Camera camera = m_document.camera();
    if (event.modifiers().testFlag(Qt::ControlModifier)) {
        zoom(camera, std::pow(1.005, step.y()));
        return;
    }
    if (event.buttons() == Qt::LeftButton && !event.modifiers().testFlag(Qt::ShiftModifier)) {
        constexpr double degreesPerPixel = 0.35;
        camera.orbit(-step.x() * degreesPerPixel, step.y() * degreesPerPixel);
    } else {
        camera.pan(glm::dvec2(step.x(), step.y()) / double(m_viewport->height()));
    }
    m_document.setCamera(camera);
}

void Navigation::zoom(Camera camera, double factor) {
    const double reach = camera.isOrthographic() ? camera.orthoHeight : glm::distance(camera.eye, camera.target);
    const double radius = m_document.scene()->bounds.radius();
    if (factor < 1 ? reach > radius * 0.005 : reach < radius * 200) {
        camera.zoom(factor);
        m_document.setCamera(camera);
    }
}

void Navigation::pick(QPointF point) {
    const Scene& scene = *m_document.scene();
    const Look& look = m_document.look();
    const Ray ray =
        m_document.camera().rayThrough({point.x() / m_viewport->width(), point.y() / m_viewport->height()}, aspect());
    const Instance* hit =
        pickInstance(scene, ray, [&](const Instance& instance) { return isShown(look, scene, instance); });
    const Node* material = hit ? materialOf(look.materials(), scene, *hit) : nullptr;
    m_document.select(material ? material->id : QString());
    if (hit) {
        emit picked({scene.materials[hit->mesh->material].name, scene.objects[size_t(hit->object)].name});
    }
}

} // namespace celsmith
