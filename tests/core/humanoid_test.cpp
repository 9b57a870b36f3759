#include "core/import/import.h"
#include "core/motion/retarget.h"
#include "core/shot/assembly.h"
#include "core/shot/shot_pose.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

/// Hips, spine, head, three of an arm, three of a leg, and the words for left and right.
Scene skeletonOf(const QStringList& names) {
    Scene scene;
    const auto add = [&](const QString& name, int parent, glm::vec3 offset) {
        scene.objects.push_back({name, parent, Placement(offset, {1, 0, 0, 0}, glm::vec3(1)).matrix()});
        return int(scene.objects.size()) - 1;
    };
    add(names[0], -1, {0, 1, 0});
    add(names[2], add(names[1], 0, {0, 0.3, 0}), {0, 0.3, 0});
    for (const auto& [side, x] : {std::pair(names[9], 0.2f), {names[10], -0.2f}}) {
        int arm = 1;
        int leg = 0;
        for (int i = 0; i < 3; ++i) {
            arm = add(names[3 + i].arg(side), arm, {x, 0, 0});
            leg = add(names[6 + i].arg(side), leg, i == 0 ? glm::vec3(x, 0, 0) : glm::vec3(0, -0.45, 0));
        }
    }
    return scene;
}

/// In centimetres and an A-pose: the left leg and arm swing up while the other foot stands.
QByteArray kick() {
    const auto joint = [](const QString& name, const QString& offset, const QString& inside) {
        return QString("JOINT %1\n{\nOFFSET %2\nCHANNELS 3 Zrotation Xrotation Yrotation\n%3}\n")
            .arg(name, offset, inside.isEmpty() ? "End Site\n{\nOFFSET 0 0 5\n}\n" : inside);
    };
    QString arms;
    QString legs;
    for (const auto& [side, sign] : {std::pair<QString, QString>("Left", ""), {"Right", "-"}}) {
        arms += joint(side + "Arm", sign + "18 20 0",
                      joint(side + "ForeArm", sign + "20 -20 0", joint(side + "Hand", sign + "18 -18 0", {})));
        legs +=
            joint(side + "UpLeg", sign + "9 0 0", joint(side + "Leg", "0 -44 0", joint(side + "Foot", "0 -42 0", {})));
    }
    QString text = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation "
                   "Xrotation Yrotation\n" +
                   legs + joint("Spine", "0 25 0", arms + joint("Head", "0 30 0", {})) +
                   "}\nMOTION\nFrames: 11\nFrame Time: 0.1\n";
    for (int frame = 0; frame <= 10; ++frame) {
        text += QString("0 92 0 0 0 0 0 -%1 0 0 %1 0 %2%1 0 0 0 0 -%1 %2\n")
                    .arg(QString::number(frame * 7), QString("0 0 0 ").repeated(5));
    }
    return text.toUtf8();
}

glm::vec3 directionOf(const Pose& pose, const BoneMap& map, const QString& from, const QString& to) {
    const auto at = [&](const QString& bone) {
        return glm::vec3(pose.objects.at(size_t(map[size_t(humanBoneIndex(bone))]))[3]);
    };
    return glm::normalize(at(to) - at(from));
}

/// Of every vertex that a foot carries most of.
float lowestOfFeet(const Scene& scene, const Pose& pose, const BoneMap& map) {
    float lowest = std::numeric_limits<float>::max();
    for (const Instance& instance : scene.instances) {
        for (const Vertex& vertex :
             instance.mesh->isSkinned ? std::span(instance.mesh->vertices) : std::span<const Vertex>()) {
            const int carrier = scene.joints[size_t(vertex.joints.x)].object;
            if (scene.isWithin(carrier, map[size_t(humanBoneIndex("leftFoot"))]) ||
                scene.isWithin(carrier, map[size_t(humanBoneIndex("rightFoot"))])) {
                lowest = std::min(lowest, worldPosition(scene, pose, instance, {}, vertex).y);
            }
        }
    }
    return lowest;
}

} // namespace

class HumanoidTest : public QObject {
    Q_OBJECT

private slots:
    void bonesAreFoundByTheUsualNames_data() {
        QTest::addColumn<QStringList>("names");
        const auto row = [](const char* style, const QString& names) { QTest::newRow(style) << names.split(' '); };
        row("Mixamo",
            "mixamorig:Hips mixamorig:Spine mixamorig:Head mixamorig:%1Arm mixamorig:%1ForeArm mixamorig:%1Hand "
            "mixamorig:%1UpLeg mixamorig:%1Leg mixamorig:%1Foot Left Right");
        row("Unity", "Hips Spine Head %1UpperArm %1LowerArm %1Hand %1UpperLeg %1LowerLeg %1Foot Left Right");
        row("Unreal", "pelvis spine_01 head upperarm_%1 lowerarm_%1 hand_%1 thigh_%1 calf_%1 foot_%1 l r");
        row("Rigify", "DEF-spine DEF-spine.001 DEF-spine.006 DEF-upper_arm.%1 DEF-forearm.%1 DEF-hand.%1 DEF-thigh.%1 "
                      "DEF-shin.%1 DEF-foot.%1 L R");
        row("MMD", "センター 上半身 頭 %1腕 %1ひじ %1手首 %1足 %1ひざ %1足首 左 右");
    }
    void bonesAreFoundByTheUsualNames() {
        QFETCH(const QStringList, names);
        const Scene scene = skeletonOf(names);
        const BoneMap map = mapBones(scene);
        QCOMPARE(missingBones(map), QStringList());
        const auto nameOf = [&](const char* bone) {
            return scene.objects.at(size_t(map[size_t(humanBoneIndex(bone))])).name;
        };
        QCOMPARE(nameOf("hips"), names[0]);
        QCOMPARE(nameOf("leftLowerArm"), names[4].arg(names[9]));
        QCOMPARE(nameOf("rightUpperLeg"), names[6].arg(names[10]));
        QCOMPARE(nameOf("rightFoot"), names[8].arg(names[10]));
    }

