#include "core/look/pass_looks.h"

#include "core/look/edit/editing.h"
#include "core/look/edit/painting.h"

namespace celsmith {
namespace {

constexpr Color maskWhite{255, 255, 255};

void unwireSurfaces(Look& look, const QString& input) {
    for (const Node* material : look.materials()) {
        unwire(look, {look.root(material->id)->id, input});
    }
}

void fixInputs(Look& look, const QString& id, const QMap<QString, Value>& values) {
    for (const auto& [input, value] : values.asKeyValueRange()) {
        unwire(look, {id, input});
        look.find(id)->set(input, value);
    }
}

Ramp fromBlackToWhite(Ramp stops) {
    const auto levelOf = [](const RampStop& stop) { return glm::length(stop.color.linear()); };
    const auto [darkest, lightest] = std::ranges::minmax(stops | std::views::transform(levelOf));
    for (RampStop& stop : stops) {
        const float share = lightest > darkest ? (levelOf(stop) - darkest) / (lightest - darkest) : 1;
        stop.color = Color::fromLinear(glm::vec3(share));
    }
    return stops;
}

/// Makes a lighting node give how lit it is, and says where.
Socket litOutputOf(Look& look, const Node& lighting) {
    if (lighting.is("mtoon")) {
        fixInputs(look, lighting.id, {{"shade", Color{}}, {"rim", Color{}}, {"matcap_tint", Color{}}});
    }
    if (lighting.is("toon_bands") || lighting.is("shade_layers")) {
        // Or else the shade of several lights would add up to some light.
        fixInputs(look, lighting.id, {{"shade", Color{}}});
    }
    if (lighting.is("ramp")) {
        fixInputs(look, lighting.id, {{"stops", fromBlackToWhite(lighting.get<Ramp>("stops"))}});
    }
    fixInputs(look, lighting.id, {{"color", maskWhite}});
    const auto number = std::ranges::find(lighting.type->outputs, PortType::Number, &Port::type);
    return {lighting.id, number == lighting.type->outputs.end() ? "color" : number->id};
}

} // namespace

Look withoutAnyLines(Look look) {
    unwireSurfaces(look, "hull");
    for (Node& node : look.nodes) {
        node.bypassed |= node.gives(PortType::Image) && node.type->functions.contains("depth");
    }
    look.setup.set("shells", QString("replace"));
    for (ModelSetup& model : look.otherModels) {
        model.setup.set("shells", QString("replace"));
    }
    return look;
}

Look withoutHighlights(Look look) {
    unwireSurfaces(look, "highlight");
    return look;
}

Look withoutCastShadows(Look look) {
    for (Node& node : look.nodes) {
        if (node.gives(PortType::Light) && !node.has(Trait::AmbientLight)) {
            node.set("shadows", false);
        }
    }
    return look;
}

Look asLitMask(Look look) {
    look = withoutHighlights(withoutAnyLines(std::move(look)));
    for (const Node* material : look.materials()) {
        const QString surface = look.root(material->id)->id;
        const Node* lighting = lightingNodeOf(look, material->id);
        const auto lit = lighting ? std::optional(litOutputOf(look, *lighting)) : std::nullopt;
        fixInputs(look, surface, {{"color", maskWhite}, {"emission", 0.0}, {"least_brightness", 0.0}});
        if (lit) {
            look.wires.push_back({*lit, {surface, "color"}});
        }
    }
    // A cel node's threshold counts the ambient light.
    const bool keepsAmbient =
        std::ranges::any_of(look.screenChain(), [](const Node* it) { return it->is("post_cel") && !it->bypassed; });
    for (Node& node : look.nodes) {
        if (node.is("post_cel")) {
            fixInputs(look, node.id,
                      {{"light_tint", maskWhite},
                       {"light_gain", 1.0},
                       {"shadow_gain", 0.0},
                       {"light_blend", 0.0},
                       {"shadow_blend", 0.0}});
        } else if (node.is("ground")) {
            fixInputs(look, node.id, {{"color", maskWhite}, {"shade", Color{}}});
        } else if ((node.gives(PortType::Image) && !node.has(Trait::StartsChain)) ||
                   (node.has(Trait::AmbientLight) && !keepsAmbient)) {
            node.bypassed = true;
        }
    }
    return look;
}

} // namespace celsmith
