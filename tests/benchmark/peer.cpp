#include "tests/benchmark/peer.h"

#include "core/export/godot/runner.h"
#include "core/import/gltf_decoding.h"
#include "tests/support/test.h"

namespace celsmith {

namespace {

QString printed(const ProgramRun& run, const QString& name) {
    return run.output.section(name + ' ', 1).section('\n', 0, 0);
}

double frameTimeOf(const ProgramRun& run) {
    return printed(run, "frame_ms").toDouble();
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
                 "config_version=5\n[display]\nwindow/size/viewport_width=64\nwindow/size/viewport_height=64\n");
    writeScratch(folder + "peer.gd", bytesOf(CELSMITH_SOURCE "/tests/benchmark/peer.gd"));
    runProgram(godotProgram(), {"--headless", "--path", m_project, "--import"});
    chooseRenderer();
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

void Peer::chooseRenderer() {
    const ProgramRun first = run("gl_compatibility", "1");
    m_frames = std::clamp(int(1000 / frameTimeOf(first)), 3, 300);
    double fastest = std::numeric_limits<double>::max();
    for (const QString& renderer : godotRenderers()) {
        // Mobile hangs on some scenes under a software driver.
        const ProgramRun trial =
            run(renderer, QString::number(m_frames / 3), QDeadlineTimer(qint64(3 * first.milliseconds) + 15'000));
        if (!trial.output.isEmpty() && frameTimeOf(trial) < fastest) {
            fastest = frameTimeOf(trial);
            m_renderer = renderer;
            m_description = printed(trial, "drawn_by");
        }
    }
}

double Peer::frameTime() const {
    return frameTimeOf(run(m_renderer, QString::number(m_frames)));
}

ProgramRun Peer::renderStill() const {
    return run(m_renderer, scratch("godot.png"));
}

} // namespace celsmith
