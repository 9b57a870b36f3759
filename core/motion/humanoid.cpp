#include "core/motion/humanoid.h"

#include "core/base/json.h"

#include <QRegularExpression>
#include <QSet>

namespace celsmith {
namespace {

const QStringList& fingerNames() {
    static const QStringList names{"Index", "Middle", "Ring", "Little"};
    return names;
}

const QStringList& knuckleNames() {
    static const QStringList names{"Proximal", "Intermediate", "Distal"};
    return names;
}

std::vector<HumanBone> makeBones() {
    std::vector<HumanBone> bones;
    const auto add = [&](const QString& name, int parent, bool isRequired = false) {
        bones.push_back({.name = name, .parent = parent, .isRequired = isRequired});
        return int(bones.size()) - 1;
    };
    const auto addLimb = [&](const QString& name, int parent, glm::vec3 direction) {
        bones.push_back({name, parent, int(bones.size()) + 1, direction, true});
        return int(bones.size()) - 1;
    };
    const int hips = add("hips", -1, true);
    const int chest = add("chest", add("spine", hips));
    add("head", add("neck", chest));
    for (const auto& [side, out] : {std::pair<QString, glm::vec3>("left", {1, 0, 0}), {"right", {-1, 0, 0}}}) {
        const glm::vec3 down(0, -1, 0);
        add(side + "Toes",
            add(side + "Foot", addLimb(side + "LowerLeg", addLimb(side + "UpperLeg", hips, down), down)));
        const int upperArm = addLimb(side + "UpperArm", add(side + "Shoulder", chest), out);
        const int hand = add(side + "Hand", addLimb(side + "LowerArm", upperArm, out));
        for (const QString& finger : fingerNames()) {
            int knuckle = hand;
            for (const QString& name : knuckleNames()) {
                knuckle = add(side + finger + name, knuckle);
            }
        }
    }
    return bones;
}

/// `mixamorig:LeftForeArm` and `DEF-forearm.L.001` both give `left` and `forearm`.
struct BoneName {
    explicit BoneName(QString name) {
        static const QRegularExpression hump("(?<=[a-z])(?=[A-Z])|(?<=[LR])(?=[A-Z][a-z])|(?<=[左右])|(?=[左右])");
        static const QRegularExpression others(R"([^\p{L}]+)");
        static const QRegularExpression space("^.*[:|]");
        static const QStringList noise{"mixamorig", "def", "bip", "j", "c", "b", "cc", "bone", "jnt", "bind"};
        name = name.normalized(QString::NormalizationForm_KC).remove(space).replace(hump, " ").toLower();
        for (const QString& part : name.split(others, Qt::SkipEmptyParts)) {
            if (part == "left" || part == "l" || part == "左") {
                side = "left";
            } else if (part == "right" || part == "r" || part == "右") {
                side = "right";
            } else if (!noise.contains(part) && !(part == "base" && word.isEmpty())) {
                word += part;
            }
        }
    }

    QString side;
    QString word;
};

class BoneFinder {
public:
    explicit BoneFinder(const Scene& scene) : m_scene(scene), m_map(humanBones().size(), -1) {
        std::ranges::for_each(scene.objects, [&](const SceneObject& it) { m_names.emplace_back(it.name); });
        std::ranges::for_each(scene.joints, [&](const Joint& it) { m_joints << it.object; });
    }

    BoneMap find() {
        for (const QString side : {"left", "right"}) {
            findChain(side, {"UpperLeg", "LowerLeg", "Foot", "Toes"});
            findChain(side, {"UpperArm", "LowerArm", "Hand"});
            if (const int shoulder = best(side, "Shoulder", -1); m_scene.isWithin(at(side + "UpperArm"), shoulder)) {
                at(side + "Shoulder") = shoulder;
            }
            for (const QString& finger : fingerNames()) {
                int above = at(side + "Hand");
                for (const QString& knuckle : knuckleNames()) {
                    above = at(side + finger + knuckle) = above < 0 ? -1 : best(side, finger, above, true);
                }
            }
        }
        findTrunk();
        return m_map;
    }

private:
    int& at(const QString& bone) { return m_map[size_t(humanBoneIndex(bone))]; }

