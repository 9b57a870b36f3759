#include "ui/nodes/node_canvas.h"

#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/look/layout.h"
#include "core/nodes/own_nodes.h"
#include "ui/commands/group_commands.h"
#include "ui/controls/popup.h"
#include "ui/controls/theme.h"
#include "ui/controls/trackpad.h"
#include "ui/controls/value_menu.h"
#include "ui/controls/widgets.h"
#include "ui/nodes/node_painter.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainterPathStroker>
#include <QToolTip>

namespace celsmith {

NodeCanvas::NodeCanvas(Document& document, Thumbnails& thumbnails) : m_document(document), m_thumbnails(thumbnails) {
    setAccessibleName(tr("Node canvas"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumHeight(120);
    connect(&document, &Document::lookChanged, this, &NodeCanvas::refresh);
    connect(&document, &Document::selectionChanged, this, &NodeCanvas::refresh);
    connect(&document, &Document::problemsChanged, this, qOverload<>(&QWidget::update));
    connect(&thumbnails, &Thumbnails::ready, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::lookChanged, this, [this] { m_refusal.clear(); });
    connect(&document, &Document::refused, this, [this](const Error& reason) {
        m_refusal = {reason};
        update();
    });
    refresh();
}

void NodeCanvas::setShowsPreviews(bool shows) {
    m_showsPreviews = shows;
    update();
}

QString NodeCanvas::problemOf(const QString& id) const {
    const NodeBox* box = m_boxes.find(id);
    if (const QString fault = box ? faultOf(*box->node.type) : QString(); !fault.isEmpty()) {
        return ownNodes().withoutFolders(fault);
    }
    for (const Error& problem : m_document.problems() + m_refusal) {
        // Within a group, it is named by the way down to it.
        const QStringList way = problem.node.split('/');
        const Node* subject = m_document.look().find(way.first());
        if (subject && (way.contains(id) || subject->material == id)) {
            return problem.message;
        }
    }
    return {};
}

QPoint NodeCanvas::pointerOrMiddle() const {
    return underMouse() ? mapFromGlobal(QCursor::pos()) : rect().center();
}

void NodeCanvas::pasteAtPointer() {
    m_keepsFramed = false;
    paste(m_document, toCanvas(pointerOrMiddle()).toPoint());
}

void NodeCanvas::refresh() {
    m_boxes = NodeBoxes(m_document.look(), m_document.canvas(), m_document.selection());
    if (const auto* end = std::get_if<LooseEnd>(&m_drag);
        end &&
        (!m_boxes.find(end->socket.node) || !m_boxes.find(end->socket.node)->row(end->socket.port, end->isOutput))) {
        m_drag = {};
    }
    const bool isOutOfSight = !m_view.mapRect(m_boxes.extent()).intersects(rect());
    if (std::exchange(m_shownCanvas, m_document.canvas()) != m_document.canvas() || m_keepsFramed || isOutOfSight) {
        frameAll();
    }
    update();
}

void NodeCanvas::frameAll() {
    QRectF extent = m_boxes.extent();
    for (const Frame& frame : m_document.look().frames) {
        extent |= frame.material == m_document.canvas() ? frame.rect : QRect();
    }
    extent.adjust(-20, -10, 20, 20);
    const double zoom = std::clamp(std::min(width() / extent.width(), height() / extent.height()), 0.1, 1.0);
    m_view = QTransform::fromTranslate(width() / 2.0, height() / 2.0)
                 .scale(zoom, zoom)
                 .translate(-extent.center().x(), -extent.center().y());
    m_keepsFramed = true;
    update();
}

void NodeCanvas::openSearch() {
    const QPoint point = pointerOrMiddle();
    m_keepsFramed = false;
    offerNodes(m_document, this, mapToGlobal(point), toCanvas(point).toPoint());
}

bool NodeCanvas::event(QEvent* event) {
    if (const auto factor = pinchOf(*event)) {
        zoom(*factor, static_cast<QSinglePointEvent*>(event)->position());
        return true;
    }
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* request = static_cast<QHelpEvent*>(event);
    const CanvasHit hit = m_boxes.hit(toCanvas(request->pos()));
    const QString problem = hit.box ? problemOf(hit.box->node.id) : QString();
    const QString help = !problem.isEmpty()                          ? problem
                         : hit.row && !hit.row->port->help.isEmpty() ? hit.row->port->help
                         : hit.box                                   ? hit.box->node.type->help
                                                                     : QString();
    QToolTip::showText(request->globalPos(), tipOf(help), this);
    return true;
}

void NodeCanvas::resizeEvent(QResizeEvent*) {
    if (m_keepsFramed) {
        frameAll();
    }
}

void NodeCanvas::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), isGroupCanvas(m_document.canvas()) ? QColor(0x1b, 0x20, 0x19) : theme::canvas);
    painter.setTransform(m_view);
    const QRectF visible = m_view.inverted().mapRect(QRectF(rect()));
    paintGrid(painter, visible);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(12);
    small.setHintingPreference(QFont::PreferNoHinting);
    painter.setFont(small);
    for (const Frame& frame : m_document.look().frames) {
        if (frame.material == m_document.canvas()) {
            paintFrame(painter, frame);
        }
    }
    paintWires(painter, visible);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);

    const auto* end = std::get_if<LooseEnd>(&m_drag);
    const NodeBox::Row* dragged = end ? m_boxes.find(end->socket.node)->row(end->socket.port, end->isOutput) : nullptr;
    const NodeBox::Row* hovered = underMouse() ? m_boxes.hit(toCanvas(m_pointer)).row : nullptr;
    for (const NodeBox& box : m_boxes.all()) {
        if (box.withPreview().adjusted(-10, 0, 10, 20).intersects(visible)) {
            paintNode(painter, box, m_document.selection().contains(box.node.id), hovered, dragged);
            if (m_showsPreviews && hasPreview(box.node) && m_view.m11() > 0.45) {
                painter.drawImage(box.preview(), m_thumbnails.ofNode(box.node));
            }
            if (const QString problem = problemOf(box.node.id); !problem.isEmpty()) {
                paintProblem(painter, box, problem);
            }
        }
    }
    if (dragged) {
        const QPointF loose = toCanvas(m_pointer);
        paintWire(painter, end->isOutput ? dragged->socket() : loose, end->isOutput ? loose : dragged->socket(),
                  dragged->port->type, true);
    }
    if (std::holds_alternative<Boxing>(m_drag)) {
        painter.resetTransform();
        painter.setPen(theme::accent);
        painter.setBrush(QColor(255, 255, 255, 14));
        painter.drawRect(QRectF(m_pressed, m_pointer).normalized());
    }
}

