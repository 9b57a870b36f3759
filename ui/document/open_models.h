#pragma once

#include "core/scene/scene.h"

#include <deque>

namespace celsmith {

/// What tells one reading of a model from another.
struct ModelSource {
    static ModelSource of(const Scene& scene) { return {scene.path, scene.options}; }

    QString path;
    ImportOptions options;

    bool operator==(const ModelSource&) const = default;
};

/// The model that is open and the one before it, each as it was last read. Undo steps name their model and do not
/// hold it, so that a long history costs no memory.
class OpenModels {
public:
    void keep(const std::shared_ptr<const Scene>& scene) {
        std::erase_if(m_scenes, [&](const auto& it) { return ModelSource::of(*it) == ModelSource::of(*scene); });
        m_scenes.push_front(scene);
        m_scenes.resize(std::min<size_t>(m_scenes.size(), 2));
    }

    /// Null if it has to be read again.
    std::shared_ptr<const Scene> find(const ModelSource& source) const {
        const auto found = std::ranges::find(m_scenes, source, [](const auto& it) { return ModelSource::of(*it); });
        return found == m_scenes.end() ? nullptr : *found;
    }

private:
    std::deque<std::shared_ptr<const Scene>> m_scenes;
};

} // namespace celsmith
