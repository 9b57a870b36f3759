#include "tests/benchmark/peer.h"

#include "core/export/godot/runner.h"
#include "core/import/gltf_decoding.h"
#include "tests/support/test.h"

namespace celsmith {

namespace {

double frameTimeOf(const ProgramRun& run) {
    return run.output.section("frame_ms ", 1).section('\n', 0, 0).toDouble();
}

} // namespace

Peer::Peer(const QString& model, const Camera& camera, const std::optional<Set>& set) : m_camera(camera), m_set(set) {
    const QString folder =
        "godot " + QFileInfo(set ? "in " + QFileInfo(set->model).fileName() : model).baseName() + '/';
    m_project = scratch(folder);
    const auto add = [&](const QString& path, const QString& name) {
        // Godot cannot read Draco.
        GltfFile file(path);
        decompress(file);
        writeScratch(folder + name, file.toGlb());
        // Celsmith draws every triangle, so Godot is given no simpler meshes either.
        writeScratch(folder + name + ".import", "[remap]\nimporter=\"scene\"\n[params]\nmeshes/generate_lods=false\n");
    };
    add(model, "model.glb");
    if (set) {
        add(set->model, "set.glb");
    }
    writeScratch(folder + "project.godot",
                 "config_version=5\n[display]\nwindow/size/viewport_width=1920\nwindow/size/viewport_height=1080\n");
    writeScratch(folder + "peer.gd", bytesOf(CELSMITH_SOURCE "/tests/benchmark/peer.gd"));
    runProgram(godotProgram(), {"--headless", "--path", m_project, "--import"});
}

ProgramRun Peer::run(const QString& renderer, const QString& task, QDeadlineTimer patience) const {
    const auto text = [](glm::dvec3 point) { return QString("%1,%2,%3").arg(point.x).arg(point.y).arg(point.z); };
    const QStringList set = m_set ? QStringList{text(m_set->position), QString::number(m_set->scale)} : QStringList();
    return runProgram(godotProgram(),
                      QStringList{"--path", m_project, "--audio-driver", "Dummy", "--rendering-method", renderer,
                                  "--disable-vsync", "-s", "peer.gd", "--", text(m_camera.eye), text(m_camera.target),
                                  task} +
                          set,
                      patience);
}

QString Peer::fastestRenderer() const {
    const ProgramRun first = run("gl_compatibility", "1");
    std::pair<double, QString> fastest(frameTimeOf(first), "gl_compatibility");
    for (const QString renderer : {"mobile", "forward_plus"}) {
        // Mobile hangs on some scenes under a software driver.
        const ProgramRun trial = run(renderer, "1", QDeadlineTimer(qint64(3 * first.milliseconds) + 15'000));
        fastest = trial.output.isEmpty() ? fastest : std::min(fastest, {frameTimeOf(trial), renderer});
    }
    return fastest.second;
}

double Peer::frameTime(const QString& renderer, int frames) const {
    return frameTimeOf(run(renderer, QString::number(frames)));
}

ProgramRun Peer::renderStill(const QString& renderer) const {
    return run(renderer, scratch("godot.png"));
}

} // namespace celsmith
