#include "core/base/files.h"
#include "core/export/godot/runner.h"
#include "core/export/live_export.h"
#include "core/export/targets.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "tests/support/browser.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QUrl>

using namespace celsmith;

namespace {

constexpr int side = 360;

/// A look, and the same after each of several edits.
QList<Shot> editedShots() {
    Shot shot = framedShot({}, "basic", {side, side}).set("key.shadows=false");
    QList<Shot> shots{shot};
    shots << shot.set("model.tint=#80ffc0") << shot.set("model.tint=#ff8080") << shot.set("key.azimuth=-80");
    shots << shot.add("ground").wire("ground.ground", "output.ground") << shot.set("ground.size=0.6");
    const TextureSlot stripes =
        paintedTexture([](glm::vec2 uv) { return QColor(uv.x > 0.5f ? Qt::blue : Qt::yellow); });
    shot.add("image").wire("image.color", "surface.color");
    shots << shot.set("image.file=" + writeScratch("stripes.png", encodePng(stripes.image->pixels)));
    shots << shot.chain("grade").set("grade.exposure=-1") << shot.set("grade.exposure=-2");
    shots << shot.chain("ink").set("ink.width=12 ink.color=#ff0000");
    const QString flat = addMaterialLike(shot.look, "flat", {});
    applyPreset(shot.look, builtInPreset(LookKind::Material, "flat"), flat);
    for (const ModelMaterial& material : shot.scene->materials) {
        assignPart(shot.look, {material.name}, flat);
    }
    return shots << shot;
}

Export exported(const Shot& shot, const QString& target, const QString& folder) {
    ImageCache images;
    Export made =
        must(makeExport(target, {must(compileLook(shot.look, shot.scene, images)), shot.camera, shot.options.size}));
    must(writeExport(made, folder));
    return made;
}

/// An artist who makes the next edit as soon as the game shows the last.
class Artist {
public:
    explicit Artist(const QString& target)
        : folder(scratch(target)),
          m_link(exported(shots.first(), target, folder), folder, shots.first().camera, {side, side}) {}

    void editWhenShown(const QByteArray& log) {
        if (m_next <= shots.size() && log.contains("SHOWN " + QByteArray::number(m_next))) {
            if (m_sinceEdit.isValid()) {
                qInfo("edit %lld was written in %lld ms, and shown in %lld", m_next - 1, m_writing,
                      m_sinceEdit.elapsed());
            }
            m_sinceEdit.start();
            if (m_next++ < shots.size()) {
                must(m_link.follow(shots[m_next - 1].look, shots[m_next - 1].scene));
            }
            m_writing = m_sinceEdit.elapsed();
        }
    }

    double match(qsizetype edit, const QImage& theirs) const {
        keepPicture(theirs, QString("after edit %1").arg(edit));
        return shareAlike(shots[edit].render(), theirs.convertToFormat(QImage::Format_ARGB32));
    }

    const QList<Shot> shots = editedShots();
    const QString folder;

private:
    LiveExport m_link;
    qsizetype m_next = 1;
    QElapsedTimer m_sinceEdit;
    qint64 m_writing = 0;
};

} // namespace

class LiveLinkTest : public QObject {
    Q_OBJECT

private slots:
    void aRunningGodotGameShowsEachEdit() {
        NEEDS(!godotProgram().isEmpty(), "Godot, on the path or in CELSMITH_GODOT.");
        Artist artist("godot");
        writeScratch("godot/game.gd", bytesOf(CELSMITH_SOURCE "/tests/engines/godot/live_game.gd"));
        must(runGodot({"--headless", "--path", artist.folder, "--import"}));
        QProcess game;
        game.setProcessChannelMode(QProcess::MergedChannels);
        game.start(godotProgram(), {"--path", artist.folder, "--audio-driver", "Dummy", "-s", "game.gd", "--",
                                    scratch({}), QString::number(artist.shots.size())});
        QByteArray log;
        while (!log.contains("ERROR") && game.waitForReadyRead(120'000)) {
            artist.editWhenShown(log += game.readAll());
        }
        QVERIFY2(!log.contains("ERROR"), log.constData());
        for (qsizetype i = 0; i < artist.shots.size(); ++i) {
            QCOMPARE_GE(artist.match(i, QImage(scratch(QString("%1.png").arg(i + 1)))), 0.97);
        }
    }

    void aRunningPageShowsEachEdit() {
        NEEDS(hasBrowser(), "Chromium, and the packages that ./dev test installs.");
        Artist artist("three");
        const Json job{
            {"folder", QUrl::fromLocalFile(artist.folder).toString()}, {"side", side}, {"count", artist.shots.size()}};
        const QList<QImage> pictures =
            renderInBrowser("live.js", job, std::bind_front(&Artist::editWhenShown, &artist));
        for (qsizetype i = 0; i < artist.shots.size(); ++i) {
            QCOMPARE_GE(artist.match(i, pictures[i]), 0.97);
        }
    }

    void aGodotBuildCarriesNoneOfIt() {
        NEEDS(!godotProgram().isEmpty(), "Godot, on the path or in CELSMITH_GODOT.");
        must(writeExport(exportOf(Shot(Piece{cubeMesh()})), scratch("release")));
        writeScratch("release/export_presets.cfg",
                     "[preset.0]\nname=\"all\"\nrunnable=true\nexport_path=\"\"\nplatform=\"Linux\"\nexport_filter="
                     "\"all_resources\"\n"
                     "include_filter=\"*\"\nexclude_filter=\"\"\n[preset.0.options]\nbinary_format/embed_pck=false\n");
        const QString packed =
            must(runGodot({"--headless", "--path", scratch("release"), "--export-pack", "all", scratch("game.pck")}));
        VERIFY_CONTAINS(packed, "runtime/model.gd");
        QVERIFY(QFile::exists(scratch("release/.live/watcher.gd")));
        QVERIFY(!packed.contains("watcher"));
    }

    void aValueThatSetsDrawsApartRenewsTheModel() {
        const QString model =
            writeScratch("pair.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\no a\nf 1 2 3\no b\nf 2 4 3\n");
        Shot shot = framedShot(model, "basic", {8, 8}).chain("ink").add("line_style");
        shot.wire("line_style.lines", "surface.lines").set("line_style.width_scale=2");
        LiveExport link(exported(shot, "godot", scratch("pair")), scratch("pair"), shot.camera, shot.options.size);
        must(link.follow(shot.look, shot.scene));
        const QByteArray before = bytesOf(scratch("pair/models/pair.glb"));
        must(link.follow(shot.set("line_style.width_scale=1").look, shot.scene));
        const QByteArray after = exportOf(shot).files["models/pair.glb"];
        QVERIFY(after != before);
        QVERIFY(bytesOf(scratch("pair/models/pair.glb")) == after);
    }

    void filesOfOthersAreLeftAlone() {
        Shot shot(Piece{cubeMesh()});
        LiveExport link(exported(shot, "godot", scratch("kept")), scratch("kept"), shot.camera, shot.options.size);
        const QString material = writeScratch("kept/materials/sample/toon_piece.tres", "edited");
        QCOMPARE(must(link.follow(shot.set("bands.threshold=0.7").look, shot.scene)).edited.size(), 1);
        QCOMPARE(bytesOf(material), "edited");
        const QString screen = writeScratch("kept/screen.tscn", "the game's own");
        VERIFY_CONTAINS(errorOf(link.follow(shot.chain("ink").look, shot.scene)), "screen.tscn");
        QCOMPARE(bytesOf(screen), "the game's own");
    }
};

CELSMITH_TEST(LiveLinkTest)
#include "live_link_test.moc"
