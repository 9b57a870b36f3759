#include "core/import/import.h"
#include "core/look/differences.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/painting.h"
#include "core/look/io/look_file.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/motion/human_motion.h"
#include "core/shot/assembly.h"
#include "core/shot/model_setup.h"
#include "core/shot/staging.h"
#include "tests/support/marks.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

QString card(const QString& name, const QByteArray& color) {
    writeScratch(name + ".mtl", "newmtl paint\nKd " + color + '\n');
    return writeScratch(name + ".obj",
                        "mtllib " + name.toUtf8() +
                            ".mtl\nusemtl paint\nv -0.3 -0.3 0\nv 0.3 -0.3 0\nv 0.3 0.3 0\nv -0.3 0.3 0\nf 1 2 3 4\n");
}

Shot twoCards() {
    return Shot(must(importModel(card("red", "1 0 0")))).addModel(card("blue", "0 0 1"), {1, 0, 0});
}

} // namespace

class StagingTest : public QObject {
    Q_OBJECT

private slots:
    void modelsStandWhereTheyArePut() {
        Shot shot = twoCards();
        QCOMPARE(shot.colorAt({0, 0, 0}), "#ff0000");
        QCOMPARE(shot.colorAt({1, 0, 0}), "#0000ff");
        QCOMPARE(shot.colorAt({1, 0.5, 0}), "#00ff00");
        shot.look.otherModels.front().setup.set("size", 2.0);
        QCOMPARE(shot.colorAt({1, 0.5, 0}), "#0000ff");
        shot.look.setup.set("position", glm::dvec3(-1, 0, 0));
        QCOMPARE(shot.colorAt({-1, 0, 0}), "#ff0000");
        soloModel(shot.look, "blue");
        QCOMPARE(shot.colorAt({-1, 0, 0}), "#00ff00");
        soloModel(shot.look, "blue");
        QCOMPARE(shot.colorAt({-1, 0, 0}), "#ff0000");
    }

    void copiesShareTheirMeshes() {
        Shot shot = twoCards();
        shot.look.model = shot.scene->path;
        must(duplicateModel(shot.look, "blue"));
        must(duplicateModel(shot.look, {}));
        shot.assemble();
        QCOMPARE(shot.scene->instances.size(), 4);
        QVERIFY(shot.scene->instances[1].mesh == shot.scene->instances[2].mesh);
        QVERIFY(shot.scene->instances[0].mesh == shot.scene->instances[3].mesh);
    }

    void addedLookDressesItsOwnModelAlone() {
        Shot other(must(importModel(card("white", "1 1 1"))));
        other.set("model.tint=#ffff00").look.model = other.scene->path;
        Shot shot = twoCards();
        const Look before = shot.look;
        const QString name = must(addModelWithLook(shot.look, other.look));
        setPosition(*shot.look.findModel(name), {-1, 0, 0});
        shot.assemble();
        QCOMPARE(shot.colorAt({-1, 0, 0}), "#ffff00");
        QCOMPARE(shot.colorAt({1, 0, 0}), "#0000ff");
        removeModel(shot.look, name);
        QCOMPARE(shot.look.nodes.size(), before.nodes.size());
        QVERIFY(shot.look.otherModels == before.otherModels);
    }

    void paintGoesWithAModelThatIsAddedCopiedOrRemoved() {
        Shot other = Shot(must(importModel(card("white", "1 1 1")))).withoutLines().set("bands.shade=#000");
        other.set("key.azimuth=0 key.elevation=0").look.model = other.scene->path;
        other.look.find(must(paintNodeFor(other.look, "toon", PaintUse::Shading)))
            ->set("strokes", Strokes{strokeFrom({-0.15, 0, 0}, {-0.15, 0, 0}, 0.1, Stroke::Subtract)});
        must(addShadowShape(other.look, "toon", {{0, 0, 1}, {0.15, 0, 0}, {0, 0.1, 0}, 0.05}, false));
        const auto marksAt = [](const Shot& shot, float x) {
            return shot.colorAt({x - 0.15f, 0, 0}) + shot.colorAt({x, 0.2, 0}) + shot.colorAt({x + 0.15f, 0, 0});
        };
        const QString marks = "#000000#ffffff#000000";
        QCOMPARE(marksAt(other, 0), marks);

        Shot shot = Shot(must(importModel(card("red", "1 0 0")))).set("key.azimuth=0 key.elevation=0");
        const QString name = must(addModelWithLook(shot.look, other.look));
        setPosition(*shot.look.findModel(name), {-1, 0, 0});
        const Look before = shot.look;
        const QString copy = must(duplicateModel(shot.look, name));
        setPosition(*shot.look.findModel(copy), {1, 0, 0});
        shot.assemble();
        QCOMPARE(marksAt(shot, -1), marks);
        QCOMPARE(marksAt(shot, 1), marks);
        removeModel(shot.look, copy);
        QVERIFY(differences(shot.look, before).empty());
    }

