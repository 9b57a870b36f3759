#include "ui/viewport/navigation.h"

#include "core/look/parts.h"
#include "core/shot/model_setup.h"
#include "ui/controls/trackpad.h"
#include "ui/viewport/view_geometry.h"

#include <QSettings>
#include <QWheelEvent>

namespace celsmith {
namespace {

constexpr double clickSlack = 3;
constexpr double degreesPerPixel = 0.35;

} // namespace

Navigation::Navigation(Document& document, QWidget* viewport)
    : QObject(viewport), m_document(document), m_viewport(viewport) {
    viewport->installEventFilter(this);
    connect(&document, &Document::framingWanted, this, &Navigation::frame);
}

Navigation::Scheme Navigation::scheme() {
    return Scheme(std::clamp(QSettings().value("navigation").toInt(), 0, int(Maya)));
}

void Navigation::setScheme(Scheme scheme) {
    QSettings().setValue("navigation", int(scheme));
}

void Navigation::setMovesLights(bool moves) {
    if (std::exchange(m_movesLights, moves) != moves) {
        // An open material stays open, with its handles.
        if (const Node* light = moves && m_document.canvas().isEmpty()
                                    ? handledLight(m_document.look(), m_document.selection())
                                    : nullptr) {
            m_document.select({}, {light->id});
        }
        emit toolChanged();
    }
}

void Navigation::frame() {
    if (m_document.scene()) {
        Camera camera = m_document.camera();
        frameShown(camera, m_document.posedLook(), *m_document.scene(), ViewGeometry(m_document, *m_viewport).aspect());
        m_document.setCamera(camera);
    }
}

void Navigation::frameSelection() {
    if (!m_document.scene()) {
        return;
    }
    const Scene& scene = *m_document.scene();
    const auto isChosen = [&](const Instance& instance) {
        const SceneObject& object = scene.objects[size_t(instance.object)];
        return m_document.handledModel()
                   ? setupOf(m_document.look(), scene, object.model).name() == *m_document.handledModel()
                   : !m_document.pickedPart() || m_document.pickedPart()->object == object.name;
    };
    Camera camera = m_document.camera();
    frameShown(camera, m_document.posedLook(), scene, ViewGeometry(m_document, *m_viewport).aspect(), isChosen);
    m_document.setCamera(camera);
}

glm::dvec3 Navigation::pivotAt(QPointF point) const {
    const ViewGeometry geometry(m_document, *m_viewport);
    const auto hit = geometry.surfaceAt(point);
    return hit ? hit->position : geometry.toWorld(point, m_document.camera().target);
}

void Navigation::walk(const QKeyEvent& key) {
    static const QMap<int, glm::dvec3> directions{{Qt::Key_Up, {0, 0, -1}},    {Qt::Key_Down, {0, 0, 1}},
                                                  {Qt::Key_Left, {-1, 0, 0}},  {Qt::Key_Right, {1, 0, 0}},
                                                  {Qt::Key_PageUp, {0, 1, 0}}, {Qt::Key_PageDown, {0, -1, 0}}};
    if (directions.contains(key.key())) {
        Camera camera = m_document.camera();
        const double pace = key.modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 0.025;
        camera.walk(directions[key.key()] * pace * glm::distance(camera.eye, camera.target));
        m_document.setCamera(camera);
    }
}

Navigation::Move Navigation::moveFor(const QMouseEvent& press) const {
    const bool left = press.button() == Qt::LeftButton;
    const bool middle = press.button() == Qt::MiddleButton;
    const bool shift = press.modifiers().testFlag(Qt::ShiftModifier);
    const bool control = press.modifiers().testFlag(Qt::ControlModifier);
    const bool alt = press.modifiers().testFlag(Qt::AltModifier);
    if (left && shift && control) {
        return Move::SwingLight;
    }
    if (left && m_movesLights && !alt) {
        return shift ? Move::TurnRig : Move::SwingLight;
    }
    switch (scheme()) {
    case Blender:
        return !middle && !(left && alt) ? Move::None : control ? Move::Zoom : shift ? Move::Pan : Move::Orbit;
    case Maya:
        return !alt ? Move::None : left ? Move::Orbit : middle ? Move::Pan : Move::Zoom;
    default:
        return control ? Move::Zoom : left && !shift ? Move::Orbit : Move::Pan;
    }
}

bool Navigation::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        walk(*static_cast<QKeyEvent*>(event));
    }
    if (!m_document.scene() || !event->isSinglePointEvent()) {
        return false;
    }
    const auto* pointer = static_cast<QSinglePointEvent*>(event);
    if (const auto moved = swipeOf(*event)) {
        swipe({moved->x(), moved->y()}, pointer->modifiers().testFlag(Qt::ShiftModifier));
    } else if (const auto factor = pinchOf(*event)) {
        zoom(1 / *factor, pivotAt(pointer->position()));
        return true;
    } else if (event->type() == QEvent::Wheel) {
        const auto* wheel = static_cast<QWheelEvent*>(event);
        zoom(std::pow(0.999, wheel->angleDelta().y()), pivotAt(wheel->position()));
    } else if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        m_last = static_cast<QMouseEvent*>(event)->position();
        m_move = moveFor(*static_cast<QMouseEvent*>(event));
        m_dragging = false;
        m_pivot.reset();
        m_document.beginGesture();
    } else if (event->type() == QEvent::MouseMove && static_cast<QMouseEvent*>(event)->buttons() != Qt::NoButton) {
        drag(*static_cast<QMouseEvent*>(event));
    } else if (event->type() == QEvent::MouseButtonRelease) {
        m_document.endGesture();
        click(*static_cast<QMouseEvent*>(event));
    }
    return false;
}

