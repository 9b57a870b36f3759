#pragma once

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/export/common/variant_scenes.h"

namespace celsmith::unreal {

/// Unreal is left-handed with Z up, and its glTF importer swaps Y and Z.
inline glm::vec3 swapped(glm::vec3 vector) {
    return {vector.x, vector.z, vector.y};
}

inline constexpr float centimetres = 100;

/// The look's Material Parameter Collection: its settings, the rig, and the values that differ between variants.
/// It holds vectors only, which the code reads by their index. That takes one input of a Custom expression, however
/// many there are.
class Collection {
public:
    Collection(const VariantScenes& variants, const Camera& camera);

    /// Takes a value for each variant, and gives the index of the first.
    size_t add(const QString& name, const std::vector<glm::vec4>& values);
    /// The template slots that tell where things are in it.
    const QMap<QString, QString>& places() const { return m_places; }
    /// Fails if it has more entries than Unreal takes.
    Result<Json> describe() const;

private:
    size_t append(const QString& name, const std::vector<glm::vec4>& values);
    void addSettings(const CompiledScene& compiled, const Camera& camera);
    void addLights(const VariantScenes& variants, const Camera& camera);

    QStringList m_variantNames;
    Json m_entries = Json::array();
    QMap<QString, QString> m_places;
    std::vector<std::tuple<QString, std::vector<glm::vec4>, size_t>> m_added;
    UniqueNames m_names;
};

} // namespace celsmith::unreal
