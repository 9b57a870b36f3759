#include "core/import/import.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/library.h"
#include "render/output/tiles.h"
#include "tests/support/gltf_maker.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/controls/dragged_preset.h"
#include "ui/panels/library.h"

#include <QComboBox>
#include <QLineEdit>
#include <QStandardPaths>

using namespace celsmith;

namespace {

/// Searches for a preset, and gives the middle of its tile.
QPoint tileOf(Studio& studio, const QString& name) {
    studio.child<Library>().findChild<QLineEdit*>()->setText(name);
    auto& list = studio.child<PresetList>();
    list.setCurrentItem(list.findItems(name, Qt::MatchExactly).first());
    return list.visualItemRect(list.currentItem()).center();
}

void apply(Studio& studio, const QString& name) {
    tileOf(studio, name);
    QTest::keyClick(&studio.child<PresetList>(), Qt::Key_Return);
}

void command(Studio& studio, const QString& name, const QString& text) {
    rightClick(studio.child<PresetList>().viewport(), tileOf(studio, name));
    chooseFromMenu(text);
}

QStringList shownNames(Studio& studio) {
    QStringList names;
    for (const QListWidgetItem* item : studio.child<PresetList>().findItems({}, Qt::MatchContains)) {
        names << item->text();
    }
    return names;
}

} // namespace

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QDir(userPresetFolder()).removeRecursively(); }
    void cleanup() { init(); }

    void searchAndTagsNarrowTheList() {
        Studio studio;
        QVERIFY(shownNames(studio).contains("noir") && !shownNames(studio).contains("moonlight"));
        auto* tags = studio.child<Library>().findChild<QComboBox*>();
        QTest::keyClicks(tags, "night");
        QCOMPARE(shownNames(studio), QStringList({"neon-night", "campfire", "moonlight"}));
        QTest::keyClicks(studio.child<Library>().findChild<QLineEdit*>(), "moon");
        QCOMPARE(shownNames(studio), QStringList("moonlight"));
    }

    void thumbnailIsRenderedAndThenCached() {
        Preset preset{"red", scratch("red.look.json"), must(findPreset("exact-tones"))};
        preset.contents.find("tones")->values["color"] = Color{255, 0, 0};
        QDir(QStandardPaths::writableLocation(QStandardPaths::CacheLocation)).removeRecursively();
        {
            Studio studio;
            tileOf(studio, "exact-tones");
            QVERIFY(studio.window.thumbnails().ofPreset(preset).isNull());
            QTRY_VERIFY_WITH_TIMEOUT(!studio.window.thumbnails().ofPreset(preset).isNull(), 300'000);
        }
        QCOMPARE(Studio().window.thumbnails().ofPreset(preset).pixel(80, 80), 0xffff0000);
    }

    void tileFollowsHowTheModelIsRead() {
        GltfMaker maker;
        maker.addNode({{"mesh", maker.addCardWithVariant()}});
        Studio studio(maker.written());
        tileOf(studio, "exact-tones");
        const Preset preset{"plain", scratch("plain.look.json"), must(findLook("basic"))};
        const auto middle = [&] {
            const QImage tile = studio.window.thumbnails().ofPreset(preset);
            return tile.isNull() ? QString() : tile.pixelColor(tile.rect().center()).name();
        };
        QTRY_COMPARE_WITH_TIMEOUT(middle(), "#ff0000", 120'000);
        studio.window.files().readAgain({.materialVariant = "night"});
        QTRY_COMPARE_WITH_TIMEOUT(middle(), "#0000ff", 120'000);
    }

    void hoveringPreviewsAndChangesNothing() {
        Studio studio;
        QWidget* tiles = studio.child<PresetList>().viewport();
        QTest::mouseMove(studio.window.windowHandle(), tiles->mapTo(&studio.window, tileOf(studio, "exact-tones")));
        QTRY_COMPARE_WITH_TIMEOUT(studio.pixel(), "#f0b48c", 60'000);
        QTest::mouseMove(studio.window.windowHandle(), studio.canvas.mapTo(&studio.window, QPoint(3, 3)));
        QTRY_COMPARE_WITH_TIMEOUT(studio.pixel(), "#ffffff", 60'000);
        QVERIFY(!studio.document.isModified());
    }

    void droppedMaterialGoesToThatSurface() {
        Studio studio;
        const DraggedPreset dragged({"tones", {}, must(findPreset("exact-tones"))});
        const QPoint at(studio.viewport.width() * 7 / 10, studio.viewport.height() / 2);
        QDragEnterEvent enter(at, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&studio.viewport, &enter);
        QCOMPARE(studio.pixel(0.7), "#f0b48c");
        QVERIFY(!studio.document.isModified());
        QDropEvent drop(at, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&studio.viewport, &drop);
        QCOMPARE(studio.pixel() + studio.pixel(0.7), "#ffffff#f0b48c");
        QCOMPARE(studio.document.undoStack().count(), 1);
        QCOMPARE(studio.document.pickedPart().value_or(Part()).object, "Right");
    }

    void ownPresetIsSavedRenamedSharedDeletedAndImported() {
        Studio studio;
        studio.document.setValue({"key", "color"}, Color{255, 0, 0});
        typeIntoNextDialog("red sun");
        studio.action("Light Rig")->trigger();
        apply(studio, "single-sun");
        QCOMPARE(studio.pixel(), "#ffffff");
        typeIntoNextDialog("alarm");
        command(studio, "red sun", "Rename…");
        QDir().mkpath(scratch("studio"));
        studio.child<PresetStore>().setStudioFolder(scratch("studio"));
        command(studio, "alarm", "Copy to the Studio Folder");
        QCOMPARE(shownNames(studio), QStringList({"alarm", "alarm"}));
        answerNext(QMessageBox::Yes);
        command(studio, "alarm", "Delete…");
        QVERIFY(!QFile::exists(userPresetPath(LookKind::Rig, "alarm")));
        studio.child<PresetStore>().setStudioFolder({});
        QCOMPARE(shownNames(studio), QStringList());
        chooseNextFile(scratch("studio/alarm.look.json"));
        studio.action("Import Presets")->trigger();
        apply(studio, "alarm");
        QCOMPARE(studio.pixel(), "#ff0000");
    }

    void builtInTilesShowAtOnceAndAreCurrent() {
        QDir(QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/thumbnails").removeRecursively();
        MainWindow window(studioBackend());
        const auto sample = must(importModel({}));
        QCOMPARE(QDir(":/resources/tiles").count(), qsizetype(builtInPresets().size()));
        for (const Preset& preset : builtInPresets()) {
            const QImage tile = window.thumbnails().ofPreset(preset);
            QVERIFY2(tile.size() == QSize(tileSide, tileSide), qPrintable(preset.name));
            const RenderJob job = tileJob(preset.contents, sample, Look().setup);
            must(testRenderer().prepare(job.look, job.scene, job.still));
            // Averaged, since WebP keeps colour coarsely.
            const auto averaged = [](const QImage& image) {
                return image.convertToFormat(QImage::Format_RGB32)
                    .scaled(20, 20, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            };
            QVERIFY2(countDifferences(averaged(tile), averaged(must(testRenderer().picture(job.camera))), 12) < 4,
                     qPrintable(preset.name));
        }
    }
};

CELSMITH_TEST(LibraryTest)
#include "library_test.moc"
