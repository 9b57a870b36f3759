#include "core/base/files.h"
#include "core/export/targets.h"
#include "core/export/unreal/draw_ids.h"
#include "core/export/unreal/screen_passes.h"
#include "core/look/edit/editing.h"
#include "core/look/presets/library.h"
#include "core/look/variants/variants.h"
#include "render/output/match.h"
#include "tests/support/own_nodes.h"
#include "tests/support/parity.h"
#include "tests/support/test.h"
#include "tests/support/unreal_code.h"

#include <QFloat16>
#include <QRandomGenerator>

#include <bit>

using namespace celsmith;

namespace {

/// The shipped HLSL that keeps exact buffers, which is also C++.
namespace hlsl {

// NOLINTBEGIN(readability-identifier-naming)
using float2 = glm::vec2;
using float4 = glm::vec4;
using glm::abs, glm::clamp, glm::floor;

uint asuint(float value) {
    return std::bit_cast<uint>(value);
}
float asfloat(uint bits) {
    return std::bit_cast<float>(bits);
}
uint f32tof16(float value) {
    return std::bit_cast<quint16>(qfloat16(value));
}
float f16tof32(uint bits) {
    return std::bit_cast<qfloat16>(quint16(bits));
}
// NOLINTEND(readability-identifier-naming)

#include "resources/export/unreal/hlsl/exact.hlsl"

} // namespace hlsl

/// What comes back from a User Scene Texture under Substrate.
glm::vec4 stored(glm::vec4 texel) {
    texel = glm::max(texel, 0.0f);
    texel.a = 1 - (1 - std::min(texel.a, 1.0f));
    return {qfloat16(texel.r), qfloat16(texel.g), qfloat16(texel.b), qfloat16(texel.a)};
}

/// With blank reference pictures, which only the self-check reads.
Result<Export> tryExport(const Shot& shot, const QString& name = "test") {
    const auto blank = [](const Look&, const auto&, const Camera&, QSize size, int) -> Result<QImage> {
        QImage picture(size, QImage::Format_RGB32);
        picture.fill(0);
        return picture;
    };
    ImageCache images;
    return makeExport("unreal", {must(compileLook(shot.look, shot.scene, images)), shot.camera, {8, 8}, name, blank});
}

QString exported(const Shot& shot) {
    return folderOf(must(tryExport(shot)));
}

Shot cube() {
    return Shot(Piece{cubeMesh()});
}

Json figuresOf(const Shot& shot) {
    return must(buildInUnrealStandIn(must(tryExport(shot))).and_then(parseJson));
}

} // namespace

#define VERIFY_SCENARIO(name, ...)                                                                                     \
    do {                                                                                                               \
        const Result<QString> outcome = runInUnrealStandIn(name, {__VA_ARGS__});                                       \
        QVERIFY2(outcome, qPrintable(errorOf(outcome)));                                                               \
    } while (false)

class UnrealTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(hasUnrealTools(), "Python and clang-22."); }

    void builds_data() {
        QTest::addColumn<QString>("look");
        QTest::newRow("other nodes") << QString();
        for (const Preset& preset : builtInPresets()) {
            if (preset.contents.kind == LookKind::Look) {
                QTest::newRow(qPrintable(preset.name)) << preset.name;
            }
        }
    }
    void builds() {
        QFETCH(QString, look);
        const Result<QString> figures =
            buildInUnrealStandIn(must(tryExport(look.isEmpty() ? otherNodesShot() : framedShot({}, look, {64, 64}))));
        QVERIFY2(figures, qPrintable(errorOf(figures)));
        qInfo().noquote() << figures->trimmed();
    }

    void aBrokenExportIsCaught_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("right");
        QTest::addColumn<QByteArray>("wrong");
        QTest::addColumn<QString>("complaint");
        const auto row = [](const char* name, const char* file, const char* right, const char* wrong,
                            const char* says) {
            QTest::newRow(name) << file << QByteArray(right) << QByteArray(wrong) << says;
        };
        row("intrinsic", "hlsl/toon_pixel.hlsl", "lerp(", "mix(", "'mix'");
        row("method", "hlsl/toon_pixel.hlsl", "cel.lightAim(", "lightAim(", "'lightAim'");
        row("truncation", "hlsl/toon_pixel.hlsl", "float3 world_position", "float2 world_position", "truncates");
        row("input", "look.json", "\"Roughness\"", "\"Position\"", "PPI_Roughness");
        row("pack", "hlsl/toon_pixel.hlsl", "= Values0.w", "= Values0.x", " reads ");
        row("order", "look.json", "\"priority\": 0", "\"priority\": 9", "runs before");
        row("property", "celsmith_unreal/materials.py", "two_sided=", "is_two_sided=", "no property is_two_sided");
        row("class", "celsmith_unreal/graph.py", "ExpressionAppendVector", "ExpressionAppend", "ExpressionAppend");
        row("pin", "celsmith_unreal/graph.py", "append, \"B\"", "append, \"C\"", "Cannot wire C");
        row("compiles", "celsmith_unreal/editor.py", "Mode.NEVER", "Mode.DEFAULT", "compile");
        row("normals", "celsmith_unreal/models.py", "normals=False", "normals=True", "_has_own_normals");
    }
    void aBrokenExportIsCaught() {
        QFETCH(QString, file);
        QFETCH(QByteArray, right);
        QFETCH(QByteArray, wrong);
        QFETCH(QString, complaint);
        Export made = must(tryExport(cube().chain("ink")));
        QVERIFY(made.files[file].contains(right));
        made.files[file].replace(right, wrong);
        VERIFY_CONTAINS(errorOf(buildInUnrealStandIn(made)), complaint);
    }

    void eachPassOfThePlanIsAMaterial() {
        // Seeds and rows are exact, and take two each; then tiles, near, and the picture.
        QCOMPARE(figuresOf(cube().chain("ink"))["passes"].get<int>(), 7);
        QCOMPARE(figuresOf(cube().chain("bloom"))["passes"].get<int>(), 5);
    }

    void aLongChainIsSplitToFitTheInputs() {
        Shot shot = cube();
        for (const char* type : {"occlusion", "post_cel", "ink", "laplacian", "fog", "bloom", "grade"}) {
            shot.chain(type);
        }
        insertIntoChain(shot.add("ink", "second").look, "second");
        QCOMPARE_GT(must(unreal::planChain(shot.look)).passes.size(), planScreenInGame(shot.look).passes.size());
        figuresOf(shot);
    }

    void aNodeThatReadsTooManyPicturesIsRefused() {
        writeOwnFile("greedy.node.json", R"({"canvas": "look", "order": 6,
            "passes": [{"id": "a", "function": "moved"}, {"id": "b", "function": "moved"},
                       {"id": "c", "function": "moved"}, {"id": "d", "function": "moved"}],
            "inputs": [{"id": "image", "type": "image"}],
            "outputs": [{"id": "image", "type": "image", "function": "summed"}]})");
        writeOwnFile("greedy.glsl", R"(
            vec4 moved(sampler2D inputBuffer, ivec2 pixel) { return texelFetch(inputBuffer, pixel, 0); }
            vec4 summed(vec4 image, sampler2D a, sampler2D b, sampler2D c, sampler2D d, ivec2 pixel) {
                return image + moved(a, pixel) + moved(b, pixel) + moved(c, pixel) + moved(d, pixel);
            })");
        installOwnNodes();
        VERIFY_CONTAINS(errorOf(tryExport(cube().chain("own_greedy"))), "own_greedy_d");
    }

    void namesInOtherScriptsStayApart() {
        const auto nameOf = [](const QString& name) {
            return must(parseJson(must(tryExport(cube(), name)).files["look.json"]))["name"].get<QString>();
        };
        QVERIFY(nameOf("昼") != nameOf("夜"));
        QCOMPARE(nameOf("my-look"), "my_look");
        VERIFY_SCENARIO("takes_over_a_first_release_of_another_name", folderOf(must(tryExport(cube(), "夜"))));
    }

    void valuesBeyondTheInputsGoToTheCollection() {
        Shot shot = cube();
        QString previous = "bands.color";
        for (int i = 0; i < 40; ++i) {
            const QString id = QString("rim%1").arg(i);
            shot.add("rim", id).wire(std::exchange(previous, id + ".color"), id + ".surface");
        }
        QCOMPARE(figuresOf(shot.wire(previous, "surface.color"))["inputs"].get<int>(), 32);
    }

    void exactBuffersSurviveHalfFloats() {
        const auto through = [](glm::vec4 texel) {
            return hlsl::unpackExact(stored(hlsl::packPair({texel.x, texel.y})),
                                     stored(hlsl::packPair({texel.z, texel.w})));
        };
        QVERIFY(through({0, 16777215, 16777215, 0}) == glm::vec4(0, 16777215, 16777215, 0));
        QRandomGenerator random(3);
        for (int i = 0; i < 20000; ++i) {
            const auto whole = float(random.bounded(1 << 24));
            const auto other = float(std::exp2(random.bounded(60.0) - 30) * (i % 2 == 0 ? 1 : -1));
            const glm::vec4 back = through({whole, other, other, whole});
            QVERIFY(back.x == whole && back.w == whole && back.y == back.z);
            QCOMPARE_LE(std::abs(back.y / other - 1), 2e-6f);
        }
        const glm::vec4 withoutAlpha(glm::vec3(hlsl::packPair({3, 4})), 1);
        QVERIFY(hlsl::unpackExact(withoutAlpha, withoutAlpha) == glm::vec4(0));
    }

    void manyObjectsKeepTheirMaskWithinTheIds() {
        std::vector<Piece> pieces;
        pieces.reserve(150);
        for (int i = 0; i < 150; ++i) {
            pieces.push_back({cardMesh(), placed({i, 0, 0}), white, QString("card%1").arg(i)});
        }
        Shot shot = Shot(sceneOf(pieces)).chain("post_cel").chain("ink").set("post_cel.mask=only_these");
        shot.look.find("post_cel")->set("objects", Parts{{"card140"}});
        ImageCache images;
        const VariantScenes variants = must(compileVariants({must(compileLook(shot.look, shot.scene, images))}));
        const unreal::DrawIds ids = must(unreal::DrawIds::assign(variants, {must(unreal::planChain(shot.look))}));
        QCOMPARE(ids.count(), 2);
        for (size_t draw = 0; draw < pieces.size(); ++draw) {
            QCOMPARE(ids.table(0, "post_cel_objects")[2 * size_t(ids.of(draw))].x, draw == 140 ? 1.0f : 0.0f);
        }
    }

    void masksSurviveMerging() {
        auto scene = std::make_shared<Scene>(*riggedSceneOf({{cubeMesh()}, {cubeMesh(), placed({}), white, "cape"}}));
        scene->instances[1].mesh = [&] {
            auto mesh = std::make_shared<Mesh>(*scene->instances[0].mesh);
            mesh->material = scene->instances[1].mesh->material;
            return mesh;
        }();
        Shot shot = Shot(scene).chain("post_cel").set("post_cel.mask=only_these");
        shot.look.find("post_cel")->set("objects", Parts{{.object = "cape"}});
        VERIFY_SCENARIO("masks_survive_merging", exported(shot));
    }

    void addsOnlyWhatIsAsked() { VERIFY_SCENARIO("adds_only_what_is_asked", exported(cube().chain("ink"))); }

    void valuesAndAxesArrive() {
        Shot shot = cube().addLight("point", "lamp");
        shot.set("bands.threshold=0.62 key.azimuth=90 key.elevation=0 key.shadows=true lamp.color=#ff0000 "
                 "lamp.intensity=2 lamp.shines_on=hero lamp.bands=3 lamp.only_tints=true");
        shot.camera = {{1, 2, 3}};
        VERIFY_SCENARIO("values_and_axes_arrive", exported(shot));
    }

    void aSecondRunUpdatesInPlace() {
        Shot shot = cube().chain("ink").addLight("point", "lamp");
        const Shot other = Shot(Piece{sphereMesh(8)}).chain("ink").set("hull.bypass=true");
        VERIFY_SCENARIO("updates_in_place", exported(shot), exported(shot.set("bands.threshold=0.25")),
                        exported(other));
    }

    void eachInstanceHasItsHead() {
        const Shot shot = framedShot({}, "anime", {64, 64}).addModel({}, {2, 0, -1}).set("sample.heading=90");
        ImageCache images;
        QStringList arguments(exported(shot));
        for (const CompiledScene compiled = must(compileLook(shot.look, shot.scene, images));
             const HeadFrame& head : compiled.heads()) {
            const glm::vec4 centre = head.toWorld[3] * 100.0f;
            arguments << QString("[%1, %2, %3]").arg(centre.x).arg(centre.z).arg(centre.y);
        }
        QCOMPARE(arguments.size(), 3);
        VERIFY_SCENARIO("each_instance_has_its_head", arguments);
    }

    void switchesVariants() {
        Shot shot = cube().chain("ink").set("bands.threshold=0.62 key.color=#ffffff key.intensity=1 ink.bypass=true");
        const QString base = shownVariantName(shot.look);
        must(addVariant(shot.look, "night"));
        must(showVariant(shot.look, "night"));
        shot.set("bands.threshold=0.25 key.intensity=0.5 ink.bypass=false");
        must(showVariant(shot.look, base));
        VERIFY_SCENARIO("switches_variants", exported(shot));
    }

    void blendedSurfacesKeepTheirPlace() {
        const auto blended = [](const char* node) { return cube().set("surface.alpha_mode=blend").chain(node); };
        VERIFY_SCENARIO("blended_surfaces_keep_their_place", exported(blended("ink")), exported(blended("post_cel")));
    }

    void dressesTheUsersOwnActors() { VERIFY_SCENARIO("dresses_own_actors", exported(cube())); }

    void takesOverTheFirstRelease() { VERIFY_SCENARIO("takes_over_the_first_release", exported(cube().chain("ink"))); }

    void failuresAreErrors() { VERIFY_SCENARIO("failures_are_errors", exported(cube())); }

    void theSelfCheckPrintsOurOwnMeasure() {
        Shot shot = framedShot({}, "manga", {96, 64});
        ImageCache images;
        const QString folder =
            folderOf(must(makeExport("unreal", {must(compileLook(shot.look, shot.scene, images)), shot.camera,
                                                shot.options.size, "test", painterOf(testRenderer())})));
        QImage drawn = shot.render().convertToFormat(QImage::Format_RGBA8888);
        shot.options.transparent = true;
        const QImage coverage = shot.render();
        // Stripes that are just within the tolerance, and just beyond it.
        QByteArray texels;
        for (int y = 0; y < drawn.height(); ++y) {
            for (int x = 0; x < drawn.width(); ++x) {
                uchar* pixel = drawn.scanLine(y) + qsizetype(4) * x;
                const int off = x % 8 == 0 ? 5 : 4;
                pixel[y % 3] = uchar(pixel[y % 3] + (pixel[y % 3] < 128 ? off : -off));
                texels.append(QByteArrayView(pixel, 3)).append(char(qAlpha(coverage.pixel(x, y)) > 0));
            }
        }
        const double match = must(matchWith(drawn, testRenderer(), shot.look, shot.scene, shot.camera));
        QVERIFY(match > 0.2 && match < 0.8);
        const QString log = must(runInUnrealStandIn("checks_itself", {folder, writeScratch("drawn", texels)}));
        VERIFY_CONTAINS(log, QString::number(100 * match, 'f', 1) + "% of pixels match reference_unsmoothed.png");
        VERIFY_CONTAINS(log, "% of pixels match reference.png");
    }
};

CELSMITH_TEST(UnrealTest)
#include "unreal_test.moc"
