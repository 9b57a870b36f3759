#include "core/compile/maps/paint_maps.h"

#include "core/compile/maps/kept.h"
#include "core/compile/maps/shape_space.h"

#include <QCache>

namespace celsmith {
namespace {

using Cell = PaintAtlas::Cell;
using Mark = PaintMaps::Mark;

/// Matches `signedTexel`.
glm::vec3 signedTexel(glm::vec3 vector) {
    return (glm::clamp(vector, -1.0f, 1.0f) * 127.0f + 128.0f) / 255.0f;
}

/// The brush's way from one dab to the next. The first of a stroke has no length.
struct Segment {
    Segment(const Stroke& stroke, qsizetype dab)
        : from(stroke.dabs[std::max<qsizetype>(dab - 1, 0)]), to(stroke.dabs[dab]) {}

    double reach() const { return std::max(from.radius, to.radius); }
    Bounds bounds() const {
        return {glm::min(from.place, to.place) - reach(), glm::max(from.place, to.place) + reach()};
    }
    float coverageAt(glm::dvec3 place) const {
        const glm::dvec3 way = to.place - from.place;
        const double along =
            std::clamp(glm::dot(place - from.place, way) / std::max(glm::dot(way, way), 1e-30), 0.0, 1.0);
        const double within = glm::distance(place, from.place + way * along) / glm::mix(from.radius, to.radius, along);
        return float(glm::mix(from.strength, to.strength, along) * (1 - glm::smoothstep(0.5, 1.0, within)));
    }

