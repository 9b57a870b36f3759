#include "app/job.h"
#include "core/files.h"

namespace celsmith {
namespace {

Outcome<> render(const QCommandLineParser& parser) {
    const QString path = parser.value("output");
    if (!path.endsWith(".png", Qt::CaseInsensitive)) {
        return wrongCall("-o FILE.png is needed");
    }
    return readJob(parser).and_then([&](const Job& job) {
        return withRenderer(parser, job, [&](StillRenderer& renderer, Device&) {
            return renderer.render(job.camera)
                .and_then([&] { return renderer.read(); })
                .and_then([&](const QImage& image) { return writeAtomically(path, encodePng(image)); });
        });
    });
}

} // namespace

Command renderCommand() {
    const QCommandLineOption output({"o", "output"}, "The picture to write.", "FILE.png");
    return {"render",
            "[MODEL]",
            "Renders a still. Needs neither display nor GPU.",
            QList{output} + jobOptions(),
            Command::Needs::Graphics,
            render};
}

} // namespace celsmith