std::optional<QLineF> NodeCanvas::endsOf(const Wire& wire) const {
    const NodeBox* from = m_boxes.find(wire.from.node);
    return from ? std::optional(QLineF(from->row(wire.from.port, true)->socket(),
                                       m_boxes.find(wire.to.node)->row(wire.to.port, false)->socket()))
                : std::nullopt;
}

void NodeCanvas::paintWires(QPainter& painter, const QRectF& visible) const {
    const auto* end = std::get_if<LooseEnd>(&m_drag);
    const auto* moving = std::get_if<Moving>(&m_drag);
    const QStringList& selection = m_document.selection();
    for (const Wire& wire : m_document.look().wires) {
        const auto ends = endsOf(wire);
        if (!ends || (end && end->replaces == wire) ||
            !wirePath(ends->p1(), ends->p2()).controlPointRect().adjusted(-3, -3, 3, 3).intersects(visible)) {
            continue;
        }
        if (moving && moving->splits == wire) {
            painter.strokePath(wirePath(ends->p1(), ends->p2()), QPen(theme::accent, 8));
        }
        paintWire(painter, ends->p1(), ends->p2(), m_boxes.find(wire.from.node)->row(wire.from.port, true)->port->type,
                  selection.contains(wire.from.node) || selection.contains(wire.to.node));
    }
}

/// Only a node with no wires of its own goes into one.
std::optional<Wire> NodeCanvas::wireUnder(const NodeBox& box) const {
    if (std::ranges::any_of(box.rows, &NodeBox::Row::isWired)) {
        return std::nullopt;
    }
    for (const Wire& wire : m_document.look().wires) {
        const auto ends = endsOf(wire);
        if (ends && QPainterPathStroker()
                        .createStroke(wirePath(ends->p1(), ends->p2()))
                        .intersects(box.rect.adjusted(20, 0, -20, 0))) {
            if (Look tried = m_document.look(); insertOnWire(tried, box.node.id, wire)) {
                return wire;
            }
        }
    }
    return std::nullopt;
}