    /// Joints before other objects; then the earlier word; then the object nearer the root.
    int best(const QString& side, const QString& bone, int below, bool wordsAreAlike = false) const {
        static const Json lists = builtInJson("resources/poses/bone_words.json");
        const QStringList words = lists[bone.toStdString()].get<QString>().split(' ');
        int found = -1;
        std::pair<bool, qsizetype> foundRank;
        for (int i = below + 1; i < std::ssize(m_names); ++i) {
            const qsizetype place = m_names[size_t(i)].side == side ? words.indexOf(m_names[size_t(i)].word) : -1;
            const std::pair rank(!m_joints.contains(i), wordsAreAlike ? 0 : place);
            if (place >= 0 && (below < 0 || m_scene.isWithin(i, below)) && (found < 0 || rank < foundRank)) {
                found = i;
                foundRank = rank;
            }
        }
        return found;
    }

    void findChain(const QString& side, const QStringList& bones) {
        int above = -1;
        for (const QString& bone : bones) {
            if (above = at(side + bone) = best(side, bone, above); above < 0) {
                return;
            }
        }
    }

    int commonAncestor(int first, int second) const {
        while (first >= 0 && !m_scene.isWithin(second, first)) {
            first = m_scene.objects[size_t(first)].parent;
        }
        return first;
    }

    /// The child of `ancestor` on the way to `object`, unless that is the object itself.
    int firstBetween(int ancestor, int object) const {
        int child = object;
        while (child >= 0 && m_scene.objects[size_t(child)].parent != ancestor) {
            child = m_scene.objects[size_t(child)].parent;
        }
        return child == object || ancestor < 0 ? -1 : child;
    }

    /// Rigs disagree on what the trunk's bones are called, but not on where the limbs meet.
    void findTrunk() {
        const int chest = commonAncestor(at("leftUpperArm"), at("rightUpperArm"));
        const int hips = at("hips") = commonAncestor(commonAncestor(at("leftUpperLeg"), at("rightUpperLeg")), chest);
        at("chest") = chest == hips ? -1 : chest;
        at("spine") = firstBetween(hips, chest);
        at("head") = best({}, "head", hips);
        // Rigify calls its neck and head further parts of the spine.
        for (int i = int(m_names.size()) - 1; at("head") < 0 && chest >= 0 && i > chest; --i) {
            at("head") = m_names[size_t(i)].word == "spine" && m_scene.isWithin(i, chest) ? i : -1;
        }
        at("neck") = firstBetween(chest, at("head"));
    }

    const Scene& m_scene;
    std::vector<BoneName> m_names;
    QSet<int> m_joints;
    BoneMap m_map;
};

} // namespace

const std::vector<HumanBone>& humanBones() {
    static const std::vector<HumanBone> bones = makeBones();
    return bones;
}

int humanBoneIndex(const QString& name) {
    const auto found = std::ranges::find(humanBones(), name, &HumanBone::name);
    return found == humanBones().end() ? -1 : int(found - humanBones().begin());
}

BoneMap mapBones(const Scene& scene, const QMap<QString, QString>& corrections) {
    BoneMap map = scene.humanoid.isEmpty() ? BoneFinder(scene).find() : BoneMap(humanBones().size());
    for (size_t i = 0; i < map.size(); ++i) {
        const QString& name = humanBones()[i].name;
        if (!scene.humanoid.isEmpty()) {
            map[i] = scene.humanoid.value(
                name == "chest" && scene.humanoid.contains("upperChest") ? "upperChest" : name, -1);
        }
        if (corrections.contains(name)) {
            const auto found = std::ranges::find(scene.objects, corrections[name], &SceneObject::name);
            map[i] = found == scene.objects.end() ? -1 : int(found - scene.objects.begin());
        }
    }
    return map;
}

QStringList missingBones(const BoneMap& map) {
    QStringList names;
    for (size_t i = 0; i < map.size(); ++i) {
        if (humanBones()[i].isRequired && map[i] < 0) {
            names << humanBones()[i].name;
        }
    }
    return names;
}

} // namespace celsmith
