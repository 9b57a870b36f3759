#pragma once

#include "core/scene/scene.h"

#include <deque>

namespace celsmith {

/// The models that were used last, each as it was last read. Undo steps name their models and do not hold them, so
/// that a long history costs no memory.
class OpenModels {
public:
    /// One more than `inUse` is kept, for undo.
    void keep(const std::shared_ptr<const Scene>& scene, size_t inUse = 1) {
        std::erase_if(m_scenes, [&](const auto& it) { return it->source() == scene->source(); });
        m_scenes.push_front(scene);
        m_scenes.resize(std::min(m_scenes.size(), inUse + 1));
    }

    /// Null if it has to be read again.
    std::shared_ptr<const Scene> find(const ModelSource& source) const {
        const auto found = std::ranges::find(m_scenes, source, [](const auto& it) { return it->source(); });
        return found == m_scenes.end() ? nullptr : *found;
    }

    const std::deque<std::shared_ptr<const Scene>>& all() const { return m_scenes; }
    void drop(const std::shared_ptr<const Scene>& scene) { std::erase(m_scenes, scene); }

private:
    std::deque<std::shared_ptr<const Scene>> m_scenes;
};

} // namespace celsmith
