#include "core/compile/look_blend.h"

#include "core/compile/rig.h"
#include "core/look/edit/editing.h"

namespace celsmith {
namespace {

Color mixed(Color a, Color b, double amount) {
    return Color::fromLinear(glm::mix(a.linear(), b.linear(), float(amount)));
}

double mixed(double a, double b, double amount) {
    return std::lerp(a, b, amount);
}

RampStop mixed(const RampStop& a, const RampStop& b, double amount) {
    return {mixed(a.position, b.position, amount), mixed(a.color, b.color, amount), a.soft};
}

Band mixed(const Band& a, const Band& b, double amount) {
    return {mixed(a.threshold, b.threshold, amount), mixed(a.gain, b.gain, amount)};
}

template <typename List>
List mixedList(List nearer, const List& farther, double amount) {
    for (size_t i = 0; nearer.size() == farther.size() && i < nearer.size(); ++i) {
        nearer[i] = mixed(nearer[i], farther[i], amount);
    }
    return nearer;
}

double mixedNumber(const Port& port, double nearer, double farther, double amount) {
    if (port.unit == "°" && port.range.y - port.range.x >= 360) {
        return std::remainder(nearer + std::remainder(farther - nearer, 360) * amount, 360);
    }
    return port.step > 0 ? nearer : mixed(nearer, farther, amount);
}

Value mixedValue(const Port& port, const Value& nearer, const Value& farther, double amount) {
    switch (nearer == farther ? PortType::Choice : port.type) {
    case PortType::Number:
        return mixedNumber(port, std::get<double>(nearer), std::get<double>(farther), amount);
    case PortType::Color:
        return mixed(std::get<Color>(nearer), std::get<Color>(farther), amount);
    case PortType::Vector:
        return glm::mix(std::get<glm::dvec3>(nearer), std::get<glm::dvec3>(farther), amount);
    case PortType::Ramp:
        return mixedList(std::get<Ramp>(nearer), std::get<Ramp>(farther), amount);
    case PortType::Bands:
        return mixedList(std::get<Bands>(nearer), std::get<Bands>(farther), amount);
    default:
        return nearer;
    }
}

bool shinesIn(const Look& look, const Node& light) {
    const Node* twin = look.twinOf(light);
    return twin && !twin->bypassed && std::ranges::contains(rigLights(look), twin);
}

} // namespace

Look blendLooks(const Look& from, const Look& to, double amount) {
    const Look& nearer = amount < 0.5 ? from : to;
    const Look& farther = amount < 0.5 ? to : from;
    const double share = std::min(amount, 1 - amount);
    Look blend = nearer;
    blend.variants.clear();
    blend.shownVariant.reset();
    for (Node& node : blend.nodes) {
        node.swatches.clear();
        if (node.gives(PortType::Light) && !shinesIn(farther, node)) {
            node.set("intensity", node.get<double>("intensity") * (1 - share));
        } else if (const Node* twin = farther.twinOf(node)) {
            for (const auto& [port, value] : node.values.asKeyValueRange()) {
                value = mixedValue(*node.type->input(port), value, twin->value(port), share);
            }
        }
    }
    for (const Node* rig : nearer.activeSources({nearer.root()->id, "rig"})) {
        for (const Node* light : rigLights(farther)) {
            if (share > 0 && !light->bypassed && !shinesIn(nearer, *light)) {
                Node& fading = *blend.find(copyNodes(farther, {light->id}, blend, {})[light->id]);
                fading.set("intensity", light->get<double>("intensity") * share);
                blend.wires.push_back({{fading.id, "light"}, {rig->id, "lights"}});
            }
        }
    }
    return blend;
}

} // namespace celsmith
