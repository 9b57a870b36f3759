#include "core/base/files.h"
#include "core/compile/programs/material_plan.h"
#include "core/look/edit/editing.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

/// A white card that faces the camera and a white sun.
Shot litCard(const ModelMaterial& material = white) {
    Shot shot(Piece{cardMesh(), placed({}), material});
    return shot.set("key.azimuth=0 key.elevation=0");
}

QString hexOf(glm::vec3 linear) {
    return QColor(encoded(linear)).name();
}

} // namespace

class ShadingTest : public QObject {
    Q_OBJECT

private slots:
    void litSurfaceShowsItsOwnColour() {
        QCOMPARE(litCard({.baseColor = {Color{200, 100, 30}.linear(), 1}}).middle(), "#c8641e");
        QCOMPARE(litCard().set("bands.color=#808080").middle(), "#808080");
    }

    void shadeShowsExactlyAsPicked() {
        QCOMPARE(litCard().set("key.azimuth=180 bands.shade=#6070a0").middle(), "#6070a0");
    }

    void terminatorLiesWhereTheThresholdSays() {
        // Lit from +X, half-Lambert is (x + 1) / 2, and a metre is 100 pixels.
        for (const double threshold : {0.3, 0.5, 0.8}) {
            Shot shot(Piece{sphereMesh()});
            shot.set("key.azimuth=90 key.elevation=0 key.shadows=false bands.threshold=" + QString::number(threshold));
            const QRect lit = extentOf(shot.render(), [](QRgb pixel) { return pixel == 0xffffffff; });
            COMPARE_NEAR(lit.left(), 135 + 100 * (2 * threshold - 1), 1);
        }
    }

    void topCoatEndsWhereItsCoverSays() {
        Shot shot(Piece{sphereMesh()});
        shot.add("top_coat")
            .wire("top_coat.color", "surface.color")
            .set("top_coat.coat=#ff0000 top_coat.cover=0.25 top_coat.softness=0");
        COMPARE_NEAR(extentOf(shot.render(), [](QRgb pixel) { return pixel == 0xffff0000; }).bottom(), 135 - 75, 1);
    }

    void topCoatWithNoCoverLeavesAFloorBare() {
        Shot shot(Piece{cardMesh(), floorAt(0, 2)});
        shot.camera.eye = {0, 5, 1e-3};
        shot.add("top_coat")
            .wire("top_coat.color", "surface.color")
            .set("top_coat.color=#ffffff top_coat.coat=#ff0000");
        QCOMPARE(shot.middle(), "#ff0000");
        QCOMPARE(shot.set("top_coat.cover=0").middle(), "#ffffff");
    }

    void emissionMayBeAllThatFollowsTheLight() {
        Shot shot(Piece{cardMesh(), placed({}), {.baseColor = glm::vec4(1), .emission = {1, 0, 0}}});
        shot.wire("model.color", "surface.color").wire("bands.lit", "surface.emission").set("model.tint=#0000ff");
        QCOMPARE(shot.set("key.azimuth=0").middle(), "#ff00ff");
        QCOMPARE(shot.set("key.azimuth=180").middle(), "#0000ff");
    }

    void softnessIsASmoothstep() {
        // Half-Lambert is 0.75, three quarters of the way through the blend.
        QCOMPARE(litCard().set("key.azimuth=60 bands.threshold=0.65 bands.softness=0.4 bands.shade=#000").middle(),
                 hexOf(glm::vec3(0.84375f)));
    }

    void rampHasHardAndSoftStops() {
        Shot shot = litCard();
        shot.add("ramp").wire("ramp.color", "surface.color");
        shot.look.find("ramp")->values["stops"] =
            Ramp{{0, {255, 0, 0}}, {0.5, {0, 0, 255}}, {0.7, {0, 0, 0}}, {0.9, {255, 255, 255}, true}};
        QCOMPARE(shot.set("key.azimuth=120").middle(), "#ff0000");
        QCOMPARE(shot.set("key.azimuth=80").middle(), "#0000ff");
        QCOMPARE(shot.set("key.azimuth=60").middle(), hexOf(glm::vec3(0.25f)));
    }

