#include "render/output/contact_sheet.h"

#include "core/compile/light_editing.h"
#include "core/look/presets/group_presets.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "core/shot/model_setup.h"

#include <QPainter>

namespace celsmith {
namespace {

Look withPreset(const RenderJob& job, const Look& preset) {
    Look look = job.look;
    applyThroughout(look, preset, job.scene.get());
    return look;
}

struct Cell {
    QString label;
    Look look;
    std::optional<Camera> camera; ///< Or else the job's.
};

/// The subject's face from the front and at three quarters, with the key all round it at three heights.
Result<std::vector<Cell>> faceCells(const RenderJob& job) {
    const Node* key = handledLight(job.look, {});
    if (!key) {
        return failure("a sheet of the face needs a light with a direction");
    }
    const Scene& scene = *job.scene;
    const glm::dmat4 head = headsOf(job.look, scene, poseOf(job.look, scene), poseOf(scene)).front().toWorld;
    std::vector<Cell> cells;
    for (const double view : {0.0, 40.0}) {
        constexpr glm::dvec3 middle(0, -0.2, 0.4);
        const Camera camera{head * glm::dvec4(middle + directionFrom(view, 0) * 8.0, 1), head * glm::dvec4(middle, 1),
                            22};
        for (const int elevation : {0, 30, 60}) {
            for (int azimuth = -165; azimuth <= 180; azimuth += 15) {
                Cell& cell = cells.emplace_back(QString("%1°, %2° up").arg(azimuth).arg(elevation), job.look, camera);
                LightEditor(cell.look, key->id, subjectBounds(job.look, scene), camera)
                    .shineFrom(glm::normalize(glm::dmat3(head) * directionFrom(azimuth, elevation)));
            }
        }
    }
    return cells;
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
    auto faces = review.showsFace ? faceCells(job) : std::vector<Cell>();
    if (!faces) {
        return failure(faces.error());
    }
    std::vector<Cell> cells = std::move(*faces);
    for (const QString& name : review.showsVariants ? variantNames(job.look) : QStringList()) {
        cells.emplace_back(name, withVariantShown(job.look, name));
    }
    for (const Preset& preset : review.sheet) {
        cells.emplace_back(preset.name, withPreset(job, preset.contents));
    }
    const int count = int(cells.size());
    // Each sweep of the light takes two whole rows.
    const int columns = review.showsFace ? 12 : columnsFor(count, job.still.size);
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
        auto picture = renderer.prepare(cells[i].look, job.scene, options).and_then([&] {
            return renderer.picture(cells[i].camera.value_or(camera), partOf(progress, i, cells.size()));
        });
        if (!picture) {
            return picture;
        }
        const QPoint corner(int(i) % columns * cell.width(), int(i) / columns * cell.height());
        painter.drawImage(corner + QPoint(gap, gap), *picture);
        painter.drawText(QRect(corner + QPoint(0, cell.height() - strip), QSize(cell.width(), strip)), Qt::AlignCenter,
                         cells[i].label);
    }
    painter.end();
    return sheet;
}

} // namespace celsmith
