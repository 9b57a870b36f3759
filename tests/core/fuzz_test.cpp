#include "core/compile/compiled_scene.h"
#include "core/compile/own/own_folders.h"
#include "core/export/common/export.h"
#include "core/import/import.h"
#include "core/look/edit/clipboard.h"
#include "core/look/edit/setting.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/imported_look.h"
#include "core/look/presets/library.h"
#include "core/look/variants/variants.h"
#include "render/shaders/baked_scene.h"
#include "tests/support/marks.h"
#include "tests/support/own_nodes.h"
#include "tests/support/random_looks.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

int rounds(int inQuickRun) {
    return isFullRun() ? 10 * inQuickRun : inQuickRun;
}

QByteArray mutated(QByteArray text, QRandomGenerator& random) {
    static const QByteArrayList pieces{"null", "[]",         "{}",       "-1e999", "1e308",       "\"\"", "\"@\"",
                                       "true", "\"import\"", "\"toon\"", "[[1]]",  "\"\\ud800\"", "-0.5", "\"a.b.c\""};
    static const QRegularExpression value(R"(\x22[^\x22\n]*\x22|-?\d[\d.]*|true|false|\[[^\[\]{}]*\]|\{[^{}]*\})");
    const qsizetype at = random.bounded(int(text.size()));
    const auto found = value.match(QString::fromLatin1(text), at);
    const QByteArray& piece = pieces[random.bounded(int(pieces.size()))];
    return random.bounded(8) == 0 || !found.hasMatch()
               ? text.remove(at, random.bounded(40))
               : text.replace(found.capturedStart(), found.capturedLength(), piece);
}

/// One token is dropped, doubled, or replaced by another of the text.
QByteArray mutatedCode(QByteArray text, QRandomGenerator& random) {
    static const QRegularExpression token(R"([\w.]+|\S)");
    const auto pick = [&] { return token.match(QString::fromLatin1(text), random.bounded(int(text.size()) - 2)); };
    const auto found = pick();
    const QByteArrayList pieces{{}, found.captured().toLatin1().repeated(2), pick().captured().toLatin1()};
    return text.replace(found.capturedStart(), found.capturedLength(), pieces[random.bounded(3)]);
}

QByteArray mutatedBytes(QByteArray bytes, QRandomGenerator& random) {
    for (int left = random.bounded(1, 6); left > 0; --left) {
        const auto byte = char(std::array{0, 1, 127, 255, random.bounded(256)}[size_t(random.bounded(5))]);
        bytes[random.bounded(int(bytes.size()))] = byte;
    }
    return random.bounded(10) == 0 ? bytes.left(random.bounded(int(bytes.size()))) : bytes;
}

} // namespace

/// Each parser gets damaged input, and must give a message or something that works. `./dev sanitize` sees more.
class FuzzTest : public QObject {
    Q_OBJECT

private slots:
    void damagedLooksAndSettingsGiveAMessageOrALookThatWorks() {
        QRandomGenerator random(8);
        const auto scene = sceneOf({{cardMesh()}});
        ImageCache images;
        int accepted = 0;
        for (int look = 0; look < rounds(10); ++look) {
            Look whole = randomLook(random, 40);
            whole.camera = whole.bookmarks["a"] = Camera();
            whole.frames = {{{}, "note", {1, 2, 3, 4}}};
            const QByteArray text = printLook(whole, {});
            for (int round = 0; round < 150; ++round) {
                if (const auto read = parseLook(mutated(text, random), {})) {
                    must(parseLook(printLook(*read, {}), {}));
                    accepted += int(compileLook(*read, scene, images).has_value());
                }
                const Node& node = whole.nodes[size_t(random.bounded(int(whole.nodes.size())))];
                const QString setting = node.id + '.' +
                                        node.type->inputs[size_t(random.bounded(int(node.type->inputs.size())))].id +
                                        '=' + mutated("[0.5]", random);
                if (Look changed = whole; applySetting(changed, setting)) {
                    must(parseLook(printLook(changed, {}), {}));
                }
            }
        }
        QVERIFY(accepted > rounds(10) && accepted < rounds(1000));
    }

    void damagedGltfExtensionsGiveAMessageOrAModelThatWorks() {
        QRandomGenerator random(9);
        ImageCache images;
        int accepted = 0;
        for (int round = 0; round < rounds(300); ++round) {
            const QByteArray text = mutated(bytesOf(CELSMITH_SOURCE "/tests/core/extensions.gltf"), random);
            if (const auto scene = importModel(writeScratch("damaged.gltf", text))) {
                const Look look = must(parseLook(printLook(importedLook(**scene), {}), {}));
                accepted += int(compileLook(look, *scene, images).has_value());
            }
        }
        QVERIFY(accepted > rounds(30) && accepted < rounds(270));
    }

