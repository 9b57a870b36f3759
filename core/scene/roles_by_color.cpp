#include "core/scene/roles_by_color.h"

#include "core/base/color.h"
#include "core/scene/anatomy.h"
#include "core/scene/pick.h"
#include "core/scene/pieces.h"

namespace celsmith {
namespace {

struct Facet {
    size_t triangle = 0;
    glm::vec3 color; ///< sRGB.
    glm::vec3 centre;
    glm::vec3 normal;
    float area = 0;
    bool isOnHead = false;
};

/// An island is given one role, so that no border runs along the edges of triangles where nothing else changes.
struct Island {
    Instance* instance = nullptr;
    std::vector<Facet> facets;

    float area() const {
        return std::ranges::fold_left(facets | std::views::transform(&Facet::area), 1e-20f, std::plus());
    }
    float shareOf(const std::function<bool(const Facet&)>& holds) const {
        return std::ranges::fold_left(facets, 0.0f,
                                      [&](float sum, const Facet& it) { return holds(it) ? sum + it.area : sum; }) /
               area();
    }
};

/// A textured material called "body" is taken for skin, and may hold the clothes and the hair too.
bool isSkinByGuess(const ModelMaterial& material, Role role) {
    return role == Role::Skin && material.baseMap.image && roleNamed(material.name) == Role::None &&
           roleNamed(material.englishName) == Role::None;
}

glm::vec3 colorOf(const ModelMaterial& material, const Mesh& mesh, size_t triangle) {
    const QColor texel = material.baseMap.image ? texelAt(material.baseMap, uvCentre(mesh, triangle)) : Qt::white;
    const glm::vec3 painted = material.usesVertexColor ? mesh.vertices[mesh.indices[3 * triangle]].color : glm::vec4(1);
    return linearToSrgb(Color::fromRgb(texel.rgb()).linear() * glm::vec3(material.baseColor) * painted);
}

std::vector<Island> undecidedIslands(Scene& scene, const std::vector<Role>& bones) {
    const Pose rest = poseOf(scene);
    std::vector<Island> islands;
    for (Instance& instance : scene.instances) {
        const Mesh& mesh = *instance.mesh;
        const auto isUndecided = [&](Role role) {
            return role == Role::None || role == Role::Face ||
                   isSkinByGuess(scene.materials[instance.material()], role);
        };
        if (instance.bounds.isEmpty() || std::ranges::none_of(instance.roles, isUndecided)) {
            continue;
        }
        const std::vector<glm::vec3> positions = worldPositions(scene, rest, instance);
        const std::vector<std::uint32_t> numbers = uvIslands(mesh);
        std::map<std::uint32_t, Island> own;
        for (size_t i = 0; i < numbers.size(); ++i) {
            const auto corner = [&](size_t which) { return positions[mesh.indices[3 * i + which]]; };
            const glm::vec3 twiceArea = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
            if (isUndecided(instance.roleOf(i))) {
                own.try_emplace(numbers[i], &instance)
                    .first->second.facets.push_back({i, colorOf(scene.materials[instance.material()], mesh, i),
                                                     (corner(0) + corner(1) + corner(2)) / 3.0f,
                                                     twiceArea / std::max(glm::length(twiceArea), 1e-20f),
                                                     glm::length(twiceArea) / 2,
                                                     instance.roleOf(i) == Role::Face ||
                                                         bones[size_t(mainBoneOf(scene, instance, i))] == Role::Face});
            }
        }
        islands.append_range(own | std::views::values);
    }
    return islands;
}

/// From pale to dark. The fur of a fox and the paint of a robot are richer.
bool couldBeSkin(glm::vec3 color) {
    const QColor given = QColor::fromRgbF(std::min(color.r, 1.0f), std::min(color.g, 1.0f), std::min(color.b, 1.0f));
    return (given.hsvHue() < 42 || given.hsvHue() > 350) && given.hsvSaturationF() > 0.04f &&
           given.hsvSaturationF() < 0.68f && given.valueF() > 0.2f;
}

/// Of the facets that count, the colour that the most area is near to; and that area.
std::pair<glm::vec3, float> commonestColor(const std::vector<Island>& islands,
                                           const std::function<bool(const Facet&)>& counts) {
    std::map<std::array<int, 3>, glm::vec4> bins;
    for (const Island& island : islands) {
        for (const Facet& facet : island.facets | std::views::filter(counts)) {
            const glm::ivec3 bin(facet.color * 6.0f);
            bins[{bin.r, bin.g, bin.b}] += glm::vec4(facet.color, 1) * facet.area;
        }
    }
    glm::vec4 fullest(0);
    std::ranges::for_each(bins | std::views::values,
                          [&](glm::vec4 bin) { fullest = bin.w > fullest.w ? bin : fullest; });
    return {glm::vec3(fullest) / std::max(fullest.w, 1e-20f), fullest.w};
}

void give(const Island& island, const std::function<Role(const Facet&)>& roleOf) {
    std::vector<Role>& roles = island.instance->roles;
    roles.resize(island.instance->mesh->indices.size() / 3, Role(roles.front()));
    std::ranges::for_each(island.facets, [&](const Facet& facet) { roles[facet.triangle] = roleOf(facet); });
}

} // namespace

void refineByColor(Scene& scene, const std::vector<Role>& bones) {
    const auto has = [&](Role role) {
        return std::ranges::any_of(scene.instances,
                                   [&](const Instance& it) { return std::ranges::contains(it.roles, role); });
    };
    const bool hasFace = has(Role::Face);
    const bool hasHair = has(Role::Hair);
    const bool hasSkin = has(Role::Skin);
    const bool guessesSkin = std::ranges::any_of(scene.instances, [&](const Instance& it) {
        return std::ranges::contains(it.roles, Role::Skin) && isSkinByGuess(scene.materials[it.material()], Role::Skin);
    });
    if ((hasFace && hasHair && hasSkin && !guessesSkin) || (!hasFace && !std::ranges::contains(bones, Role::Face))) {
        return;
    }
    const std::vector<Island> islands = undecidedIslands(scene, bones);
    Bounds head;
    float headArea = 0;
    for (const Island& island : islands) {
        for (const Facet& facet : island.facets | std::views::filter(&Facet::isOnHead)) {
            head.add(facet.centre);
            headArea += facet.area;
        }
    }
    const auto [skin, skinArea] = commonestColor(islands, [&](const Facet& it) {
        return it.isOnHead && it.normal.z > 0.4f && it.centre.y < head.centre().y && couldBeSkin(it.color);
    });
    if (skinArea <= 0.005f * headArea) {
        return;
    }
    const auto isSkin = [&](const Facet& it) { return glm::distance(it.color, skin) < 0.2f && couldBeSkin(it.color); };
    const auto [hair, hairArea] = commonestColor(islands, [&](const Facet& it) {
        return it.isOnHead && !isSkin(it) && (it.normal.y > 0.3f || it.normal.z < -0.3f) &&
               it.centre.y > head.centre().y;
    });
    const auto isHair = [&](const Facet& it) {
        return it.isOnHead && !isSkin(it) && glm::distance(it.color, hair) < 0.3f;
    };
    for (const Island& island : islands) {
        const auto roleNow = [&](const Facet& it) { return island.instance->roleOf(it.triangle); };
        const bool isGuessedSkin = roleNow(island.facets.front()) == Role::Skin;
        // Eyes and brows are often of the hair's colour.
        const bool isFeature = island.area() < 0.02f * headArea && roleNow(island.facets.front()) == Role::Face &&
                               island.shareOf([](const Facet& it) { return it.normal.z > 0.3f; }) > 0.3f;
        if ((!hasHair || isGuessedSkin) && hairArea > 0.03f * headArea && !isFeature && island.shareOf(isHair) > 0.5f) {
            give(island, [](const Facet&) { return Role::Hair; });
        } else if (island.shareOf(isSkin) > 0.7f) {
            give(island, [&](const Facet& it) {
                return roleNow(it) != Role::None ? roleNow(it)
                       : it.isOnHead && !hasFace ? Role::Face
                       : hasSkin                 ? Role::None
                                                 : Role::Skin;
            });
        } else if (isGuessedSkin && island.shareOf([](const Facet& it) { return couldBeSkin(it.color); }) < 0.25f) {
            give(island, [](const Facet&) { return Role::None; });
        }
    }
}

} // namespace celsmith
