#include "core/base/files.h"
#include "core/import/images.h"
#include "core/import/import.h"
#include "core/shot/model_setup.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

QByteArray packed(QDataStream::ByteOrder order, const auto&... values) {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(order);
    stream.setFloatingPointPrecision(QDataStream::SinglePrecision);
    (stream << ... << values);
    return bytes;
}

QByteArray little(const auto&... values) {
    return packed(QDataStream::LittleEndian, values...);
}

/// One pixel wide, red over blue; white over black if it has 8 bits and no palette.
QByteArray tga(int bits, bool hasPalette, bool isPacked, bool startsAtTop) {
    const QMap<int, QByteArrayList> pixelsOfDepth{
        {8, {"ff", "00"}}, {16, {"007c", "1f00"}}, {24, {"0000ff", "ff0000"}}, {32, {"0000ffff", "ff0000ff"}}};
    const QByteArrayList pixels = hasPalette ? QByteArrayList{"00", "01"} : pixelsOfDepth[bits];
    const int kind = (hasPalette ? 1 : bits == 8 ? 3 : 2) + (isPacked ? 8 : 0);
    return little(quint8(0), quint8(hasPalette), quint8(kind), quint16(0), quint16(hasPalette ? 2 : 0),
                  quint8(hasPalette ? 24 : 0), quint32(0), quint16(1), quint16(2), quint8(bits),
                  quint8((startsAtTop ? 32 : 0) + (bits == 32 ? 8 : 0))) +
           QByteArray::fromHex((hasPalette ? pixelsOfDepth[24].join() : QByteArray()) + (isPacked ? "01" : "") +
                               pixels[startsAtTop ? 0 : 1] + pixels[startsAtTop ? 1 : 0]);
}

/// The rest are one colour all over: #ff8000, or the linear light that it stands for.
QByteArray psd() {
    return "8BPS" +
           packed(QDataStream::BigEndian, quint16(1), quint32(0), quint16(0), quint16(3), quint32(1), quint32(1),
                  quint16(8), quint16(3), quint32(0), quint32(0), quint32(0), quint16(0)) +
           QByteArray::fromHex("ff8000");
}

QByteArray dds() {
    return "DDS " + little(124, 0x100f, 1, 1, 4, 0, 0) + QByteArray(44, 0) +
           little(32, 0x41, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000, 0x1000) + QByteArray(16, 0) +
           QByteArray::fromHex("0080ffff");
}

QByteArray radiance() {
    return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n" + QByteArray::fromHex("ff370080");
}

QByteArray exr() {
    const auto attribute = [](const QByteArray& name, const QByteArray& type, const QByteArray& value) {
        return name + '\0' + type + '\0' + little(qint32(value.size())) + value;
    };
    const QByteArray floats = '\0' + little(2, 0, 1, 1);
    const QByteArray header =
        little(20000630, 2) + attribute("channels", "chlist", 'B' + floats + 'G' + floats + 'R' + floats + '\0') +
        attribute("compression", "compression", {1, 0}) + attribute("dataWindow", "box2i", {16, 0}) +
        attribute("displayWindow", "box2i", {16, 0}) + attribute("lineOrder", "lineOrder", {1, 0}) +
        attribute("pixelAspectRatio", "float", little(1.0f)) + attribute("screenWindowCenter", "v2f", {8, 0}) +
        attribute("screenWindowWidth", "float", little(1.0f)) + '\0';
    return header + little(qint64(header.size() + 8), 0, 12, 0.0f, 0.2159f, 1.0f);
}

std::shared_ptr<const Scene> modelWith(const QByteArray& texture) {
    writeScratch("m.mtl", "newmtl paint\nmap_Kd " + texture + '\n');
    return must(importModel(
        writeScratch("m.obj", "mtllib m.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")));
}

} // namespace

class ImageFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void everyKindOfTga() {
        for (const auto& [bits, hasPalette] : {std::pair{8, true}, {8, false}, {16, false}, {24, false}, {32, false}}) {
            for (const int kind : {0, 1, 2, 3}) {
                const QImage pixels =
                    must(decodeImage(tga(bits, hasPalette, kind / 2 == 1, kind % 2 == 1), "a.tga")).asColor->pixels;
                QCOMPARE(pixels.pixelColor(0, 0).name(QColor::HexArgb) + pixels.pixelColor(0, 1).name(QColor::HexArgb),
                         bits == 8 && !hasPalette ? "#ffffffff#ff000000" : "#ffff0000#ff0000ff");
            }
        }
    }

    void formatGoesByContent_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("psd") << psd();
        QTest::newRow("dds") << dds();
        QTest::newRow("hdr") << radiance();
        QTest::newRow("exr") << exr();
        QImage png(1, 1, QImage::Format_RGB32);
        png.fill(0xff8000);
        QTest::newRow("png") << encodePng(png);
    }

    void formatGoesByContent() {
        QFETCH(QByteArray, bytes);
        writeScratch("misnamed.jpg", bytes);
        const auto scene = modelWith("misnamed.jpg");
        QCOMPARE(modelWarnings({}, *scene), QStringList());
        const ModelMaterial& paint = scene->materials[scene->instances.front().mesh->material];
        QCOMPARE(paint.baseMap.image->pixels.pixelColor(0, 0).name(), "#ff8000");
    }

    void linearFileStaysLinearAsData() {
        QCOMPARE(qGreen(must(decodeImage(exr(), "a.exr")).usedAs(false)->pixels.pixel(0, 0)), 55);
    }

    void missingIsToldFromUnreadable() {
        const auto warningFor = [](const QByteArray& name) { return modelWarnings({}, *modelWith(name)).join('\n'); };
        VERIFY_CONTAINS(warningFor("gone.png"), "\"gone.png\" is missing");
        writeScratch("noise.png", "not a picture at all, whatever its name");
        VERIFY_CONTAINS(warningFor("noise.png"), "\"noise.png\" cannot be read");
        writeScratch("cut.psd", psd().left(30));
        VERIFY_CONTAINS(warningFor("cut.psd"), "\"cut.psd\" cannot be read");
        writeScratch("pointer.png", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n");
        VERIFY_CONTAINS(warningFor("pointer.png"), "Git LFS");
    }
};

CELSMITH_TEST(ImageFormatsTest)
#include "image_formats_test.moc"