    void correctionOutranksTheName() {
        const Scene scene = skeletonOf(
            QString("Hips Spine Head %1UpperArm %1Thing %1Hand %1UpperLeg %1LowerLeg %1Foot Left Right").split(' '));
        VERIFY_CONTAINS(errorOf(checkMotion(scene, {{"leftLowerArm", ""}})), "leftLowerArm");
        QVERIFY(checkMotion(scene, {{"leftLowerArm", "LeftThing"}, {"rightLowerArm", "RightThing"}}));
    }

    void limbsFollowTheSourceAndFeetKeepTheGround_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("motion");
        QTest::newRow("sample, typed motion") << QString() << writeScratch("kick.bvh", kick());
        for (const char* model : {shapell, mage, "vrm0-godette/Godette_vrm_v4.vrm", "sintel/human-sintel.glb",
                                  "gdquest-mannequin/mannequiny-0.3.0.glb"}) {
            for (const char* motion : {"cmu_01_01.bvh", "cmu_91_48.fbx", "test.vrma"}) {
                QTest::addRow("%s, %s", model, motion)
                    << realModel(model) << realModel(QString("../motions/") + motion);
            }
        }
    }
    void limbsFollowTheSourceAndFeetKeepTheGround() {
        QFETCH(const QString, model);
        QFETCH(const QString, motion);
        SKIP_WITHOUT(motion);
        Look look;
        look.motion = motion;
        const auto scene = must(loadShot(look, must(importModel(model))));
        const auto source = must(importModel(motion, {}, {.isMotion = true}));
        const Clip& clip = motionClipsOf(*scene).front();
        const BoneMap ours = mapBones(*scene);
        const BoneMap theirs = mapBones(*source);
        float worst = 0;
        std::vector<float> heights;
        for (int step = 0; step <= 20; ++step) {
            const double time = double(clip.duration) * step / 20;
            const Pose pose = poseOf(*scene, &clip, time);
            const Pose wanted = poseOf(*source, &source->clips.front(), time);
            for (const auto& [from, to] : {std::pair<QString, QString>("UpperArm", "LowerArm"),
                                           {"LowerArm", "Hand"},
                                           {"UpperLeg", "LowerLeg"},
                                           {"LowerLeg", "Foot"}}) {
                for (const QString side : {"left", "right"}) {
                    const float cosine = glm::dot(directionOf(pose, ours, side + from, side + to),
                                                  directionOf(wanted, theirs, side + from, side + to));
                    worst = std::max(worst, glm::degrees(std::acos(std::min(cosine, 1.0f))));
                }
            }
            heights.push_back((lowestOfFeet(*scene, pose, ours) - lowestOfFeet(*scene, poseOf(*scene), ours)) /
                              scene->bounds.size().y);
        }
        std::ranges::sort(heights);
        qInfo("%.2f degrees; feet from %.3f of its height, median %.3f", worst, heights.front(), heights[10]);
        QCOMPARE_LT(worst, 5);
        QCOMPARE_GT(heights.front(), -0.02);
        QCOMPARE_LT(heights[10], 0.02);
    }

    void twosHoldEachPoseForTwoFrames() {
        Look look;
        look.clip = builtInClipName("walk");
        look.setup.set("steps", QString("twos"));
        const auto scene = must(loadShot(look, must(importModel({}))));
        const auto at = [&](int frame) {
            look.time = frame / 24.0;
            return poseOf(look, *scene);
        };
        QVERIFY(at(4) == at(5));
        QVERIFY(at(5) != at(6));
    }

    void turnedBoneCarriesItsChildren() {
        const auto scene = must(importModel({}));
        const BoneMap map = mapBones(*scene);
        const QString arm = scene->objects[size_t(map[size_t(humanBoneIndex("leftUpperArm"))])].name;
        const glm::vec3 before = directionOf(poseOf(*scene), map, "leftLowerArm", "leftHand");
        const Pose turned = poseOf(*scene, nullptr, 0, {}, {{arm, {0, 0, 90}}});
        COMPARE_PLACE(directionOf(turned, map, "leftLowerArm", "leftHand"), -before.y, before.x, before.z);
    }

    void motionOnWhatIsNoHumanoidNamesTheBones() {
        Look look;
        look.motion = writeScratch("kick.bvh", kick());
        const auto card = must(importModel(writeScratch("card.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")));
        VERIFY_CONTAINS(errorOf(loadShot(look, card)), "no bone was found for hips");
        VERIFY_CONTAINS(errorOf(importModel(look.motion)), "only a motion");
    }
};

CELSMITH_TEST(HumanoidTest)
#include "humanoid_test.moc"
