#include "core/compile/maps/paint_atlas.h"

#include "core/compile/maps/kept.h"

#include <QCache>

#include <bit>
#include <numeric>

namespace celsmith {
namespace {

/// From a cell's edge to the corners of its triangle, which lie on the centres of texels.
constexpr int margin = 1;
constexpr int leastSide = 2 * margin + 3;
constexpr int largestCellSide = 1024;
constexpr int largestSide = 4096;

glm::mat3 frameOf(const glm::mat4& toOwnSpace, const Pose& rest, const Instance& instance, const Vertex& vertex) {
    const std::vector<float> joints(instance.mesh->isSkinned ? 1 : 0, vertex.joints.x);
    const glm::mat3 axes(toOwnSpace * transformOf(rest, instance, joints));
    const glm::vec3 tangent(vertex.tangent);
    return {glm::normalize(axes * tangent),
            glm::normalize(axes * glm::cross(vertex.normal, tangent)) * vertex.tangent.w,
            glm::normalize(vertex.normal * glm::inverse(axes))};
}

glm::vec2 spanOf(const QRect& rect) {
    return glm::vec2(rect.width(), rect.height()) - float(2 * margin + 1);
}

std::array<uchar, 4> bytesOf(glm::vec3 texel) {
    // A mesh with no tangents gives no number.
    const glm::vec3 steps =
        glm::any(glm::isnan(texel)) ? glm::vec3(128) : glm::round(glm::clamp(texel, 0.0f, 1.0f) * 255.0f);
    return {uchar(steps.r), uchar(steps.g), uchar(steps.b), 255};
}

/// Cells are kept from one bake to the next, so that a stroke costs only the cells that it crosses.
QByteArray pixelsOf(const PaintAtlas::Painting& painting) {
    static QMutex mutex;
    static QCache<size_t, QByteArray> kept(96 << 20);
    const QMutexLocker lock(&mutex);
    if (const QByteArray* known = kept[painting.key]) {
        return *known;
    }
    QByteArray pixels;
    for (const glm::vec3 texel : painting.texels()) {
        pixels.append(reinterpret_cast<const char*>(bytesOf(texel).data()), 4);
    }
    kept.insert(painting.key, new QByteArray(pixels), pixels.size());
    return pixels;
}

} // namespace

glm::vec2 PaintAtlas::Cell::sharesAt(QPoint pixel) const {
    return glm::vec2(pixel.x() - margin, pixel.y() - margin) / spanOf(rect);
}

glm::vec3 PaintAtlas::Cell::placeAt(QPoint pixel) const {
    const glm::vec2 share = sharesAt(pixel);
    return corners[0].place * (1 - share.x - share.y) + corners[1].place * share.x + corners[2].place * share.y;
}

SurfacePoint PaintAtlas::Cell::pointAt(QPoint pixel) const {
    const glm::vec2 share = sharesAt(pixel);
    const glm::mat3 frame =
        corners[0].frame * (1 - share.x - share.y) + corners[1].frame * share.x + corners[2].frame * share.y;
    return {placeAt(pixel), {glm::normalize(frame[0]), glm::normalize(frame[1]), glm::normalize(frame[2])}};
}

QRect PaintAtlas::Cell::pixelsNear(glm::vec3 from, glm::vec3 to, float reach) const {
    const glm::vec3 across = corners[1].place - corners[0].place;
    const glm::vec3 down = corners[2].place - corners[0].place;
    const glm::mat3 toShares = glm::inverse(glm::mat3(across, down, glm::normalize(glm::cross(across, down))));
    const glm::mat3 rows = glm::transpose(toShares);
    const glm::vec2 room = glm::vec2(glm::length(rows[0]), glm::length(rows[1])) * reach;
    const glm::vec2 first(toShares * (from - corners[0].place));
    const glm::vec2 second(toShares * (to - corners[0].place));
    const QRect whole({}, rect.size());
    if (!std::isfinite(room.x + room.y + first.x + first.y + second.x + second.y)) {
        return whole;
    }
    const auto pixelAt = [&](glm::vec2 share) {
        const glm::ivec2 pixel(glm::clamp(share, -2.0f, 3.0f) * spanOf(rect));
        return QPoint(pixel.x + margin, pixel.y + margin);
    };
    return QRect(pixelAt(glm::min(first, second) - room), pixelAt(glm::max(first, second) + room))
               .adjusted(-1, -1, 1, 1) &
           whole;
}

size_t PaintAtlas::Cell::hash() const {
    return hashOfBytes(0, corners, rect.size());
}

PaintAtlas::PaintAtlas(const Scene& scene, std::vector<Instance> instances,
                       const std::function<float(const Bounds&)>& texelSizeWithin)
    : m_instances(std::move(instances)) {
    const Pose rest = poseOf(scene);
    std::vector<float> texelSizes;
    for (const Instance& instance : m_instances) {
        std::vector<glm::vec3>& places = m_places.emplace_back(worldPositions(scene, rest, instance));
        const glm::mat4 toOwnSpace = glm::inverse(scene.adjustmentOf(instance.object));
        std::ranges::for_each(places, [&](glm::vec3& place) { place = toOwnSpace * glm::vec4(place, 1); });
        const Mesh& mesh = *instance.mesh;
        for (size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
            const auto indexOf = [&](int corner) { return mesh.indices[3 * triangle + size_t(corner % 3)]; };
            Cell cell{m_places.size() - 1, triangle};
            std::ranges::for_each(std::views::iota(0, 3),
                                  [&](int corner) { cell.bounds.add(places[indexOf(corner)]); });
            if (const float texelSize = texelSizeWithin(cell.bounds); texelSize > 0) {
                cell.firstCorner = std::ranges::max(std::views::iota(0, 3), {}, [&](int corner) {
                    return glm::distance(places[indexOf(corner + 1)], places[indexOf(corner + 2)]);
                });
                for (int corner = 0; corner < 3; ++corner) {
                    const std::uint32_t index = indexOf(cell.firstCorner + corner);
                    cell.corners[size_t(corner)] = {places[index],
                                                    frameOf(toOwnSpace, rest, instance, mesh.vertices[index])};
                }
                m_cells.push_back(cell);
                texelSizes.push_back(texelSize);
            }
        }
    }
    pack(texelSizes);
}

// On shelves, tallest first; and more coarsely until they fit.
void PaintAtlas::pack(const std::vector<float>& texelSizes) {
    std::vector<Cell*> order;
    std::ranges::transform(m_cells, std::back_inserter(order), [](Cell& cell) { return &cell; });
    for (int halvings = 0; halvings < 12; ++halvings) {
        qint64 area = 0;
        int widest = leastSide;
        for (const auto& [cell, texelSize] : std::views::zip(m_cells, texelSizes)) {
            const auto sideTo = [&](size_t corner) {
                const float texels = glm::distance(cell.corners[0].place, cell.corners[corner].place) / texelSize;
                return leastSide + (int(std::min(texels, float(largestCellSide - leastSide))) >> halvings);
            };
            cell.rect = {0, 0, sideTo(1), sideTo(2)};
            area += qint64(cell.rect.width()) * cell.rect.height();
            widest = std::max(widest, cell.rect.width());
        }
        std::ranges::stable_sort(order, std::greater(), [](const Cell* cell) { return cell->rect.height(); });
        const int width =
            std::min(int(std::bit_ceil(unsigned(std::max(double(widest + leastSide), std::sqrt(area))))), largestSide);
        QPoint next(leastSide, 0);
        int bottom = leastSide;
        for (Cell* cell : order) {
            next = next.x() + cell->rect.width() > width ? QPoint(0, bottom) : next;
            cell->rect.moveTo(next);
            next.rx() += cell->rect.width();
            bottom = std::max(bottom, cell->rect.bottom() + 1);
        }
        m_size = {width, (bottom + 63) / 64 * 64};
        if (bottom <= largestSide) {
            return;
        }
    }
}

std::shared_ptr<const Mesh> PaintAtlas::meshOf(size_t instance) const {
    const auto own = std::ranges::equal_range(m_cells, instance, {}, &Cell::instance);
    const std::shared_ptr<const Mesh>& source = m_instances[instance].mesh;
    size_t key = hashOfBytes(0, own.empty() ? QSize() : m_size);
    std::ranges::for_each(own, [&](const Cell& cell) { key = hashOfBytes(key, cell.triangle, cell.rect); });
    return keptMeshFrom(source, key, [&] {
        Mesh mesh = *source;
        std::ranges::for_each(mesh.vertices, [](Vertex& vertex) { vertex.uv1 = {0, 0}; });
        for (const Cell& cell : own) {
            for (int corner = 0; corner < 3; ++corner) {
                std::uint32_t& index = mesh.indices[3 * cell.triangle + size_t((cell.firstCorner + corner) % 3)];
                Vertex vertex = mesh.vertices[index];
                const glm::vec2 within = glm::vec2(corner == 1, corner == 2) * spanOf(cell.rect) + (margin + 0.5f);
                vertex.uv1 =
                    (glm::vec2(cell.rect.x(), cell.rect.y()) + within) / glm::vec2(m_size.width(), m_size.height());
                index = std::uint32_t(mesh.vertices.size());
                mesh.vertices.push_back(vertex);
            }
        }
        return mesh;
    });
}

glm::vec3 PaintAtlas::meanNormalRound(const Cell& cell, int corner, float reach) const {
    const auto& [place, frame] = cell.corners[size_t(corner)];
    const std::vector<glm::vec3>& places = m_places[cell.instance];
    const std::vector<std::uint32_t>& indices = m_instances[cell.instance].mesh->indices;
    const float handedness = glm::determinant(glm::mat3(m_instances[cell.instance].transform)) < 0 ? -1 : 1;
    glm::vec3 sum = frame[2] * (1e-6f * reach * reach);
    for (size_t first = 0; first < indices.size(); first += 3) {
        const glm::vec3 a = places[indices[first]];
        const glm::vec3 b = places[indices[first + 1]];
        const glm::vec3 c = places[indices[first + 2]];
        const glm::vec3 apart = ((a + b + c) / 3.0f - place) / reach;
        // The far side of a thin form is near too, and must not count.
        if (const glm::vec3 normal = glm::cross(b - a, c - a) * handedness;
            glm::dot(apart, apart) < 4 && glm::dot(normal, frame[2]) > -0.5f * glm::length(normal)) {
            sum += normal * std::exp(-1.5f * glm::dot(apart, apart));
        }
    }
    return glm::normalize(sum);
}

std::shared_ptr<const Image> PaintAtlas::bake(const QString& name, glm::vec3 blank,
                                              const std::function<Painting(const Cell&)>& paint) const {
    std::vector<Painting> paintings;
    size_t key = hashOfBytes(qHash(name), m_size);
    for (const Cell& cell : m_cells) {
        Painting& painting = paintings.emplace_back(paint(cell));
        painting.key = hashOfBytes(qHash(name), painting.key, cell.hash());
        key = hashOfBytes(key, painting.key, cell.rect);
    }
    return keptWhileUsed<Image>(key, [&] {
        QImage atlas(m_size, QImage::Format_RGBA8888);
        const auto [red, green, blue, alpha] = bytesOf(blank);
        atlas.fill(QColor(red, green, blue, alpha));
        for (const auto& [cell, painting] : std::views::zip(m_cells, paintings)) {
            const QByteArray pixels = painting.texels ? pixelsOf(painting) : QByteArray();
            const qsizetype rowBytes = 4 * qsizetype(cell.rect.width());
            for (int row = 0; row < pixels.size() / rowBytes; ++row) {
                std::memcpy(atlas.scanLine(cell.rect.y() + row) + 4 * qsizetype(cell.rect.x()),
                            pixels.data() + row * rowBytes, size_t(rowBytes));
            }
        }
        return Image{name, atlas};
    });
}

} // namespace celsmith
