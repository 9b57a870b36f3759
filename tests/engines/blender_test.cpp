#include "core/base/blender.h"
#include "core/compile/portable/functions.h"
#include "core/compile/portable/parser.h"
#include "core/export/blender/blender_runner.h"
#include "core/export/blender/node_printer.h"
#include "core/export/targets.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "tests/support/engine_cases.h"
#include "tests/support/parity.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

constexpr auto scripts = CELSMITH_SOURCE "/tests/engines/blender/";

/// Has the export run that function of artist.py round its own script.
auto byAnArtist(const QString& function, const std::function<Shot(Shot)>& change = std::identity()) {
    return [=](const Shot& shot, const QString& target) {
        Export made = exportOf(change(shot), target);
        made.files["build.py"] += '\n' + bytesOf(scripts + QString("artist.py")) +
                                  QString("\nbuild = functools.partial(%1, build)\n").arg(function).toUtf8();
        made.files["own.glb"] = function == "dress_own_import" ? bytesOf(realModel(mage)) : QByteArray();
        return made;
    };
}

Shot posedWithShadows(const QString& model, const QString& look) {
    Shot shot = framedShot(model, look, engineSize).set("key.shadows=true");
    shot.camera.orbit(-60, 10);
    shot.look.clip = "celsmith_wave";
    shot.look.time = 0.6;
    shot.look.blendShapes = {{"A", 1}};
    return shot.assemble();
}

Shot withCoarseTextures(const QString& look) {
    Shot shot = framedShot(realModel(shapell), look, engineSize).set("key.shadows=false");
    const auto scene = std::make_shared<Scene>(*shot.scene);
    for (ModelMaterial& material : scene->materials) {
        if (auto& image = material.baseMap.image) {
            const QImage small = image->pixels.scaled(96, 96, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            image = std::make_shared<const Image>(image->name, small.convertToFormat(QImage::Format_RGBA8888));
        }
    }
    shot.scene = scene;
    return shot;
}

/// A toon ball on a floor that is lit as a plain matte material is.
Shot ballOnAMatteFloor(QSize size) {
    Shot shot(sceneOf({{sphereMesh()}, {cardMesh(), floorAt(-1, 2.5f), {.baseColor = {0.8, 0.5, 0.3, 1}}, "floor"}}));
    const QString floor = addMaterialLike(shot.look, "floor", {});
    applyPreset(shot.look, builtInPreset(LookKind::Material, "lit"), floor);
    assignPart(shot.look, {"floor"}, floor);
    for (Node& node : shot.look.nodes) {
        if (node.is("lit")) {
            node.set("specular", 0.0);
        }
    }
    shot.camera = {{0, 5, 5}, {0, -0.7, 0}};
    shot.options.size = size;
    return shot.set("key.shadows=true key.azimuth=90 key.elevation=45 key.color=#ffc080 hull.width=12");
}

std::vector<EngineCase> blenderCases() {
    const auto small = [] { return framedShot({}, "basic", {240, 240}).set("key.shadows=false"); };
    std::vector<EngineCase> cases{
        {"a small picture", small},
        {.name = "an altered value is caught",
         .shot = small,
         .exported = [](Shot shot, const QString& to) { return exportOf(shot.set("bands.threshold=0.6"), to); },
         .caughtBy = &Parity::color}};
    if (!isFullRun()) {
        return cases;
    }
    const QRegularExpression shared(
        "^((sample|shapell)/(basic|cel|anime|forward-toon)|sample/(ink|laplacian|neon-night|post-bands|post-two-tone)|"
        "painted ink.*|paint and.*|an even rim.*|open sheets|two posed figures|lights by group.*|the "
        "world's shadow.*|.*missing.*)$");
    std::ranges::copy_if(commonEngineCases(), std::back_inserter(cases),
                         [&](const EngineCase& it) { return it.name.contains(shared); });
    // EEVEE shrinks a texture less than other renderers do, so her plaid is sharper there. In these two looks, which
    // have no ground, that takes her just under the usual share. With textures that are never shrunk it must hold.
    for (const QString look : {"basic", "forward-toon"}) {
        if (const auto row = std::ranges::find(cases, "shapell/" + look, &EngineCase::name); row != cases.end()) {
            row->leastColor = 0.96;
        }
        cases.push_back({"shapell/" + look + " with coarse textures", std::bind_front(withCoarseTextures, look),
                         realModel(shapell)});
    }
    for (const auto& [label, model] : {std::pair<QString, QString>("sample", {}), {"shapell", realModel(shapell)}}) {
        for (const QString look : {"basic", "cel", "anime", "forward-toon"}) {
            cases.push_back({label + '/' + look + " posed, with shadows",
                             std::bind_front(posedWithShadows, model, look), model, 0.92});
        }
    }
    const auto underAnotherSun = [](Shot shot) {
        return shot.set("key.azimuth=-30 key.color=#80c0ff key.intensity=0.4");
    };
    // Blender's noise would blow other gusts, and its ground would hide the flattened feet.
    const auto flattened = [] {
        Shot shot = framedShot({}, "anime", engineSize).set("key.shadows=false ground.bypass=true").add("wind");
        shot.look.find("wind")->material = "hair";
        shot.wire("wind.sway", "hair_surface.sway").set("wind.strength=0 import.flat_perspective=0.8");
        shot.camera = {.eye = {0.4, 1.3, 1}, .target = {0, 0.6, 0}, .fov = 70};
        return shot;
    };
    cases.append_range(std::vector<EngineCase>{
        {"flattened", flattened, {}, 0.92},
        {.name = "shading and shadows follow the artist's light, and their floor is lit as usual",
         .shot = std::bind_front(ballOnAMatteFloor, engineSize),
         .exported = byAnArtist("move_light_and_lay_floor", underAnotherSun)},
        {"the artist's own import is dressed, among their own lights",
         [] { return framedShot(realModel(mage), "anime", engineSize); }, realModel(mage), 0.92,
         byAnArtist("dress_own_import")}});
    return cases;
}

/// What the built-in functions leave out of the portable subset.
constexpr auto unusualCode = R"(
float early(float a, float b) {
    if (a > 0.5) { if (b > 0.5) { return 1.0; } a += 2.0; } else if (b <= 0.2) { return -b; }
    for (int i = 0; i < 4; ++i) { if (float(i) * b > 1.0) { return float(i); } }
    return a;
}
vec4 wholes(int a, int b, float c) {
    ivec2 both = ivec2(a * 7 - 9, int(c * 9.0)) / (b + 1);
    return vec4(vec2(both), float((a * 5 - 7) % 3), float((a << 3) + (-a >> 1) + (-a & 3) + int(a == b || !(c >= 0.5))));
}
vec4 written(vec4 a, vec2 b, bool c) {
    a.wy = b;
    a.xz *= degrees(asin(b * 0.5));
    a -= normalize(a) * distance(a, vec4(b, b));
    return c ? mix(a, round(a), step(0.5, a)) : ceil(a) * sign(b.x) + exp2(vec4(float(bool(b.y)))) + vec4(1e30) * 0.0;
}
float counted(float x) {
    float sum = 0.0;
    for (float at = 0.0; at < x; at += 0.25) { sum += at; }
    return sum;
})";