    void rimStartsAtItsSize() {
        Shot shot(Piece{sphereMesh()});
        shot.add("rim")
            .wire("rim.color", "surface.color")
            .set("hull.bypass=true rim.surface=#000 rim.strength=1 rim.size=0.6 rim.softness=0");
        // N·V is 0.6 at a radius of 0.8.
        COMPARE_NEAR(extentOf(shot.render(), isBlack).width(), 160, 2);
    }

    void specularSitsAtTheHalfwayVector() {
        Shot shot(Piece{sphereMesh()});
        shot.add("specular").wire("specular.highlight", "surface.highlight");
        shot.set("surface.color=#00f key.azimuth=60 key.elevation=0 specular.strength=1 specular.softness=0");
        const QRect spot = extentOf(shot.render(), [](QRgb pixel) { return pixel == 0xffffffff; });
        COMPARE_NEAR(spot.height(), 40, 2);
        COMPARE_NEAR(QRectF(spot).center().x(), 135 + 49, 1.5);
    }

    void utilityNodes_data() {
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("settings");
        QTest::addColumn<float>("grey");
        const auto row = [](const char* output, const char* settings, float grey) {
            QTest::addRow("%s %s", output, settings) << QString(output) << QString(settings) << grey;
        };
        // No result may lie midway between two levels, where a device is free to take either.
        row("math.value", "a=0.5 b=0.25 operation=add", 0.75f);
        row("math.value", "a=0.5 b=0.25 operation=subtract", 0.25f);
        row("math.value", "a=0.5 b=0.25 operation=multiply", 0.125f);
        row("math.value", "a=0.2 b=0.5 operation=divide", 0.4f);
        row("math.value", "a=0.2 b=0 operation=divide", 0);
        row("math.value", "a=0.5 b=2 operation=power", 0.25f);
        row("math.value", "a=0.4 b=0.25 operation=minimum", 0.25f);
        row("math.value", "a=0.4 b=0.25 operation=maximum", 0.4f);
        row("math.value", "a=0.5 b=0.25 operation=greater", 1);
        row("remap.value", "value=3 from_low=2 from_high=6 to_low=0.2 to_high=1", 0.4f);
        row("remap.value", "value=30 from_low=2 from_high=6 to_high=0.6", 0.6f);
        row("mix.color", "amount=0.25", 0.75f);
        row("mix.color", "a=#808080 b=#808080 amount=1 mode=multiply", 0.2159f * 0.2159f);
        row("mix.color", "a=#808080 b=#404040 amount=1 mode=add", 0.2159f + 0.0513f);
        row("mix.color", "a=#808080 b=#808080 amount=1 mode=screen", 1 - 0.7841f * 0.7841f);
        row("color_ramp.color", "value=0.3", 0.3f);
    }

    void utilityNodes() {
        QFETCH(QString, output);
        QFETCH(QString, settings);
        QFETCH(float, grey);
        const QString type = output.section('.', 0, 0);
        Shot shot = litCard();
        shot.add(type).wire(output, "surface.color").set((' ' + settings).replace(' ', ' ' + type + '.'));
        QCOMPARE(shot.middle(), hexOf(glm::vec3(grey)));
    }

