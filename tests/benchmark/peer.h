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

    /// Its fastest renderer, and the device on which that runs.
    QString description() const { return m_description; }
    /// As many as take about a second. A GPU needs hundreds, since Godot does not wait for the first few.
    int frames() const { return m_frames; }
    /// The median of an orbit or a walk.
    double frameTime() const;
    ProgramRun renderStill() const;

private:
    void chooseRenderer();
    ProgramRun run(const QString& renderer, const QString& task,
                   QDeadlineTimer patience = QDeadlineTimer::Forever) const;

    QString m_project;
    Camera m_camera;
    std::optional<Set> m_set;
    QString m_renderer;
    QString m_description;
    int m_frames = 0;
};

} // namespace celsmith
