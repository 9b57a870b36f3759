#include "core/look/parts.h"

#include "core/nodes/value_json.h"
#include "core/scene/pieces.h"
#include "core/scene/triangle_tree.h"

#include <map>

namespace celsmith {
namespace {

int objectNamed(const Scene& scene, const QString& name) {
    const auto found = std::ranges::find(scene.objects, name, &SceneObject::name);
    return found == scene.objects.end() ? -1 : int(found - scene.objects.begin());
}

/// A piece outranks a UV region, that a bone, that an object, and that a material. Among bones or objects, the one
/// further down wins. All outrank roles and catch-alls, which take 0 to 3.
int narrowness(const Part& part, const Scene& scene) {
    const auto depth = [&](const QString& name) {
        return std::min(int(scene.lineage(objectNamed(scene, name)).size()), 255);
    };
    return 4 + int(!part.material.isEmpty()) + 2 * depth(part.object) + 512 * depth(part.bone) +
           (part.uvRegion ? 1 << 17 : 0) + (part.piece ? 1 << 18 : 0);
}

/// The connected pieces of an instance, by their centres in the model's own space.
struct Pieces {
    Pieces(const Scene& scene, const Instance& instance) : ofTriangle(connectedPieces(*instance.mesh)) {
        std::vector<glm::vec3> positions = worldPositions(scene, poseOf(scene), instance);
        const glm::mat4 toOwnSpace = glm::inverse(scene.adjustmentOf(instance.object));
        std::ranges::for_each(positions, [&](glm::vec3& position) { position = toOwnSpace * glm::vec4(position, 1); });
        bounds = boundsOfPieces(*instance.mesh, ofTriangle, positions);
    }

    /// A piece may have been remodelled a little since it was picked.
    std::optional<std::uint32_t> at(glm::vec3 centre) const {
        const auto nearest =
            std::ranges::min_element(bounds, {}, [&](const Bounds& it) { return glm::distance(it.centre(), centre); });
        const bool isClose = glm::distance(nearest->centre(), centre) < 0.25f * nearest->radius();
        return isClose ? std::optional(std::uint32_t(nearest - bounds.begin())) : std::nullopt;
    }

