#include "core/scene/anatomy.h"

#include "core/base/json.h"
#include "core/scene/pieces.h"
#include "core/scene/pose.h"
#include "core/scene/roles_by_color.h"

#include <QRegularExpression>

namespace celsmith {
namespace {

/// `FaceBrow_00` gives `face` and `brow`.
QStringList wordsOf(QString name) {
    static const QRegularExpression hump("(?<=[a-z])(?=[A-Z])");
    static const QRegularExpression others("[^a-z]+");
    return name.replace(hump, " ").toLower().split(others, Qt::SkipEmptyParts);
}

Role roleOfMesh(const Scene& scene, const Instance& instance) {
    const ModelMaterial& material = scene.materials[instance.material()];
    if (material.isGlass) {
        return Role::Glass;
    }
    Role role = roleNamed(material.name);
    role = role == Role::None ? roleNamed(material.englishName) : role;
    role = role == Role::None ? roleNamed(scene.objects[size_t(instance.object)].name) : role;
    // A material called "body" is skin, but an object of that name is the whole character.
    role = role == Role::None && wordsOf(material.name).contains("body") ? Role::Skin : role;
    const bool isSkin = role == Role::None || role == Role::Face || role == Role::Skin;
    return material.alphaMode == AlphaMode::Blend && isSkin ? Role::Decal : role;
}

/// An object's role, or else that of its nearest ancestor that has one.
std::vector<Role> rolesOfBones(const Scene& scene) {
    std::vector<Role> roles;
    for (const SceneObject& object : scene.objects) {
        const Role own = roleNamed(object.name);
        const bool counts = own == Role::Eyes || own == Role::Hair || own == Role::Face;
        roles.push_back(counts || object.parent < 0 ? (counts ? own : Role::None) : roles[size_t(object.parent)]);
    }
    return roles;
}

/// A material called "face" may hold only a mouth and a blush, on a head of plain skin.
bool isFaceMerelyDetail(const Scene& scene, const std::vector<Role>& bones) {
    const Pose rest = poseOf(scene);
    std::map<Role, float> areas;
    for (const Instance& instance : scene.instances) {
        const Role role = instance.roles.front();
        const auto positions =
            role == Role::Face || role == Role::Skin ? worldPositions(scene, rest, instance) : std::vector<glm::vec3>();
        for (size_t i = 0; !positions.empty() && i < instance.mesh->indices.size() / 3; ++i) {
            const auto corner = [&](size_t which) { return positions[instance.mesh->indices[3 * i + which]]; };
            if (role == Role::Face || bones[size_t(mainBoneOf(scene, instance, i))] == Role::Face) {
                areas[role] += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
            }
        }
    }
    return areas[Role::Face] < 0.15f * areas[Role::Skin];
}

void refineByBones(Scene& scene) {
    const std::vector<Role> bones = rolesOfBones(scene);
    const auto has = [&](Role role) {
        return std::ranges::any_of(scene.instances, [&](const Instance& it) { return it.roles.front() == role; });
    };
    const bool isFaceOfSkin = has(Role::Face) && scene.findsRolesByColor && isFaceMerelyDetail(scene, bones);
    const bool hasFace = has(Role::Face);
    const bool hasHair = has(Role::Hair);
    for (Instance& instance : scene.instances) {
        const Role whole = instance.roles.front();
        if (!instance.mesh->isSkinned || (whole != Role::Skin && whole != Role::Face && whole != Role::None)) {
            continue;
        }
        instance.roles.resize(instance.mesh->indices.size() / 3);
        for (size_t i = 0; i < instance.roles.size(); ++i) {
            const Role bone = bones[size_t(mainBoneOf(scene, instance, i))];
            // The head bone may also move hats and hair, unless the mesh is skin or the hair is elsewhere.
            const bool counts = bone == Role::Face ? (whole == Role::Skin && isFaceOfSkin) ||
                                                         ((whole == Role::Skin || hasHair) && !hasFace)
                                                   : bone != Role::None;
            instance.roles[i] = counts ? bone : whole;
        }
    }
}

struct FacePiece {
    Instance* instance;
    std::vector<size_t> triangles;
    std::vector<glm::vec3> points;
    Bounds bounds;
};

std::vector<FacePiece> piecesOfFace(Scene& scene) {
    const Pose rest = poseOf(scene);
    std::vector<FacePiece> found;
    for (Instance& instance : scene.instances) {
        if (instance.bounds.isEmpty() || !std::ranges::contains(instance.roles, Role::Face)) {
            continue;
        }
        const auto pieces = connectedPieces(*instance.mesh);
        const auto positions = worldPositions(scene, rest, instance);
        instance.roles.resize(pieces.size(), instance.roles.front());
        std::map<std::uint32_t, FacePiece> byNumber;
        for (size_t i = 0; i < pieces.size(); ++i) {
            if (instance.roles[i] == Role::Face) {
                FacePiece& piece = byNumber.try_emplace(pieces[i], &instance).first->second;
                piece.triangles.push_back(i);
                for (const std::uint32_t index : std::span(instance.mesh->indices).subspan(3 * i, 3)) {
                    piece.bounds.add(piece.points.emplace_back(positions[index]));
                }
            }
        }
        found.append_range(byNumber | std::views::values);
    }
    return found;
}

/// Down the middle of the face, the point that juts out most, forward and down. A neck lies too far back to count.
glm::vec3 chinOf(const std::vector<glm::vec3>& face, const Head& head) {
    glm::vec3 chin(0, -0.5f, 0.5f);
    for (const glm::vec3 point : face) {
        const glm::vec3 at = (point - head.centre) / head.radius;
        const bool jutsMore = at.z - 3 * at.y > chin.z - 3 * chin.y;
        chin = std::abs(at.x) < 0.2f && at.y < -0.5f && at.z > 0.42f && jutsMore ? glm::vec3(0, at.y, at.z) : chin;
    }
    return chin.y < -0.5f ? chin : Head().chin;
}

} // namespace

Role roleNamed(const QString& name) {
    static const auto known = [] {
        std::vector<std::pair<QString, Role>> all;
        const Json lists = builtInJson("resources/role_words.json");
        for (const auto& [role, list] : lists.items()) {
            for (const QString& word : list.get<QString>().split(' ')) {
                all.emplace_back(word, Role(roleNames().indexOf(QString::fromStdString(role))));
            }
        }
        return all;
    }();
    const QStringList words = wordsOf(name);
    for (const auto& [word, role] : known) {
        // Japanese has no spaces between words.
        if (word[0].unicode() < 128 ? words.contains(word) : name.contains(word)) {
            return role;
        }
    }
    return Role::None;
}

void findAnatomy(Scene& scene) {
    for (Instance& instance : scene.instances) {
        instance.roles = {roleOfMesh(scene, instance)};
    }
    refineByBones(scene);
    if (scene.findsRolesByColor) {
        refineByColor(scene, rolesOfBones(scene));
    }
    const std::vector<FacePiece> pieces = piecesOfFace(scene);
    const auto largest = std::ranges::max_element(pieces, {}, [](const FacePiece& it) { return it.bounds.radius(); });
    const Bounds face = largest == pieces.end() ? scene.bounds : largest->bounds;
    scene.head = {-1, face.centre(), std::max({face.size().x / 2, face.size().y / 2, 1e-9f})};
    if (largest == pieces.end()) {
        return;
    }
    // A face may be a mask with no back or crown, so the ball is hung from the tip of the nose.
    glm::vec3 nose(face.centre().x, glm::mix(face.low.y, face.high.y, 0.3f), face.low.z);
    for (const glm::vec3 point : largest->points) {
        const glm::vec3 share = (point - face.low) / face.size();
        nose =
            std::abs(share.x - 0.5f) < 0.05f && share.y > 0.15f && share.y < 0.45f && point.z > nose.z ? point : nose;
    }
    // A round face swells all the way up to its middle, and has no nose of its own.
    if (scene.findsRolesByColor && nose.y > glm::mix(face.low.y, face.high.y, 0.41f)) {
        nose.y = glm::mix(face.low.y, face.high.y, 0.3f);
    }
    scene.head.centre = {face.centre().x, nose.y + 0.4f * scene.head.radius, face.high.z - scene.head.radius};
    scene.head.chin = chinOf(largest->points, scene.head);
    std::map<int, int> votes;
    for (const size_t triangle : largest->triangles) {
        ++votes[mainBoneOf(scene, *largest->instance, triangle)];
    }
    scene.head.bone = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;

    // Small loose pieces beside the nose and above the mouth are eyes, lashes and brows.
    for (const FacePiece& piece : pieces) {
        const glm::vec3 at = (piece.bounds.centre() - scene.head.centre) / scene.head.radius;
        if (piece.bounds.radius() < scene.head.radius * 0.5f && at.y > -0.35f && at.y < 0.7f && at.z > 0.3f &&
            std::abs(at.x) > 0.1f && std::abs(at.x) < 0.75f) {
            std::ranges::for_each(piece.triangles, [&](size_t i) { piece.instance->roles[i] = Role::Eyes; });
        }
    }
}

} // namespace celsmith