void NodeCanvas::mousePressEvent(QMouseEvent* event) {
    if (!std::holds_alternative<std::monostate>(m_drag)) {
        return;
    }
    m_pressed = m_pointer = event->position();
    const bool extend = event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    const CanvasHit hit = m_boxes.hit(toCanvas(m_pressed));
    if (event->button() != Qt::LeftButton || event->modifiers().testFlag(Qt::AltModifier)) {
        m_drag = Panning{};
    } else if (hit.onSocket) {
        pressSocket(hit);
    } else if (hit.row && hit.row->hasControl() && hit.row->control().contains(toCanvas(m_pressed))) {
        const Socket input = hit.socket();
        const QRect row = m_view.mapRect(hit.row->control()).toRect();
        m_drag = std::make_unique<ValueGesture>(ValueAccess::ofInput(m_document, input),
                                                QRect(mapToGlobal(row.topLeft()), row.size()), event->globalPosition());
        m_document.select(m_document.canvas(), {input.node});
    } else if (hit.box) {
        pressNode(QString(hit.box->node.id), extend);
    } else if (const auto grip = frameAt(m_document, toCanvas(m_pressed))) {
        startMoving(grip->isCorner ? QStringList() : nodesWithin(m_document.look().frames[grip->index], m_boxes), grip);
    } else {
        m_document.select(m_document.canvas(), extend ? m_document.selection() : QStringList());
        m_drag = Boxing{m_document.selection()};
    }
}

void NodeCanvas::pressSocket(const CanvasHit& hit) {
    m_keepsFramed = false;
    const auto sources = m_document.look().sources(hit.socket());
    if (hit.row->isOutput || sources.empty()) {
        m_drag = LooseEnd{hit.socket(), hit.row->isOutput};
    } else {
        m_drag = LooseEnd{sources.back(), true, Wire{sources.back(), hit.socket()}};
    }
    update();
}

void NodeCanvas::pressNode(const QString& id, bool extend) {
    QStringList selection = extend || m_document.selection().contains(id) ? m_document.selection() : QStringList();
    if (!selection.contains(id)) {
        selection << id;
    } else if (extend) {
        selection.removeAll(id);
    }
    m_document.select(m_document.canvas(), selection);
    startMoving(selection);
}

void NodeCanvas::startMoving(const QStringList& ids, std::optional<FrameGrip> frame) {
    Moving moving{.frame = frame, .frameStart = frame ? m_document.look().frames[frame->index].rect : QRect()};
    for (const QString& id : ids) {
        moving.starts[id] = m_document.look().find(id)->position;
    }
    m_drag = moving;
    m_document.beginGesture();
}

void NodeCanvas::move(Moving& moving, QPoint shift) {
    m_document.edit(tr("Move"), [&](Look& look) {
        for (Node& node : look.nodes) {
            node.position = moving.starts.contains(node.id) ? moving.starts[node.id] + shift : node.position;
        }
        if (const QRect start = moving.frameStart; moving.frame && moving.frame->index < look.frames.size()) {
            look.frames[moving.frame->index].rect =
                moving.frame->isCorner
                    ? QRect(start.topLeft(), (start.size() + QSize(shift.x(), shift.y())).expandedTo({80, 60}))
                    : start.translated(shift);
        }
    });
    const NodeBox* lone = moving.starts.size() == 1 && !moving.frame && !shift.isNull()
                              ? m_boxes.find(moving.starts.firstKey())
                              : nullptr;
    moving.splits = lone ? wireUnder(*lone) : std::nullopt;
}

void NodeCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->position() - std::exchange(m_pointer, event->position());
    const bool hasLeftPress = (m_pointer - m_pressed).manhattanLength() > 3;
    if (std::holds_alternative<Panning>(m_drag)) {
        m_view *= QTransform::fromTranslate(step.x(), step.y());
        m_keepsFramed = false;
    } else if (auto* moving = std::get_if<Moving>(&m_drag)) {
        m_keepsFramed &= !hasLeftPress;
        move(*moving, hasLeftPress ? (toCanvas(m_pointer) - toCanvas(m_pressed)).toPoint() : QPoint());
    } else if (const auto* boxing = std::get_if<Boxing>(&m_drag)) {
        const QRectF area = QRectF(toCanvas(m_pressed), toCanvas(m_pointer)).normalized();
        QStringList selection = boxing->alreadySelected;
        for (const NodeBox& box : m_boxes.all()) {
            if (box.rect.intersects(area) && !selection.contains(box.node.id)) {
                selection << box.node.id;
            }
        }
        m_document.select(m_document.canvas(), selection);
    } else if (const auto* gesture = std::get_if<std::unique_ptr<ValueGesture>>(&m_drag)) {
        (*gesture)->drag(event->globalPosition(), event->modifiers());
    }
    update();
}

