#pragma once

#include "core/scene/camera.h"
#include "tests/benchmark/measure.h"

namespace celsmith {

/// Real Godot on one glTF model.
class Peer {
public:
    Peer(const QString& model, const Camera& camera);

    QString fastestRenderer() const;
    /// The median of an orbit.
    double frameTime(const QString& renderer, int frames) const;
    ProgramRun renderStill(const QString& renderer) const;

private:
    ProgramRun run(const QString& renderer, const QString& task,
                   QDeadlineTimer patience = QDeadlineTimer::Forever) const;

    QString m_project;
    Camera m_camera;
};

} // namespace celsmith
