#include "core/base/files.h"
#include "core/base/json.h"
#include "core/compile/portable/evaluate.h"
#include "core/compile/portable/functions.h"
#include "core/look/edit/editing.h"
#include "core/look/variants/variants.h"
#include "render/output/match.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"
#include "tests/support/unreal_code.h"

using namespace celsmith;

namespace {

/// A ball that shadows a box, before a wall. Neither side is a multiple of 8 pixels.
Shot stillLife() {
    const auto painted = [](float r, float g, float b) { return ModelMaterial{.baseColor = {r, g, b, 1}}; };
    Shot shot(sceneOf({{sphereMesh(48), placed({0.4, 0.5, 0.3}, glm::vec3(0.6f)), painted(0.8f, 0.3f, 0.2f), "ball"},
                       {cubeMesh(), placed({0, -0.8, 0}, {1.3, 0.3, 1}), painted(0.3f, 0.6f, 0.8f), "box"},
                       {cardMesh(), placed({-1, 0, -1.2}), painted(0.7f, 0.7f, 0.5f), "wall"}}));
    shot.set("hull.bypass=true key.shadows=false");
    shot.camera = {{2, 2.2, 5.5}};
    shot.options.size = {150, 115};
    return shot;
}

/// The geometry buffer, with each texel made into another.
void writeGeometry(Shot shot, const QString& path, const std::function<glm::vec4(glm::vec4)>& convert) {
    shot.add("fog", "reads_depth");
    insertIntoChain(shot.look, "reads_depth");
    shot.render();
    const QImage geometry = lastBuffer("geometry");
    const std::array size{geometry.width(), geometry.height()};
    QByteArray bytes(reinterpret_cast<const char*>(size.data()), sizeof(size));
    for (int i = 0; i < size[0] * size[1]; ++i) {
        const glm::vec4 texel = convert(texelOf(geometry, {i % size[0], i / size[0]}));
        bytes.append(reinterpret_cast<const char*>(&texel), sizeof(texel));
    }
    must(writeAtomically(path, bytes));
}

glm::vec4 depthAndNormal(glm::vec4 texel) {
    static const Term normal = callFunction(shadingFunction("normalOf"), {variable("texel", vec4Type)});
    return {texel.x, glm::vec3(evaluate(normal, {[&](const QString&) { return Numbers(texel); }}))};
}

/// What the export's scene capture would see.
Shot fromTheSun(Shot shot, const Json& capture) {
    const auto metres = [](const Json& it) { return glm::dvec3(it[0], it[2], it[1]) / 100.0; };
    const bool casts = !capture.is_null();
    if (casts) {
        const glm::dvec3 eye = metres(capture["position"]);
        shot.camera = {.eye = eye,
                       .target = eye + 1e4 * metres(capture["forward"]),
                       .orthoHeight = capture["width"].get<double>() / 100};
    }
    shot.options.size = casts ? QSize(1024, 1024) : QSize(8, 8);
    return shot;
}

struct Game {
    QString variant = "[0, 0, 0, 0]";
    int drawOfTheLevel = -1; ///< From 1. It bears no mark of ours.
    int itsStencil = 0;
};

/// Runs the export's own graphs and HLSL over our depths and normals, and gives the match with our picture.
double matchOf(const Shot& exported, const Shot& expected, const Game& game = {}) {
    const Export made = exportOf(exported, "unreal");
    const QString folder = folderOf(made);
    writeGeometry(exported, folder + "/geometry", depthAndNormal);
    writeGeometry(exported, folder + "/ids", [](glm::vec4 texel) { return glm::vec4(texel.y); });
    writeGeometry(fromTheSun(exported, must(parseJson(made.files["look.json"]))["variants"][0]["shadow"]),
                  folder + "/shadow", [](glm::vec4 texel) { return glm::vec4(texel.x > 0 ? 100 * texel.x : 1e9f); });
    const QSize size = exported.options.size;
    must(runInUnrealStandIn("draws",
                            {folder, QString::number(size.width()), QString::number(size.height()), game.variant,
                             QString::number(game.drawOfTheLevel), QString::number(game.itsStencil)}));
    const QByteArray bytes = bytesOf(folder + "/picture");
    const QImage linear(reinterpret_cast<const uchar*>(bytes.constData()), size.width(), size.height(),
                        QImage::Format_RGBA32FPx4);
    QImage picture(size, QImage::Format_RGB32);
    for (int i = 0; i < size.width() * size.height(); ++i) {
        const QPoint at(i % size.width(), i / size.width());
        picture.setPixelColor(at, QColor(Color::fromLinear(glm::vec3(texelOf(linear, at))).hex()));
    }
    keepPicture(picture, "unreal");
    keepPicture(expected.render(), "ours");
    const double match = must(matchWith(picture, testRenderer(), expected.look, expected.scene, expected.camera));
    qInfo("%.1f%%", 100 * match);
    return match;
}

double matchOf(const Shot& shot) {
    return matchOf(shot, shot);
}

Shot withLit(Shot shot) {
    shot.add("lit").wire("model.color", "lit.color").wire("lit.color", "surface.color");
    return shot;
}

} // namespace

class UnrealPictureTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(hasUnrealTools(), "Python and clang-22."); }

    void lampsHaveTheirGroupsBandsAndTint() {
        Shot shot = stillLife().addLight("point", "pool").addLight("spot", "tint").addLight("sun", "other");
        shot.addLight("ambient", "air");
        shot.set("key.intensity=0.3 pool.color=#ff8030 pool.bands=3 pool.range=2.2 pool.azimuth=-50 "
                 "tint.color=#3060ff tint.only_tints=true tint.shadows=false tint.azimuth=80 "
                 "other.shines_on=set other.shadows=false");
        QCOMPARE_GE(matchOf(shot), 0.99);
    }

    void theKeyLightCastsItsShadow() {
        const Shot shot = stillLife().set("key.shadows=true key.elevation=50");
        const QImage unshadowed = Shot(shot).set("key.shadows=false").render();
        QCOMPARE_LT(must(matchWith(unshadowed, testRenderer(), shot.look, shot.scene, shot.camera)), 0.95);
        QCOMPARE_GE(matchOf(shot), 0.99);
    }

    void aGameSwitchesVariantsWithOneValue() {
        Shot shot = stillLife().chain("fog");
        const QString base = shownVariantName(shot.look);
        must(addVariant(shot.look, "night"));
        must(showVariant(shot.look, "night"));
        const Shot night = shot.set("key.color=#8090ff key.azimuth=-60 bands.shade=#402060 bands.threshold=0.7 "
                                    "fog.color=#102040 background.color=#000020");
        must(showVariant(shot.look, base));
        QCOMPARE_GE(matchOf(shot, night, {.variant = "[0, 1, 1, 0]"}), 0.99);
    }

    void theChainRestylesTheLevelAndKeepsMasks() {
        Shot shot = withLit(stillLife()).chain("post_cel").chain("ink");
        shot.set("ink.width=20 post_cel.mask=all_but_these");
        shot.look.find("post_cel")->set("objects", Parts{{"ball"}});
        QCOMPARE_GE(matchOf(shot, shot, {.drawOfTheLevel = 2}), 0.99);
    }

    void aStencilValueListsAnObjectOrSparesIt() {
        Shot shot = withLit(stillLife()).chain("post_cel").set("post_cel.mask=all_but_these");
        Shot withoutTheBox = shot;
        withoutTheBox.look.find("post_cel")->set("objects", Parts{{"box"}});
        QCOMPARE_GE(matchOf(shot, withoutTheBox, {.drawOfTheLevel = 2, .itsStencil = 254}), 0.99);
        QCOMPARE_GE(matchOf(shot.set("post_cel.mask=all"), withoutTheBox, {.drawOfTheLevel = 2, .itsStencil = 255}),
                    0.99);
    }

    void aSplitChainKeepsItsBuffers() {
        Shot shot = stillLife();
        for (const char* type : {"occlusion", "ink", "laplacian", "fog", "bloom", "grade"}) {
            shot.chain(type);
        }
        shot.set("ink.width=30 ink.color=#a02080 laplacian.color=#0040ff bloom.threshold=0.3 bloom.radius=200");
        QCOMPARE_GE(matchOf(shot), 0.99);
    }

    void linesHoldInAParallelView() {
        Shot shot = stillLife().chain("ink").set("ink.width=25 ink.wobble=6 ink.thin_lit=0.5");
        shot.camera.orthoHeight = 3.2;
        QCOMPARE_GE(matchOf(shot), 0.99);
    }
};

CELSMITH_TEST(UnrealPictureTest)
#include "unreal_picture_test.moc"