    void damagedGroupsStrokesAndVariants() {
        QRandomGenerator random(10);
        writeExampleNodes();
        installOwnNodes();
        const auto scene = sceneOf({{cardMesh()}});
        ImageCache images;
        int accepted = 0;
        for (Look whole : {groupsAndOwnNodesShot({8, 8}).look, paintedSample({8, 8}).look}) {
            must(addVariant(whole, "night"));
            must(applySetting(whole, "key.intensity=0.25"));
            const QByteArray text = printLook(whole, {});
            for (int round = 0; round < rounds(100); ++round) {
                const QByteArray damaged = mutated(text, random);
                if (const auto read = parseLook(damaged, {})) {
                    must(parseLook(printLook(*read, {}), {}));
                    accepted += int(checkLook(*read) && compileLook(*read, scene, images));
                }
                if (Look pasted = must(findLook("basic")); pasteText(pasted, damaged, {}, {}) && checkLook(pasted)) {
                    must(parseLook(printLook(pasted, {}), {}));
                }
            }
        }
        QVERIFY(accepted > rounds(2) && accepted < rounds(150));
    }

    void damagedOwnNodesGiveAFaultOrCompile() {
        QRandomGenerator random(11);
        emptyOwnFolder();
        writeExampleNodes();
        installOwnNodes();
        const QByteArray look = printLook(groupsAndOwnNodesShot({8, 8}).look, {});
        const auto scene = sceneOf({{cardMesh()}});
        const QStringList files = {"stripes.node.json", "stripes.glsl",         "more/ledge.node.json",
                                   "more/ledge.glsl",   "more/ghost.node.json", "more/ghost.glsl"};
        ImageCache images;
        ShaderCache shaders(QRhi::Vulkan);
        int accepted = 0;
        for (int round = 0; round < rounds(200); ++round) {
            const QString& name = files[round % files.size()];
            const QByteArray whole = bytesOf(ownFolder() + '/' + name);
            const QByteArray damaged = name.endsWith(".glsl") ? mutatedCode(whole, random) : mutated(whole, random);
            writeOwnFile(name, damaged);
            if (const OwnNodes own = readOwnNodes({ownFolder()}); own.faults.isEmpty()) {
                setOwnNodes(own);
                if (const auto compiled =
                        parseLook(look, {}).and_then([&](const Look& it) { return compileLook(it, scene, images); })) {
                    const auto baked = bakeScene(*compiled, shaders);
                    QVERIFY2(baked, qPrintable(errorOf(baked) + '\n' + damaged));
                    ++accepted;
                }
            }
            writeOwnFile(name, whole);
        }
        QVERIFY(accepted > rounds(2) && accepted < rounds(150));
    }

    void damagedRecordOfAnExportLosesNoOtherFile() {
        QRandomGenerator random(12);
        const Export made{.files = {{"a.txt", "a"}, {"b/c.txt", "c"}}, .target = "godot", .model = "hero"};
        must(writeExport(made, scratch("game")));
        const QString record = "game/.celsmith-export";
        const QByteArray whole = bytesOf(scratch(record));
        const QString own = writeScratch("game/mine.txt", "mine");
        for (int round = 0; round < rounds(100); ++round) {
            writeScratch(record, mutated(whole, random));
            surveyFolder(made, scratch("game"));
            std::ignore = writeExport(made, scratch("game"));
            QCOMPARE(bytesOf(own), "mine");
        }
    }

    void damagedModelFiles_data() {
        QTest::addColumn<QString>("model");
        for (const char* model :
             {"pmx-matcap/matcap_sample.pmx", "fbx-blender-embedded/blender_293_embedded_textures_7400_binary.fbx",
              "fbx-max-textures/max_physical_material_textures_7500_ascii.fbx",
              "vrm1-expression-mask/VRMC_vrm_expressions_isBinary_Overrides.vrm"}) {
            QTest::newRow(model) << realModel(model);
        }
    }
    void damagedModelFiles() {
        QFETCH(QString, model);
        SKIP_WITHOUT(model);
        QRandomGenerator random(13);
        ImageCache images;
        int accepted = 0;
        for (int round = 0; round < rounds(25); ++round) {
            const QString path =
                writeScratch("damaged." + QFileInfo(model).suffix(), mutatedBytes(bytesOf(model), random));
            if (const auto scene = importModel(path)) {
                const Look look = must(parseLook(printLook(importedLook(**scene), {}), {}));
                accepted += int(compileLook(look, *scene, images).has_value());
            }
        }
        QVERIFY(accepted > 0 && accepted < rounds(25));
    }
};

CELSMITH_TEST(FuzzTest)
#include "fuzz_test.moc"
