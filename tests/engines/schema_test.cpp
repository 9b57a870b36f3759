#include "core/look/io/look_file.h"
#include "core/look/io/schema.h"
#include "core/look/presets/group_presets.h"
#include "core/look/presets/library.h"
#include "tests/support/browser.h"
#include "tests/support/own_nodes.h"
#include "tests/support/random_looks.h"
#include "tests/support/test.h"

#include <QDirListing>

using namespace celsmith;

namespace {

QByteArray faultsIn(const QStringList& looks) {
    return runInNode("schema.js", QStringList(CELSMITH_SOURCE "/docs/look.schema.json") + looks);
}

} // namespace

class SchemaTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        NEEDS(QFile::exists(CELSMITH_WEB "/node_modules/ajv"), "the packages that ./dev test installs.");
    }

    void presetsFixturesAndSavedLooksFitIt() {
        QStringList looks;
        for (const char* folder : {CELSMITH_SOURCE "/resources/presets", CELSMITH_SOURCE "/tests/fixtures"}) {
            for (const auto& file : QDirListing(folder, {"*.look.json"}, QDirListing::IteratorFlag::Recursive)) {
                looks << file.filePath();
            }
        }
        QCOMPARE_GT(looks.size(), 50);
        QRandomGenerator random(3);
        for (int i = 0; i < 12; ++i) {
            Look look = randomLook(random, 80);
            look.model = scratch("hero.glb");
            look.importOptions = {{{"skin.png", scratch("new.png")}}, "night", "blue"};
            look.hiddenObjects = look.shownObjects = {"hat"};
            look.camera = look.bookmarks["near"] = Camera();
            looks << writeScratch(QString("%1.look.json").arg(i), printLook(look, scratch({})));
        }
        QCOMPARE(faultsIn(looks), QByteArray::number(looks.size()) + " checked\n");
    }

    void groupsAndNodesOfOnesOwnFitIt() {
        const Look look = groupsAndOwnNodesShot({32, 32}).look;
        QCOMPARE(runInNode("schema.js",
                           {writeScratch("schema.json", printJson(lookSchema())),
                            writeScratch("own.look.json", printLook(look, {})),
                            writeScratch("group.look.json", printLook(extractGroupPreset(look, "group_3"), {}))}),
                 "2 checked\n");
    }

    void wrongLooksDoNot() {
        const QByteArray text = printLook(must(findLook("basic")), {});
        QStringList looks;
        for (const auto& [right, wrong] : {std::pair("\"threshold\": 0.5", "\"threshold\": 7"),
                                           {"\"threshold\"", "\"treshold\""},
                                           {"\"version\": 2", "\"version\": 3"},
                                           {"\"toon_bands\"", "\"bands\""}}) {
            looks << writeScratch(QString("wrong%1.json").arg(looks.size()), QByteArray(text).replace(right, wrong));
        }
        QCOMPARE(faultsIn(looks).count(".json: "), looks.size());
    }
};

CELSMITH_TEST(SchemaTest)
#include "schema_test.moc"