    std::vector<std::uint32_t> ofTriangle;
    std::vector<Bounds> bounds;
};

/// `pieces` is made when it is first needed.
std::function<bool(size_t)> triangleTest(const Part& part, const Scene& scene, const Instance& instance,
                                         std::optional<Pieces>& pieces) {
    if (part.piece && !pieces) {
        pieces.emplace(scene, instance);
    }
    return [&, bone = objectNamed(scene, part.bone),
            piece = part.piece ? pieces->at(*part.piece) : std::nullopt](size_t triangle) {
        const glm::dvec2 uv = uvCentre(*instance.mesh, triangle);
        return (!part.piece || piece == pieces->ofTriangle[triangle]) &&
               (!part.uvRegion || (uv.x >= part.uvRegion->x && uv.y >= part.uvRegion->y && uv.x <= part.uvRegion->z &&
                                   uv.y <= part.uvRegion->w)) &&
               (part.bone.isEmpty() || shareMovedBy(scene, instance, triangle, bone) > 0.5f ||
                scene.isWithin(mainBoneOf(scene, instance, triangle), bone));
    };
}

Role roleOf(const Node& material) {
    return Role(roleNames().indexOf(material.get<QString>("role")));
}

/// For each triangle, an index into `materials`, or -1; one entry if that holds for all.
std::vector<int> ownersOf(const std::vector<const Node*>& materials, const Scene& scene, const Instance& instance) {
    struct Claim {
        int rank = -1;
        int owner = -1;
    };
    std::vector<Claim> claims(1);
    std::optional<Pieces> pieces;
    // A modelled outline is shaded only by a material that names it.
    const bool isShell = scene.materials[instance.material()].isShell;
    for (size_t owner = 0; owner < materials.size(); ++owner) {
        const auto claim = [&](int rank, bool byTriangle, const std::function<bool(size_t)>& holds) {
            claims.resize(byTriangle ? instance.mesh->indices.size() / 3 : claims.size(), Claim(claims.front()));
            for (size_t i = 0; i < claims.size(); ++i) {
                claims[i] = rank > claims[i].rank && holds(i) ? Claim{rank, int(owner)} : claims[i];
            }
        };
        const Node& material = *materials[owner];
        // A role that keeps within some parts outranks there any that does not, and so does a catch-all.
        const Parts& limits = material.get<Parts>("within");
        const Role role = roleOf(material);
        const int rank = limits.empty() ? 0 : 2;
        const bool reaches = !isShell && (limits.empty() || std::ranges::any_of(limits, [&](const Part& part) {
                                              return covers(part, scene, instance);
                                          }));
        if (reaches && material.get<bool>("catch_all")) {
            claim(rank, false, [](size_t) { return true; });
        }
        if (reaches && role != Role::None) {
            claim(rank + 1, instance.roles.size() > 1,
                  [&](size_t triangle) { return instance.roleOf(triangle) == role; });
        }
        for (const Part& part : material.get<Parts>("parts")) {
            if (covers(part, scene, instance) && (!isShell || !part.material.isEmpty())) {
                claim(narrowness(part, scene), part.isFine(), triangleTest(part, scene, instance, pieces));
            }
        }
    }
    auto owners = claims | std::views::transform(&Claim::owner) | std::ranges::to<std::vector>();
    owners.resize(size_t(std::ranges::count(owners, owners.front())) == owners.size() ? 1 : owners.size());
    return owners;
}

std::vector<std::shared_ptr<const Cut>> cutInstance(const std::vector<const Node*>& materials, const Scene& scene,
                                                    const Pose& rest, size_t index) {
    const Instance& whole = scene.instances[index];
    const std::vector<int> owners = ownersOf(materials, scene, whole);
    std::map<int, std::vector<std::uint32_t>> groups;
    for (size_t i = 0; i < owners.size(); ++i) {
        groups[owners[i]].push_back(std::uint32_t(i));
    }
    std::vector<std::shared_ptr<const Cut>> cuts;
    for (const auto& [owner, triangles] : groups) {
        Cut cut{{whole.mesh, whole.transform, whole.object, whole.bounds, {Role::None}, whole.first}, index, {}, owner};
        cut.isHair = (owner >= 0 && roleOf(*materials[size_t(owner)]) == Role::Hair) ||
                     whole.roleOf(triangles.front()) == Role::Hair;
        if (groups.size() > 1) {
            cut.sourceTriangles = triangles;
            std::weak_ptr<const Mesh>& known = scene.memory->cutMeshes[{whole.mesh.get(), triangles}];
            const auto isKept = [&](size_t triangle) { return std::ranges::binary_search(triangles, triangle); };
            cut.instance.mesh = known.lock();
            known = cut.instance.mesh =
                cut.instance.mesh ? cut.instance.mesh : std::make_shared<const Mesh>(cutMesh(*whole.mesh, isKept));
            cut.instance = posed(scene, rest, cut.instance);
        }
        cuts.push_back(std::make_shared<const Cut>(std::move(cut)));
    }
    return cuts;
}

bool isFound(const Part& part, const Scene& scene) {
    return std::ranges::any_of(scene.instances,
                               [&](const Instance& instance) { return !trianglesOf(part, scene, instance).empty(); });
}

} // namespace

bool covers(const Part& part, const Scene& scene, const Instance& instance) {
    const ModelMaterial& material = scene.materials[instance.material()];
    const bool hasName = part.material == material.name ||
                         (part.material == material.englishName &&
                          !std::ranges::contains(scene.materials, part.material, &ModelMaterial::name));
    return (part.material.isEmpty() || hasName) &&
           (part.object.isEmpty() || scene.lineage(instance.object).contains(part.object));
}

const Node* materialOf(const std::vector<const Node*>& materials, const Scene& scene, const Instance& instance,
                       size_t triangle) {
    const std::vector<int> owners = ownersOf(materials, scene, instance);
    const int owner = owners[owners.size() == 1 ? 0 : triangle];
    return owner < 0 ? nullptr : materials[size_t(owner)];
}

std::vector<std::shared_ptr<const Cut>> cutIntoParts(const std::vector<const Node*>& materials, const Scene& scene) {
    Json claims = Json::array();
    for (const Node* material : materials) {
        for (const Port& port : material->type->inputs) {
            claims.push_back(valueToJson(port, material->values[port.id], {}));
        }
    }
    const QString key = QString::fromStdString(claims.dump());
    const QMutexLocker lock(&scene.memory->mutex);
    auto& known = scene.memory->cuts;
    if (!known.contains(key)) {
        constexpr int mostRemembered = 8;
        if (known.size() >= mostRemembered) {
            known.clear();
            scene.memory->cutMeshes.clear();
        }
        TriangleTree::releaseUnused();
        const Pose rest = poseOf(scene);
        for (size_t i = 0; i < scene.instances.size(); ++i) {
            known[key].append_range(cutInstance(materials, scene, rest, i));
        }
    }
    return known[key];
}

std::vector<size_t> trianglesOf(const Part& part, const Scene& scene, const Instance& instance) {
    if (!covers(part, scene, instance)) {
        return {};
    }
    std::optional<Pieces> pieces;
    return std::views::iota(size_t(0), instance.mesh->indices.size() / 3) |
           std::views::filter(triangleTest(part, scene, instance, pieces)) | std::ranges::to<std::vector>();
}

Part partAt(const Scene& scene, const Hit& hit, PartKind kind) {
    const Instance& instance = *hit.instance;
    const ModelMaterial& material = scene.materials[instance.material()];
    const QString& object = scene.objects[size_t(instance.object)].name;
    const auto tidy = [](auto numbers) { return glm::round(numbers * 1e6) / 1e6; };
    switch (kind) {
    case PartKind::Material:
        return {material.name};
    case PartKind::Object:
        return {.object = object};
    case PartKind::Bone:
        return {.material = material.name,
                .bone = scene.objects[size_t(mainBoneOf(scene, instance, hit.triangle))].name};
    case PartKind::Piece: {
        const Pieces pieces(scene, instance);
        return {.material = material.name,
                .object = object,
                .piece = tidy(glm::dvec3(pieces.bounds[pieces.ofTriangle[hit.triangle]].centre()))};
    }
    default:
        const QRectF region = uvRegionAround(*instance.mesh, hit.triangle, material);
        return {.material = material.name,
                .uvRegion = tidy(glm::dvec4(region.left(), region.top(), region.right(), region.bottom()))};
    }
}

void assignPart(Look& look, const Part& part, const QString& material) {
    for (Node& node : look.nodes) {
        if (node.isMaterial()) {
            auto& parts = std::get<Parts>(node.values["parts"]);
            std::erase(parts, part);
            if (node.id == material) {
                parts.push_back(part);
            }
        }
    }
}

QString describe(const Part& part) {
    const auto number = [](double value) { return QString::number(value, 'f', 2); };
    QStringList steps;
    if (part.piece) {
        steps << QString("the piece at %1, %2, %3")
                     .arg(number(part.piece->x), number(part.piece->y), number(part.piece->z));
    }
    if (part.uvRegion) {
        steps << QString("the UV region at %1, %2").arg(number(part.uvRegion->x), number(part.uvRegion->y));
    }
    for (const auto& [kind, name] :
         {std::pair("bone", part.bone), {"material", part.material}, {"object", part.object}}) {
        if (!name.isEmpty()) {
            steps << QString("%1 \"%2\"").arg(kind, name);
        }
    }
    return steps.join(" of ");
}

QList<Error> lostParts(const Look& look, const Scene& scene) {
    const QMutexLocker lock(&scene.memory->mutex);
    QList<Error> lost;
    for (const Node& node : look.nodes) {
        for (const Value& value : node.values) {
            for (const Part& part : std::holds_alternative<Parts>(value) ? std::get<Parts>(value) : Parts()) {
                const QString key = QString::fromStdString(partToJson(part).dump());
                if (!scene.memory->found.contains(key)) {
                    scene.memory->found[key] = isFound(part, scene);
                }
                if (!scene.memory->found[key]) {
                    lost << Error(QString("%1 names %2, which this model lacks").arg(node.id, describe(part)),
                                  Error::Kind::ModelDiffers, node.id);
                }
            }
        }
    }
    return lost;
}

} // namespace celsmith
