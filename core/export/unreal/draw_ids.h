#pragma once

#include "core/export/common/variant_scenes.h"

namespace celsmith::unreal {

/// The ids by which the screen chain finds masks and line styles. A stencil value would not do, since it belongs to a
/// whole component, and Interchange merges all the meshes of a skeleton into one. So each material writes its id as its
/// roughness. Draws that the chain treats alike share an id.
class DrawIds {
public:
    /// In 255ths. A roughness is one of the first two less the id. A Lit material is known by its specular.
    static constexpr int surfaceCode = 255;
    static constexpr int hullCode = 128;
    static constexpr int litSpecular = 2;
    static constexpr size_t mostIds = 120;

    /// `chains` has one for each variant. Fails if even their masks and styles alone need more ids than there are.
    static Result<DrawIds> assign(const VariantScenes& variants, const std::vector<ScreenPlan>& chains);

    /// From 1, for a draw of the variants' geometry.
    int of(size_t draw) const { return m_idOfDraw[draw]; }
    int count() const { return m_count; }
    /// Two texels for each id from 0. Three more ids follow: the level's objects, those of them that masks list, and
    /// what the chain leaves alone.
    const std::vector<glm::vec4>& table(size_t variant, const QString& name) const {
        return m_tables.at({variant, name});
    }

private:
    using Tables = std::map<std::pair<size_t, QString>, std::vector<glm::vec4>>;

    /// `rows` has two texels for each draw.
    explicit DrawIds(const Tables& rows, size_t drawCount);

    std::vector<int> m_idOfDraw;
    int m_count = 0;
    Tables m_tables;
};

} // namespace celsmith::unreal
