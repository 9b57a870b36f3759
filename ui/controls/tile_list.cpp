#include "ui/controls/tile_list.h"

#include "ui/controls/theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace celsmith {
namespace {

constexpr int labelHeight = 18;

struct Tile : QListWidgetItem {
    std::function<QImage()> picture;
};

class TilePainter : public QStyledItemDelegate {
public:
    explicit TilePainter(QListWidget* list) : QStyledItemDelegate(list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return m_list->gridSize(); }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const auto* tile = static_cast<const Tile*>(m_list->itemFromIndex(index));
        const QRectF square = QRectF(option.rect).adjusted(3, 3, -3, -3 - labelHeight);
        const QImage picture = tile->picture();
        QBrush brush = picture.isNull() ? QBrush(theme::field) : QBrush(picture);
        brush.setTransform(
            QTransform::fromTranslate(square.x(), square.y())
                .scale(square.width() / std::max(picture.width(), 1), square.height() / std::max(picture.height(), 1)));
        const bool isChosen = option.state.testFlag(QStyle::State_Selected);
        const bool isHovered = option.state.testFlag(QStyle::State_MouseOver);
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter->setPen(isChosen || isHovered ? QPen(isChosen ? theme::accent : theme::text, 2) : QPen(Qt::NoPen));
        painter->setBrush(brush);
        painter->drawRoundedRect(square, 5, 5);
        painter->setPen(tile->foreground().style() == Qt::NoBrush ? theme::text : tile->foreground().color());
        painter->setFont(option.font);
        painter->drawText(QRectF(option.rect.left(), square.bottom(), option.rect.width(), labelHeight),
                          Qt::AlignCenter,
                          option.fontMetrics.elidedText(tile->text(), Qt::ElideRight, option.rect.width()));
        painter->restore();
    }

private:
    QListWidget* m_list;
};

} // namespace

TileList::TileList(const QString& name) {
    setObjectName("tiles");
    setAccessibleName(name);
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setMouseTracking(true);
    setItemDelegate(new TilePainter(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setContextMenuPolicy(Qt::CustomContextMenu);
}

QListWidgetItem* TileList::addTile(const QString& text, const std::function<QImage()>& picture) {
    auto* tile = new Tile;
    tile->setText(text);
    tile->picture = picture;
    addItem(tile);
    return tile;
}

void TileList::resizeEvent(QResizeEvent* event) {
    constexpr int leastSide = 76;
    const int room = viewport()->width() - 2;
    const int side = room / std::max(room / leastSide, 1);
    setGridSize({side, side + labelHeight});
    QListWidget::resizeEvent(event);
}

} // namespace celsmith
