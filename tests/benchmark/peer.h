#pragma once

#include "core/scene/camera.h"
#include "tests/benchmark/measure.h"

namespace celsmith {

/// Real Godot on one glTF model.
class Peer {
public:
    Peer(const QString& model, const Camera& camera);

    /// The median frame of an orbit in the fastest of its renderers, and that renderer's name.
    std::pair<double, QString> fastestFrame(int frames) const;
    ProgramRun renderStill(const QString& renderer) const;

private:
    ProgramRun run(const QString& renderer, const QString& task) const;

    QString m_project;
    Camera m_camera;
};

} // namespace celsmith