void NodeCanvas::mouseReleaseEvent(QMouseEvent* event) {
    m_pointer = event->position();
    const Drag drag = std::exchange(m_drag, {});
    const bool isClick = (m_pointer - m_pressed).manhattanLength() < QApplication::startDragDistance();
    if (const auto* moving = std::get_if<Moving>(&drag)) {
        if (moving->splits) {
            m_document.tryEdit(tr("Insert"), [&](Look& look) {
                return insertOnWire(look, moving->starts.firstKey(), *moving->splits).and_then([&] {
                    makeRoomOnWire(look, moving->starts.firstKey(), *moving->splits);
                    return checkLook(look);
                });
            });
        }
        m_document.endGesture();
    } else if (const auto* end = std::get_if<LooseEnd>(&drag); end && !isClick) {
        dropWire(*end, event->globalPosition().toPoint());
    } else if (const auto* gesture = std::get_if<std::unique_ptr<ValueGesture>>(&drag)) {
        (*gesture)->release(this);
    } else if (event->button() == Qt::RightButton && isClick) {
        showMenu(event->globalPosition().toPoint());
    }
    update();
}

void NodeCanvas::dropWire(const LooseEnd& end, QPoint screenPoint) {
    const CanvasHit hit = m_boxes.hit(toCanvas(m_pointer));
    if (hit.box) {
        const bool isOnPort = hit.row && hit.row->isOutput != end.isOutput &&
                              (hit.row->port->hasSocket || m_document.look().find(end.socket.node)->type->group);
        landWire(m_document, this, end, QString(hit.box->node.id), isOnPort ? hit.row->port->id : QString());
    } else if (end.replaces) {
        m_document.edit(tr("Disconnect"), [&](Look& look) { std::erase(look.wires, *end.replaces); });
    } else {
        offerNodes(m_document, this, screenPoint, toCanvas(m_pointer).toPoint(), end);
    }
}

void NodeCanvas::showMenu(QPoint screenPoint) {
    const CanvasHit hit = m_boxes.hit(toCanvas(m_pointer));
    if (hit.row && hit.row->hasControl()) {
        return offerValueMenu(ValueAccess::ofInput(m_document, hit.socket()), this, screenPoint);
    }
    if (const auto grip = hit.box ? std::nullopt : frameAt(m_document, toCanvas(m_pointer))) {
        return offerFrameMenu(m_document, grip->index, this, screenPoint);
    }
    if (hit.box && !m_document.selection().contains(hit.box->node.id)) {
        m_document.select(m_document.canvas(), {hit.box->node.id});
    }
    QMenu* menu = transientMenu(this);
    menu->addActions(actions());
    menu->popup(screenPoint);
}

void NodeCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    const CanvasHit hit = m_boxes.hit(toCanvas(event->position()));
    if (event->button() != Qt::LeftButton || (hit.row && hit.row->hasControl())) {
        mousePressEvent(event);
    } else if (!hit.box) {
        const auto grip = frameAt(m_document, toCanvas(event->position()));
        grip ? editNote(m_document, grip->index, this) : openSearch();
    } else {
        openNode(m_document, QString(hit.box->node.id));
    }
}

void NodeCanvas::keyPressEvent(QKeyEvent* event) {
    const QStringList ids = nodesIn(m_document.look(), m_document.canvas());
    const qsizetype current = ids.indexOf(m_document.selection().value(0));
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        m_document.select(m_document.canvas(),
                          {ids[(current + (event->key() == Qt::Key_Left ? 2 * ids.size() - 1 : 1)) % ids.size()]});
    } else if (event->key() == Qt::Key_Return && current >= 0) {
        openNode(m_document, ids[current]);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void NodeCanvas::wheelEvent(QWheelEvent* event) {
    if (const auto moved = swipeOf(*event)) {
        m_view *= QTransform::fromTranslate(moved->x(), moved->y());
        m_keepsFramed = false;
        update();
    } else {
        zoom(std::pow(1.0012, event->angleDelta().y()), event->position());
    }
}

void NodeCanvas::zoom(double wanted, QPointF pivot) {
    const double factor = std::clamp(m_view.m11() * wanted, 0.1, 2.5) / m_view.m11();
    m_view *= QTransform::fromTranslate(pivot.x(), pivot.y()).scale(factor, factor).translate(-pivot.x(), -pivot.y());
    m_keepsFramed = false;
    update();
}

} // namespace celsmith
