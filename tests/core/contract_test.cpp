#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compile/host/contract.h"
#include "core/compile/host/needs.h"
#include "core/compile/portable/functions.h"
#include "core/compile/portable/parser.h"
#include "core/export/targets.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "render/shaders/baked_scene.h"
#include "tests/support/parity.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

QList<ShaderStage> stagesOf(const NodeType& type, const QString& function) {
    using enum ShaderStage;
    if (type.gives(PortType::Image)) {
        return {Screen};
    }
    if (type.gives(PortType::Background)) {
        return {Background};
    }
    const QString role = type.functions.key(function);
    return role == "position" || role == "overfill" ? QList{Vertex} : QList{Pixel, Light};
}

QStringList variablesIn(const QList<ShaderStage>& stages) {
    QStringList names;
    for (const auto& [name, variable] : contract().variables.asKeyValueRange()) {
        if (std::ranges::any_of(variable.fromHost + variable.fromCompiler,
                                [&](ShaderStage stage) { return stages.contains(stage); })) {
            names << name;
        }
    }
    return names;
}

Result<> checkFunction(const NodeType& type, const Function& function) {
    const QStringList variables = variablesIn(stagesOf(type, function.name));
    for (const Function::Parameter& parameter : function.parameters) {
        const QString name = snakeCase(parameter.name);
        if (isNodesOwn(type, name)) {
            continue;
        }
        if (!variables.contains(name)) {
            return failure(function.place + ": the argument " + unknownName(name, type.valueIds() + variables));
        }
        if (const Type given = contract().variables[name].type; given != parameter.type) {
            return failure(QString("%1: %2 is a %3").arg(function.place, name, given.name()));
        }
    }
    return {};
}

/// Fails, with the file and the line, on an argument of one of the node's functions that is neither its input nor in
/// the contract at that stage, or that has another type; and on a need that the contract lacks.
Result<> checkArguments(const NodeType& type, const QMap<QString, Function>& functions) {
    for (const QString& name : type.functionNames()) {
        if (!functions.contains(name)) {
            return failure(type.id + ".json: the function " + unknownName(name, functions.keys()));
        }
        if (auto fits = checkFunction(type, functions[name]); !fits) {
            return fits;
        }
    }
    QStringList needs = type.needs;
    std::ranges::for_each(type.inputs, [&](const Port& port) { needs += port.needs.entries; });
    const QStringList known = contract().features + contract().variables.keys();
    const auto unknown = std::ranges::find_if(needs, [&](const QString& need) { return !known.contains(need); });
    return unknown == needs.end() ? Result<>() : failure(type.id + ".json: the need " + unknownName(*unknown, known));
}

QString reportOf(const Shot& shot, const QString& target) {
    ImageCache images;
    return (exportNotes(target, must(compileLook(shot.look, shot.scene, images))) |
            std::views::transform(&ExportNote::text) | std::ranges::to<QStringList>())
        .join('\n');
}

} // namespace

class ContractTest : public QObject {
    Q_OBJECT

private slots:
    void everyHostHasNoGapAndAnyGapIsCaught() {
        QStringList hosts("viewport");
        std::ranges::copy_if(exportTargets().keys(), std::back_inserter(hosts),
                             [](const QString& it) { return !exportTargets()[it].suffix; });
        QCOMPARE(hosts.size(), 7);
        for (const QString& name : hosts) {
            const Json whole = builtInJson(Host::pathOf(name));
            must(Host::read(name, whole));
            for (const auto& [entry, variable] : contract().variables.asKeyValueRange()) {
                Json lacking = whole;
                for (Json& section : lacking) {
                    std::ignore = section.is_object() ? section.erase(entry.toStdString()) : 0;
                }
                if (!variable.fromHost.isEmpty()) {
                    VERIFY_CONTAINS(errorOf(Host::read(name, lacking)), entry + " is not supplied");
                }
            }
            Json silent = whole;
            silent["has"].erase(0);
            VERIFY_CONTAINS(errorOf(Host::read(name, silent)),
                            builtInJson(Host::pathOf(name))["has"][0].get<QString>() + " must be either");
        }
        QVERIFY(Host::named("viewport").losses.isEmpty());
    }

    void everyArgumentOfEveryNodeIsKnown() {
        for (const NodeType& type : nodeCatalog()) {
            must(checkArguments(type, shadingFunctions()));
        }
        const auto faultOf = [](const QString& parameters) {
            return errorOf(checkArguments(
                nodeType("rim"),
                must(parseFunctions({{"rim.glsl", "\nvec3 rim(" + parameters + ") { return vec3(1.0); }"}}))));
        };
        QCOMPARE(faultOf("vec3 worldNromal"),
                 "rim.glsl:2: the argument \"world_nromal\" is unknown; did you mean \"world_normal\"?");
        QCOMPARE(faultOf("vec2 toEye"), "rim.glsl:2: to_eye is a vec3");
        VERIFY_CONTAINS(faultOf("float focusDepth"), "\"focus_depth\" is unknown");
    }