    void anAddedModelIsNotNamedLikeAnObject() {
        const auto scene = sceneOf({{cardMesh(), placed({}), white, "hat"}});
        Look look = must(findLook("basic"));
        QCOMPARE(must(addModel(look, {.model = "/hat.obj"}, scene.get())), "hat_2");
    }

    void everyValueOfAShotIsSaved() {
        Look look = twoCards().look;
        ModelSetup& other = look.otherModels.front();
        other.setup.values.insert({{"heading", 30.0}, {"visible", false}, {"steps", QString("twos")}});
        other.motion = scratch("dance.bvh");
        other.clip = "dance";
        other.time = 0.25;
        other.bones = {{"hips", "腰"}, {"neck", ""}};
        other.boneTurns = {{"腰", {1, 2, 3}}};
        other.hiddenObjects = {"hat"};
        must(saveLook(look, scratch("shot.look.json")));
        QVERIFY(must(loadLook(scratch("shot.look.json"))).otherModels == look.otherModels);
    }

    void missingModelIsNamed() {
        Shot shot = twoCards();
        shot.look.otherModels.front().model = scratch("gone.obj");
        VERIFY_CONTAINS(errorOf(loadShot(shot.look, shot.scene)), "gone.obj");
    }

    void eachFigureIsDrawnAsItWouldBeAlone() {
        Shot alone = framedShot({}, "anime", {240, 240}).set("key.shadows=false").assemble();
        removeNodes(alone.look, {"ground"});
        alone.look.clip = "celsmith_wave";
        Shot second = alone;
        second.look.clip = "celsmith_confident";
        second.look.setup.set("visible", false);
        second.addModel({}, {0, 0, 0}, alone.look.clip);
        QCOMPARE_GT(shareAlike(alone.render(), second.render()), 0.999);
    }

    void groundReachesEveryFigure() {
        const Shot shot = framedShot({}, "cel", {64, 64}).addModel({}, {6, 0, 0});
        ImageCache images;
        const CompiledScene compiled = must(compileLook(shot.look, shot.scene, images));
        QCOMPARE_GT(std::ranges::find(compiled.draws(), nullptr, &Draw::cut)->instance.bounds.high.x, 7);
    }

    void exportedClipPlaysEveryModel() {
        Shot shot = framedShot({}, "basic", {64, 64}).addModel({}, {2, 0, 0}, "celsmith_walk");
        shot.look.clip = "celsmith_idle";
        shot.look.time = 0.25;
        const auto read = must(importModel(writeScratch("shot.glb", exportOf(shot, "three").files["model.glb"])));
        QVERIFY(read->clip("celsmith_idle") && read->clip("celsmith_shot"));
        shot.look.time = 0.75;
        const Pose wanted = poseOf(shot.look, *shot.scene);
        const Pose played = poseOf(*read, read->clip("celsmith_shot"), shot.look.time);
        for (const Joint& joint : shot.scene->joints) {
            const auto found =
                std::ranges::find(read->objects, shot.scene->objects[size_t(joint.object)].name, &SceneObject::name);
            QVERIFY(found != read->objects.end());
            COMPARE_PLACE(played.objects[size_t(found - read->objects.begin())][3],
                          wanted.objects[size_t(joint.object)][3]);
        }
    }

    void shadowsOfAStillSetAreKeptAndExact_data() {
        QTest::addColumn<QString>("backend");
        QTest::newRow("best") << backendsByName().key(bestBackend());
#ifdef Q_OS_LINUX
        QTest::newRow("opengl") << "opengl";
#endif
    }
    void shadowsOfAStillSetAreKeptAndExact() {
        QFETCH(QString, backend);
        Shot shot = framedShot({}, "cel", {320, 240});
        must(addModelWithLook(shot.look, must(loadLook(meadowLookPath))));
        std::ranges::for_each(shot.look.nodes, [](Node& node) { node.bypassed |= node.gives(PortType::Sway); });
        shot.assemble().look.clip = builtInClipName("walk");
        shot.camera.zoom(2);
        shot.options.smoothEdges = true;
        StillRenderer& renderer = testRenderer(backendsByName()[backend]);
        must(renderer.prepare(shot.look, shot.scene, shot.options));
        const auto pictureOf = [&](const Look& look) {
            must(renderer.update(look));
            return must(renderer.picture(shot.camera));
        };
        const auto shadowSteps = [&] {
            const auto names = renderer.gpu().takeSteps() | std::views::keys | std::ranges::to<QStringList>();
            return names.filter("shadows", Qt::CaseInsensitive).join(", ");
        };
        QImage kept;
        for (int frame = 0; frame < 10; ++frame) {
            shot.look.time = frame % 6 * 0.15;
            kept = pictureOf(shot.look);
        }
        QCOMPARE(shadowSteps(), "Moving shadows");
        // Moving the sun and back has every caster drawn again.
        QCOMPARE_GT(countDifferences(pictureOf(Shot(shot).set("key.azimuth=170").look), kept), 1000);
        const QImage whole = pictureOf(shot.look);
        QCOMPARE(shadowSteps(), "Shadows");
        QCOMPARE(countDifferences(kept, whole), 0);
    }
};

CELSMITH_TEST(StagingTest)
#include "staging_test.moc"
