#include "core/base/files.h"
#include "core/import/import.h"
#include "core/import/scene_cache.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

void writeTexture(const QString& name, QColor color) {
    QImage image(2048, 2048, QImage::Format_RGB32);
    image.fill(color);
    writeScratch(name, encodePng(image));
}

/// A triangle whose large, red texture is found only by a search; and a second material whose texture is missing.
void writeModel(const QString& folder) {
    writeTexture(folder + "/model/textures/skin.png", Qt::red);
    writeScratch(folder + "/model/a.mtl", "newmtl skin\nmap_Kd maps/skin.png\nnewmtl cape\nmap_Kd cape.png\n");
    writeScratch(folder + "/model/a.obj",
                 "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n"
                 "usemtl cape\nf 2/1 4/1 3/1\n");
}

std::shared_ptr<const Scene> openIn(const QString& folder) {
    return must(importModel(scratch(folder + "/model/a.obj")));
}

QString colorOf(const Scene& scene, const QString& material) {
    const auto& image = std::ranges::find(scene.materials, material, &ModelMaterial::name)->baseMap.image;
    return image ? image->pixels.pixelColor(2047, 2047).name() : "none";
}

QFileInfoList entries() {
    return QDir(sceneCacheFolder()).entryInfoList(QDir::Files);
}

} // namespace

class SceneCacheTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        for (const char* folder : {"same", "texture", "library", "nearer", "found"}) {
            writeModel(folder);
        }
        QTest::qWait(2500);
    }
    void init() { QDir(sceneCacheFolder()).removeRecursively(); }

    void secondOpeningIsTheFirstWithNoReading() {
        const auto first = openIn("same");
        QCOMPARE(entries().size(), 1);
        const QDateTime written = entries().first().lastModified();
        QTest::qWait(50);
        const auto second = openIn("same");
        QCOMPARE(entries().first().lastModified(), written);
        QCOMPARE(colorOf(*second, "skin") + colorOf(*second, "cape"), "#ff0000none");
        QCOMPARE(second->files(), first->files());
        QCOMPARE(second->missingTextures, QStringList("cape.png"));
        QCOMPARE(second->triangleCount(), 2);
    }

    void everyChangeOnDiskShows() {
        for (const char* folder : {"texture", "library", "nearer", "found"}) {
            openIn(folder);
        }
        QCOMPARE(entries().size(), 4);
        writeTexture("texture/model/textures/skin.png", Qt::green);
        QCOMPARE(colorOf(*openIn("texture"), "skin"), "#00ff00");
        writeScratch("library/model/a.mtl", "newmtl skin\nnewmtl cape\n");
        QCOMPARE(colorOf(*openIn("library"), "skin"), "none");
        writeTexture("nearer/model/maps/skin.png", Qt::blue);
        QCOMPARE(colorOf(*openIn("nearer"), "skin"), "#0000ff");
        writeTexture("found/model/textures/CAPE.png", Qt::blue);
        QCOMPARE(colorOf(*openIn("found"), "cape"), "#0000ff");
    }

    void freshFileIsNotKept() {
        writeModel("fresh");
        QCOMPARE(colorOf(*openIn("fresh"), "skin"), "#ff0000");
        QCOMPARE(entries().size(), 0);
    }

    void entryThatAPowerCutLeftIsReadAgain() {
        openIn("same");
        const QString entry = entries().first().filePath();
        const QByteArray whole = bytesOf(entry);
        const QByteArray half = whole.left(whole.size() / 2);
        for (const QByteArray& left :
             {QByteArray(), half, half.leftJustified(whole.size(), 0), QByteArray(half + whole.right(8))}) {
            must(writeAtomically(entry, left));
            QCOMPARE(colorOf(*openIn("same"), "skin"), "#ff0000");
            QCOMPARE(QFileInfo(entry).size(), whole.size());
        }
    }

    void cacheThatCannotBeWrittenOnlyCostsTime() {
        must(writeAtomically(sceneCacheFolder(), "a file in its place"));
        const auto remove = qScopeGuard([] { QFile::remove(sceneCacheFolder()); });
        QCOMPARE(colorOf(*openIn("same"), "skin"), "#ff0000");
    }
};

CELSMITH_TEST(SceneCacheTest)
#include "scene_cache_test.moc"