    void descriptorsAreChecked() {
        const auto faultOf = [](const char* pointer, const Json& value) {
            Json ink = NodeCatalog::builtInDescriptors()["ink"];
            ink[Json::json_pointer(pointer)] = value;
            return errorOf(NodeCatalog::read({{"ink", ink}}));
        };
        QCOMPARE(faultOf("/oder", 1), "ink.json: \"oder\" is unknown; did you mean \"order\"?");
        QCOMPARE(faultOf("/traits", {"ocludes"}), "ink.json: \"ocludes\" is unknown; did you mean \"occludes\"?");
        QCOMPARE(faultOf("/reach/widht", 1), "ink.json: \"widht\" is unknown; did you mean \"width\"?");
        QCOMPARE(faultOf("/inputs/1/type", "numbr"), "ink.json: \"numbr\" is unknown; did you mean \"number\"?");
        VERIFY_CONTAINS(faultOf("/inputs/1/default", 99), "ink.json: ");
    }

    void aNodeIsExactOnlyIfAllThatItReadsIs() {
        Shot shot = Shot(Piece{cubeMesh()}).chain("ink").chain("post_cel").chain("bloom");
        shot.add("halftone").wire("bands.color", "halftone.surface").wire("halftone.color", "surface.color");
        VERIFY_CONTAINS(reportOf(shot, "unity"), "exact: ink");
        VERIFY_CONTAINS(reportOf(shot, "godot"), "exact: halftone");
        // It reads the light buffer, but not the channel that Godot lacks.
        VERIFY_CONTAINS(reportOf(shot, "godot"), "exact: post_cel");
        VERIFY_CONTAINS(reportOf(shot, "unreal"), "approximated: post_cel: the light level");
        VERIFY_CONTAINS(reportOf(shot, "unreal"), "exact: bloom");
        shot.set("ink.thin_lit=1 halftone.space=object");
        VERIFY_CONTAINS(reportOf(shot, "unity"), "approximated: ink: it follows URP's main light");
        VERIFY_CONTAINS(reportOf(shot, "godot"), "exact: ink");
        VERIFY_CONTAINS(reportOf(shot, "unity"), "approximated: halftone: on a skinned mesh");
        VERIFY_CONTAINS(reportOf(shot, "godot"), "exact: halftone");
        VERIFY_CONTAINS(reportOf(shot, "three"), "exact: halftone");
    }

    void unrealKeepsTheNodesAfterLit() {
        Shot shot = Shot(Piece{cubeMesh()}).add("lit").wire("lit.color", "surface.color");
        const auto kindOf = [](const Export& made) {
            return must(parseJson(made.files["look.json"]))["materials"]["toon"]["kind"].get<QString>();
        };
        QCOMPARE(kindOf(exportOf(shot, "unreal")), "lit");
        const Export made =
            exportOf(shot.add("rim").wire("lit.color", "rim.surface").wire("rim.color", "surface.color"), "unreal");
        QCOMPARE(kindOf(made), "toon");
        VERIFY_CONTAINS(made.files["hlsl/toon_pixel.hlsl"], "rim_out = cel.rim(lit_out");
    }

    void faultsCarryTheirNodeAndKind() {
        ImageCache images;
        Shot shot = Shot(Piece{cubeMesh()}).add("image", "a-picture").wire("a-picture.color", "bands.color");
        shot.look.find("a-picture")->set("file", scratch("absent.png"));
        const Error missing = must(compileLook(shot.look, shot.scene, images)).checkImages().error();
        QVERIFY(missing.kind == Error::Kind::MissingImage && missing.node == "a-picture");
        const Error wiring = checkLook(shot.wire("bands.color", "hull.color").look).error();
        QVERIFY(wiring.kind == Error::Kind::Wiring && wiring.node == "hull");
    }

    void everyPresetBakesForMetalAndDirect3D_data() {
        QTest::addColumn<int>("backend");
        QTest::newRow("Metal") << int(QRhi::Metal);
        QTest::newRow("Direct3D 11") << int(QRhi::D3D11);
    }
    void everyPresetBakesForMetalAndDirect3D() {
        QFETCH(int, backend);
        ShaderCache shaders{QRhi::Implementation(backend)};
        ImageCache images;
        const auto scene = riggedSceneOf({Piece{cubeMesh()}});
        for (const Preset& preset : builtInPresets()) {
            Look look = Shot(scene).look;
            applyPreset(look, preset.contents, "toon");
            const auto baked = bakeLook(look, scene, images, shaders);
            QVERIFY2(baked, qPrintable(preset.name + ": " + errorOf(baked)));
            const QShader& shader = *(*baked)->plan->materials.front().surface.fragment;
#ifdef Q_OS_WIN
            constexpr auto ofDirect3d = QShader::DxbcShader;
#else
            constexpr auto ofDirect3d = QShader::HlslShader;
#endif
            QCOMPARE(shader.availableShaders().front().source(),
                     backend == QRhi::Metal ? QShader::MslShader : ofDirect3d);
        }
    }
};

CELSMITH_TEST(ContractTest)
#include "contract_test.moc"
