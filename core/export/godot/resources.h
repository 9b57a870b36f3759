#pragma once

#include "core/base/text.h"
#include "core/export/common/export.h"
#include "core/export/godot/shaders.h"
#include "core/export/godot/surface_codes.h"
#include "core/export/godot/syntax.h"

#include <map>

namespace celsmith::godot {

/// The owner of the ground and the background. No model can have this name.
inline constexpr auto stageName = "main.stage";

/// Adds materials to an export, with each distinct shader and texture once.
///
/// A material's files lie under the name of its owner, a model or the stage. Shaders are named by their text, so that
/// other exports into the folder share them.
class Resources {
public:
    Resources(Export& made, const VariantScenes& variants, bool isLossless);

    /// Gives the path of its first pass; draws that can share one do.
    QString addDrawMaterial(const QString& owner, const VariantDraw& draw);
    QString addBackground(const QString& owner);
    /// The value by which a file that lies `up` from the top of the folder refers to a sampler's image.
    QString linkToTexture(const QString& owner, const Sampler& sampler, Links& links, const QString& up);

private:
    /// A material as one variant has it.
    struct State {
        QString shaderName;
        ShaderFile shader;
        QString nextPass;
        int priority = 0;
    };
    using States = std::vector<std::optional<State>>;

    QString nameMaterial(const QString& owner, const QString& wanted);
    void addMaterial(const QString& owner, const QString& name, const States& states, unsigned layers = 0);
    QString addShader(const QString& wanted, const QString& source);

    Export& m_made;
    const VariantScenes& m_variants;
    bool m_isLossless;
    std::vector<SurfaceCodes> m_codes;
    QMap<QString, UniqueNames> m_materialNames;
    QMap<QString, UniqueNames> m_textureNames;
    QMap<QString, QString> m_shaders;
    std::map<std::vector<std::pair<size_t, int>>, QString> m_materials; ///< By each variant's material and code.
    std::map<std::pair<std::shared_ptr<const Image>, bool>, QString> m_textures;
};

} // namespace celsmith::godot