void Navigation::click(const QMouseEvent& event) {
    if (m_dragging || (event.position() - m_last).manhattanLength() > clickSlack) {
        return;
    }
    if (!m_movesLights || event.button() != Qt::LeftButton || m_document.picker().isAsking()) {
        emit clicked(event.position(), event.button());
    } else if (const auto hit = ViewGeometry(m_document, *m_viewport).surfaceAt(event.position())) {
        editLight(tr("Aim %1"), [&](LightEditor light) { light.aimAt(*hit); });
    }
}

void Navigation::editLight(const QString& label, const std::function<void(LightEditor)>& change) {
    if (const Node* light = handledLight(m_document.look(), m_document.selection())) {
        m_document.edit(label.arg(light->id), [&, id = light->id](Look& look) {
            change({look, id, subjectBounds(look, *m_document.scene()), m_document.camera()});
        });
    }
}

void Navigation::drag(const QMouseEvent& event) {
    m_dragging |= (event.position() - m_last).manhattanLength() > clickSlack;
    if (!m_dragging) {
        return;
    }
    if (!m_pivot && m_move == Move::Orbit) {
        const auto hit = ViewGeometry(m_document, *m_viewport).surfaceAt(m_last);
        m_pivot = hit ? glm::dvec3(hit->position) : m_document.camera().target;
    }
    const QPointF moved = event.position() - std::exchange(m_last, event.position());
    const glm::dvec2 step(moved.x(), moved.y());
    Camera camera = m_document.camera();
    switch (m_move) {
    case Move::Orbit:
        camera.orbitAbout(*m_pivot, -step.x * degreesPerPixel, step.y * degreesPerPixel);
        return m_document.setCamera(camera);
    case Move::Pan:
        camera.pan(step / double(m_viewport->height()));
        return m_document.setCamera(camera);
    case Move::Zoom:
        return zoom(std::pow(1.005, step.y - step.x), camera.target);
    case Move::SwingLight:
        return editLight(tr("Swing %1"), [&](LightEditor light) { light.swing(step * degreesPerPixel); });
    case Move::TurnRig:
        m_document.edit(tr("Turn the Rig"), [&](Look& look) { turnRig(look, step.x * degreesPerPixel); });
        return;
    case Move::None:
        return;
    }
}

void Navigation::swipe(glm::dvec2 step, bool pans) {
    Camera camera = m_document.camera();
    if (pans) {
        camera.pan(step / double(m_viewport->height()));
    } else {
        camera.orbit(-step.x * degreesPerPixel, step.y * degreesPerPixel);
    }
    m_document.setCamera(camera);
}

void Navigation::zoom(double factor, glm::dvec3 pivot) {
    Camera camera = m_document.camera();
    const double reach = camera.isOrthographic() ? camera.orthoHeight : glm::distance(camera.eye, camera.target);
    const double radius = subjectBounds(m_document.look(), *m_document.scene()).radius();
    if (factor < 1 ? reach > radius * 0.005
                   : reach < shownBounds(m_document.look(), *m_document.scene()).radius() * 200) {
        camera.zoomAbout(pivot, factor);
        m_document.setCamera(camera);
    }
}

} // namespace celsmith
