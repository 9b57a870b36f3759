#include "core/import/import.h"
#include "core/shot/model_setup.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

#include <glm/gtc/matrix_transform.hpp>

using namespace celsmith;

namespace {

bool isCovered(QRgb pixel) {
    return pixel != backdrop;
}

} // namespace

class MotionTest : public QObject {
    Q_OBJECT

private slots:
    void posedMeshLooksLikeOnePlacedSo() {
        const Piece floor{cardMesh(), floorAt(-1.5, 3)};
        Shot skinned(riggedSceneOf({{cubeMesh()}, floor}));
        skinned.look.clip = "turn";
        skinned.look.time = 1.0 / 3;
        skinned.look.blendShapes["slide"] = 0.5;
        skinned.set("hull.width=12").chain("ink").camera = {.eye = {3, 5, 9}};
        skinned.options.size = {540, 540};
        Shot rigid = skinned;
        rigid.scene = sceneOf(
            {{cubeMesh(), glm::rotate(glm::mat4(1), glm::radians(30.0f), {0, 1, 0}) * placed({0.5, 0, 0})}, floor});
        QCOMPARE_LT(countDifferences(skinned.render(), rigid.render()), 50);

        // The shadow map must not be left over from the other pose.
        const QImage first = skinned.render();
        skinned.look.blendShapes["slide"] = 0.5001;
        skinned.look.time = 0;
        QCOMPARE_GT(countDifferences(skinned.render(), first), 5000);
    }

    void clipsOfRealModelsMoveThem_data() {
        QTest::addColumn<QString>("clip");
        QTest::newRow(mage) << "Cheer";
        QTest::newRow("quaternius-robot-fbx/Robot.fbx") << "RobotArmature|Robot_Jump";
        QTest::newRow("khr-morph-cube/AnimatedMorphCube.glb") << "Square";
    }

    void clipsOfRealModelsMoveThem() {
        QFETCH(QString, clip);
        SKIP_WITHOUT(realModel(QTest::currentDataTag()));
        Shot shot = framedShot(realModel(QTest::currentDataTag()), "basic", {400, 400}).withoutLines();
        shot.camera.zoom(1.5);
        const QImage rest = shot.render();
        shot.look.clip = clip;
        shot.look.time = 0.5;
        const QImage moved = shot.render();
        QCOMPARE_GT(countDifferences(rest, moved), 1000);

        // The device and the processor agree on where the vertices are.
        QRect expected;
        for (const Instance& instance : shot.scene->instances) {
            for (const glm::vec3 point : worldPositions(*shot.scene, poseOf(shot.look, *shot.scene), instance)) {
                expected |= QRect(shot.pixelOf(point), QSize(1, 1));
            }
        }
        const QRect drawn = extentOf(moved, isCovered);
        QCOMPARE_LE((drawn.topLeft() - expected.topLeft()).manhattanLength() +
                        (drawn.bottomRight() - expected.bottomRight()).manhattanLength(),
                    6);
    }

    void shapellIsOpaqueButForItsDecals() {
        SKIP_WITHOUT(realModel(shapell));
        Shot shot(must(importModel(realModel(shapell))), "anime");
        QVERIFY(shot.scene->missingTextures.isEmpty());
        for (const ModelMaterial& material : shot.scene->materials) {
            QCOMPARE(material.alphaMode == AlphaMode::Blend, material.name == "faceex01");
            QCOMPARE(material.baseColor.a, 1);
        }
        shot.camera = {{0, 1.17, 0.4}, {0, 1.17, 0}};
        const QImage plain = shot.render();
        for (const char* shape : {"face_///", "Eye_ex3", "Eye_ex4"}) {
            shot.look.blendShapes = {{shape, 1}};
            QCOMPARE_GT(countDifferences(plain, shot.render(), 10), 100);
        }
    }
};

CELSMITH_TEST(MotionTest)
#include "motion_test.moc"
