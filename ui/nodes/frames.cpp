#include "ui/nodes/frames.h"

#include "core/look/layout.h"
#include "ui/controls/popup.h"
#include "ui/controls/theme.h"

#include <QInputDialog>
#include <QMenu>

namespace celsmith {
namespace {

constexpr int lineHeight = 17;
constexpr int cornerSize = 16;

QString frameText(const char* text) {
    return QCoreApplication::translate("Frames", text);
}

int titleHeight(const Frame& frame) {
    return 12 + lineHeight * int(frame.note.count('\n') + 1);
}

void fit(Frame& frame, const NodeBoxes& boxes, const QStringList& ids) {
    QRectF extent;
    for (const QString& id : ids) {
        extent |= boxes.find(id)->withPreview();
    }
    frame.rect = ids.isEmpty() ? frame.rect : extent.toAlignedRect().adjusted(-16, -titleHeight(frame) - 4, 16, 14);
}

} // namespace

std::optional<FrameGrip> frameAt(const Document& document, QPointF point) {
    const std::vector<Frame>& frames = document.look().frames;
    for (size_t i = frames.size(); i-- > 0;) {
        const QRectF rect = frames[i].rect;
        const bool isCorner = point.x() > rect.right() - cornerSize && point.y() > rect.bottom() - cornerSize;
        if (frames[i].material == document.canvas() && rect.contains(point) &&
            (isCorner || point.y() < rect.top() + titleHeight(frames[i]))) {
            return FrameGrip{i, isCorner};
        }
    }
    return std::nullopt;
}

QStringList nodesWithin(const Frame& frame, const NodeBoxes& boxes) {
    QStringList ids;
    for (const NodeBox& box : boxes.all()) {
        if (QRectF(frame.rect).contains(box.rect)) {
            ids << box.node.id;
        }
    }
    return ids;
}

void paintFrame(QPainter& painter, const Frame& frame) {
    const QRectF rect = frame.rect;
    painter.setPen(theme::fill);
    painter.setBrush(QColor(255, 255, 255, 12));
    painter.drawRoundedRect(rect, 8, 8);
    painter.setPen(theme::dimText);
    painter.drawLine(rect.bottomRight() - QPointF(4, 12), rect.bottomRight() - QPointF(12, 4));
    painter.setPen(theme::text);
    painter.drawText(rect.adjusted(12, 7, -12, 0), Qt::AlignTop, frame.note);
}

void frameSelection(Document& document, const NodeBoxes& boxes, QWidget* host) {
    Frame frame{document.canvas(), frameText("Note")};
    fit(frame, boxes, document.selection());
    document.beginGesture();
    document.edit(frameText("Add Frame"), [&](Look& look) { look.frames.push_back(frame); });
    editNote(document, document.look().frames.size() - 1, host);
    document.endGesture();
}

void editNote(Document& document, size_t index, QWidget* host) {
    Frame frame = document.look().frames[index];
    bool isGiven = false;
    const QString note =
        QInputDialog::getMultiLineText(host, frameText("Frame"), frameText("Note:"), frame.note, &isGiven).trimmed();
    const int before = titleHeight(frame);
    frame.note = note;
    frame.rect.adjust(0, before - titleHeight(frame), 0, 0);
    if (isGiven && index < document.look().frames.size()) {
        document.edit(frameText("Change Note"), [&](Look& look) { look.frames[index] = frame; });
    }
}

void offerFrameMenu(Document& document, size_t index, QWidget* host, QPoint screenPoint) {
    QMenu* menu = transientMenu(host);
    menu->addAction(frameText("Edit Note…"), host, [&document, index, host] { editNote(document, index, host); });
    menu->addAction(frameText("Remove Frame"), host, [&document, frame = document.look().frames[index]] {
        document.edit(frameText("Remove Frame"), [&](Look& look) { std::erase(look.frames, frame); });
    });
    menu->popup(screenPoint);
}

void arrangeWithFrames(Document& document, const NodeBoxes& boxes) {
    document.edit(frameText("Arrange"), [&](Look& look) {
        arrangeCanvas(look, document.canvas());
        const NodeBoxes arranged(look, document.canvas(), {});
        for (Frame& frame : look.frames) {
            if (frame.material == document.canvas()) {
                fit(frame, arranged, nodesWithin(frame, boxes));
            }
        }
    });
}

} // namespace celsmith
