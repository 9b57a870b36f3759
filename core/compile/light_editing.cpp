#include "core/compile/light_editing.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {

LightEditor::LightEditor(Look& look, const QString& light, const Bounds& bounds, const Camera& camera)
    : m_light(*look.find(light)), m_scale(lampScale(m_light, bounds)), m_axes(lightAxes(look, m_light, camera)),
      m_view(camera.toWorld()) {}

glm::vec3 LightEditor::toLight() const {
    return m_axes * glm::vec3(directionFrom(m_light.get<double>("azimuth"), m_light.get<double>("elevation")));
}

glm::vec3 LightEditor::target() const {
    return m_scale.origin + m_axes * glm::vec3(m_light.get<glm::dvec3>("offset")) * m_scale.unit;
}

void LightEditor::shineFrom(glm::vec3 toLight) {
    const glm::dvec3 own = glm::normalize(toLight * m_axes);
    const auto tenths = [](double radians) { return std::round(glm::degrees(radians) * 10) / 10; };
    m_light.setWithinRange("azimuth", tenths(std::atan2(own.x, own.z)));
    m_light.setWithinRange("elevation", tenths(std::asin(std::clamp(own.y, -1.0, 1.0))));
}

void LightEditor::swing(glm::vec2 degrees) {
    const glm::mat4 turn =
        glm::rotate(glm::rotate(glm::mat4(1), glm::radians(degrees.x), m_view[1]), glm::radians(degrees.y), m_view[0]);
    shineFrom(glm::mat3(turn) * toLight());
}

void LightEditor::moveTo(glm::vec3 position) {
    const glm::vec3 away = position - target();
    shineFrom(glm::length(away) > 0 ? away : toLight());
    m_light.setWithinRange("distance", std::round(glm::length(away) / m_scale.unit * 1000) / 1000.0);
}

void LightEditor::moveTarget(glm::vec3 point) {
    const glm::vec3 position = target() + toLight() * m_light.number("distance") * m_scale.unit;
    const glm::dvec3 offset = (point - m_scale.origin) * m_axes / m_scale.unit;
    m_light.setWithinRange("offset", offset);
    moveTo(position);
}

void LightEditor::aimAt(const Hit& hit) {
    if (!m_light.has(Trait::Sun)) {
        moveTarget(hit.position);
    }
    if (m_light.has(Trait::PointLight)) {
        m_light.setWithinRange("distance", std::min(m_light.get<double>("distance"), m_light.get<double>("range") / 4));
    }
    if (!m_light.has(Trait::SpotLight)) {
        shineFrom(hit.normal);
    }
}

const Node* handledLight(const Look& look, const QStringList& preferred) {
    std::vector<const Node*> lights = rigLights(look);
    std::erase_if(lights, [](const Node* light) { return light->has(Trait::AmbientLight); });
    const auto chosen = std::ranges::find_if(lights, [&](const Node* light) { return preferred.contains(light->id); });
    return chosen != lights.end() ? *chosen : lights.empty() ? nullptr : lights.front();
}

void turnRig(Look& look, double degrees) {
    for (const Socket& source : look.sources({look.root()->id, "rig"})) {
        Node& rig = *look.find(source.node);
        rig.setWithinRange("turn", std::remainder(rig.get<double>("turn") + degrees, 360));
    }
}

} // namespace celsmith
