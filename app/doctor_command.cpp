#include "app/job.h"
#include "core/base/blender.h"
#include "core/base/files.h"
#include "core/export/godot/runner.h"
#include "core/import/import.h"
#include "core/shot/model_setup.h"
#include "render/gpu/abilities.h"
#include "render/output/video.h"

#include <QDir>
#include <QElapsedTimer>
#include <QGlyphRun>
#include <QProcess>
#include <QRawFont>
#include <QTextLayout>

namespace celsmith {
namespace {

/// Between them they use shadows, hulls, lamps, every buffer, the screen chain and compute.
constexpr std::array checkedLooks{"cel", "laplacian", "neon-night", "watercolor"};
constexpr QSize checkedSize(256, 320);
constexpr int likeLevels = 4;
constexpr double leastLikePercent = 99;

void printFact(const QString& name, const QString& value) {
    printOut(QString("%1 %2\n").arg(name + ':', -12).arg(value));
}

/// With no path, which would put the user's name into a public report.
QString versionOf(const QString& program, const QString& option) {
    if (program.isEmpty()) {
        return "not found";
    }
    QProcess process;
    process.start(program, {option}, QIODevice::ReadOnly);
    if (!process.waitForFinished() || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        return QFileInfo(program).fileName() + " does not run";
    }
    return QString::fromUtf8(process.readLine()).section(" Copyright", 0, 0).trimmed();
}

QString japaneseFont() {
    QTextLayout layout("髪");
    layout.beginLayout();
    layout.createLine();
    layout.endLayout();
    const QGlyphRun run = layout.glyphRuns().value(0);
    return run.glyphIndexes().value(0) == 0 ? "no font has it" : run.rawFont().familyName();
}

void printSoftware() {
    printFact("Celsmith", QString("%1, with Qt %2").arg(CELSMITH_VERSION, qVersion()));
    printFact("System",
              QString("%1 (%2), %3")
                  .arg(QSysInfo::prettyProductName(), QSysInfo::kernelVersion(), QSysInfo::currentCpuArchitecture()));
    printFact("Japanese", japaneseFont());
    printFact("Godot", versionOf(godotProgram(), "--version"));
    printFact("Blender", versionOf(blenderProgram(), "--version"));
    printFact("ffmpeg", versionOf(ffmpegProgram(), "-version"));
}

void printDevice(Device& device) {
    printFact("Device", device.description());
    printFact("Driver", device.driver());
    QStringList limits;
    QStringList features;
    for (const auto& [name, found, needed, isLimit] : abilitiesOf(device.rhi())) {
        if (isLimit) {
            limits << QString("%1 %2").arg(found).arg(name);
        } else {
            features << (found ? name : "no " + name);
        }
    }
    printFact("Limits", limits.join(", "));
    printFact("Features", features.join(", "));
}

double percentAlike(const QImage& picture, const QImage& carried) {
    const QImage first = picture.convertToFormat(QImage::Format_RGBX8888);
    const QImage second = carried.convertToFormat(QImage::Format_RGBX8888);
    if (first.size() != second.size()) {
        return 0;
    }
    const auto* ours = reinterpret_cast<const glm::u8vec4*>(first.constBits());
    const auto* theirs = reinterpret_cast<const glm::u8vec4*>(second.constBits());
    const int count = first.width() * first.height();
    int alike = 0;
    for (int i = 0; i < count; ++i) {
        const glm::ivec4 apart = glm::abs(glm::ivec4(ours[i]) - glm::ivec4(theirs[i]));
        alike += std::max({apart.r, apart.g, apart.b}) <= likeLevels ? 1 : 0;
    }
    return 100.0 * alike / count;
}

/// The median of a few frames of an orbit, as the viewport draws them in motion.
Result<double> timeOrbit(StillRenderer& renderer, const Look& look, const std::shared_ptr<const Scene>& scene,
                         Camera camera) {
    std::array<double, 5> milliseconds{};
    Result<> done = renderer.prepare(look, scene, {.size = {1280, 720}, .samples = 1, .smoothEdges = true});
    for (double& taken : milliseconds) {
        QElapsedTimer timer;
        timer.start();
        camera.orbit(5, 0);
        done = done.and_then([&] { return renderer.render(camera); });
        taken = double(timer.nsecsElapsed()) / 1e6;
    }
    std::ranges::sort(milliseconds);
    return done.transform([&] { return milliseconds[milliseconds.size() / 2]; });
}

/// Prints the look's line, and gives whether it matches.
Result<bool> checkLook(StillRenderer& renderer, const std::shared_ptr<const Scene>& scene, const char* name,
                       const QString& folder) {
    const Look& look = builtInPreset(LookKind::Look, name);
    const QString file = name + QString(".png");
    Camera camera{.eye = {2, 1, 5}};
    frameShown(camera, look, *scene, double(checkedSize.width()) / checkedSize.height());
    return painterOf(renderer)(look, scene, camera, checkedSize, restingSamples).and_then([&](const QImage& picture) {
        const double percent = percentAlike(picture, QImage(":/resources/doctor/" + file));
        return (folder.isEmpty() ? Result<>() : writeAtomically(QDir(folder).filePath(file), encodePicture(picture)))
            .and_then([&] { return timeOrbit(renderer, look, scene, camera); })
            .transform([&](double milliseconds) {
                const bool matches = percent >= leastLikePercent;
                printFact(name, QString("%1, %2% of pixels alike; %3 ms a frame at 1280x720")
                                    .arg(matches ? "matches" : "DIFFERS")
                                    .arg(percent, 0, 'f', 2)
                                    .arg(milliseconds, 0, 'f', 1));
                return matches;
            });
    });
}

Result<> checkLooks(Device& device, const QString& folder) {
    return importModel({}).and_then([&](const std::shared_ptr<const Scene>& scene) {
        QStringList faulty;
        for (const char* name : checkedLooks) {
            // A renderer that has been refused something draws nothing more.
            StillRenderer renderer(device);
            const Result<bool> matches = checkLook(renderer, scene, name, folder);
            if (!matches) {
                printFact(name, "FAILS: " + matches.error().message);
            }
            if (!matches.value_or(false)) {
                faulty << name;
            }
        }
        return faulty.isEmpty() ? Result<>() : failure("these looks did not pass: " + faulty.join(", "));
    });
}

Outcome<> doctor(const QCommandLineParser& parser) {
    return readBackend(parser).and_then([&](QRhi::Implementation backend) {
        printSoftware();
        const auto device = Device::open(backend);
        if (!device) {
            printFact("Device", "FAILS: " + device.error().message);
            return orFail(Result<>(failure(device.error())));
        }
        printDevice(**device);
        return orFail(checkLooks(**device, parser.value("output")));
    });
}

} // namespace

Command doctorCommand() {
    return {"doctor",
            {},
            "Checks this machine's graphics and engines, and prints a text for a bug report.",
            {{{"o", "output"}, "Also writes the pictures that it rendered.", "FOLDER"}, backendOption()},
            Command::Needs::Graphics,
            doctor};
}

} // namespace celsmith
