#include "app/job.h"
#include "core/base/files.h"
#include "core/import/import.h"
#include "core/look/io/node_manual.h"
#include "core/look/io/schema.h"
#include "core/look/presets/derived_looks.h"
#include "core/look/presets/presets.h"
#include "core/shot/model_setup.h"
#include "render/output/tiles.h"

#include <QBuffer>
#include <QDir>
#include <QPainter>

namespace celsmith {
namespace {

QByteArray encodeWebp(const QImage& picture) {
    QBuffer file;
    picture.save(&file, "WEBP", 88);
    return file.data();
}

/// The sample's head and shoulders, without the node and with it.
Result<QByteArray> pictureOf(const NodeType& type, const std::shared_ptr<const Scene>& sample, const Painter& paint) {
    constexpr QSize whole(720, 720);
    constexpr QRect kept(150, 30, 420, 400);
    const Look with = lookShowing(exampleOf(type)->contents);
    Look without = with;
    for (Node& node : without.nodes) {
        node.bypassed |= node.type == &type;
    }
    Camera camera;
    camera.orbit(-10, 8);
    frameShown(camera, with, *sample, 1);
    return paint(without, sample, camera, whole, restingSamples).and_then([&](const QImage& left) {
        return paint(with, sample, camera, whole, restingSamples).transform([&](const QImage& right) {
            QImage pair = left.copy(kept.adjusted(0, 0, kept.width(), 0));
            QPainter(&pair).drawImage(QPoint(kept.width(), 0), right, kept);
            return encodeWebp(pair);
        });
    });
}

Result<> writeReference(const QDir& folder, const std::shared_ptr<const Scene>& sample, StillRenderer& renderer) {
    Result<> done = writeAtomically(folder.filePath("nodes.md"), nodeReference().toUtf8()).and_then([&] {
        return writeAtomically(folder.filePath("look.schema.json"), printJson(lookSchema()));
    });
    for (const NodeType& type : nodeCatalog()) {
        if (done && exampleOf(type)) {
            done = pictureOf(type, sample, painterOf(renderer)).and_then([&](const QByteArray& bytes) {
                return writeAtomically(folder.filePath(examplePicturePath(type)), bytes);
            });
        }
    }
    return done;
}

Result<> writeTiles(const QDir& folder, const std::shared_ptr<const Scene>& sample, StillRenderer& renderer) {
    Result<> done;
    for (const Preset& preset : builtInPresets()) {
        const RenderJob job = tileJob(preset.contents, sample, Look().setup);
        done = done.and_then([&] { return renderer.prepare(job.look, job.scene, job.still); })
                   .and_then([&] { return renderer.picture(job.camera); })
                   .and_then([&](const QImage& tile) {
                       return writeAtomically(folder.filePath(builtInTileName(preset)), encodeWebp(tile));
                   });
    }
    return done;
}

Outcome<> writeManual(const QCommandLineParser& parser) {
    const QDir folder(parser.positionalArguments().value(0));
    if (parser.positionalArguments().isEmpty()) {
        return wrongCall("a FOLDER is needed");
    }
    return orFail(Device::open(bestBackend()).and_then([&](const std::unique_ptr<Device>& device) {
        StillRenderer renderer(*device);
        return importModel({}).and_then([&](const std::shared_ptr<const Scene>& sample) {
            return (parser.isSet("tiles") ? writeTiles : writeReference)(folder, sample, renderer);
        });
    }));
}

} // namespace

Command manualCommand() {
    return {"manual",
            "FOLDER",
            "Writes the node reference with its pictures, and the JSON Schema of looks.",
            {{"tiles", "Writes the library's tile of each built-in preset instead."}},
            Command::Needs::Graphics,
            writeManual};
}

} // namespace celsmith
