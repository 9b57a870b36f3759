// The part of Document that holds the files of its models and motions in memory.
#include "ui/document/document.h"

namespace celsmith {

void Document::reloadScene(const std::shared_ptr<const Scene>& scene) {
    if (m_state.model == scene->source()) {
        m_models.keep(scene);
        apply(m_state);
    } else if (m_companions.find(scene->source())) {
        keepCompanions({scene});
    }
}

std::vector<std::shared_ptr<const Scene>> Document::filesInUse() const {
    std::vector scenes{m_subject};
    for (const ModelSource& source : companionsOf(look())) {
        scenes.push_back(m_companions.find(source));
    }
    std::erase(scenes, nullptr);
    return scenes;
}

std::vector<std::shared_ptr<const Scene>> Document::filesKeptForUndo() const {
    std::vector kept(std::from_range, m_models.all());
    kept.append_range(m_companions.all());
    const auto inUse = filesInUse();
    std::erase_if(kept, [&](const auto& scene) { return std::ranges::contains(inUse, scene); });
    return kept;
}

void Document::dropKeptFile(const std::shared_ptr<const Scene>& scene) {
    m_models.drop(scene);
    m_companions.drop(scene);
}

std::vector<ModelSource> Document::missingCompanions() const {
    std::vector<ModelSource> missing = companionsOf(look());
    std::erase_if(missing, [&](const ModelSource& it) { return it == m_state.model || m_companions.find(it); });
    return missing;
}

void Document::keepCompanions(const std::vector<std::shared_ptr<const Scene>>& scenes) {
    for (const auto& scene : scenes) {
        m_companions.keep(scene, companionsOf(look()).size() + scenes.size());
    }
    const std::shared_ptr<const Scene> previous = m_scene;
    assemble();
    if (previous != m_scene) {
        emit sceneChanged();
        emit lookChanged();
    }
}

void Document::assemble() {
    const size_t inUse = companionsOf(look()).size();
    const SceneFinder find = [&](const ModelSource& source) {
        const auto held = m_companions.find(source);
        if (held) {
            m_companions.keep(held, inUse + 1);
        }
        return held;
    };
    m_scene = m_subject ? m_assembler.assemble(look(), m_subject, find) : nullptr;
}

} // namespace celsmith
