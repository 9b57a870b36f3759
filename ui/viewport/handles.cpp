#include "ui/viewport/handles.h"

#include "core/compile/maps/shape_space.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/painting.h"
#include "core/shot/model_setup.h"
#include "core/shot/own_space.h"
#include "core/shot/staging.h"
#include "ui/controls/theme.h"
#include "ui/viewport/view_geometry.h"

#include <QMouseEvent>
#include <QPainter>

#include <numbers>

namespace celsmith {

Handles::Handles(Document& document, const Navigation& navigation, QWidget* viewport)
    : QWidget(viewport), m_document(document), m_navigation(navigation) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    viewport->installEventFilter(this);
    for (const auto signal : {&Document::lookChanged, &Document::selectionChanged, &Document::cameraChanged,
                              &Document::momentChanged, &Document::handledModelChanged}) {
        connect(&document, signal, this, &Handles::refresh);
    }
    connect(&document.compare(), &Compare::changed, this, &Handles::refresh);
    connect(&navigation, &Navigation::toolChanged, this, &Handles::refresh);
    hide();
}

void Handles::addRing(glm::vec3 centre, glm::vec3 first, glm::vec3 second) {
    std::vector<glm::vec3>& ring = m_lines.emplace_back();
    for (int step = 0; step <= 64; ++step) {
        const float angle = float(step) * std::numbers::pi_v<float> / 32;
        ring.push_back(centre + first * std::cos(angle) + second * std::sin(angle));
    }
}

void Handles::addHeadHandles(const Node& node, const Port& port) {
    const Scene& scene = *m_document.scene();
    const Look posed = m_document.posedLook();
    const glm::mat4 head = headsOf(posed, scene, poseOf(posed, scene), poseOf(scene)).front().toWorld;
    const auto toWorld = [&](glm::vec3 point) { return glm::vec3(head * glm::vec4(point, 1)); };
    const auto toHead = [head](glm::vec3 point) { return glm::dvec3(glm::inverse(head) * glm::vec4(point, 1)); };
    const auto store = [input = Socket{node.id, port.id}, range = port.range](Look& look, glm::dvec3 value) {
        setNodeValue(look, input, glm::clamp(glm::round(value * 1000.0) / 1000.0, range.x, range.y));
    };
    const glm::dvec3 value = node.get<glm::dvec3>(port.id);
    if (port.handle == "point") {
        m_dots.push_back({toWorld(value), port.label, theme::accent,
                          [=](Look& look, glm::vec3 place) { store(look, toHead(place)); }, node.id});
        return;
    }
    const glm::dvec3 centre = node.get<glm::dvec3>("centre");
    const auto radius = [&](int axis) { return glm::vec3(head[axis % 3]) * float(value[axis % 3]); };
    for (int axis = 0; axis < 3; ++axis) {
        const auto stretch = [=](Look& look, glm::vec3 place) {
            glm::dvec3 radii = value;
            radii[axis] = glm::abs(toHead(place) - centre)[axis];
            store(look, radii);
        };
        m_dots.push_back({toWorld(centre) + radius(axis), {}, Qt::white, stretch, node.id});
        addRing(toWorld(centre), radius(axis), radius(axis + 1));
    }
}

// They show the shape under the key light as it stands, and dragging one keys it there.
void Handles::addShapeHandles(const Node& node, const ShapeKeys& keys) {
    const Look look = m_document.posedLook();
    const Scene& scene = *m_document.scene();
    const Node* light = handledLight(look, {});
    const auto found = ownSpaceNear(look, scene, keys.first().model, ShapeSpace(keys).centre);
    if (!light || !found) {
        return;
    }
    const OwnSpace& space = *found;
    const ShapeKey now = shapeUnder(
        keys,
        space.directionFromWorld(placeLight(look, *light, subjectBounds(look, scene), m_document.camera()).toLight));
    const auto addDot = [&](glm::vec3 place, const QString& label,
                            const std::function<void(ShapeKey&, glm::dvec3)>& change) {
        const auto move = [=, this, id = node.id](Look& edited, glm::vec3 to) {
            const ViewGeometry geometry(m_document, *this);
            const auto hit = geometry.surfaceAt(geometry.toScreen(to));
            // A handle keeps to the surface, unless that lies far before or behind it.
            const double reach = 3 * space.metresInAUnit() * std::max(glm::length(now.toTip), now.halfWidth);
            ShapeKey key = now;
            change(key, space.placeFromWorld(hit && glm::distance(hit->position, to) < reach ? hit->position : to));
            if (const auto keyed = setShapeKey(*edited.find(id), key); !keyed) {
                emit m_document.refused(keyed.error());
            }
        };
        m_dots.push_back({place, label, m_dots.empty() ? theme::accent : Qt::white, move, node.id});
    };
    const glm::vec3 centre = space.toWorld * glm::dvec4(now.place, 1);
    const glm::vec3 along = glm::dmat3(space.toWorld) * now.toTip;
    const glm::vec3 aside = glm::cross(glm::vec3(m_document.camera().toWorld()[2]), along);
    const glm::vec3 across =
        aside * float(now.halfWidth * space.metresInAUnit() / std::max(glm::length(aside), 1e-12f));
    addDot(centre, {}, [](ShapeKey& key, glm::dvec3 to) { key.place = to; });
    addDot(centre + along, tr("Tip"), [](ShapeKey& key, glm::dvec3 to) { key.toTip = to - key.place; });
    addDot(centre + across, tr("Width"),
           [](ShapeKey& key, glm::dvec3 to) { key.halfWidth = glm::distance(to, key.place); });
    addRing(centre, along, across);
}

