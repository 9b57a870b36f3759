// celsmith-exr: writes one OpenEXR file. It is a program of its own so that Celsmith does not load OpenEXR at every
// start. render/output/exr.cpp is the other end.
//
// Receives the path, the size, the attributes and the channels' names; then each row of every channel. Sends a cause
// of failure, or an empty one.

#include "core/import/helper_process.h"
#include "core/import/pipe_stream.h"

#include <QSaveFile>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfThreading.h>
#include <thread>

using namespace celsmith;

namespace {

/// A failed write shows when the file is committed.
class DeviceStream : public Imf::OStream {
public:
    explicit DeviceStream(QIODevice& device) : Imf::OStream(""), m_device(device) {}

    void write(const char* bytes, int count) override { m_device.write(bytes, count); }
    std::uint64_t tellp() override { return std::uint64_t(m_device.pos()); }
    void seekp(std::uint64_t place) override { m_device.seek(qint64(place)); }

private:
    QIODevice& m_device;
};

void writeRows(ParentPipe& parent, QIODevice& device, const Imf::Header& header, const QStringList& channels) {
    constexpr int rowsAtOnce = 128;
    const Imath::V2i size = header.dataWindow().size() + Imath::V2i(1);
    const size_t rowLength = size_t(size.x) * size_t(channels.size());
    std::vector<float> rows(rowLength * rowsAtOnce);
    DeviceStream stream(device);
    Imf::OutputFile file(stream, header);
    for (int top = 0; top < size.y; top += rowsAtOnce) {
        const int count = std::min(rowsAtOnce, size.y - top);
        parent.read(rows.data(), rowLength * size_t(count) * sizeof(float));
        Imf::FrameBuffer buffer;
        for (qsizetype i = 0; i < channels.size(); ++i) {
            buffer.insert(channels[i].toStdString(),
                          Imf::Slice::Make(Imf::FLOAT, rows.data() + i * size.x, {0, top}, size.x, count, sizeof(float),
                                           rowLength * sizeof(float)));
        }
        file.setFrameBuffer(buffer);
        file.writePixels(count);
    }
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape): the parent reports a crash.
    ParentPipe parent;
    QString path;
    QSize size;
    QMap<QString, QString> attributes;
    QStringList channels;
    Receiver<ParentPipe>{parent}(path, size, attributes, channels);

    Imf::Header header(size.width(), size.height());
    header.compression() = Imf::ZIP_COMPRESSION;
    Imf::addChromaticities(header, Imf::Chromaticities());
    for (const auto& [name, text] : attributes.asKeyValueRange()) {
        header.insert(name.toStdString(), Imf::StringAttribute(text.toStdString()));
    }
    for (const QString& name : channels) {
        header.channels().insert(name.toStdString(), Imf::Channel(Imf::FLOAT));
    }
    Imf::setGlobalThreadCount(int(std::thread::hardware_concurrency()));

    QSaveFile file(path);
    const bool isOpen = file.open(QIODevice::WriteOnly);
    if (isOpen) {
        writeRows(parent, file, header, channels);
    }
    Sender<ParentPipe>(parent).send(isOpen && file.commit() ? QString() : file.errorString());
    parent.flush();
}
