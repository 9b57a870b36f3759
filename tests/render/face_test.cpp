#include "core/compile/maps/fringe_map.h"
#include "core/look/parts.h"
#include "render/output/contact_sheet.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

bool isLit(QRgb pixel) {
    return qRed(pixel) > 250 && qGreen(pixel) > 250 && qBlue(pixel) > 250;
}

bool isShaded(QRgb pixel) {
    return qRed(pixel) > 250 && qGreen(pixel) < 5 && qBlue(pixel) < 5;
}

/// `anime` from the front, with the face white in light and red in shade, and all else dark.
Shot faceInTwoTones(const QString& model) {
    Shot shot = framedShot(model, "anime", {160, 160}).withoutLines();
    std::erase_if(shot.look.wires,
                  [](const Wire& wire) { return wire.to.text() == "face_shade.color" || wire.to.port == "highlight"; });
    for (Node& node : shot.look.nodes) {
        if (node.is("model_color") || node.is("rim")) {
            node.set(node.is("rim") ? "color" : "tint", Color());
        }
    }
    const Head& head = shot.scene->head;
    shot.camera = {head.centre + glm::vec3(0, -0.2f, 9) * head.radius,
                   head.centre + glm::vec3(0, -0.2f, 0) * head.radius, 30, 2.4 * head.radius};
    return shot.set(
        "key.color=#fff ambient.intensity=0 face_shade.shade=#f00 face_shade.softness=0 face_shade.edge_width=0");
}

Shot ballOfAHead(std::vector<Piece> others = {}) {
    others.insert(others.begin(), {sphereMesh(), placed({}), white, "face"});
    auto scene = std::make_shared<Scene>(*riggedSceneOf(others));
    scene->head = {scene->head.bone};
    Shot shot(scene);
    return shot.add("face_shadow", "face")
        .wire("face.push", "bands.push")
        .set("key.shadows=false hull.bypass=true bands.shade=#f00");
}

} // namespace

class FaceTest : public QObject {
    Q_OBJECT

private slots:
    void frontLightIsEvenAndASweepHasNoJump_data() {
        QTest::addColumn<QString>("model");
        QTest::newRow("sample") << QString();
        QTest::newRow("mage") << realModel(mage);
        QTest::newRow("shapell") << realModel(shapell);
        QTest::newRow("godette") << realModel("vrm0-godette/Godette_vrm_v4.vrm");
        QTest::newRow("sintel") << realModel("sintel/human-sintel.glb");
    }
    void frontLightIsEvenAndASweepHasNoJump() {
        QFETCH(QString, model);
        if (!model.isEmpty()) {
            SKIP_WITHOUT(model);
        }
        Shot shot = faceInTwoTones(model).set("face_shadow.fringe=0");
        QImage last = shot.set("key.azimuth=-3").render();
        const int area = countPixels(last, isLit) + countPixels(last, isShaded);
        QCOMPARE_GT(area, 2000);
        // From the eyes to the mouth.
        const QRect middle(50, 70, 60, 40);
        // The Mage has ears that stand out.
        const bool goesRound = model.isEmpty() || model == realModel(mage) || isFullRun();
        for (int azimuth = -2; azimuth <= (goesRound ? 183 : 15); ++azimuth) {
            const QImage image = shot.set(QString("key.azimuth=%1").arg(azimuth)).render();
            if (azimuth <= 12) {
                QCOMPARE(countPixels(image, isShaded, middle), 0);
            }
            QVERIFY2(std::abs(countPixels(image, isLit) - countPixels(last, isLit)) < area / 30,
                     QByteArray::number(azimuth));
            last = image;
        }
    }

    void sideLightFollowsTheProfileThatIsSet() {
        Shot shot = ballOfAHead().set("key.azimuth=90 face.brow=-0.2,0.4,0.9 face.bridge=0.1,-0.1,1");
        const auto terminatorAt = [&](float y) {
            const QPoint at = shot.pixelOf({0, y, 0});
            return (extentOf(shot.render().copy(0, at.y(), 270, 1), isLit).left() - 135) / 100.0;
        };
        COMPARE_NEAR(terminatorAt(0.45f), -0.16, 0.04);
        COMPARE_NEAR(terminatorAt(-0.1f), 0.1, 0.03);
        QCOMPARE_LT(terminatorAt(-0.4f), -0.04);
        shot.set("face.brow=0.2,0.4,0.9");
        COMPARE_NEAR(terminatorAt(0.45f), 0.16, 0.04);
    }

    void hairCastsADrawnShadowAndSpectaclesDoNot() {
        const auto under = [](const char* name) {
            return ballOfAHead({{cardMesh(), placed({0, 0.6, 1.02}, {0.3, 0.3, 1}), {.baseColor = {0, 0, 0, 1}}, name}})
                .set("key.azimuth=0 key.elevation=0 face.fringe=0.2");
        };
        // It falls three quarters of its reach under a level light.
        const Shot hair = under("hair");
        QVERIFY(isShaded(hair.render().pixel(hair.pixelOf({0, 0.18, 1}))));
        QVERIFY(isLit(hair.render().pixel(hair.pixelOf({0, 0.12, 1}))));
        QVERIFY(isLit(hair.render().pixel(hair.pixelOf({0.45, 0.2, 1}))));
        QVERIFY(isLit(under("glass").render().pixel(hair.pixelOf({0, 0.18, 1}))));
    }