    Dab from;
    Dab to;
};

std::vector<Mark> marksOf(const Node& node, const QString& model) {
    constexpr double texelsInARadius = 4;
    std::vector<Mark> marks;
    for (const Value& value : node.values) {
        if (const auto* keys = std::get_if<ShapeKeys>(&value);
            keys && !keys->isEmpty() && keys->first().model == model) {
            const ShapeSpace space(*keys);
            marks.push_back({&node,
                             nullptr,
                             0,
                             {space.centre - space.halfSide, space.centre + space.halfSide},
                             float(space.halfSide / 16)});
        }
        const auto* strokes = std::get_if<Strokes>(&value);
        for (const Stroke& stroke : strokes ? std::span<const Stroke>(*strokes) : std::span<const Stroke>()) {
            if (stroke.model != model) {
                continue;
            }
            const double widest = std::ranges::max(stroke.dabs, {}, &Dab::radius).radius;
            // In powers of two, so that the layout seldom changes while a stroke is drawn.
            const auto texelSize = float(std::exp2(std::floor(std::log2(widest / texelsInARadius))));
            for (qsizetype dab = 0; dab < stroke.dabs.size(); ++dab) {
                const Segment segment(stroke, dab);
                marks.push_back(
                    {&node, &stroke, dab, segment.bounds(), texelSize, hashOfBytes(0, segment, stroke.effect)});
            }
        }
    }
    return marks;
}

std::vector<Mark> marksOfAll(const std::vector<const Node*>& nodes, const QString& model) {
    std::vector<Mark> marks;
    std::ranges::for_each(nodes, [&](const Node* node) { marks.append_range(marksOf(*node, model)); });
    return marks;
}

std::vector<glm::vec3> eachTexel(const Cell& cell, const auto& texelAt) {
    std::vector<glm::vec3> texels;
    for (int y = 0; y < cell.rect.height(); ++y) {
        for (int x = 0; x < cell.rect.width(); ++x) {
            texels.push_back(texelAt(QPoint(x, y)));
        }
    }
    return texels;
}

glm::vec3 inTangentSpace(const SurfacePoint& point, glm::vec3 direction) {
    return glm::normalize(glm::inverse(point.frame) * direction);
}

/// The marks of one stroke that reach a cell.
struct Crossing {
    std::span<const size_t> marks;
    size_t key = 0; ///< Of the cell's texels once this and all before it are laid.
};

/// A stroke that crosses itself covers no more there.
void layStroke(const Crossing& crossing, const std::vector<Mark>& marks, const Cell& cell,
               std::vector<glm::vec3>& texels) {
    const Stroke& stroke = *marks[crossing.marks.front()].stroke;
    std::vector<float> coverage(texels.size());
    for (const size_t mark : crossing.marks) {
        const Segment segment(stroke, marks[mark].dab);
        const QRect near = cell.pixelsNear(segment.from.place, segment.to.place, float(segment.reach()));
        for (int y = near.top(); y <= near.bottom(); ++y) {
            for (int x = near.left(); x <= near.right(); ++x) {
                float& covered = coverage[size_t(y) * size_t(cell.rect.width()) + size_t(x)];
                covered = std::max(covered, segment.coverageAt(cell.placeAt({x, y})));
            }
        }
    }
    const glm::vec3 paint(stroke.effect == Stroke::Add, stroke.effect == Stroke::Subtract, 0);
    for (const auto& [texel, covered] : std::views::zip(texels, coverage)) {
        texel = glm::mix(texel, paint, covered);
    }
}

/// What lies under the last stroke is kept, so that a dab costs the same however much paint is there.
std::vector<glm::vec3> layStrokes(const std::vector<Crossing>& crossings, const std::vector<Mark>& marks,
                                  const Cell& cell) {
    static QMutex mutex;
    static QCache<size_t, std::vector<glm::vec3>> kept(4 << 20);
    const QMutexLocker lock(&mutex);
    const auto isKept = [](const Crossing& crossing) { return kept.contains(crossing.key); };
    auto next = std::ranges::find_if(crossings | std::views::reverse, isKept).base();
    std::vector<glm::vec3> texels = next == crossings.begin()
                                        ? std::vector<glm::vec3>(size_t(cell.rect.width()) * size_t(cell.rect.height()))
                                        : *kept[std::prev(next)->key];
    for (; next != crossings.end(); ++next) {
        layStroke(*next, marks, cell, texels);
        // With symmetry, two strokes are drawn at once.
        if (const auto after = crossings.end() - next - 1; after == 1 || after == 2) {
            kept.insert(next->key, new std::vector(texels), std::ssize(texels));
        }
    }
    return texels;
}

} // namespace

glm::vec3 blankTexelOf(const QString& map) {
    static const QMap<QString, glm::vec3> vectors{
        {"smooth_normal", {0, 0, 1}}, {"shape_place", {1, 1, 1}}, {"rest_x", {1, 0, 0}}, {"rest_y", {0, 1, 0}}};
    return vectors.contains(map) ? signedTexel(vectors[map]) : glm::vec3(0);
}

bool marksModel(const Node& node, const QString& model) {
    return !marksOf(node, model).empty();
}

PaintMaps::PaintMaps(const std::vector<const Node*>& nodes, const Scene& scene, const QString& model,
                     const std::vector<Instance>& instances)
    : m_marks(marksOfAll(nodes, model)),
      m_tree(m_marks | std::views::transform(&Mark::bounds) | std::ranges::to<std::vector>()),
      m_atlas(scene, instances, [this](const Bounds& bounds) { return finestTexelWithin(bounds); }) {}

float PaintMaps::finestTexelWithin(const Bounds& bounds) {
    std::vector<size_t> near = m_tree.overlapping(bounds);
    float finest = 0;
    for (const size_t index : near) {
        const Mark& mark = m_marks[index];
        // An eraser needs no cell where there is nothing to erase.
        const bool counts =
            finest == 0 ? !mark.stroke || mark.stroke->effect != Stroke::Erase : mark.texelSize < finest;
        finest = counts ? mark.texelSize : finest;
    }
    if (finest > 0) {
        m_marksOfCells.push_back(std::move(near));
    }
    return finest;
}

bool PaintMaps::touchesAnything(const Node& node) const {
    return std::ranges::any_of(m_marksOfCells | std::views::join,
                               [&](size_t mark) { return m_marks[mark].node == &node; });
}

PaintAtlas::Painting PaintMaps::paintStrokes(const Node& node, const Cell& cell, float smoothingReach) const {
    const auto ofOneStroke = [this](size_t a, size_t b) { return m_marks[a].stroke == m_marks[b].stroke; };
    std::vector<Crossing> crossings;
    size_t key = cell.hash();
    for (const auto marks :
         m_marksOfCells[size_t(&cell - m_atlas.cells().data())] | std::views::chunk_by(ofOneStroke)) {
        if (const Mark& first = m_marks[marks.front()]; first.node == &node && first.stroke) {
            key = qHash(marks.size(), key);
            std::ranges::for_each(marks, [&](size_t mark) { key = qHash(m_marks[mark].hash, key); });
            crossings.push_back({marks, key});
        }
    }
    if (crossings.empty()) {
        return {};
    }
    return {hashOfBytes(key, smoothingReach), [this, &cell, crossings = std::move(crossings), smoothingReach] {
                std::vector<glm::vec3> texels = layStrokes(crossings, m_marks, cell);
                if (smoothingReach == 0) {
                    return texels;
                }
                Cell smoothed = cell;
                for (int corner = 0; corner < 3; ++corner) {
                    smoothed.corners[size_t(corner)].frame[2] = m_atlas.meanNormalRound(cell, corner, smoothingReach);
                }
                auto painted = texels.begin();
                return eachTexel(cell, [&](QPoint pixel) {
                    const glm::vec3 normal = inTangentSpace(cell.pointAt(pixel), smoothed.pointAt(pixel).frame[2]);
                    return signedTexel(glm::normalize(glm::mix(glm::vec3(0, 0, 1), normal, painted++->r)));
                });
            }};
}

std::shared_ptr<const Image> PaintMaps::bake(const Node& node, const QString& map) const {
    if (!touchesAnything(node)) {
        return nullptr;
    }
    const auto bakeBy = [&](const auto& paint) { return m_atlas.bake(map, blankTexelOf(map), paint); };
    if (map == "paint" || map == "smooth_normal") {
        float widest = 0;
        for (const Mark& mark : m_marks) {
            widest = mark.node == &node && map != "paint" ? std::max(widest, float(mark.stroke->dabs.first().radius))
                                                          : widest;
        }
        return bakeBy([&](const Cell& cell) { return paintStrokes(node, cell, widest); });
    }
    const Bounds space = std::ranges::find(m_marks, &node, &Mark::node)->bounds;
    const auto texelAt = [&, isPlace = map == "shape_place",
                          axis = glm::vec3(map == "rest_x", map == "rest_y", 0)](const Cell& cell, QPoint pixel) {
        return signedTexel(isPlace ? (cell.placeAt(pixel) - space.centre()) / (space.size() / 2.0f)
                                   : inTangentSpace(cell.pointAt(pixel), axis));
    };
    return bakeBy([&](const Cell& cell) -> PaintAtlas::Painting {
        if (!overlap(space, cell.bounds)) {
            return {};
        }
        return {hashOfBytes(0, space),
                [&] { return eachTexel(cell, [&](QPoint pixel) { return texelAt(cell, pixel); }); }};
    });
}

} // namespace celsmith