void Handles::addLightHandles(const Node& node) {
    const Bounds bounds = subjectBounds(m_document.look(), *m_document.scene());
    const Light light = placeLight(m_document.look(), node, bounds, m_document.camera());
    const auto editor = [id = node.id, bounds, camera = m_document.camera()](Look& look) {
        return LightEditor(look, id, bounds, camera);
    };
    const QColor color = theme::toQt(light.color);
    if (light.kind == LightKind::Sun) {
        const glm::vec3 centre = bounds.centre();
        const glm::vec3 place = centre + light.toLight * bounds.radius() * 0.75f;
        m_dots.push_back(
            {place, node.id, color, [=](Look& look, glm::vec3 to) { editor(look).shineFrom(to - centre); }, node.id});
        m_lines.push_back({centre, place});
        return;
    }
    const float distance = node.number("distance") * lampScale(node, bounds).unit;
    const glm::vec3 target = light.position - light.toLight * distance;
    m_dots.push_back(
        {light.position, node.id, color, [=](Look& look, glm::vec3 to) { editor(look).moveTo(to); }, node.id});
    if (light.kind == LightKind::Spot) {
        m_dots.push_back(
            {target, {}, Qt::white, [=](Look& look, glm::vec3 to) { editor(look).moveTarget(to); }, node.id});
        const glm::mat3 across = glm::mat3(aimedTransform({}, light.toLight)) * (distance * std::tan(light.halfAngle));
        addRing(target, across[0], across[1]);
        m_lines.push_back({target + across[0], light.position, target - across[0]});
        m_lines.push_back({target + across[1], light.position, target - across[1]});
    } else if (m_document.selection().contains(node.id)) {
        const glm::mat3 view = glm::mat3(m_document.camera().toWorld()) * light.range;
        addRing(light.position, view[0], view[1]);
    }
}

void Handles::addModelHandles(const ModelSetup& model, const Scene& own) {
    const Camera camera = m_document.camera();
    const glm::vec3 origin = model.setup.get<glm::dvec3>("position");
    const QString id = model.setup.id;
    const auto setup = [name = model.name()](Look& look) -> ModelSetup& { return *look.findModel(name); };
    // A dragged dot stays on its level floor. Seen edge on, a floor cannot be aimed at.
    const auto onFloor = [=](glm::vec3 place) {
        const glm::vec3 along =
            glm::normalize((camera.isOrthographic() ? glm::vec3(camera.target) : place) - glm::vec3(camera.eye));
        return std::abs(along.y) < 0.05f ? glm::vec3(place.x, origin.y, place.z)
                                         : place + along * ((origin.y - place.y) / along.y);
    };
    const float size = model.setup.number("size");
    const float height = std::max(own.bounds.high.y, own.bounds.radius() * 0.2f) * size;
    const float reach = own.bounds.radius() * size * 0.45f;
    const glm::vec3 up(0, height * 0.5f, 0);
    const glm::vec3 forward = glm::vec3(directionFrom(model.setup.number("heading"), 0)) * reach;
    const auto move = [=](Look& look, glm::vec3 to) { setPosition(setup(look), onFloor(to)); };
    const auto lift = [=](Look& look, glm::vec3 to) { setPosition(setup(look), {origin.x, to.y - up.y, origin.z}); };
    const auto turn = [=](Look& look, glm::vec3 to) {
        const glm::vec3 facing = onFloor(to) - origin;
        setup(look).setup.setWithinRange("heading", std::round(glm::degrees(std::atan2(facing.x, facing.z))));
    };
    const auto scale = [=](Look& look, glm::vec3 to) {
        setup(look).setup.setWithinRange("size", size * std::max((to.y - origin.y) / height, 0.05f));
    };
    m_dots.push_back({origin, tr("Move"), theme::accent, move, id});
    m_dots.push_back({origin + up, tr("Lift"), Qt::white, lift, id});
    m_dots.push_back({origin + forward, tr("Turn"), Qt::white, turn, id});
    m_dots.push_back({origin + up * 2.0f, tr("Size"), Qt::white, scale, id});
    m_lines.push_back({origin + forward, origin, origin + up * 2.0f});
    addRing(origin, {reach, 0, 0}, {0, 0, reach});
}

