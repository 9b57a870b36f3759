#include "tests/support/test.h"

#include <QDirListing>

using namespace celsmith;

namespace {

using Includes = QMap<QString, QSet<QString>>;

/// For each folder of a layer, such as `core/scene`, the others that it includes.
Includes includesByFolder() {
    static const QRegularExpression include(R"(#include \x22(\w+/\w+)/)");
    Includes includes;
    for (const QString layer : {"core", "render", "ui"}) {
        for (const auto& file :
             QDirListing(CELSMITH_SOURCE "/" + layer, {"*.h", "*.cpp"}, QDirListing::IteratorFlag::Recursive)) {
            const QString folder = QDir(CELSMITH_SOURCE).relativeFilePath(file.filePath()).section('/', 0, 1);
            for (const auto& match : include.globalMatch(QString(bytesOf(file.filePath())))) {
                includes[folder] << match.captured(1);
            }
            includes[folder].remove(folder);
        }
    }
    return includes;
}

} // namespace

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void layersPointOneWay() {
        const QStringList layers{"core", "render", "ui", "app", "tests"};
        const Includes includes = includesByFolder();
        QVERIFY(includes["ui/viewport"].contains("render/view"));
        for (const auto& [folder, others] : includes.asKeyValueRange()) {
            for (const QString& other : others) {
                QVERIFY2(layers.indexOf(other.section('/', 0, 0)) <= layers.indexOf(folder.section('/', 0, 0)),
                         qPrintable(folder + " includes " + other));
            }
        }
        QCOMPARE(includes["core/scene"], QSet<QString>{"core/base"});
    }

    void noFoldersIncludeEachOther() {
        Includes left = includesByFolder();
        const auto needsNoneLeft = [&](const QString& folder) {
            return std::ranges::none_of(left.value(folder), [&](const QString& other) { return left.contains(other); });
        };
        while (!left.isEmpty()) {
            const QStringList folders = left.keys();
            const auto lowest = std::ranges::find_if(folders, needsNoneLeft);
            QVERIFY2(lowest != folders.end(), qPrintable("There is a circle among " + folders.join(", ")));
            left.remove(*lowest);
        }
    }
};

CELSMITH_TEST(LayersTest)
#include "layers_test.moc"
