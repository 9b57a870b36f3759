#include "core/base/blender.h"
#include "core/base/files.h"
#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/library.h"
#include "tests/support/blender_script.h"
#include "tests/support/scenes.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

const ModelMaterial& materialCalled(const Scene& scene, const QString& name) {
    return scene.materials.at(
        size_t(std::ranges::find(scene.materials, name, &ModelMaterial::name) - scene.materials.begin()));
}

QString textureColor(const Scene& scene, const QString& material) {
    const auto image = materialCalled(scene, material).baseMap.image;
    return image ? image->pixels.pixelColor(0, 0).name() : "none";
}

size_t instanceCalled(const Scene& scene, const QString& name) {
    const auto nameOf = [&](const Instance& it) { return scene.objects[size_t(it.object)].name; };
    return size_t(std::ranges::find(scene.instances, name, nameOf) - scene.instances.begin());
}

QString extensionFile() {
    return QFileInfo(CELSMITH_PROGRAM).path() + "/../share/celsmith/celsmith-blender.zip";
}

} // namespace

class BlenderImportTest : public QObject {
    Q_OBJECT

    QString m_blender = blenderProgram();

    int startCount() const { return int(bytesOf(scratch("started")).count('\n')); }

private slots:
    void initTestCase() {
        NEEDS(!m_blender.isEmpty(), "Blender");
        QDir(QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/blender").removeRecursively();
        must(runBlenderScript("make_files.py", {scratch(".")}));
        must(callBlender({"--command", "extension", "install-file", "-r", "user_default", "-e", extensionFile()}));
        writeProgram("counted", QString("echo >>'%1'; exec '%2' \"$@\"").arg(scratch("started"), m_blender));
    }

    void init() { qputenv("CELSMITH_BLENDER", scratch("counted").toLocal8Bit()); }

    void appliesModifiersAndKeepsBonesShapesClipsAndNormals() {
        std::vector<double> steps;
        Scene scene = *must(importModel(scratch("character.blend"), [&](double done) {
            steps.push_back(done);
            return true;
        }));
        QVERIFY(std::ranges::is_sorted(steps));
        QVERIFY(std::ranges::any_of(steps, [](double done) { return done > 0.2 && done < 0.7; }));
        QCOMPARE(scene.notes, QStringList());

        const size_t body = instanceCalled(scene, "Body");
        const Mesh& mesh = *scene.instances.at(body).mesh;
        QCOMPARE(mesh.indices.size(), 2 * 4 * 2 * 3);
        QVERIFY(mesh.isSkinned);
        for (const Vertex& vertex : mesh.vertices) {
            QVERIFY(glm::distance(vertex.normal, {0, 0.8, 0.6}) < 0.01f);
        }
        const std::vector<Clip> clips = std::exchange(scene.clips, {});
        COMPARE_PLACE(boundsOf(scene, body).low, -2, 0, 0);
        COMPARE_PLACE(boundsOf(scene, body).high, 2, 1.5, 0);
        COMPARE_PLACE(boundsOf(scene, body, 0, {{"tall", 1}, {"half", 0}}).high, 2, 2, 0);
        for (const auto& [name, top] : {std::pair("Walk", 4.0), {"Grow", 2}}) {
            scene.clips = clips;
            std::erase_if(scene.clips, [&](const Clip& clip) { return clip.name != name; });
            QCOMPARE(scene.clips.size(), 1);
            COMPARE_NEAR(scene.clips.front().duration, 1, 1e-4);
            COMPARE_PLACE(boundsOf(scene, body, 1, {{"half", 0}}).high, 2, top, 0);
        }

        const Instance& spare = scene.instances.at(instanceCalled(scene, "Spare"));
        QCOMPARE(spare.mesh->indices.size(), 3 * 2 * 3);
        QCOMPARE(std::ranges::count(scene.objects, true, &SceneObject::isHidden), 1);
        QVERIFY(scene.objects[size_t(spare.object)].isHidden);
    }

    void keepsTexturesAndRunsAgainOnlyWhenOneChanges() {
        const QString path = scratch("materials.blend");
        auto scene = must(importModel(path));
        QCOMPARE(textureColor(*scene, "outside"), "#ff0000");
        QCOMPARE(textureColor(*scene, "packed"), "#00ff00");
        QCOMPARE(textureColor(*scene, "toon"), "#0000ff");
        COMPARE_PLACE(glm::vec3(materialCalled(*scene, "plain toon").baseColor), 1, 0.5, 0);
        VERIFY_CONTAINS(scene->notes.join(' '), "plain toon, toon");
        QCOMPARE(scene->missingTextures, QStringList("lost.png"));
        QVERIFY(scene->files().contains(scratch("outside.png")));

        const int starts = startCount();
        scene = must(importModel(path, {}, {.relinks = {{"lost.png", scratch("toon.png")}}}));
        QCOMPARE(textureColor(*scene, "lost"), "#0000ff");
        QCOMPARE(startCount(), starts);
        writeScratch("outside.png", bytesOf(scratch("toon.png")));
        QCOMPARE(textureColor(*must(importModel(path)), "outside"), "#0000ff");
        QCOMPARE(startCount(), starts + 1);
    }

    void runsNoScriptsAndFollowsUnitsAndScenes() {
        const auto scene = must(importModel(scratch("scenes.blend")));
        QVERIFY(!QFile::exists(scratch("ran")));
        VERIFY_CONTAINS(scene->notes.join(' '), "are not run");
        COMPARE_PLACE(scene->bounds.high * 100.0f, 1, 1, 0);
        QCOMPARE(scene->sceneNames, QStringList({"Other", "Scene"}));
        COMPARE_PLACE(must(importModel(scratch("scenes.blend"), {}, {.scene = "Other"}))->bounds.high, 6, 1, 0);
    }

    void refusesWhatIsDamagedOrTooLarge() {
        VERIFY_CONTAINS(errorOf(importModel(scratch("crowd.blend"))), "over 50 million triangles");
        const QString cut = writeScratch("cut.blend", bytesOf(scratch("card.blend")).left(2000));
        VERIFY_CONTAINS(errorOf(importModel(cut)), "cut.blend: cannot be read as a model: ");
        VERIFY_CONTAINS(errorOf(importModel(writeScratch("empty.blend", {}))), "it is empty");
        qputenv("CELSMITH_BLENDER", writeProgram("crashing", "kill -ABRT $$").toLocal8Bit());
        VERIFY_CONTAINS(errorOf(importModel(scratch("card.blend"))), "Blender crashed");
    }

    void opensOrNamesWhatThisBlenderLacks_data() {
        QTest::addColumn<QString>("format");
        QTest::newRow("usda") << "USD";
        QTest::newRow("usdz") << "USD";
        QTest::newRow("abc") << "Alembic";
    }

    void opensOrNamesWhatThisBlenderLacks() {
        QFETCH(const QString, format);
        const QString name = QString("card.") + QTest::currentDataTag();
        QVERIFY(QDir::match(modelFilePatterns(), name));
        if (QFile::exists(scratch(name))) {
            COMPARE_PLACE(must(importModel(scratch(name)))->bounds.high, 0.5, 1, 0);
        } else {
            VERIFY_CONTAINS(errorOf(importModel(writeScratch(name, "#usda 1.0"))), "built without " + format);
        }
    }

    void saysWhatToDoWithoutBlender() {
        qputenv("CELSMITH_BLENDER", "");
        for (const QString& path : {scratch("card.blend"), writeScratch("any.usd", "#usda 1.0")}) {
            VERIFY_CONTAINS(errorOf(importModel(path)), "Install Blender");
            VERIFY_CONTAINS(errorOf(importModel(path)), "glTF or FBX");
        }
    }

    void savingReloadsWithTheLook() {
        const QString path = writeScratch("live/card.blend", bytesOf(scratch("card.blend")));
        Studio studio(path);
        studio.document.setValue({"model", "tint"}, Color{255, 0, 0});
        const Look look = studio.look();
        const QString shown = studio.pixel();
        // As Blender saves.
        QVERIFY(QFile::copy(scratch("cards.blend"), path + '@'));
        QVERIFY(QFile::rename(path, path + '1') && QFile::rename(path + '@', path));
        QTRY_COMPARE_WITH_TIMEOUT(studio.document.scene()->triangleCount(), 4, 120'000);
        QVERIFY(studio.look() == look);
        QCOMPARE(studio.pixel(), shown);
    }

    void windowNamesBlenderAndCancelsIt() {
        qunsetenv("CELSMITH_BLENDER");
        const QString slow = writeProgram("slow", QString("echo $$ >'%1'; exec sleep 600").arg(scratch("pid")));
        Studio studio;
        studio.action("Blender…")->trigger();
        auto* dialog = studio.window.findChild<QDialog*>("blender");
        dialog->findChild<QLineEdit*>()->setText(slow);
        QCOMPARE(blenderProgram(), slow);
        chooseNextFile(scratch("saved.zip"));
        dialog->findChildren<QPushButton*>()[1]->click();
        QCOMPARE(bytesOf(scratch("saved.zip")), bytesOf(extensionFile()));
        keepPicture(dialog->grab().toImage(), "dialog");
        dialog->close();

        const auto before = studio.document.scene();
        studio.window.files().open(scratch("cards.blend"));
        QTRY_VERIFY(bytesOf(scratch("pid")).endsWith('\n'));
        auto* cancel = studio.window.findChild<QAbstractButton*>("cancelOpening");
        QVERIFY(cancel->isVisible());
        keepPicture(studio.window.grab().toImage(), "opening");
        QTest::mouseClick(cancel, Qt::LeftButton);
        QTRY_VERIFY(!cancel->isVisible());
        QCOMPARE(studio.document.scene(), before);
        QVERIFY(!QFile::exists("/proc/" + bytesOf(scratch("pid")).trimmed()));
        QSettings().remove("blender");
    }

    void extensionIsValidAndSendsOnlyTheSelection() {
        must(callBlender({"--command", "extension", "validate", extensionFile()}));
        const QString window = writeProgram(
            "send/window", QString("echo \"$@\" >>'%1'; exec sleep 60 >&- 2>&-").arg(scratch("send/starts")));
        must(runBlenderScript("use_extension.py", {"send", window, scratch("send")}));
        const QString sent = scratch("send/my shot.celsmith/my shot.blend");
        QCOMPARE(bytesOf(scratch("send/starts")), sent + '\n');
        const auto scene = must(importModel(sent));
        QCOMPARE(scene->instances.size(), 1);
        QCOMPARE(scene->objects[size_t(scene->instances.front().object)].name, "Hero \"1\" $(x)");
        QCOMPARE(scene->triangleCount(), 24);
        COMPARE_PLACE(scene->bounds.low, 4, -1, -1);
    }

    void extensionAppliesAndUpdatesALook() {
        Look look = must(findLook("basic"));
        must(saveLook(look, scratch("apply/hero.look.json")));
        removeNodes(look, {"hull"});
        must(saveLook(look, scratch("apply/bare.look.json")));
        must(runBlenderScript("use_extension.py", {"apply", CELSMITH_PROGRAM, scratch("apply")}));
        // The dressed file opens as the model that it was.
        const auto scene = must(importModel(scratch("apply/my shot.blend")));
        QCOMPARE(scene->triangleCount(), 12 + 2);
        QCOMPARE(scene->materials[scene->instances.at(instanceCalled(*scene, "Hero \"1\" $(x)")).material()].name,
                 "Material");
        QCOMPARE(scene->lights.size(), 1);
    }
};

CELSMITH_TEST(BlenderImportTest)
#include "blender_import_test.moc"
