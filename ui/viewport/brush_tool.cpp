#include "ui/viewport/brush_tool.h"

#include "core/compile/light_editing.h"
#include "core/look/edit/editing.h"
#include "core/look/parts.h"
#include "core/shot/shot_pose.h"
#include "ui/viewport/view_geometry.h"

#include <QPainter>
#include <QTabletEvent>

namespace celsmith {

BrushTool::BrushTool(Document& document, QWidget* viewport)
    : QObject(viewport), m_document(document), m_viewport(viewport) {
    viewport->installEventFilter(this);
}

QCursor BrushTool::ringCursor() const {
    const Brush::Settings& brush = m_document.brush().settings();
    const QSizeF side(brush.size + 4, brush.size + 4);
    QPixmap ring((side * m_viewport->devicePixelRatio()).toSize());
    ring.setDevicePixelRatio(m_viewport->devicePixelRatio());
    ring.fill(Qt::transparent);
    QPainter painter(&ring);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 120), 3), QPen(Qt::white, 1)}) {
        painter.setPen(pen);
        painter.drawEllipse(QRectF(2, 2, brush.size, brush.size));
    }
    return QCursor(ring);
}

bool BrushTool::eventFilter(QObject*, QEvent* event) {
    const QEvent::Type type = event->type();
    // Left unaccepted, a pen's event comes again as the mouse's.
    if (type == QEvent::TabletPress || type == QEvent::TabletMove || type == QEvent::TabletRelease) {
        m_pressure = type == QEvent::TabletRelease ? 1 : static_cast<QTabletEvent*>(event)->pressure();
        return false;
    }
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (!mouse) {
        return false;
    }
    if ((type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick) && !m_isDown && m_document.scene() &&
        m_document.brush().settings().isOn && !m_document.picker().isAsking() && mouse->button() == Qt::LeftButton &&
        mouse->modifiers() == Qt::NoModifier) {
        press(mouse->position());
        return true;
    }
    if (m_isDown && type == QEvent::MouseMove) {
        moveTo(mouse->position());
        return true;
    }
    if (m_isDown && type == QEvent::MouseButtonRelease) {
        m_isDown = false;
        m_document.endGesture();
        return true;
    }
    return false;
}

std::optional<BrushTool::Touch> BrushTool::touchAt(QPointF point) const {
    const ViewGeometry geometry(m_document, *m_viewport);
    const auto hit = geometry.surfaceAt(point);
    const Node* material =
        hit ? materialOf(m_document.look().materials(), *m_document.scene(), *hit->instance, hit->triangle) : nullptr;
    if (!hit || !material) {
        return std::nullopt;
    }
    const OwnSpace space = ownSpaceAt(m_document.posedLook(), *m_document.scene(), *hit);
    const glm::vec3 rim = geometry.toWorld(point + QPointF(m_document.brush().settings().size / 2, 0), hit->position);
    return Touch{material->id, space, glm::distance(rim, hit->position) / space.metresInAUnit()};
}

void BrushTool::press(QPointF point) {
    m_isDown = true;
    m_document.beginGesture();
    m_material.clear();
    m_strokes.clear();
    m_earlier.reset();
    m_isLifted = true;
    const std::optional<Touch> touch = touchAt(m_last = point);
    if (const auto* shape = std::get_if<Brush::Shape>(&m_document.brush().settings().target); shape && touch) {
        placeShape(*touch, *shape);
    } else if (!shape) {
        addDab(touch);
        store();
    }
}

void BrushTool::moveTo(QPointF point) {
    const Brush::Settings& brush = m_document.brush().settings();
    const QLineF way(m_last, point);
    const int steps = int(way.length() / std::max(brush.size / 4, 2.0));
    if (steps > 0 && brush.isOn && !std::holds_alternative<Brush::Shape>(brush.target)) {
        for (int step = 1; step <= steps; ++step) {
            addDab(touchAt(way.pointAt(double(step) / steps)));
        }
        m_last = point;
        store();
    }
}

void BrushTool::placeShape(const Touch& touch, Brush::Shape shape) {
    const Look& look = m_document.look();
    const Node* light = handledLight(look, {});
    const glm::dvec3 toLight =
        light ? placeLight(look, *light, subjectBounds(look, *m_document.scene()), m_document.camera()).toLight
              : glm::vec3(0, 0, 1);
    const glm::dvec3 down = touch.space.directionFromWorld(-m_document.camera().toWorld()[1]);
    const ShapeKey key{touch.space.directionFromWorld(toLight), touch.space.place, down * touch.radius * 1.5,
                       touch.radius, touch.space.modelName};
    QString id;
    if (m_document.tryEdit(tr("Place a Shape"), [&](Look& edited) {
            return addShadowShape(edited, touch.material, key, shape == Brush::Shape::Light)
                .transform([&](const QString& added) { id = added; });
        })) {
        m_document.brush().setOn(false);
        m_document.select(touch.material, {id});
    }
}

void BrushTool::addDab(const std::optional<Touch>& touch) {
    const Brush::Settings& brush = m_document.brush().settings();
    if (const auto* input = std::get_if<Socket>(&brush.target)) {
        m_material = m_document.look().find(input->node)->material;
    }
    m_material = m_material.isEmpty() && touch ? touch->material : m_material;
    if (!touch || touch->material != m_material) {
        m_isLifted = true;
        return;
    }
    const Dab dab{tidied(touch->space.place), tidied(touch->radius * (0.3 + 0.7 * m_pressure)),
                  tidied(brush.strength * std::sqrt(m_pressure))};
    // Where the pointer slips off an edge onto what lies behind, the brush must not pass through the air between.
    if (m_isLifted || m_strokes.last().dabs.size() >= mostDabs || m_strokes.last().model != touch->space.modelName ||
        glm::distance(m_strokes[m_strokes.size() - (brush.isMirrored ? 2 : 1)].dabs.last().place, dab.place) >
            4 * touch->radius) {
        m_strokes.insert(m_strokes.size(), brush.isMirrored ? 2 : 1, {brush.effect, touch->space.modelName});
    }
    m_isLifted = false;
    m_strokes[m_strokes.size() - (brush.isMirrored ? 2 : 1)].dabs << dab;
    if (brush.isMirrored) {
        m_strokes.last().dabs << Dab{tidied(mirroredPlace(*m_document.scene(), touch->space)), dab.radius,
                                     dab.strength};
    }
}

void BrushTool::store() {
    const auto& target = m_document.brush().settings().target;
    const auto* input = std::get_if<Socket>(&target);
    const auto paint = [&](Look& look) -> Result<> {
        if (!look.root(m_material)) {
            return failure(tr("What the brush was to paint is gone"));
        }
        return (input ? paintNodeOn(look, *input) : paintNodeFor(look, m_material, std::get<PaintUse>(target)))
            .and_then([&](const QString& id) -> Result<> {
                m_earlier = m_earlier.value_or(look.find(id)->get<Strokes>("strokes"));
                if (m_earlier->size() + m_strokes.size() > mostStrokes) {
                    return failure(
                        {tr("%1 holds at most %2 strokes").arg(id).arg(mostStrokes), Error::Kind::Limit, id});
                }
                setNodeValue(look, {id, "strokes"}, Strokes(*m_earlier + m_strokes));
                return {};
            });
    };
    if (!m_strokes.isEmpty()) {
        m_document.tryEdit(tr("Paint"), paint);
    }
}

} // namespace celsmith
