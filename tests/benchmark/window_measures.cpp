#include "tests/benchmark/window_measures.h"

#include "core/look/edit/editing.h"
#include "tests/benchmark/measure.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <QSignalSpy>

#include <ctime>

namespace celsmith {
namespace {

/// From a change to the first frame that shows it, and that frame's own time.
std::pair<double, double> latencyOf(Studio& studio, const std::function<void()>& change) {
    QSignalSpy frames(&studio.viewport, &Viewport::frameTimed);
    const double whole = millisecondsOf([&] {
        change();
        frames.wait(60'000);
    });
    return {whole, frames.first().first().toDouble()};
}

void measureSlider(Studio& studio, const QString& label, const Socket& input) {
    studio.settle();
    const int bakes = studio.viewport.baker().bakeCount();
    const int surfaces = studio.viewport.stepCount("Surfaces");
    std::vector<double> whole;
    std::vector<double> frame;
    studio.document.beginGesture();
    for (int step = 0; step < 15; ++step) {
        std::tie(whole.emplace_back(), frame.emplace_back()) =
            latencyOf(studio, [&] { studio.document.setValue(input, 0.6 + step * 0.01); });
    }
    studio.document.endGesture();
    report(label, QString("%1 ms, of which the frame is %2; %3 shaders baked; geometry drawn in %4 of 15 frames")
                      .arg(qRound(median(whole)))
                      .arg(qRound(median(frame)))
                      .arg(studio.viewport.baker().bakeCount() - bakes)
                      .arg(studio.viewport.stepCount("Surfaces") - surfaces));
}

void measureCanvas(Studio& studio) {
    studio.document.edit({}, [](Look& look) {
        for (int i = 0; i < 300; ++i) {
            const QString id = addNode(look, "mix", "toon", {i % 30 * 230, 500 + i / 30 * 200});
            look.wires.push_back({{i == 0 ? "model" : look.nodes[look.nodes.size() - 2].id, "color"}, {id, "a"}});
        }
    });
    studio.document.select("toon", {"mix_150"});
    studio.settle();
    std::vector<double> moves;
    QTest::mousePress(&studio.canvas, Qt::LeftButton, {}, studio.header("mix_150"));
    for (int step = 1; step <= 20; ++step) {
        moves.push_back(millisecondsOf([&] {
            QTest::mouseMove(&studio.canvas, studio.header("mix_150") + QPoint(5, 0));
            studio.canvas.grab();
        }));
    }
    QTest::mouseRelease(&studio.canvas, Qt::LeftButton);
    report("Dragging a node among 300: the edit and the canvas's painting",
           QString("%1 ms").arg(median(moves), 0, 'f', 1));
}

} // namespace

void measureWindow(const QString& model) {
    Studio studio(model);
    studio.viewport.setLowersResolution(false);
    studio.document.edit({}, [](Look& look) { insertIntoChain(look, addNode(look, "grade")); });
    const QString size = QString(", %1×%2").arg(studio.viewport.width()).arg(studio.viewport.height());
    measureSlider(studio, "Material slider to new picture" + size, {"bands", "threshold"});
    measureSlider(studio, "Screen-chain slider to new picture", {"grade", "saturation"});

    studio.settle();
    QTest::qWait(1000);
    std::ignore = QTest::qWaitFor([&] { return !studio.window.thumbnails().isBusy(); }, 300'000);
    QTest::qWait(3000);
    const int frames = studio.viewport.framesRendered();
    const std::clock_t start = std::clock();
    QEventLoop idle;
    QTimer::singleShot(3000, &idle, &QEventLoop::quit);
    idle.exec();
    report("Idle window, over 3 s", QString("%1 frames, %2% of a core")
                                        .arg(studio.viewport.framesRendered() - frames)
                                        .arg(100.0 * double(std::clock() - start) / CLOCKS_PER_SEC / 3, 0, 'f', 1));
    measureCanvas(studio);
}

} // namespace celsmith
