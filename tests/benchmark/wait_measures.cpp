#include "tests/benchmark/wait_measures.h"

#include "core/look/edit/editing.h"
#include "core/look/variants/variants.h"
#include "core/motion/human_motion.h"
#include "tests/benchmark/measure.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <QStandardPaths>

namespace celsmith {
namespace {

struct Wait {
    double whole = 0;
    double longestHold = 0;
};

/// Until the last bake has been drawn, with nothing more being loaded or baked.
Wait waitOf(Studio& studio, const std::function<void()>& action, bool changesPicture) {
    QEventLoop loop;
    QElapsedTimer clock;
    Wait wait;
    LookBaker& baker = studio.viewport.baker();
    SharedBake shown = changesPicture ? nullptr : baker.sides().after;
    QObject::connect(&studio.viewport, &Viewport::frameTimed, &loop, [&] { shown = baker.sides().after; });
    QTimer pulse;
    pulse.setTimerType(Qt::PreciseTimer);
    pulse.callOnTimeout([&] {
        const double now = double(clock.nsecsElapsed()) / 1e6;
        wait = {now, std::max(wait.longestHold, now - wait.whole)};
        if (shown == baker.sides().after && !baker.isBakingSides() && !studio.window.files().isBusy()) {
            loop.quit();
        } else if (now > 20'000) {
            qFatal("No picture came.");
        }
    });
    clock.start();
    action();
    pulse.start(1);
    loop.exec();
    return wait;
}

class WaitTable {
public:
    /// The median of that many rounds. Each starts from a finished picture, unless they are the steps of a drag.
    void add(Studio& studio, const QString& label, int rounds, const std::function<void(int)>& action,
             bool isDrag = false, bool changesPicture = true) {
        std::vector<double> wholes;
        std::vector<double> holds;
        for (int round = 0; round < rounds; ++round) {
            if (round == 0 || !isDrag) {
                studio.settle();
            }
            const Wait wait = waitOf(studio, [&] { action(round); }, changesPicture);
            wholes.push_back(wait.whole);
            holds.push_back(wait.longestHold);
        }
        if (!m_cells.contains(label)) {
            m_labels << label;
        }
        m_cells[label] << QString("%1 (%2)").arg(qRound(median(wholes))).arg(qRound(median(holds)));
    }

    void print() const {
        for (const QString& label : m_labels) {
            report(label, m_cells[label].join("; "));
        }
    }

private:
    QStringList m_labels;
    QMap<QString, QStringList> m_cells;
};

void addDrags(WaitTable& table, Studio& studio) {
    constexpr int steps = 9;
    Document& document = studio.document;
    const Camera home = document.camera();
    const auto orbit = [&](int step) {
        Camera camera = home;
        camera.orbit(steps - 1 - step, 0);
        document.setCamera(camera);
    };
    orbit(-1);
    table.add(studio, "A step of an orbit, which is a plain frame", steps, orbit, true);
    document.beginGesture();
    table.add(
        studio, "A step of the sun's slider", steps,
        [&](int step) { document.setValue({"key", "azimuth"}, 20.5 + step); }, true);
    document.endGesture();
    const Scene& subject = *document.scene();
    const QString walk = builtInClipName("walk");
    const QString clip = subject.clip(walk) ? walk : subject.clips.empty() ? QString() : subject.clips.back().name;
    document.setMoment(clip, 0);
    table.add(
        studio, "A frame of a clip", steps, [&](int step) { document.setMoment(clip, (step + 1) / 24.0); }, true,
        !clip.isEmpty());
    document.setMoment({}, 0);

    studio.action("Brush")->trigger();
    studio.settle();
    const QPoint middle = studio.viewport.rect().center();
    QTest::mousePress(&studio.viewport, Qt::LeftButton, {}, middle);
    table.add(
        studio, "A dab of the brush", steps,
        [&](int step) { QTest::mouseMove(&studio.viewport, middle + QPoint(0, step % 2 == 0 ? 14 : 0)); }, true);
    QTest::mouseRelease(&studio.viewport, Qt::LeftButton);
    studio.action("Brush")->trigger();
}

void addEdits(WaitTable& table, Studio& studio) {
    Document& document = studio.document;
    const std::array types{"color_adjust", "mix", "color_key"};
    table.add(studio, "A rewiring that needs a new shader", int(types.size()), [&](int round) {
        document.tryEdit({}, [&](Look& look) {
            return insertOnWire(look, addNode(look, types[size_t(round)], "toon"),
                                {look.sources({"bands", "color"}).front(), {"bands", "color"}});
        });
    });
    table.add(studio, "Undoing it", int(types.size()), [&](int) { document.undoStack().undo(); });
    table.add(studio, "Applying `anime` for the first time", 1,
              [&](int) { document.applyPreset("anime", must(findLook("anime"))); });
    table.add(studio, "Switching between day and night", 3, [&](int round) {
        document.tryEdit({}, [&](Look& look) { return showVariant(look, round % 2 == 0 ? "night" : "day"); });
    });
    table.add(studio, "Saving", 3, [&](int) { must(document.save(scratch("waits.look.json"))); }, false, false);
}

} // namespace

void measureWaits(const QStringList& models) {
    WaitTable table;
    QStringList names;
    for (const QString& model : models) {
        QDir(QStandardPaths::writableLocation(QStandardPaths::CacheLocation)).removeRecursively();
        Studio studio;
        studio.viewport.setLowersResolution(false);
        table.add(studio, "Opening it for the first time, in `cel`", 1,
                  [&](int) { studio.window.files().open(model); });
        addDrags(table, studio);
        addEdits(table, studio);
        names << QFileInfo(model).baseName();
    }
    report("In the window: ms to the picture (and the UI thread's longest hold)", names.join("; "));
    table.print();
}

} // namespace celsmith