Json listOf(Numbers numbers, Type type) {
    return std::vector(&numbers[0], &numbers[0] + type.size);
}

/// The function as a group, and a few random calls of it.
Json trialOf(const Function& function, blender::Library& library, QRandomGenerator& random) {
    blender::Graph graph;
    std::vector<blender::Operand> inputs;
    Json trial{{"name", function.name}, {"calls", Json::array()}};
    std::vector<std::vector<Numbers>> calls(12);
    for (const Function::Parameter& parameter : function.parameters) {
        std::vector<Numbers> values;
        for (std::vector<Numbers>& call : calls) {
            Numbers& value = call.emplace_back();
            for (int i = 0; i < 4; ++i) {
                value[i] = i >= parameter.type.size     ? value.x
                           : parameter.type == boolType ? random.bounded(2)
                           : parameter.type.isWhole()   ? random.bounded(4)
                                                        : double(float(random.bounded(1.4) - 0.2));
            }
            values.push_back(value);
        }
        inputs.push_back(blender::addInputs(graph, parameter.type, blender::socketOf(parameter.type, parameter.name)));
        inputs.back().guesses = [values] { return values; };
    }
    blender::addOutputs(graph, blender::NodePrinter(library, graph).printBody(function, inputs),
                        blender::socketOf(function.result, "Result"));
    trial["group"] = library.add(function.name, {}, graph);
    for (const std::vector<Numbers>& call : calls) {
        Json given = Json::array();
        for (const auto& [parameter, value] : std::views::zip(function.parameters, call)) {
            given.push_back(listOf(value, parameter.type));
        }
        trial["calls"].push_back({given, listOf(evaluate(function, call), function.result)});
    }
    return trial;
}

/// The names would end a string, a line or a data path, if they were taken for code.
Shot headInHostileNames() {
    const QString name = "face \"'] \\\nraise SystemExit #";
    Shot shot(riggedSceneOf({{sphereMesh(), placed({}), white, name}}));
    shot.add("face_shadow").wire("face_shadow.push", "bands.push").addLight("spot", "lamp");
    return shot.set("key.shadows=true hull.width=40 hull.thin_small=0");
}

QString written(const Shot& shot, const QString& folder) {
    must(writeExport(exportOf(shot, "blender"), scratch(folder)));
    return scratch(folder);
}

QString reportOf(const Shot& shot) {
    ImageCache images;
    return (exportNotes("blender", must(compileLook(shot.look, shot.scene, images))) |
            std::views::transform(&ExportNote::text) | std::ranges::to<QStringList>())
        .join('\n');
}

