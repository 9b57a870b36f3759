#include "ui/viewport/navigation.h"

#include "core/look/model_setup.h"
#include "core/look/parts.h"
#include "core/scene/pick.h"
#include "ui/controls/popup.h"
#include "ui/panels/assign_menu.h"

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
        frameShown(camera, m_document.posedLook(), *m_document.scene(), aspect());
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
    } else if (event->type() == QEvent::MouseButtonRelease && pointer->button() != Qt::MiddleButton && !m_dragging &&
               (pointer->position() - m_last).manhattanLength() <= clickSlack) {
        pointer->button() == Qt::LeftButton ? pick(pointer->position()) : offerParts(pointer->position());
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

std::optional<Hit> Navigation::surfaceAt(QPointF point) const {
    const Scene& scene = *m_document.scene();
    const Look look = m_document.posedLook();
    const Ray ray =
        m_document.camera().rayThrough({point.x() / m_viewport->width(), point.y() / m_viewport->height()}, aspect());
    return pickSurface(scene, poseOf(look, scene), ray,
                       [&](const Instance& instance) { return isShown(look, scene, instance); });
}

void Navigation::pick(QPointF point) {
    const Scene& scene = *m_document.scene();
    const auto hit = surfaceAt(point);
    const Node* material =
        hit ? materialOf(m_document.look().materials(), scene, *hit->instance, hit->triangle) : nullptr;
    m_document.select(material ? material->id : QString());
    if (hit) {
        emit picked(
            {scene.materials[hit->instance->mesh->material].name, scene.objects[size_t(hit->instance->object)].name});
    }
}

void Navigation::offerParts(QPointF point) {
    const auto hit = surfaceAt(point);
    if (!hit) {
        return;
    }
    const Scene& scene = *m_document.scene();
    const Node* present = materialOf(m_document.look().materials(), scene, *hit->instance, hit->triangle);
    QMenu* menu = transientMenu(m_viewport);
    const auto offer = [&](PartKind kind, const QString& title) {
        const Part part = partAt(scene, *hit, kind);
        const QString name = kind == PartKind::Bone     ? part.bone
                             : kind == PartKind::Object ? part.object
                                                        : part.material;
        QMenu* choices = menu->addMenu(QString(title).replace("%1", QString(name).replace('&', "&&")));
        offerMaterials(*choices, m_document, {part}, name.toLower(), present ? present->id : QString());
        connect(choices->menuAction(), &QAction::hovered, this, [this, part] { m_document.setHighlight(part); });
    };
    offer(PartKind::Piece, tr("This Piece"));
    offer(PartKind::UvRegion, tr("This UV Region"));
    if (hit->instance->mesh->isSkinned) {
        offer(PartKind::Bone, tr("What %1 Moves"));
    }
    offer(PartKind::Object, tr("Object %1"));
    offer(PartKind::Material, tr("Model Material %1"));
    connect(menu, &QMenu::aboutToHide, this, [this] { m_document.setHighlight({}); });
    menu->popup(m_viewport->mapToGlobal(point.toPoint()));
}

} // namespace celsmith
