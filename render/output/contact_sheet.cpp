#include "render/output/contact_sheet.h"

#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "core/shot/model_setup.h"

#include <QPainter>

namespace celsmith {
namespace {

Look withPreset(const RenderJob& job, const Look& preset) {
    Look look = job.look;
    if (preset.kind == LookKind::Look) {
        applyLookKeepingParts(look, preset, *job.scene);
        return look;
    }
    QStringList materials;
    std::ranges::transform(look.materials(), std::back_inserter(materials), &Node::id);
    for (const QString& material : isOfSurface(preset.kind) ? materials : QStringList(QString())) {
        applyPreset(look, preset, material);
    }
    return look;
}

/// The number that leaves the fewest empty cells, and cells closest to square.
int columnsFor(int count, QSize size) {
    return std::ranges::min(std::views::iota(1, count + 1), {}, [&](int columns) {
        const int rows = (count + columns - 1) / columns;
        return std::abs(std::log(double(size.width()) * rows / (double(size.height()) * columns))) +
               0.2 * (rows * columns - count);
    });
}

} // namespace

std::vector<Preset> builtInSheet(LookKind kind) {
    std::vector<Preset> presets = builtInPresets();
    std::erase_if(presets, [&](const Preset& it) {
        return it.contents.kind != kind || (kind == LookKind::Look && it.contents.tags.contains("plain"));
    });
    return presets;
}

Result<QImage> contactSheet(StillRenderer& renderer, const RenderJob& job, const Review& review,
                            const Progress& progress) {
    std::vector<std::pair<QString, Look>> cells;
    for (const QString& name : review.showsVariants ? variantNames(job.look) : QStringList()) {
        cells.emplace_back(name, withVariantShown(job.look, name));
    }
    for (const Preset& preset : review.sheet) {
        cells.emplace_back(preset.name, withPreset(job, preset.contents));
    }
    const int count = int(cells.size());
    const int columns = columnsFor(count, job.still.size);
    const QSize cell(job.still.size.width() / columns, job.still.size.height() / ((count + columns - 1) / columns));
    const int strip = cell.height() / 13;
    const int gap = cell.height() / 200 + 1;
    StillOptions options = job.still;
    options.size = (cell - QSize(2 * gap, strip + gap)).expandedTo({1, 1});
    Camera camera = job.camera;
    if (!job.look.camera) {
        frameShown(camera, job.look, *job.scene, double(options.size.width()) / options.size.height());
    }

    QImage sheet(job.still.size, QImage::Format_RGB32);
    sheet.fill(0x1b1b1b);
    QPainter painter(&sheet);
    QFont font;
    font.setPixelSize(std::max(strip * 3 / 5, 1));
    painter.setFont(font);
    painter.setPen(QColor(0xe2e2e2));
    for (size_t i = 0; i < cells.size(); ++i) {
        auto picture = renderer.prepare(cells[i].second, job.scene, options).and_then([&] {
            return renderer.picture(camera, partOf(progress, i, cells.size()));
        });
        if (!picture) {
            return picture;
        }
        const QPoint corner(int(i) % columns * cell.width(), int(i) / columns * cell.height());
        painter.drawImage(corner + QPoint(gap, gap), *picture);
        painter.drawText(QRect(corner + QPoint(0, cell.height() - strip), QSize(cell.width(), strip)), Qt::AlignCenter,
                         cells[i].first);
    }
    painter.end();
    return sheet;
}

} // namespace celsmith