QString refusalOf(const QString& body) {
    blender::Library library(blender::Tree::Shader, {});
    blender::Graph graph;
    const Function function = must(parseFunctions({{"own.glsl", "float own(int a) {" + body + "}"}}))["own"];
    try {
        blender::NodePrinter(library, graph)
            .printBody(function, {blender::addInputs(graph, intType, blender::socketOf(intType, "a"))});
    } catch (const blender::Unprintable& fault) {
        return fault.reason;
    }
    return {};
}

} // namespace

#define NEEDS_BLENDER() NEEDS(!blenderProgram().isEmpty(), "Blender, on the path or in CELSMITH_BLENDER.")

class BlenderTest : public QObject {
    Q_OBJECT

private slots:
    void everyBuiltInLookIsPrintedWhole() {
        for (const Preset& preset : builtInPresets()) {
            if (preset.contents.kind == LookKind::Look) {
                const QString report = reportOf(Shot(Piece{cubeMesh()}, preset.name));
                QVERIFY2(!report.contains("nodes"), qPrintable(preset.name + ": " + report));
            }
        }
    }

    void whatNodesCannotExpressIsReported() {
        VERIFY_CONTAINS(refusalOf("return float(uint(a) * 3u);"), "32 bits");
        VERIFY_CONTAINS(refusalOf("return float(a ^ 5);"), "no ^ on bits");
        VERIFY_CONTAINS(refusalOf("float x = 1.0; for (int i = 0; i < a; ++i) { x += x; } return x;"), "how often");

        Shot shot = Shot(Piece{cubeMesh()}).add("noise").wire("noise.offset", "bands.push").chain("bloom");
        for (const char* name : {"second", "third", "fourth"}) {
            shot.addLight("sun", name).set(name + QString(".shadows=true"));
        }
        const QString report = reportOf(shot.set("key.shadows=true"));
        VERIFY_CONTAINS(report, "exact: bands");
        VERIFY_CONTAINS(report, "exact: bloom");
        VERIFY_CONTAINS(report, "approximated: noise: any noise");
        VERIFY_CONTAINS(report, "dropped: fourth: its shadows");
        QVERIFY(!report.contains("dropped: third") && !report.contains("exact: noise"));

        // So wide a line has too long a loop. The rest of the look still goes.
        VERIFY_CONTAINS(reportOf(shot.chain("ink").set("ink.width=32 ink.wobble=8")), "exact: bands");
        shot.options.size = {64, 16000};
        const QByteArray look = exportOf(shot, "blender").files["look.json"];
        QVERIFY(look.contains("Bloom") && !look.contains("Ink"));
    }

    void groupsGiveTheNumbersThatTheFunctionsDo() {
        NEEDS_BLENDER();
        std::vector<const NodeType*> types;
        std::ranges::for_each(nodeCatalog(), [&](const NodeType& type) { types.push_back(&type); });
        blender::Library library(blender::Tree::Geometry, types);
        QRandomGenerator random(1);
        Json job{{"groups", Json::object()}};
        for (const Function& function : must(parseFunctions({{"unusual.glsl", unusualCode}}))) {
            job["trials"].push_back(trialOf(function, library, random));
        }
        for (const Function& function : shadingFunctions()) {
            if (!std::ranges::contains(function.parameters, samplerType, &Function::Parameter::type) &&
                !std::ranges::contains(withCallees({function.name}), blender::randomFunction, &Function::name)) {
                job["trials"].push_back(trialOf(function, library, random));
            }
        }
        library.print(job["groups"]);
        const QString log = must(
            runBlenderScript(scripts + QString("functions.py"), {CELSMITH_SOURCE "/resources/export/blender",
                                                                 writeScratch("functions.json", job.dump().c_str())}));
        VERIFY_CONTAINS(log, QString("%1 functions agree").arg(job["trials"].size()));
    }

    void scenesAreBuiltDressedAndUpdated() {
        NEEDS_BLENDER();
        const QString first = written(headInHostileNames(), "first");
        const QString second =
            written(headInHostileNames().set("bands.threshold=0.7 key.intensity=0.5 lamp.bypass=true").chain("grade"),
                    "second");
        const Shot namesake = headInHostileNames();
        ImageCache images;
        // Only the name of its folder tells its model from theirs.
        const Export third = must(
            makeExport("blender", {must(compileLook(namesake.look, namesake.scene, images)), {}, {8, 8}, "third"}));
        must(writeExport(third, scratch("third")));
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(blenderProgram(), {"-b", "--factory-startup", "-P", first + "/build.py", "-P",
                                         scripts + QString("scenes.py"), "--", first, second, scratch("third")});
        QVERIFY(process.waitForFinished(600'000));
        VERIFY_CONTAINS(process.readAll(), "all scenes are right");
    }

    void samePicture_data() { m_run.addRows(); }
    void samePicture() {
        NEEDS_BLENDER();
        m_run.checkCurrentRow();
    }

private:
    EngineRun m_run{"blender", [](const std::vector<Export>& exports) { return must(renderInBlender(exports, true)); },
                    blenderCases()};
};

CELSMITH_TEST(BlenderTest)
#include "blender_test.moc"