void Handles::refresh() {
    m_dots.clear();
    m_lines.clear();
    setGeometry(parentWidget()->rect());
    const QStringList& selection = m_document.selection();
    if (m_document.scene()) {
        const Node* node = selection.size() == 1 ? m_document.look().find(selection.first()) : nullptr;
        for (const Port& port : node ? std::span(node->type->inputs) : std::span<const Port>()) {
            if (!port.handle.isEmpty()) {
                addHeadHandles(*node, port);
            } else if (port.type == PortType::Keys && !node->get<ShapeKeys>(port.id).isEmpty()) {
                addShapeHandles(*node, node->get<ShapeKeys>(port.id));
            }
        }
        if (const auto& name = m_document.handledModel(); name && !m_navigation.movesLights()) {
            const ModelSetup* model = m_document.look().findModel(*name);
            if (const Scene* own = findOwnScene(*m_document.scene(), *name); own && model) {
                addModelHandles(*model, *own);
            }
        }
        for (const Node* light : rigLights(m_document.look())) {
            if (!light->has(Trait::AmbientLight) &&
                (selection.contains(light->id) || (m_navigation.movesLights() && !light->bypassed))) {
                addLightHandles(*light);
            }
        }
    }
    // A handle that is out of view waits at the edge, where it can still be reached.
    const QRectF inside = rect().adjusted(12, 12, -12, -12);
    for (Dot& dot : m_dots) {
        const QPointF at = ViewGeometry(m_document, *this).toScreen(dot.place);
        dot.onScreen = {std::clamp(at.x(), inside.left(), inside.right()),
                        std::clamp(at.y(), inside.top(), inside.bottom())};
    }
    setVisible(!m_dots.empty());
    update();
}

bool Handles::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        refresh();
    } else if (event->type() == QEvent::MouseButtonPress &&
               static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton) {
        // Of dots that cover each other, the first is on top.
        const auto apart = [&](const Dot& dot) {
            return std::max(QLineF(dot.onScreen, static_cast<QMouseEvent*>(event)->position()).length(), 4.0);
        };
        if (const auto nearest = std::ranges::min_element(m_dots, {}, apart);
            nearest != m_dots.end() && apart(*nearest) < 10) {
            m_dragged = *nearest;
            if (const Node* node = m_document.look().find(m_dragged->node);
                node->type != m_document.look().setup.type) {
                m_document.select(node->material, {node->id});
            }
            m_document.beginGesture();
            return true;
        }
    } else if (m_dragged && event->type() == QEvent::MouseMove) {
        const glm::vec3 place =
            ViewGeometry(m_document, *this).toWorld(static_cast<QMouseEvent*>(event)->position(), m_dragged->place);
        m_document.edit(tr("Move %1").arg(m_dragged->node), [&](Look& look) {
            if (look.find(m_dragged->node)) {
                m_dragged->move(look, place);
            }
        });
        return true;
    } else if (m_dragged && event->type() == QEvent::MouseButtonRelease) {
        m_dragged.reset();
        m_document.endGesture();
        return true;
    }
    return false;
}

void Handles::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const ViewGeometry geometry(m_document, *this);
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 90), 3), QPen(Qt::white, 1)}) {
        painter.setPen(pen);
        for (const auto& line : m_lines) {
            painter.drawPolyline(line |
                                 std::views::transform([&](glm::vec3 point) { return geometry.toScreen(point); }) |
                                 std::ranges::to<QList<QPointF>>());
        }
    }
    QRegion covered;
    for (const Dot& dot : m_dots | std::views::reverse) {
        painter.setPen(QPen(theme::canvas, 1.5));
        painter.setBrush(dot.color);
        painter.drawEllipse(dot.onScreen, 6, 6);
        covered += QRect(dot.onScreen.toPoint() - QPoint(7, 7), QSize(14, 14));
    }
    for (const Dot& dot : m_dots | std::views::reverse) {
        if (!dot.label.isEmpty()) {
            QRectF tag(dot.onScreen + QPointF(10, -9),
                       QSizeF(painter.fontMetrics().horizontalAdvance(dot.label) + 8, 18));
            if (tag.right() > width()) {
                tag.moveRight(dot.onScreen.x() - 10);
            }
            while (covered.intersects(tag.toRect())) {
                tag.translate(0, 4);
            }
            covered += tag.toRect();
            painter.fillRect(tag, QColor(0, 0, 0, 140));
            painter.setPen(Qt::white);
            painter.drawText(tag, Qt::AlignCenter, dot.label);
        }
    }
}

} // namespace celsmith
