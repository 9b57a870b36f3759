#include "core/base/files.h"
#include "core/compile/host/contract.h"
#include "core/compile/picking.h"
#include "core/import/import.h"
#include "core/look/parts.h"
#include "core/look/presets/presets.h"
#include "core/scene/triangle_tree.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

/// The card is blue and has the look's first material. The wall is red, and has another.
Shot cardBeforeWall(const glm::mat4& cardPlace) {
    Shot shot(sceneOf({{cardMesh(), cardPlace, {.baseColor = {0, 0, 1, 1}}, "card"},
                       {cardMesh(), placed({}), {.baseColor = {1, 0, 0, 1}}, "wall"}}));
    assignPart(shot.look, {"wall"}, addMaterialLike(shot.look, "wall", "toon"));
    return shot;
}

QString pickedAt(const Shot& shot, glm::vec2 place) {
    static ImageCache images;
    const auto hit =
        pickSurface(must(compileLook(shot.look, shot.scene, images)), shot.camera, {{place, 5}, {0, 0, -1}});
    return hit ? shot.scene->objects[size_t(hit->instance->object)].name : "nothing";
}

} // namespace

class PickingTest : public QObject {
    Q_OBJECT

private slots:
    void sidesAreTheLooks() {
        Shot shot = cardBeforeWall(placed({0, 0, 1}, {-1, 1, -1}));
        QCOMPARE(pickedAt(shot, {0, 0.3}), "wall");
        QCOMPARE(pickedAt(shot.set("surface.sides=both"), {0, 0.3}), "card");
    }

    void alphaIsTheLooks() {
        Shot shot = cardBeforeWall(placed({0, 0, 1})).set("surface.opacity=0.3");
        QCOMPARE(pickedAt(shot, {0, 0.3}), "card");
        QCOMPARE(pickedAt(shot.set("surface.alpha_mode=blend"), {0, 0.3}), "card");
        QCOMPARE(pickedAt(shot.set("surface.alpha_mode=cutout"), {0, 0.3}), "wall");
    }

    void aClickLandsOnWhatThePictureShows_data() {
        QTest::addColumn<QString>("source");
        QTest::newRow("image") << "image.value";
        QTest::newRow("noise") << "noise.value";
    }
    void aClickLandsOnWhatThePictureShows() {
        QFETCH(QString, source);
        const TextureSlot stripes =
            paintedTexture([](glm::vec2 uv) { return uv.x + uv.y < 0.8f ? Qt::white : Qt::black; });
        Shot shot = cardBeforeWall(placed({0, 0, 1})).add("image").add("noise").wire(source, "surface.opacity");
        shot.set("surface.alpha_mode=cutout noise.size=100 hull.bypass=true key.shadows=false image.file=" +
                 writeScratch("stripes.png", encodePng(stripes.image->pixels)));
        const QImage picture = shot.render();
        int onCard = 0;
        int agreeing = 0;
        for (int i = 0; i < 400; ++i) {
            const int row = i / 20;
            const glm::vec2 place = glm::vec2(i % 20, row) * 0.09f - 0.845f;
            const bool showsCard = picture.pixelColor(shot.pixelOf({place, 0})).blue() > 100;
            onCard += int(showsCard);
            agreeing += int(showsCard == (pickedAt(shot, place) == "card"));
        }
        QVERIFY2(onCard > 80 && onCard < 320, qPrintable(QString::number(onCard)));
        QCOMPARE_GE(agreeing, 392);
    }

    void everyVariableOfASurfaceIsSupplied() {
        const auto scene = sceneOf({Piece{cardMesh()}});
        const auto supplied =
            variablesAt(hitsAlong({{0.1, 0.2, 1}, {0, 0, -1}}, *scene, poseOf(*scene), scene->instances[0]).at(0), {});
        for (const auto& [name, variable] : contract().variables.asKeyValueRange()) {
            if (variable.fromHost.contains(ShaderStage::Vertex) && variable.fromHost.contains(ShaderStage::Pixel)) {
                QVERIFY2(supplied.contains(name), qPrintable(name));
            }
        }
    }

    void theTreeFindsEveryTriangleAndTheBoundsInAnyPose() {
        SKIP_WITHOUT(realModel(mage));
        const auto scene = must(importModel(realModel(mage)));
        for (const char* clip : {"Cheer", "Death_A", "Running_A"}) {
            const Pose pose = poseOf(*scene, scene->clip(clip), 0.4);
            for (const Instance& atRest : scene->instances) {
                const Instance instance = posedByTree(*scene, pose, atRest);
                const Bounds exact = posed(*scene, pose, atRest).bounds;
                COMPARE_NEAR(glm::distance(instance.bounds.low, exact.low) +
                                 glm::distance(instance.bounds.high, exact.high),
                             0, 1e-5);
                const std::vector<glm::vec3> points = worldPositions(*scene, pose, instance);
                const std::vector<std::uint32_t>& corners = instance.mesh->indices;
                for (size_t i = 0; i < corners.size(); i += 51) {
                    const glm::vec3 a = points[corners[i]];
                    const glm::vec3 across = glm::cross(points[corners[i + 1]] - a, points[corners[i + 2]] - a);
                    const glm::vec3 middle = (a + points[corners[i + 1]] + points[corners[i + 2]]) / 3.0f;
                    if (glm::length(across) > 1e-5f) {
                        const auto hits = hitsAlong({middle + glm::normalize(across), -glm::normalize(across)}, *scene,
                                                    pose, instance);
                        QVERIFY(std::ranges::contains(hits, i / 3, &Hit::triangle));
                    }
                }
            }
        }
    }

    void aRayVisitsFewTriangles() {
        const auto scene = riggedSceneOf({Piece{sphereMesh(256)}});
        const Pose pose = poseOf(*scene, scene->clip("turn"), 0.5, {{"slide", 0.01}});
        const Instance instance = posedByTree(*scene, pose, scene->instances[0]);
        size_t visited = 0;
        TriangleTree::of(*scene, instance).visitAlong({{0.3, 0.2, 5}, {0, 0, -1}}, pose, instance, [&](size_t) {
            ++visited;
        });
        QVERIFY2(visited >= 2 && visited < scene->triangleCount() / 200, qPrintable(QString::number(visited)));
        const Bounds exact = posed(*scene, pose, instance).bounds;
        QVERIFY(glm::all(glm::lessThanEqual(instance.bounds.low, exact.low)) &&
                glm::all(glm::greaterThanEqual(instance.bounds.high, exact.high)));
        QCOMPARE_LT(instance.bounds.radius(), exact.radius() * 1.05f);
    }
};

CELSMITH_TEST(PickingTest)
#include "picking_test.moc"
