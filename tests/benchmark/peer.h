#pragma once

#include "core/scene/camera.h"
#include "tests/benchmark/measure.h"

namespace celsmith {

/// Real Godot on one glTF model.
class Peer {
public:
    struct Set {
        QString model;
        glm::dvec3 position;
        double scale = 1;
    };

    /// In a set, the model walks and the camera stands still.
    Peer(const QString& model, const Camera& camera, const std::optional<Set>& set = {});

    QString fastestRenderer() const;
    /// The median of an orbit or a walk.
    double frameTime(const QString& renderer, int frames) const;
    ProgramRun renderStill(const QString& renderer) const;

private:
    ProgramRun run(const QString& renderer, const QString& task,
                   QDeadlineTimer patience = QDeadlineTimer::Forever) const;

    QString m_project;
    Camera m_camera;
    std::optional<Set> m_set;
};

} // namespace celsmith