    void imageIsUprightAndReadAsColourOrData() {
        const TextureSlot corner =
            paintedTexture([](glm::vec2 uv) { return uv.x < 0.5 && uv.y < 0.5 ? QColor(128, 0, 64) : Qt::white; });
        Shot shot = litCard();
        shot.add("image")
            .wire("image.color", "bands.color")
            .set("image.file=" + writeScratch("corner.png", encodePng(corner.image->pixels)));
        const QPoint topLeft = shot.pixelOf({-0.5, 0.5, 0});
        QCOMPARE(shot.render().pixel(topLeft), 0xff800040);
        QCOMPARE(shot.render().pixel(shot.pixelOf({-0.5, -0.5, 0})), 0xffffffff);
        shot.wire("image.value", "bands.color").set("image.holds=data image.channel=blue");
        QCOMPARE(shot.render().pixel(topLeft), encoded(glm::vec3(64 / 255.0f)));
    }

    void vertexColourDrivesAnInput() {
        Mesh card = cardMesh();
        for (Vertex& vertex : card.vertices) {
            vertex.color = {1, 0.25, 0, 1};
        }
        Shot shot(Piece{card});
        shot.add("vertex_color").wire("vertex_color.value", "surface.color").set("vertex_color.channel=green");
        QCOMPARE(shot.middle(), hexOf(glm::vec3(0.25f)));
    }

    void bypassedNodeHandsOnItsInput() {
        QCOMPARE(litCard().set("key.azimuth=180 model.tint=#f80 bands.bypass=true").middle(), "#ff8800");
    }

    void materialCoversOnlyItsParts() {
        Shot shot(sceneOf(
            {{cardMesh(), placed({-1, 0, 0}), white, "left"}, {cardMesh(), placed({1, 0, 0}), white, "right"}}));
        const QString own = addMaterialLike(shot.look, "own", "toon");
        shot.look.find(own)->values["parts"] = Parts{{.object = "right"}};
        shot.set("model.tint=#f00");
        QCOMPARE(shot.render().pixel(60, 135), 0xffff0000);
        QCOMPARE(shot.render().pixel(200, 135), 0xffffffff);
        shot.look.hiddenObjects = {"left"};
        QCOMPARE(shot.render().pixel(60, 135), backdrop);
    }

    void litValueCannotFeedAnEarlierStage() {
        Shot shot = litCard();
        VERIFY_CONTAINS(errorOf(checkShading(shot.wire("bands.color", "hull.color").look)),
                        "hull is needed before lighting");
    }

    void rewiringTheSurfaceSparesTheHull() {
        Shot shot(Piece{sphereMesh(16)});
        ImageCache images;
        ShaderCache shaders(bestBackend());
        const auto bake = [&] {
            return must(bakeLook(shot.look, shot.scene, images, shaders))->plan->materials.front();
        };
        const BakedPlan::Material before = bake();
        shot.add("color_adjust").wire("model.color", "color_adjust.color").wire("color_adjust.color", "bands.color");
        const BakedPlan::Material after = bake();
        QVERIFY(after.surface.fragment != before.surface.fragment);
        QVERIFY(after.hull.vertex && after.hull.vertex == before.hull.vertex);
        QVERIFY(after.hull.fragment == before.hull.fragment);
    }

    void valuesNeverBakeAShader() {
        for (const Preset& preset : builtInPresets()) {
            if (preset.contents.kind != LookKind::Look) {
                continue;
            }
            Shot shot(Piece{sphereMesh(16)}, preset.name);
            const QImage first = shot.render();
            const int baked = testRenderer().shaders().bakeCount();
            for (Node& node : shot.look.nodes) {
                for (const Port& port : node.type->inputs) {
                    // Once, on leaving 1, a material starts to write this into its id.
                    if (port.type == PortType::Number && port.id != "media") {
                        node.values[port.id] =
                            port.step > 0 ? port.sliderRange.y : glm::mix(port.sliderRange.x, port.sliderRange.y, 0.37);
                    } else if (port.type == PortType::Color) {
                        node.values[port.id] = Color{10, 120, 240};
                    }
                }
            }
            QVERIFY(shot.render() != first);
            QCOMPARE(testRenderer().shaders().bakeCount(), baked);
        }
    }
};

CELSMITH_TEST(ShadingTest)
#include "shading_test.moc"