    void theFringeFollowsTheHolesInTheHairAndTheFaceUnderIt() {
        const auto withHair = [](int alpha) {
            ModelMaterial hair{.alphaMode = AlphaMode::Cutout};
            hair.baseMap = paintedTexture([=](glm::vec2) { return QColor(0, 0, 0, alpha); });
            // It lies just within the face.
            return ballOfAHead({{cardMesh(), placed({0, 0, 0.8}, {0.3, 0.3, 1}), hair, "hair"}});
        };
        // Each map stays in use while the next is made.
        std::vector<std::shared_ptr<const Image>> maps;
        const auto middleOf = [&](const Shot& shot, bool showsFace) {
            auto cuts = cutIntoParts(shot.look.materials(), *shot.scene);
            std::erase_if(cuts, [&](const auto& cut) { return !showsFace && !cut->isHair; });
            return qRed(maps.emplace_back(bakeFringeMap(*shot.scene, shot.scene->head, cuts))->pixels.pixel(256, 256));
        };
        const Shot solid = withHair(255);
        QCOMPARE(middleOf(solid, false), 255);
        QCOMPARE(middleOf(solid, true), 0);
        QCOMPARE(middleOf(withHair(0), false), 0);
    }

    void faceAndSkinShowNoBorder() {
        SKIP_WITHOUT(realModel(shapell));
        Shot shot = framedShot(realModel(shapell), "anime", {300, 300}).withoutLines();
        shot.camera = {{0.42, 1.17, 0.42}, {0, 1.14, 0}, 22};
        Shot asOne = shot;
        asOne.set("skin.bypass=true");
        for (const Instance& instance : shot.scene->instances) {
            if (instance.roleOf(0) == Role::Skin) {
                assignPart(asOne.look, {shot.scene->materials[instance.material()].name}, "face");
            }
        }
        for (const char* light : {"key.azimuth=-38", "key.azimuth=75", "key.azimuth=140"}) {
            const QRect jawAndNeck(0, 135, 300, 165);
            QCOMPARE_LT(countDifferences(shot.set(light).render().copy(jawAndNeck),
                                         asOne.set(light).render().copy(jawAndNeck), 2),
                        20);
        }
    }

    void rolesAreFoundInAnAtlas_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<bool>("hasSkin");
        QTest::newRow("sample") << QString() << true;
        QTest::newRow("mage") << realModel(mage) << false;
        QTest::newRow("godette") << realModel("vrm0-godette/Godette_vrm_v4.vrm") << true;
        QTest::newRow("sintel") << realModel("sintel/human-sintel.glb") << true;
    }
    void rolesAreFoundInAnAtlas() {
        QFETCH(QString, model);
        QFETCH(bool, hasSkin);
        if (!model.isEmpty()) {
            SKIP_WITHOUT(model);
        }
        Shot shot = framedShot(model, "anime", {300, 300});
        const auto pixelsOf = [&](const QString& material) {
            Shot alone = shot;
            return countDifferences(
                shot.render(), alone.set(material + "_model.tint=#00f").set(material + "_surface.emission=0").render(),
                8);
        };
        QCOMPARE_GT(pixelsOf("face"), 50);
        QCOMPARE_GT(pixelsOf("cloth"), pixelsOf("skin"));
        QVERIFY(!hasSkin || pixelsOf("skin") > 50);
        QVERIFY(std::ranges::any_of(shot.scene->instances,
                                    [](const Instance& it) { return std::ranges::contains(it.roles, Role::Hair); }));
        COMPARE_NEAR(shot.scene->head.centre.x, 0, 0.02);
        QCOMPARE_GT(shot.scene->head.radius, 0.04 * shot.scene->bounds.size().y);
    }

    void sheetSweepsTheKeyRoundTheFace() {
        const Shot shot = faceInTwoTones({});
        const QImage sheet =
            must(contactSheet(testRenderer(), {shot.look, shot.scene, {}, {.size = {720, 720}, .samples = 1}},
                              {.kind = Review::Sheet, .showsFace = true}, {}));
        const QRect front(660, 0, 60, 54);
        const QRect behind(660, 60, 60, 54);
        QCOMPARE_GT(countPixels(sheet, isLit, front), 300);
        QCOMPARE(countPixels(sheet, isLit, behind), 0);
    }

    void aPushIsViewedByItsTerminatorAndRefusedAsAColour() {
        Shot shot = ballOfAHead().set("key.azimuth=90");
        shot.options.view = "face";
        QCOMPARE(shot.colorAt({-0.6, 0, 0}) + shot.colorAt({0.6, 0, 0}), "#8f8fb8#ffffff");
        VERIFY_CONTAINS(errorOf(checkLook(shot.wire("face.push", "surface.color").look)),
                        "differs from light to light");
    }

    void aMisplacedPushIsNamedAsTheCause() {
        const auto faultAt = [](const QString& input) {
            Shot shot = ballOfAHead().set("hull.bypass=false").add("rim");
            shot.wire("bands.color", "rim.surface").wire("rim.color", "surface.color");
            return errorOf(checkLook(shot.wire("face.push", input).look));
        };
        for (const QString input : {"surface.emission", "rim.mask", "bands.color"}) {
            VERIFY_CONTAINS(faultAt(input), input + " is given a value that differs from light to light");
        }
        QCOMPARE(faultAt("hull.width_scale"),
                 "hull is needed before lighting, so it cannot take a value that differs from light to light");
    }
};

CELSMITH_TEST(FaceTest)
#include "face_test.moc"
