#include "tests/support/browser.h"

#include "core/nodes/value_json.h"
#include "tests/support/test.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QUrl>

namespace celsmith {
namespace {

QString urlOf(const QString& path) {
    return QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath()).toString(QUrl::FullyEncoded);
}

QByteArray pageFor(const QString& module, const Json& job) {
    const QString packages = urlOf(CELSMITH_WEB "/node_modules") + '/';
    const Json map{{"imports",
                    {{"three", packages + "three/build/three.module.js"},
                     {"three/addons/", packages + "three/examples/jsm/"},
                     {"@pixiv/three-vrm", packages + "@pixiv/three-vrm/lib/three-vrm.module.js"}}}};
    return QString(R"(<!doctype html><script type="importmap">%1</script><script type="module">
console.error = (...parts) => console.log('FAILED', ...parts.map(String));
try {
  const { default: render } = await import('%2');
  (await render(%3)).forEach((picture) => console.log('PICTURE ' + picture));
} catch (error) {
  console.error(error.stack);
}
console.log('FINISHED');
</script>)")
        .arg(QString::fromStdString(map.dump()), urlOf(CELSMITH_SOURCE "/tests/engines/web/" + module),
             QString::fromStdString(job.dump()))
        .toUtf8();
}

QByteArray consoleOf(const QString& page, const std::function<void(const QByteArray&)>& onLog) {
    const QTemporaryDir profile;
    QProcess chromium;
    chromium.setProcessChannelMode(QProcess::MergedChannels);
    // The page is our own, and the browser is kept off the network. Its sandbox cannot start as root, as CI runs.
    chromium.start("chromium",
                   {"--headless", "--no-sandbox", "--no-first-run", "--disable-background-networking",
                    "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--allow-file-access-from-files",
                    "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--enable-logging=stderr",
                    "--user-data-dir=" + profile.path(), urlOf(page)});
    QByteArray log;
    while (!log.contains("FINISHED") && chromium.waitForReadyRead(600'000)) {
        log += chromium.readAll();
        if (onLog) {
            onLog(log);
        }
    }
    chromium.terminate();
    chromium.waitForFinished();
    return log;
}

} // namespace

bool hasBrowser() {
    return !QStandardPaths::findExecutable("chromium").isEmpty() && QFile::exists(CELSMITH_WEB "/node_modules/three");
}

QList<QImage> renderInBrowser(const QString& module, const Json& job,
                              const std::function<void(const QByteArray&)>& onLog) {
    const QByteArray log = consoleOf(writeScratch("page.html", pageFor(module, job)), onLog);
    if (log.contains("FAILED") || !log.contains("FINISHED")) {
        qFatal("%s", log.mid(log.indexOf("FAILED"), 3000).constData());
    }
    QList<QImage> pictures;
    for (const auto& match :
         QRegularExpression("PICTURE data:image/png;base64,([^\"]*)").globalMatch(QString::fromUtf8(log))) {
        pictures << QImage::fromData(QByteArray::fromBase64(match.captured(1).toLatin1()));
    }
    return pictures;
}

QImage renderInThreeVrm(const QString& model, const Shot& shot) {
    const glm::vec2 clip = shot.camera.clipRange(shot.scene->bounds);
    const Json job{{"model", urlOf(model)},
                   {"toSun", vectorToJson(placeLights(shot.look, {}, shot.camera).front().toLight)},
                   {"eye", vectorToJson(shot.camera.eye)},
                   {"target", vectorToJson(shot.camera.target)},
                   {"fov", shot.camera.fov},
                   {"clip", {clip.x, clip.y}},
                   {"width", shot.options.size.width()},
                   {"height", shot.options.size.height()}};
    return renderInBrowser("vrm.js", job).value(0);
}

QByteArray runInNode(const QString& script, const QStringList& arguments) {
    QProcess node;
    node.setProcessChannelMode(QProcess::MergedChannels);
    node.start("node", QStringList{CELSMITH_SOURCE "/tests/engines/web/" + script, CELSMITH_WEB} + arguments);
    node.waitForFinished(300'000);
    return node.readAll();
}

QStringList validatorErrors(const QString& path) {
    const auto codes = must(parseJson(runInNode("validate.js", {path}))).get<std::vector<QString>>();
    return {codes.begin(), codes.end()};
}

} // namespace celsmith
