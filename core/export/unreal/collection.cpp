#include "core/export/unreal/collection.h"

#include "core/base/files.h"

namespace celsmith::unreal {
namespace {

Json numbersOf(glm::vec4 value) {
    return {value.x, value.y, value.z, value.w};
}

/// In the order in which collection.hlsl reads them.
std::array<std::pair<const char*, glm::vec4>, 4> fieldsOf(const Light& light) {
    const int flags = int(light.onlyTints) + 2 * int(light.castsShadow);
    return {{{"_color", {light.color.linear() * light.intensity, light.groups}},
             {"_direction", {swapped(light.toLight), int(light.kind)}},
             {"_position", glm::vec4(swapped(light.position), light.range) * centimetres},
             {"_shape", {std::cos(light.halfAngle), light.coneSoftness, light.bands, flags}}}};
}

} // namespace

Collection::Collection(const VariantScenes& variants, const Camera& camera) : m_variantNames(variants.names) {
    addSettings(variants.shownScene(), camera);
    addLights(variants, camera);
}

void Collection::addSettings(const CompiledScene& compiled, const Camera& camera) {
    Json settings = builtInJson("resources/export/unreal/settings.json");
    const Bounds subject = compiled.subject();
    settings["subject"]["value"] = numbersOf(glm::vec4(swapped(subject.centre()), subject.radius()) * centimetres);
    settings["focus"]["value"] = numbersOf({swapped(camera.target) * centimetres, 0});
    for (const auto& [key, setting] : settings.items()) {
        const QString name = m_names.take(QString::fromStdString(key));
        m_places["look_" + name] = QString("MaterialCollection0.Vectors[%1]").arg(m_entries.size());
        m_entries.emplace_back(setting)["name"] = name;
    }
}

void Collection::addLights(const VariantScenes& variants, const Camera& camera) {
    std::vector<VariantLight> lights = lightsOfVariants(variants, camera);
    if (lights.empty()) {
        // The screen chain asks for the first one's direction.
        lights.emplace_back(variants.scenes.size(), Light{.name = "key", .intensity = 0});
    }
    const auto isSun = [&](const VariantLight& it) { return shownLight(it, variants.shown).kind == LightKind::Sun; };
    m_places.insert({{"first_light", QString::number(m_entries.size())},
                     {"light_total", QString::number(lights.size())},
                     {"first_sun", QString::number(std::ranges::find_if(lights, isSun) - lights.begin())},
                     {"variant_count", QString::number(variants.scenes.size())}});
    for (const VariantLight& light : lights) {
        const Light shown = shownLight(light, variants.shown);
        for (size_t field = 0; field < fieldsOf(shown).size(); ++field) {
            std::vector<glm::vec4> values(light.size());
            for (size_t variant = 0; variant < light.size(); ++variant) {
                values[variant] = fieldsOf(shownLight(light, variant))[field].second;
            }
            append(plainName(shown.name, "light") + fieldsOf(shown)[field].first, values);
        }
    }
}

size_t Collection::add(const QString& name, const std::vector<glm::vec4>& values) {
    for (const auto& [knownName, knownValues, index] : m_added) {
        if (knownName == name && knownValues == values) {
            return index;
        }
    }
    return std::get<size_t>(m_added.emplace_back(name, values, append(name, values)));
}

size_t Collection::append(const QString& name, const std::vector<glm::vec4>& values) {
    const size_t first = m_entries.size();
    for (const auto& [variant, value] : std::views::zip(m_variantNames, values)) {
        const QString suffix = m_entries.size() == first ? QString() : QString('_' + plainName(variant, "variant"));
        m_entries.push_back({{"name", m_names.take(name + suffix)}, {"value", numbersOf(value)}});
    }
    return first;
}

Result<Json> Collection::describe() const {
    constexpr size_t mostEntries = 1024;
    if (m_entries.size() > mostEntries) {
        return failure(QString("the lights and variants take %1 values, and a parameter collection in Unreal holds %2")
                           .arg(m_entries.size())
                           .arg(mostEntries));
    }
    return m_entries;
}

} // namespace celsmith::unreal
