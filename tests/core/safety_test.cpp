#include "core/base/files.h"
#include "core/export/common/export.h"
#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "core/look/io/look_file.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "tests/support/test.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <unistd.h>

using namespace celsmith;

namespace {

/// A disk with room for files of this size.
struct FullDisk {
    explicit FullDisk(rlim_t bytes) {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit limit{bytes, before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before); }

    rlimit before{};
};

Export exportOfLetter(char letter) {
    return {{{"a.txt", QByteArray(200'000, letter)}, {"b/c.txt", QByteArray(300'000, letter)}}};
}

} // namespace

class SafetyTest : public QObject {
    Q_OBJECT

private slots:
    void fullDiskLeavesTheEarlierFilesWhole() {
        const QString path = scratch("full/a.look.json");
        must(saveLook(must(findLook("basic")), path));
        must(writeExport(exportOfLetter('a'), scratch("full/game")));
        const QByteArray before = bytesOf(path);
        QString errors;
        {
            const FullDisk disk(250'000);
            errors = errorOf(writeExport(exportOfLetter('b'), scratch("full/game")));
            const FullDisk fuller(100);
            errors += errorOf(saveLook(must(findLook("anime")), path));
        }
        VERIFY_CONTAINS(errors, "c.txt: cannot be written");
        VERIFY_CONTAINS(errors, "a.look.json: cannot be written");
        QCOMPARE(bytesOf(path), before);
        QCOMPARE(bytesOf(scratch("full/game/a.txt")), exportOfLetter('a').files["a.txt"]);
        QCOMPARE(QDir(scratch("full")).entryList(QDir::Files), QStringList("a.look.json"));
    }

    void readOnlyFolderLeavesTheEarlierFilesWhole() {
        const QString path = scratch("locked/a.look.json");
        must(saveLook(must(findLook("basic")), path));
        must(writeExport(exportOfLetter('a'), scratch("locked")));
        const QByteArray before = bytesOf(path);
        QVERIFY(chmod(qPrintable(scratch({})), 0755) == 0 && chmod(qPrintable(scratch("locked")), 0555) == 0);
        // Nothing is read-only to root.
        constexpr uid_t nobody = 65534;
        const uid_t user = geteuid();
        QCOMPARE(seteuid(user == 0 ? nobody : user), 0);
        const QString saving = errorOf(saveLook(must(findLook("anime")), path));
        const QString exporting = errorOf(writeExport(exportOfLetter('b'), scratch("locked")));
        QVERIFY(seteuid(user) == 0 && chmod(qPrintable(scratch("locked")), 0755) == 0);
        VERIFY_CONTAINS(saving, "a.look.json: cannot be written: ");
        VERIFY_CONTAINS(exporting, "locked: cannot be written: Permission denied");
        QCOMPARE(bytesOf(path), before);
        QCOMPARE(bytesOf(scratch("locked/a.txt")), exportOfLetter('a').files["a.txt"]);
    }

    void killedWriterLeavesEachFileWhole() {
        const std::array looks{must(findLook("basic")), must(findLook("anime"))};
        const QString path = scratch("killed/a.look.json");
        const QString folder = scratch("killed/game");
        must(saveLook(looks[0], path));
        must(writeExport(exportOfLetter('a'), folder));
        for (unsigned round = 0; round < 40; ++round) {
            const pid_t child = fork();
            QCOMPARE_GE(child, 0);
            if (child == 0) {
                for (size_t i = 0;; ++i) {
                    std::ignore = saveLook(looks[i % 2], path);
                    std::ignore = writeExport(exportOfLetter(i % 2 == 0 ? 'b' : 'a'), folder);
                }
            }
            usleep(3000 + 2700 * round);
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
            must(loadLook(path));
            const QByteArray bytes = bytesOf(folder + "/b/c.txt");
            QCOMPARE(bytes, exportOfLetter(bytes.front()).files["b/c.txt"]);
        }
    }

    void movedProjectKeepsItsFilesAndWhatTheModelLacks() {
        Look look = must(findLook("basic"));
        look.model = writeScratch("企画/models/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        look.importOptions.relinks["skin.png"] = scratch("企画/textures/gone.png");
        assignPart(look, {"lacking"}, addMaterialLike(look, "cape", "toon"));
        must(saveLook(look, scratch("企画/looks/a.look.json")));
        const QByteArray saved = bytesOf(scratch("企画/looks/a.look.json"));
        QVERIFY(QDir().rename(scratch("企画"), scratch("moved here")));
        const QString path =
            writeScratch("moved here/looks/a.look.json", QByteArray(saved).replace("../models/", R"(..\\models\\)"));
        const Look moved = must(loadLook(path));
        QCOMPARE(lostParts(moved, *must(importModel(*moved.model))).size(), 1);
        must(saveLook(moved, path));
        QCOMPARE(bytesOf(path), saved);
    }

    void keyOrderAndNumberSpellingDoNotMatter() {
        const Look look = must(findLook("anime"));
        const QByteArray sorted =
            QByteArray::fromStdString(nlohmann::json::parse(printLook(look, {}).toStdString()).dump())
                .replace(":1,", ":1.0,")
                .replace(":0,", ":0e0,");
        const Look read = must(parseLook(sorted, {}));
        QVERIFY(std::ranges::is_permutation(read.nodes, look.nodes) &&
                std::ranges::is_permutation(read.wires, look.wires));
        QVERIFY(std::ranges::equal(read.materials(), look.materials(), {}, &Node::id, &Node::id));
    }
};

CELSMITH_TEST(SafetyTest)
#include "safety_test.moc"
