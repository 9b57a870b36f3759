#include "core/compile/compiled_scene.h"
#include "core/compile/own/own_folders.h"
#include "core/export/targets.h"
#include "core/look/edit/editing.h"
#include "core/look/groups/retyping.h"
#include "core/look/io/look_file.h"
#include "core/look/palette.h"
#include "core/look/variants/variants.h"
#include "tests/support/own_nodes.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

#include <QProcess>
#include <QtConcurrentRun>

using namespace celsmith;

namespace {

/// A white card, from -1 to 1, whose stripes are red from Y = 0 to 0.5.
Shot stripedCard() {
    Shot shot = Shot(Piece{cardMesh()}).add("own_stripes", "stripes");
    shot.wire("model.color", "stripes.surface").wire("stripes.color", "surface.color");
    return shot.set("stripes.ink=#ff0000 stripes.spacing=1");
}

void changeExample(const QString& name, const QByteArray& before, const QByteArray& after) {
    QVERIFY2(exampleFile(name).contains(before), before);
    writeOwnFile(name, exampleFile(name).replace(before, after));
}

void uninstall() {
    emptyOwnFolder();
    installOwnNodes();
}

Result<CompiledScene> compiled(const Shot& shot) {
    ImageCache images;
    return compileLook(shot.look, shot.scene, images);
}

/// Its status and all that it prints.
QString runWith(const QString& studio, const QStringList& arguments) {
    QProcess process;
    QProcessEnvironment environment = bareEnvironment();
    environment.insert("CELSMITH_STUDIO", studio);
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(CELSMITH_PROGRAM, arguments);
    process.waitForFinished(120'000);
    return QString::number(process.exitCode()) + ' ' + process.readAll();
}

} // namespace

class OwnNodesTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        emptyOwnFolder();
        writeExampleNodes();
        installOwnNodes();
        QCOMPARE(ownNodes().faults.values(), QStringList());
    }

    void theWorkedExampleIsDrawnAndReloaded() {
        Shot shot = stripedCard();
        QCOMPARE(shot.colorAt({0, 0.25, 0}), "#ff0000");
        QCOMPARE(shot.colorAt({0, 0.75, 0}), "#ffffff");

        changeExample("stripes.glsl", "across < share", "across > share");
        installOwnNodes();
        const Shot earlier = shot;
        fitToOwnNodes(shot.look);
        QCOMPARE(shot.colorAt({0, 0.25, 0}), "#ffffff");
        QCOMPARE(earlier.colorAt({0, 0.25, 0}), "#ff0000");
        QVERIFY(!printLook(shot.look, {}).contains("fract"));
    }

    void aLightingNodeAndAScreenEffectAreDrawn() {
        Shot lit = Shot(Piece{cardMesh()}).add("own_ledge", "ledge").wire("ledge.color", "surface.color");
        // The ramp is read at the cosine plus a quarter, and turns white at a half: at 75.5 degrees.
        QCOMPARE(lit.set("key.elevation=0 key.azimuth=73").middle(), "#ffffff");
        QCOMPARE(lit.set("key.azimuth=78").middle(), "#6050a0");

        // Its red comes from 20 pixels to the right, where the white card lies.
        Shot ghost(sceneOf(
            {{cardMesh(), placed({-1, 0, 0}), {.baseColor = {0, 0, 1, 1}}, "blue"}, {cardMesh(), placed({1, 0, 0})}}));
        ghost.withoutLines().chain("own_ghost").set("own_ghost.shift=20");
        QCOMPARE(ghost.colorAt({-0.15, 0, 0}), "#ff00ff");
        QCOMPARE(ghost.colorAt({-0.25, 0, 0}), "#0000ff");
    }

    void aSmallPassKnowsWhereItIsInThePicture() {
        writeOwnFile("half.node.json", R"({"canvas": "look", "inputs": [{"id": "image", "type": "image"}],
            "passes": [{"id": "small", "function": "place", "shrink": 2}],
            "outputs": [{"id": "image", "type": "image", "function": "enlarged"}]})");
        writeOwnFile("half.glsl", R"(
            vec4 place(vec2 imageUv, float pixelDepth) {
                return vec4(step(vec2(0.45), imageUv), step(pixelDepth, 100.0) * step(0.001, pixelDepth), 1.0);
            }
            vec4 enlarged(vec4 image, sampler2D small, ivec2 pixel, ivec4 bounds) {
                return readBetween(small, vec2(pixel) + vec2(0.5), 2, bounds);
            })");
        installOwnNodes();
        Shot shot = Shot(Piece{cardMesh(), placed({}, glm::vec3(0.5f))}).withoutLines().chain("own_half");
        QCOMPARE(shot.colorAt({0.3, 0.3, 0}) + shot.colorAt({-0.3, -0.3, 0}), "#ff00ff#00ffff");
    }

    void anInputMayBeCalledLikeAPassOfAnEarlierNode() {
        writeOwnFile("dim.node.json", R"({"canvas": "look",
            "inputs": [{"id": "image", "type": "image"}, {"id": "glow", "type": "number", "default": 0.5}],
            "outputs": [{"id": "image", "type": "image", "function": "dim"}]})");
        writeOwnFile("dim.glsl", "vec4 dim(vec4 image, float glow) { return vec4(vec3(glow), 1.0); }");
        installOwnNodes();
        QVERIFY(std::ranges::contains(nodeType("bloom").passes, "glow", &NodePass::id));
        Shot shot = Shot(Piece{cardMesh()}).chain("bloom").add("own_dim");
        QCOMPARE(shot.wire("bloom.image", "own_dim.image").wire("own_dim.image", "output.image").middle(), "#bcbcbc");
    }

    void aHighlightThatIsAlreadyLitIsRefused() {
        writeOwnFile("sheen.node.json", R"({"canvas": "material",
            "inputs": [{"id": "surface", "type": "number", "default": 1}],
            "outputs": [{"id": "highlight", "type": "highlight", "function": "sheen"}]})");
        writeOwnFile("sheen.glsl", "vec3 sheen(float surface) { return vec3(surface); }");
        installOwnNodes();
        Shot shot = Shot(Piece{cardMesh()}).add("own_sheen").wire("own_sheen.highlight", "surface.highlight");
        must(checkLook(shot.look));
        QCOMPARE(errorOf(checkLook(shot.wire("bands.color", "own_sheen.surface").look)),
                 "surface.highlight is added light by light, so it cannot take a value that is already lit");
    }

    void anImageIsLookedUp() {
        writeOwnFile("decal.node.json",
                     R"({"canvas": "material", "lookups": {"texel": {"input": "picture", "at": "place"}},
            "inputs": [{"id": "picture", "type": "file", "default": ""}],
            "outputs": [{"id": "color", "type": "color", "function": "decal"}]})");
        writeOwnFile("decal.glsl",
                     "vec2 place(vec2 firstUv) { return firstUv; }\nvec3 decal(vec4 texel) { return texel.bgr; }");
        installOwnNodes();
        const QString file = scratch("orange.png");
        paintedTexture([](glm::vec2) { return QColor(255, 128, 0); }).image->pixels.save(file);
        Shot shot = Shot(Piece{cardMesh()}).add("own_decal").wire("own_decal.color", "surface.color");
        QCOMPARE(shot.set("own_decal.picture=" + file).middle(), "#0080ff");
    }

    void faultsGiveTheirFileAndLine_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QString>("message");
        const auto inDescriptor = [](const char* before, const char* after, const char* message) {
            QTest::newRow(message) << "stripes.node.json" << QByteArray(before) << QByteArray(after)
                                   << QString("stripes.node.json:") + message;
        };
        inDescriptor("\"help\"", "\"hlep\"", "4: hlep: \"hlep\" is unknown; did you mean \"help\"?");
        inDescriptor("\"material\",", "\"material\"", "4: syntax error");
        inDescriptor("\"material\",", "\"material\", \"label\": \"A\",", "3: the key \"label\" is given twice");
        inDescriptor("\"material\",", "\"material\", \"root\": true,", "3: root: \"root\" is unknown");
        inDescriptor("\"material\"", "\"look\"", "12: type: no wire on that canvas");
        inDescriptor("\"Stripes\"", "\"A\\\", Float) = 0\"", "2: label: expected up to 60 letters");
        inDescriptor("[0.001, 10]", "[]", "8: range: expected two numbers");
        inDescriptor("[0.01, 0.5]", "[0.5, 0.5]", "8: slider: the first number");
        inDescriptor("\"default\": 0.5", "\"default\": 5", "9: default: expected a number from 0 to 1");
        inDescriptor("\"default\": 0.5", "\"step\": 0.1, \"default\": 0", "9: step:");
        inDescriptor("\"default\": 0.5,", "", "9: \"default\" is missing");
        inDescriptor("\"inputs\": [", "\"inputs\": [\"nothing\",", "5: expected an object");
        inDescriptor("\"id\": \"share\"", "\"id\": \"ink\"", "9: id: another has that id");
        inDescriptor("\"id\": \"share\"", "\"id\": \"Share\"", "9: id: expected up to 32 small letters");
        inDescriptor("\"id\": \"share\"", "\"id\": \"to_light\"", "9: id: \"to_light\" already means something");
        inDescriptor("\"id\": \"share\"", "\"id\": \"out\"", "9: id: \"out\" already means something");
        inDescriptor("\"id\": \"share\"", "\"id\": \"strokes\"", "9: id: \"strokes\" is kept");
        inDescriptor(R"("number", "default": 0.5)", "\"choice\", \"default\": \"a\", \"choices\": [\"a\", \"b\\\")\"]",
                     "9: choices: expected up to 32");
        inDescriptor("\"function\": \"stripes\"", "\"function\": \"stripe\"",
                     "12: function: the function \"stripe\" is unknown");
        inDescriptor("\"color\", \"function\"", "\"light\", \"function\"", "12: type: \"light\" is unknown");
        inDescriptor(", \"function\": \"stripes\"", "", "12: function: each output");

        const auto inFunctions = [](const char* before, const QByteArray& after, const char* message) {
            QTest::newRow(message) << "stripes.glsl" << QByteArray(before) << after
                                   << QString("stripes.glsl:") + message;
        };
        const auto onLine3 = [&](const QByteArray& code, const char* message) {
            inFunctions("return", code + " return", message);
        };
        inFunctions("/ spacing", "/ spasing", "2: \"spasing\" is unknown; did you mean \"spacing\"?");
        inFunctions("vec3 worldPosition", "vec3 worldPosition, vec3 toEey", "1: the argument \"to_eey\" is unknown");
        inFunctions("vec3 worldPosition", "vec3 worldPosition, vec3 lightSum",
                    "1: the argument \"light_sum\" is unknown");
        inFunctions("vec3 worldPosition", "vec4 worldPosition", "1: the type of worldPosition is vec3");
        inFunctions("vec3 worldPosition", "vec3 worldPosition, vec3 ink", "1: \"ink\" is already declared");
        inFunctions("vec3 stripes(", "float stripes() { return 1.0; }\nvec3 other(", "1: stripes must give a vec3");
        inFunctions("vec3 stripes(", "#include \"secret\"\nvec3 stripes(", "1: portable code has no preprocessor");
        onLine3("/* never closed", "3: this comment is not closed");
        onLine3("ink.rr = vec2(1.0);", "3: only a variable");
        onLine3("across = 1e99;", "3: 1e99 is no number");
        onLine3("int eight = 010;", "3: 010 is no number");
        onLine3("float a__b = 1.0;", "3: a name is up to");
        onLine3("for (int i = 0; true; ++i) {}", "3: a loop must count");
        onLine3("for (int i = 0; i < 9; ++i) { i = 0; }", "3: a loop must count between");
        onLine3("for (int i = 0; i < int(share); ++i) {}", "3: a loop must count between two");
        onLine3("for (int i = 0; i <= 2147483647; i += 2147483647) {}", "3: a loop must count between two numbers");
        onLine3("for (int i = 0; i < 999; ++i) { for (int k = 0; k < 999; ++k) {} }", "1: stripes is too much work");
        onLine3("across = " + QByteArray(100'000, '(') + ';', "3: this is too long or too deeply nested");
        onLine3("across = 1.0" + QByteArray(" + 1.0").repeated(50'000) + ';', "3: this is too long");
        QByteArray doubling = "float f0(float x) { return x; } ";
        for (int i = 1; i < 60; ++i) {
            doubling += QString("float f%1(float x) { return f%2(x) + f%2(x); } ").arg(i).arg(i - 1).toUtf8();
        }
        inFunctions("vec3 stripes(", doubling + "vec3 stripes(", "1: f12 is too much work");
    }
    void faultsGiveTheirFileAndLine() {
        QFETCH(QString, file);
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QFETCH(QString, message);
        changeExample(file, before, after);
        const OwnNodes found = readOwnNodes({ownFolder()}, ownNodes());
        VERIFY_CONTAINS(found.faults["own_stripes"], ownFolder() + '/' + message);
        QCOMPARE(found.types, ownNodes().types);
        QVERIFY(!readOwnNodes({ownFolder()}).types.contains("own_stripes"));
    }

    void whateverIsAcceptedCanBeCompiled() {
        const QList<Json> odd{nullptr,       true,   -1,     1e300,    "",     "image",
                              "color",       "file", "ramp", "normal", "look", Json::array(),
                              Json::object()};
        int accepted = 0;
        for (const QString name : {"stripes", "more/ledge", "more/ghost"}) {
            const QString file = name + ".node.json";
            const Json good = must(parseJson(bytesOf(ownFolder() + '/' + file)));
            const Json leaves = good.flatten();
            for (const auto& leaf : leaves.items()) {
                const Json::json_pointer place(leaf.key());
                for (qsizetype i = 0; i < 2 * odd.size(); ++i) {
                    Json changed = good;
                    changed[i < odd.size() ? place : place.parent_pointer()] = odd[i % odd.size()];
                    QFile(ownFolder() + '/' + file).remove();
                    QFile written(ownFolder() + '/' + file);
                    QVERIFY(written.open(QIODevice::WriteOnly) && written.write(printJson(changed)) > 0 &&
                            written.flush());
                    installOwnNodes();
                    if (const NodeType* type = ownNodes().types.value("own_" + name.section('/', -1))) {
                        Shot shot(Piece{cardMesh()});
                        const Port& output = type->outputs[0];
                        const char* taker = output.type == PortType::Normal ? "surface.normal" : "surface.color";
                        type->inMaterial ? shot.add(type->id).wire(type->id + '.' + output.id, taker)
                                         : shot.chain(type->id);
                        must(compiled(shot));
                        must(parseLook(printLook(shot.look, {}), {}));
                        ++accepted;
                    }
                }
            }
        }
        QCOMPARE_GT(accepted, 50);
    }

    void aNodeMayReadTheNormalThatItSets() {
        changeExample("stripes.node.json", "\"inputs\": [", "\"inputs\": [{\"id\": \"facing\", \"type\": \"normal\"},");
        changeExample("stripes.glsl", "vec3 worldPosition", "vec3 worldPosition, vec3 worldNormal, vec3 facing");
        installOwnNodes();
        const Shot shot = Shot(Piece{cardMesh()}).add("own_stripes").wire("own_stripes.color", "surface.normal_map");
        QVERIFY(checkLook(shot.look).has_value());
    }

    void namesDoNotClashSilently() {
        const auto writeAs = [](const QString& name, const QByteArray& code) {
            writeOwnFile(name + ".node.json", exampleFile("stripes.node.json"));
            writeOwnFile(name + ".glsl", code);
            installOwnNodes();
        };
        const QByteArray inverse = exampleFile("stripes.glsl").replace('<', '>');
        // It has the name of a node of ours, and its function that of another's.
        writeAs("rim", inverse);
        Shot shot = stripedCard()
                        .add("own_rim")
                        .wire("stripes.color", "own_rim.surface")
                        .add("rim")
                        .wire("own_rim.color", "rim.surface");
        shot.wire("rim.color", "surface.color").set("own_rim.spacing=1 own_rim.ink=#0000ff");
        QCOMPARE(shot.colorAt({0, 0.25, 0}), "#ff0000");
        QCOMPARE(shot.colorAt({0, 0.75, 0}), "#0000ff");

        writeAs("copy/stripes", exampleFile("stripes.glsl").replace("\n", " // Mine\r\n"));
        QCOMPARE(ownNodes().faults.values(), QStringList());
        writeAs("copy/stripes", inverse);
        VERIFY_CONTAINS(ownNodes().faults.value("own_stripes"),
                        "another node has this name: " + ownFolder() + "/copy/stripes");
        QVERIFY(!ownNodes().types.contains("own_stripes"));
        writeAs("rim_ink", inverse);
        VERIFY_CONTAINS(ownNodes().faults.value("own_rim_ink"), "those of the node rim");
        writeAs("My Node", inverse);
        VERIFY_CONTAINS(ownNodes().faults.value("own_My Node"), "a node's name is");
    }

    void everyExportHasTheFunctionsAndNoTextOutsideAComment_data() {
        QTest::addColumn<QString>("target");
        for (const char* target : {"godot", "three", "unity", "unreal", "custom"}) {
            QTest::newRow(target) << target;
        }
    }
    void everyExportHasTheFunctionsAndNoTextOutsideAComment() {
        QFETCH(QString, target);
        const Export made = exportOf(groupsAndOwnNodesShot({32, 32}), target);
        QString all;
        for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
            all += bytes;
            if (!path.endsWith(".json") && !path.endsWith(".md")) {
                QVERIFY2(!bytes.contains("${BREAK") && !bytes.contains("BREAK \\"), qPrintable(path));
                QVERIFY2(!QString(bytes).remove(QRegularExpression("/\\*\\*.*?\\*/|//.*")).contains("BREAK"),
                         qPrintable(path));
            }
        }
        for (const char* type : {"own_stripes", "own_ledge", "own_ghost"}) {
            for (const QString& function : nodeType(type).functionNames()) {
                QVERIFY2(all.contains(QRegularExpression("(vec|float)\\d? " + function + "\\(")), qPrintable(function));
            }
        }
    }

    void mtoonReportsWhatItDrops() {
        const auto notes = exportNotes("gltf", must(compiled(stripedCard())));
        QCOMPARE(std::ranges::find(notes, "stripes", &ExportNote::node)->fidelity, ExportNote::Dropped);
    }

    void aLookThatNeedsAMissingNodeOpensAndLosesNothing() {
        Shot shot = groupsAndOwnNodesShot({64, 64});
        linkSwatch(shot.look, {"ledge", "color"}, "skin");
        must(addVariant(shot.look, "night"));
        shot.set("ledge.mode=flat own_ghost.shift=3").add("own_stripes", "more").wire("more.color", "surface.opacity");
        const QByteArray text = printLook(shot.look, {});
        const QImage whole = shot.render();

        uninstall();
        shot.look = must(parseLook(text, {}));
        QCOMPARE(printLook(shot.look, {}), text);
        must(checkLook(shot.look));
        QCOMPARE(must(compiled(shot)).plan->problems.size(), 4);
        VERIFY_CONTAINS(errorOf(must(compiled(shot)).checkImages()), "the node \"ghost\" is missing");
        VERIFY_CONTAINS(errorOf(testRenderer().prepare(shot.look, shot.scene, shot.options)), "is missing");

        writeExampleNodes();
        installOwnNodes();
        fitToOwnNodes(shot.look);
        QCOMPARE(countDifferences(shot.render(), whole), 0);
    }

    void aMissingNodeThatIsBypassedOrLooseIsNoObstacle() {
        Shot shot = stripedCard().add("own_ledge");
        uninstall();
        fitToOwnNodes(shot.look);
        QCOMPARE(shot.set("stripes.bypass=true").colorAt({0, 0.25, 0}), "#ffffff");
    }

    void aLookTypedByHandNeedNotDescribeIt() {
        Shot shot = groupsAndOwnNodesShot({64, 64});
        must(addVariant(shot.look, "night"));
        const QImage whole = shot.set("ledge.mode=flat").render();
        Json typed = must(parseJson(printLook(shot.look, {})));
        typed.erase("own_nodes");
        uninstall();
        const QByteArray saved = printLook(must(parseLook(printJson(typed), {})), {});
        writeExampleNodes();
        installOwnNodes();
        shot.look = must(parseLook(saved, {}));
        QCOMPARE(countDifferences(shot.render(), whole), 0);
        QVERIFY(shot.look.problems.isEmpty());
    }

    void aLookFollowsAChangedNodeAndSaysWhatThatCosts() {
        Shot shot = stripedCard();
        const QByteArray text = printLook(shot.look, {});
        writeOwnFile("stripes.node.json",
                     exampleFile("stripes.node.json").replace("\"ink\"", "\"dye\"").replace("10]", "0.5]"));
        writeOwnFile("stripes.glsl", exampleFile("stripes.glsl").replace("ink", "dye"));
        installOwnNodes();
        shot.look = must(parseLook(text, {}));
        const QList<Error> problems = must(compiled(shot)).plan->problems;
        QCOMPARE(problems.size(), 2);
        VERIFY_CONTAINS(problems[0].message, "no longer takes the value of stripes.ink");
        VERIFY_CONTAINS(problems[1].message, "stripes.spacing");
        QCOMPARE(shot.colorAt({0, 0.1, 0}), "#4060c0");
    }

    void reloadingDisturbsNoOtherThread() {
        const Shot shot = stripedCard();
        std::atomic_bool isOver = false;
        auto compiling = QtConcurrent::run([&] {
            QSet<QString> keys;
            do {
                keys << must(compiled(shot)).materials().front().plan.surface.key();
                must(parseLook(printLook(shot.look, {}), {}));
            } while (!isOver);
            return keys.size();
        });
        for (int i = 0; i < 60; ++i) {
            changeExample("stripes.glsl", "share ?", QByteArray::number(i) + ".0 ?");
            installOwnNodes();
        }
        isOver = true;
        QCOMPARE(compiling.result(), 1);
    }

    void theCommandLineUsesThemAndRefusesAWrongPicture() {
        const QString look = writeScratch("striped.look.json", printLook(stripedCard().look, scratch({})));
        const QString model = writeScratch("card.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
        const QStringList render{"render", model,   "--look",          look, "--size",
                                 "32x32",  "--set", "stripes.share=1", "-o", scratch("out.png")};
        const QStringList toGodot{"export", model, "--look", look, "--to", "godot", "-o", scratch("game")};
        for (const QStringList& call :
             {render, toGodot, QStringList{"render", "--against", look, "--size", "32x32", "-o", scratch("out.png")}}) {
            VERIFY_CONTAINS(runWith({}, call), "1 celsmith: stripes: the node \"stripes\" is missing");
        }
        QVERIFY(!QFile::exists(scratch("out.png")) && !QFile::exists(scratch("game")));
        QCOMPARE(runWith({}, {"export", "--look", look, "--to", "json", "-o", scratch("again.look.json")}), "0 ");
        QCOMPARE(bytesOf(scratch("again.look.json")), bytesOf(look));

        QCOMPARE(runWith(ownFolder(), render), "0 ");
        QCOMPARE(QImage(scratch("out.png")).pixelColor(16, 16).green(), 0);
        VERIFY_CONTAINS(runWith(ownFolder(), {"list"}), "own_stripes: Level stripes");
        changeExample("stripes.glsl", "/ spacing", "/ spasing");
        VERIFY_CONTAINS(runWith(ownFolder(), render), "1 celsmith: stripes: the node \"stripes\" cannot be read: " +
                                                          ownFolder() + "/stripes.glsl:2:");
        VERIFY_CONTAINS(runWith(ownFolder(), {"list"}), "stripes.glsl:2:");
    }
};

CELSMITH_TEST(OwnNodesTest)
#include "own_nodes_test.moc"
