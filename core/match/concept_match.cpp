#include "core/match/concept_match.h"

#include "core/compile/point_shading.h"
#include "core/look/edit/editing.h"

namespace celsmith {
namespace {

struct Sample {
    Hit hit;
    Color color;
    glm::vec2 place;
};

MaterialInView commonestOf(const QString& material, const std::vector<Sample>& samples) {
    const auto isLike = [](const Sample& a, const Sample& b) { return a.color.distanceTo(b.color) < 6; };
    std::vector<Sample> candidates;
    for (size_t i = 0; i < samples.size(); i += samples.size() / 64 + 1) {
        candidates.push_back(samples[i]);
    }
    const Sample& commonest = *std::ranges::max_element(
        candidates, {}, [&](const Sample& it) { return std::ranges::count_if(samples, std::bind_front(isLike, it)); });
    MaterialInView seen{material, commonest.hit, commonest.color};
    for (const Sample& sample : samples) {
        if (isLike(sample, commonest)) {
            seen.places.push_back(sample.place);
            // Near a silhouette there may be a rim.
            seen.spot =
                sample.hit.distance < seen.spot.distance && sample.color == commonest.color ? sample.hit : seen.spot;
        }
    }
    return seen;
}

/// 1 for a shade that darkens each channel by about as much; less, the further it turns the hue. Two neighbouring
/// colours often make a pair by chance, and seldom one like that.
double likelihoodOfShade(Color lit, Color shade) {
    const glm::vec3 share =
        (glm::vec3(shade.red, shade.green, shade.blue) + 20.0f) / (glm::vec3(lit.red, lit.green, lit.blue) + 20.0f);
    const float most = std::max({share.r, share.g, share.b});
    const double spread = most / std::min({share.r, share.g, share.b}) + 2 * std::max(most - 1, 0.0f);
    return 1 / (1 + std::pow(std::max(spread - 1.35, 0.0) / 0.3, 2));
}

/// For each material, the share of its places that fall on each tone.
std::vector<std::vector<double>> votesOf(const PictureTones& picture, const std::vector<MaterialInView>& materials,
                                         const QTransform& toPicture) {
    std::vector<std::vector<double>> votes;
    for (const MaterialInView& material : materials) {
        std::vector<double>& own = votes.emplace_back(picture.tones.size());
        for (const glm::vec2 place : material.places) {
            if (const auto tone = picture.toneAt(toPicture.map(QPointF(place.x, place.y)))) {
                own[*tone] += 1.0 / double(material.places.size());
            }
        }
    }
    return votes;
}

/// The same frame as ours, and then the figure's bounds, each a little off as well.
std::vector<QTransform> likelyPlacings(const PictureTones& picture, const std::vector<MaterialInView>& materials) {
    Bounds seen;
    for (const MaterialInView& material : materials) {
        std::ranges::for_each(material.places, [&](glm::vec2 place) { seen.add(glm::vec3(place, 0)); });
    }
    const double aspect = double(picture.size.width()) / picture.size.height();
    std::vector placings{QTransform::fromTranslate(0.5, 0.5).scale(1 / aspect, 1)};
    for (const double share : {1.0, 0.96, 0.92, 0.86}) {
        const double scale = share * picture.figure.height() / std::max(seen.size().y, 1e-6f);
        for (const int across : std::views::iota(-8, 9)) {
            for (const double down : {0.0, 0.02, 0.05, 0.1}) {
                const QRectF& figure = picture.figure;
                placings.push_back(QTransform::fromTranslate(figure.center().x() + 0.025 * across * figure.width(),
                                                             figure.top() + down * figure.height())
                                       .scale(scale / aspect, scale)
                                       .translate(-seen.centre().x, -seen.low.y));
            }
        }
    }
    return placings;
}

} // namespace

std::vector<MaterialInView> materialsInView(const CompiledScene& compiled, const Camera& camera, double aspect) {
    constexpr int rows = 120;
    const int columns = std::max(int(rows * aspect), 1);
    std::map<QString, std::vector<Sample>> samples;
    for (int i = 0; i < rows * columns; ++i) {
        const glm::dvec2 point((i % columns + 0.5) / columns, (std::floor(i / double(columns)) + 0.5) / rows);
        const auto hit = pickSurface(compiled, camera, camera.rayThrough(point, aspect));
        if (const auto found = hit.and_then([&](const Hit& it) { return drawAt(compiled, it); }); hit && found) {
            const CompiledMaterial& material = compiled.materials()[found->first->material];
            const glm::vec3 base =
                PointShading(compiled, material.plan, variablesAt(found->second, camera)).result("base");
            samples[material.lookMaterial].push_back(
                {*hit, Color::fromLinear(base), (point - 0.5) * glm::dvec2(aspect, 1)});
        }
    }
    samples.erase(QString());
    std::vector<MaterialInView> materials;
    materials.reserve(samples.size());
    for (const auto& [material, own] : samples) {
        materials.push_back(commonestOf(material, own));
    }
    std::ranges::stable_sort(materials, std::greater(), [](const MaterialInView& it) { return it.places.size(); });
    return materials;
}

std::vector<std::optional<size_t>> proposePairs(const PictureTones& picture,
                                                const std::vector<MaterialInView>& materials) {
    const auto propose = [&](const QTransform& placing) {
        std::pair<double, std::vector<std::optional<size_t>>> proposal;
        QSet<size_t> taken;
        for (const auto& [material, votes] : std::views::zip(materials, votesOf(picture, materials, placing))) {
            const auto scoreOf = [&](size_t index) {
                const auto [lit, shade] = picture.pairs[index];
                const double likeness = 1 - picture.tones[lit].distanceTo(material.color) / 255.0;
                // Both tones lie on it, and not one of them on its neighbour. Two materials seldom share a colour.
                return (votes[lit] + votes[shade] + 2 * std::sqrt(votes[lit] * votes[shade])) *
                           (taken.contains(lit) ? 0.5 : 1) *
                           (0.25 + 0.75 * likelihoodOfShade(picture.tones[lit], picture.tones[shade])) +
                       0.3 * std::pow(likeness, 4);
            };
            std::optional<size_t>& best = proposal.second.emplace_back();
            if (!picture.pairs.empty()) {
                best = std::ranges::max(std::views::iota(size_t(0), picture.pairs.size()), {}, scoreOf);
                proposal.first += scoreOf(*best) * std::sqrt(material.places.size());
                taken << picture.pairs[*best].lit;
            }
        }
        return proposal;
    };
    return std::ranges::max(likelyPlacings(picture, materials) | std::views::transform(propose), {},
                            [](const auto& it) { return it.first; })
        .second;
}

void setLineColor(Look& look, Color color) {
    for (const QString& id : nodeIds(look)) {
        if (const Node& node = *look.find(id); node.is("hull") || node.is("ink")) {
            setNodeValue(look, {id, "color"}, color);
            setNodeValue(look, {id, "from_surface"}, 0.0);
        }
    }
}

} // namespace celsmith
