#include "ui/viewport/handles.h"

#include "core/look/model_setup.h"
#include "ui/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace celsmith {

Handles::Handles(Document& document, QWidget* viewport) : QWidget(viewport), m_document(document) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    viewport->installEventFilter(this);
    for (const auto signal :
         {&Document::lookChanged, &Document::selectionChanged, &Document::cameraChanged, &Document::momentChanged}) {
        connect(&document, signal, this, &Handles::refresh);
    }
    hide();
}

QPointF Handles::toScreen(glm::vec3 inHead) const {
    const Camera& camera = m_document.camera();
    const glm::vec4 clip = camera.projection(double(width()) / height(), m_document.scene()->bounds) *
                           glm::inverse(camera.toWorld()) * m_head * glm::vec4(inHead, 1);
    const float depth = std::max(clip.w, 1e-6f);
    return {(1 + clip.x / depth) / 2 * float(width()), (1 - clip.y / depth) / 2 * float(height())};
}

void Handles::refresh() {
    m_dots.clear();
    m_rings.clear();
    const Node* node = m_document.selection().size() == 1 && m_document.scene()
                           ? m_document.look().find(m_document.selection().first())
                           : nullptr;
    setGeometry(parentWidget()->rect());
    for (const Port& port : node ? node->type->inputs : std::vector<Port>()) {
        if (port.handle.isEmpty()) {
            continue;
        }
        m_head = headToWorld(*m_document.scene(), poseOf(m_document.posedLook(), *m_document.scene()));
        const glm::vec3 value = node->get<glm::dvec3>(port.id);
        if (port.handle == "point") {
            m_dots.push_back({{node->id, port.id}, -1, value, toScreen(value)});
            continue;
        }
        const glm::vec3 centre = node->get<glm::dvec3>("centre");
        const auto radius = [&](int axis) { return glm::mat3(1)[axis % 3] * value; };
        for (int axis = 0; axis < 3; ++axis) {
            m_dots.push_back({{node->id, port.id}, axis, centre + radius(axis), toScreen(centre + radius(axis))});
            QPolygonF& ring = m_rings.emplace_back();
            for (int step = 0; step < 64; ++step) {
                const float angle = float(step) * std::numbers::pi_v<float> / 32;
                ring << toScreen(centre + radius(axis) * std::cos(angle) + radius(axis + 1) * std::sin(angle));
            }
        }
    }
    setVisible(!m_dots.empty());
    update();
}

void Handles::dragTo(const Dot& dot, QPointF point) {
    const Camera& camera = m_document.camera();
    const Ray ray = camera.rayThrough({point.x() / width(), point.y() / height()}, double(width()) / height());
    const glm::vec3 back = camera.toWorld()[2];
    const float distance =
        glm::dot(glm::vec3(m_head * glm::vec4(dot.inHead, 1)) - ray.origin, back) / glm::dot(ray.direction, back);
    const glm::dvec3 reached = glm::inverse(m_head) * glm::vec4(ray.origin + ray.direction * distance, 1);
    const Node* node = m_document.look().find(dot.input.node);
    if (!node) {
        return;
    }
    glm::dvec3 value = dot.axis < 0 ? reached : node->get<glm::dvec3>(dot.input.port);
    if (dot.axis >= 0) {
        value[dot.axis] = glm::abs(reached - node->get<glm::dvec3>("centre"))[dot.axis];
    }
    const glm::dvec2 range = node->type->input(dot.input.port)->range;
    m_document.setValue(dot.input, glm::clamp(glm::round(value * 1000.0) / 1000.0, range.x, range.y));
}

bool Handles::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        refresh();
    } else if (event->type() == QEvent::MouseButtonPress &&
               static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton) {
        const auto apart = [&](const Dot& dot) {
            return QLineF(dot.onScreen, static_cast<QMouseEvent*>(event)->position()).length();
        };
        if (const auto nearest = std::ranges::min_element(m_dots, {}, apart);
            nearest != m_dots.end() && apart(*nearest) < 10) {
            m_dragged = *nearest;
            m_document.beginGesture();
            return true;
        }
    } else if (m_dragged && event->type() == QEvent::MouseMove) {
        dragTo(*m_dragged, static_cast<QMouseEvent*>(event)->position());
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
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 90), 3), QPen(Qt::white, 1)}) {
        painter.setPen(pen);
        std::ranges::for_each(m_rings, [&](const QPolygonF& ring) { painter.drawPolygon(ring); });
    }
    for (const Dot& dot : m_dots) {
        painter.setPen(QPen(theme::canvas, 1.5));
        painter.setBrush(dot.axis < 0 ? theme::accent : QColor(Qt::white));
        painter.drawEllipse(dot.onScreen, 5.5, 5.5);
        if (dot.axis < 0) {
            const QString& label = m_document.look().find(dot.input.node)->type->input(dot.input.port)->label;
            const QRectF tag(dot.onScreen + QPointF(9, -9),
                             QSizeF(painter.fontMetrics().horizontalAdvance(label) + 8, 18));
            painter.fillRect(tag, QColor(0, 0, 0, 140));
            painter.setPen(Qt::white);
            painter.drawText(tag, Qt::AlignCenter, label);
        }
    }
}

} // namespace celsmith
