#include "tests/support/godot.h"

#include "core/export/targets.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace celsmith {
namespace {

void runGodot(const QStringList& arguments) {
    QProcess godot;
    godot.setProcessChannelMode(QProcess::MergedChannels);
    // Godot keeps settings and a shader cache in these.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME"}) {
        environment.insert(name, scratch("godot-home"));
    }
    godot.setProcessEnvironment(environment);
    godot.start(godotProgram(), arguments);
    const bool finished = godot.waitForFinished(600'000) && godot.exitCode() == 0;
    const QByteArray output = godot.readAll();
    QVERIFY2(finished && !output.contains("ERROR"), output.mid(output.indexOf("ERROR")).constData());
}

QImage lineMask(const Pictures& pictures) {
    const auto& [lined, bare] = pictures;
    QImage mask(lined.size(), QImage::Format_RGB32);
    for (int y = 0; y < mask.height(); ++y) {
        for (int x = 0; x < mask.width(); ++x) {
            mask.setPixel(x, y, difference(lined.pixel(x, y), bare.pixel(x, y)) > 4 ? 0xff000000 : 0xffffffff);
        }
    }
    return mask;
}

} // namespace

QString godotProgram() {
    return qEnvironmentVariable("CELSMITH_GODOT", QStandardPaths::findExecutable("godot"));
}

Export godotExportOf(const Shot& shot) {
    ImageCache images;
    return exportTargets()["godot"].make(must(stageLook(shot.look, shot.scene, images)), shot.camera,
                                         shot.options.size);
}

Pictures renderInGodot(const Export& made, const QString& subfolder) {
    // One folder for all, so that Godot compiles its own shaders once.
    const QDir project(scratch("godot-project" + subfolder));
    must(writeExport(made, project.filePath(subfolder)));
    QFile::remove(project.filePath(subfolder) + "/project.godot");
    writeScratch("godot-project" + subfolder + "/project.godot",
                 made.starterFiles.value("project.godot").replace("res://", "res://" + subfolder.toUtf8() + '/'));
    const QTemporaryDir pictures;
    runGodot({"--headless", "--path", project.path(), "--import"});
    runGodot({"--path", project.path(), "--audio-driver", "Dummy", "-s",
              QDir(CELSMITH_SOURCE).filePath("tests/support/capture.gd"), "--", "res://" + subfolder + "/main.tscn",
              pictures.path()});
    return {QImage(pictures.filePath("lined.png")), QImage(pictures.filePath("bare.png"))};
}

Parity::Parity(const Pictures& ours, const Pictures& theirs) {
    color = shareAlike(ours.lined, theirs.lined);
    const QImage ourLines = lineMask(ours);
    const QImage theirLines = lineMask(theirs);
    lines = std::min(shareWithinAPixel(ourLines, theirLines), shareWithinAPixel(theirLines, ourLines));
}

QByteArray Parity::text() const {
    return QString::asprintf("%.2f%% of pixels, %.2f%% of lines", color * 100, lines * 100).toUtf8();
}

} // namespace celsmith
