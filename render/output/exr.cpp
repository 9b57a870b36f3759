#include "render/output/exr.h"

#include "core/import/helper_process.h"
#include "core/import/pipe_stream.h"

#include <QDir>

namespace celsmith {

bool isExr(const QString& path) {
    return path.endsWith(".exr", Qt::CaseInsensitive);
}

Result<> writeExr(const FloatImage& image, const QString& path) {
    QDir().mkpath(QFileInfo(path).absolutePath());
    QString cause;
    try {
        HelperProcess writer(helperProgram("celsmith-exr"), {}, std::chrono::minutes(5));
        Sender<HelperProcess>(writer).send(path, image.size, image.attributes, image.channels.keys());
        const auto width = size_t(image.size.width());
        for (size_t y = 0; y < size_t(image.size.height()); ++y) {
            for (const std::vector<float>& channel : image.channels) {
                writer.write(&channel[y * width], width * sizeof(float));
            }
            writer.flush();
        }
        cause = Receiver<HelperProcess>(writer).receive<QString>();
    } catch (const HelperProcess::Stopped& stopped) {
        cause = stopped.hasCrashed ? "celsmith-exr crashed" : stopped.cause.message;
    }
    return cause.isEmpty() ? Result<>() : failure(QString("%1: cannot be written: %2").arg(path, cause));
}

} // namespace celsmith
