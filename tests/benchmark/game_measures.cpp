#include "tests/benchmark/game_measures.h"

#include "core/base/json.h"
#include "core/export/godot/runner.h"
#include "tests/benchmark/measure.h"
#include "tests/support/parity.h"
#include "tests/support/test.h"

namespace celsmith {

void measureInAGame(const QString& model) {
    const QString plain = writeScratch("cost/plain.glb", bytesOf(model));
    writeScratch("cost/game_cost.gd", bytesOf(CELSMITH_SOURCE "/tests/benchmark/game_cost.gd"));
    writeScratch("cost/project.godot",
                 "config_version=5\n[display]\nwindow/size/viewport_width=960\nwindow/size/viewport_height=540\n");
    for (const QString look : {"cel", "ink", "manga", "post-bands"}) {
        must(writeExport(exportOf(framedShot(plain, look, {8, 8})), scratch("cost/look")));
        must(runGodot({"--headless", "--path", scratch("cost"), "--import"}));
        const QString output =
            must(runGodot({"--path", scratch("cost"), "--audio-driver", "Dummy", "-s", "game_cost.gd"}));
        const Json times = must(parseJson(output.section("TIMES ", 1).section('\n', 0, 0)));
        const bool isToon = look == "cel";
        report(QString("four in a Godot game, `%1`; %2")
                   .arg(look, isToon ? "Godot's own toon with a hull" : "plain materials"),
               ratioText(times["whole"], times[isToon ? "toon" : "plain"], "ms"));
    }
}

} // namespace celsmith
