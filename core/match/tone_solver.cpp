#include "core/match/tone_solver.h"

#include "core/compile/point_shading.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/painting.h"

namespace celsmith {
namespace {

/// A colour of a node, and the number that multiplies it where there is one.
struct Knob {
    Socket color;
    QString gain;
};

Knob litKnobOf(const Look& look, const QString& material) {
    const Node* lighting = lightingNodeOf(look, material);
    const Socket color{lighting ? lighting->id : look.root(material)->id, "color"};
    for (const Socket& source : look.sources(color)) {
        for (const QString& id : look.upstream(source.node)) {
            if (look.find(id)->has(Trait::GivesModelColor)) {
                return {{id, "tint"}, "brightness"};
            }
        }
    }
    return {color};
}

/// The rig's lights, with the brightest made to light the spot or to leave it in its first shade.
std::vector<PointShading::Arrival> lightsOn(const Hit& hit, glm::vec3 normal, const CompiledScene& compiled,
                                            const Camera& camera, LightGroup group, bool isLit) {
    std::vector<PointShading::Arrival> arrivals;
    std::vector<Light> lights = compiled.lights(camera);
    std::erase_if(lights, [&](const Light& light) { return (light.groups & group) == 0; });
    arrivals.reserve(lights.size());
    for (const Light& light : lights) {
        arrivals.push_back(
            {light.kind == LightKind::Sun ? light.toLight : glm::normalize(light.position - hit.position),
             light.color.linear() * light.intensity * falloffAt(light, hit.position), 1, light.onlyTints});
    }
    const auto key =
        std::ranges::max_element(arrivals, {}, [](const auto& it) { return it.onlyTints ? 0 : glm::length(it.color); });
    if (key == arrivals.end()) {
        return {{normal, glm::vec3(0)}};
    }
    key->toLight = glm::dot(key->toLight, normal) > 0.5f ? key->toLight : normal;
    if (!isLit && lights[size_t(key - arrivals.begin())].kind == LightKind::Sun) {
        key->sunShadow = 0;
    } else if (!isLit) {
        key->toLight = glm::normalize(glm::vec3(aimedTransform({}, normal)[0]) - normal * 0.3f);
    }
    return arrivals;
}

/// Gives the miss.
Result<int> turn(Look& look, const Knob& knob, PointShading& shading, const std::vector<PointShading::Arrival>& lights,
                 Color wanted) {
    const Node* node = look.find(knob.color.node);
    const QString gainInput = knob.color.node + '.' + knob.gain;
    if (!node || !node->values.contains(knob.color.port) || !shading.setInput(knob.color.text(), Numbers(1))) {
        return failure(QString("%1 has no %2 that can be set").arg(knob.color.node, knob.color.port));
    }
    const auto shownWith = [&](glm::vec3 color, float gain) {
        shading.setInput(knob.color.text(), {color, 0});
        shading.setInput(gainInput, Numbers(gain));
        return glm::vec3(shading.result("color", lights));
    };
    const auto most = float(knob.gain.isEmpty() ? 1 : node->type->input(knob.gain)->range.y);
    glm::vec3 value(0.5f);
    for (int step = 0; step < 40; ++step) {
        value = glm::clamp(value * (wanted.linear() + 1e-4f) / (shownWith(value, 1) + 1e-4f), 1e-5f, most);
    }
    const float gain = std::min(std::ceil(std::max({value.r, value.g, value.b, 1.0f}) * 1000 - 0.5f) / 1000, most);
    const auto missOf = [&](Color color) {
        return glm::length(linearToSrgb(shownWith(color.linear(), gain)) - linearToSrgb(wanted.linear()));
    };
    Color best = Color::fromLinear(value / gain);
    for (const auto channel : {&Color::red, &Color::green, &Color::blue}) {
        for (const int step : {-1, 1}) {
            Color other = best;
            other.*channel = std::uint8_t(std::clamp(other.*channel + step, 0, 255));
            best = missOf(other) < missOf(best) ? other : best;
        }
    }
    setNodeValue(look, knob.color, best);
    if (!knob.gain.isEmpty()) {
        setNodeValue(look, {knob.color.node, knob.gain}, tidied(gain));
    }
    return Color::fromLinear(shownWith(best.linear(), gain)).distanceTo(wanted);
}

/// The deeper shades and the terminator's band keep their relation to the first shade.
void carryOtherShades(Look& look, const Node& before) {
    const glm::vec3 change =
        look.find(before.id)->get<Color>("shade").linear() / (before.get<Color>("shade").linear() + 1e-4f);
    for (const char* input : {"second_shade", "third_shade", "edge_color"}) {
        if (before.values.contains(input) && before.value(input) != before.type->input(input)->initial) {
            setNodeValue(look, {before.id, input},
                         Color::fromLinear(glm::min(before.get<Color>(input).linear() * change, 1.0f)));
        }
    }
}

/// Toon Bands cannot make a shade lighter than the colour in any hue, and Shade Layers can. It has all of their inputs,
/// so what variants override stays, and followers change with it.
void giveLayers(Look& look, Node& bands) {
    Node layers = Node::make(bands.id, "shade_layers", bands.material);
    layers.values.insert(bands.values);
    layers.set("occlusion", 0.0);
    const NodeType* before = std::exchange(bands.type, layers.type);
    bands.values = layers.values;
    // Within a variant it becomes that variant's own node, and the base keeps its bands.
    for (Variant& variant : look.variants) {
        if (const auto found = variant.overrides.find(bands.id);
            !look.shownVariant && found != variant.overrides.end() && found->type == before) {
            found->type = layers.type;
        }
    }
    for (Node& follower : look.nodes) {
        if (follower.follows == bands.id && follower.type == before) {
            giveLayers(look, follower);
        }
    }
}

Result<int> solveSpot(Look& look, const CompiledScene& compiled, const Camera& camera, const WantedTones& wanted,
                      bool& hasRewired) {
    const auto found = drawAt(compiled, wanted.spot);
    const CompiledMaterial* material = found ? &compiled.materials()[found->first->material] : nullptr;
    if (!material || material->lookMaterial.isEmpty()) {
        return failure("no material of the look shades that spot");
    }
    if (wanted.shade && !lightingNodeOf(look, material->lookMaterial) &&
        lightingNodeOf(compiled.look, material->lookMaterial)) {
        return failure(material->lookMaterial + " has its shade in a group; ungroup it first");
    }
    PointShading shading(compiled, material->plan, variablesAt(found->second, camera));
    const auto solve = [&](const Knob& knob, bool isLit, const std::optional<Color>& color) {
        const auto lights =
            lightsOn(wanted.spot, shading.result("normal"), compiled, camera, material->plan.lightGroup, isLit);
        return color ? turn(look, knob, shading, lights, *color) : 0;
    };
    return solve(litKnobOf(look, material->lookMaterial), true, wanted.lit).and_then([&](int litMiss) -> Result<int> {
        const Node* lighting = lightingNodeOf(look, material->lookMaterial);
        if (!wanted.shade || !lighting) {
            return wanted.shade ? failure(material->lookMaterial + " has no shade") : Result<int>(litMiss);
        }
        const Node before = *lighting;
        return solve({{before.id, "shade"}, before.values.contains("shade_brightness") ? "shade_brightness" : ""},
                     false, wanted.shade)
            .transform([&](int miss) {
                carryOtherShades(look, before);
                if (miss > 1 && before.is("toon_bands")) {
                    Node& bands = *look.find(before.id);
                    bands.follows.clear();
                    bands.overrides.clear();
                    giveLayers(look, bands);
                    hasRewired = true;
                }
                return std::max(miss, litMiss);
            });
    });
}

} // namespace

Result<int> solveTones(Look& look, const std::shared_ptr<const Scene>& scene, const Camera& camera,
                       const std::vector<WantedTones>& wanted) {
    ImageCache images;
    return compileLook(look, scene, images).and_then([&](const CompiledScene& compiled) -> Result<int> {
        int worst = 0;
        bool hasRewired = false;
        for (const WantedTones& tones : wanted) {
            auto miss = solveSpot(look, compiled, camera, tones, hasRewired);
            if (!miss) {
                return miss;
            }
            worst = std::max(worst, *miss);
        }
        return hasRewired ? solveTones(look, scene, camera, wanted) : worst;
    });
}

} // namespace celsmith
