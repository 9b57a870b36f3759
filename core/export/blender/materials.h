#pragma once

#include "core/export/blender/program_printer.h"
#include "core/export/common/texture_files.h"

namespace celsmith::blender {

/// EEVEE tells a shader of no single light. So a light that casts shadows has a twin of pure red, green or blue, and
/// that channel of a white surface's light is its shadow.
struct ShadowProbe {
    size_t light = 0;
    bool takesOwnShadow = true;

    bool operator==(const ShadowProbe&) const = default;
};
inline constexpr size_t mostShadowProbes = 3;

/// All that the materials could use, of which the first `mostShadowProbes` are made.
std::vector<ShadowProbe> wantedShadowProbes(const CompiledScene& compiled, const std::vector<Light>& lights);

/// Prints the materials with their hulls, and the world.
class MaterialPrinter {
public:
    /// Without `textures`, no image is encoded.
    MaterialPrinter(const CompiledScene& compiled, const std::vector<Light>& lights, Library& shaders,
                    Library& geometry, TextureFiles* textures);

    Json material(const CompiledMaterial& material);
    Json world();

private:
    Outside outsideOf(const Bindings& bindings, HostVariables& variables, std::vector<HostVariables*> lights = {});
    HostVariables& variablesOf(Library& library, ShaderStage stage, size_t model);
    HostVariables& lightVariables(size_t index, const CompiledMaterial& material, bool takesShadows);
    Json surface(const CompiledMaterial& material, const Program& program, bool isHull);
    QString vertexGroup(const CompiledMaterial& material, const Program& program, const QString& name);

    const CompiledScene& m_compiled;
    const std::vector<Light>& m_lights;
    std::vector<ShadowProbe> m_probes;
    Library& m_shaders;
    Library& m_geometry;
    TextureFiles* m_textures;
    std::map<std::pair<ShaderStage, QString>, HostVariables> m_variables;
};

} // namespace celsmith::blender
