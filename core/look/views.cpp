#include "core/look/views.h"

#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/look/groups/expansion.h"
#include "core/scene/role.h"

namespace celsmith {
namespace {

void showInMaterial(Look& look, const Socket& output, PortType type) {
    Node& surface = *look.find(look.root(look.find(output.node)->material)->id);
    const QString input = type == PortType::Highlight ? "highlight"
                          : type == PortType::Hull    ? "hull"
                          : type == PortType::Lines   ? "lines"
                                                      : "color";
    for (const char* port : {"color", "highlight", "hull", "emission"}) {
        unwire(look, {surface.id, port});
    }
    surface.set("color", type == PortType::Highlight ? Color{} : Color{255, 255, 255});
    surface.set("emission", 0.0);
    unwire(look, {surface.id, input});
    look.wires.push_back({output, {surface.id, input}});
    if (type != PortType::Lines) {
        unwire(look, {look.root()->id, "image"});
    }
}

void showAlone(Look& look, const Socket& output) {
    const Node& node = *look.find(output.node);
    const PortType type = node.type->output(output.port)->type;
    const auto givesPush = [&](const QString& id) { return look.find(id)->type->output("push") != nullptr; };
    if (type == PortType::Number && std::ranges::any_of(look.upstream(node.id), givesPush) &&
        std::ranges::none_of(look.upstream(node.id),
                             [&](const QString& id) { return look.find(id)->type->functions.contains("light"); })) {
        // A push differs from light to light, and shows only in what it does to the terminator.
        const QString bands = addNode(look, "toon_bands", QString(node.material));
        look.wires.push_back({output, {bands, "push"}});
        showInMaterial(look, {bands, "color"}, PortType::Color);
    } else if (node.type->inMaterial) {
        showInMaterial(look, output, type);
    } else if (type == PortType::Image) {
        unwire(look, {look.root()->id, "image"});
        look.wires.push_back({output, {look.root()->id, "image"}});
    } else {
        std::erase_if(look.wires, [&](const Wire& wire) {
            return wire.from != output && look.find(wire.from.node)->type->output(wire.from.port)->type == type;
        });
    }
}

/// Each material shows the colour of its role, in flat light and shade. One with no role is grey.
void showRoles(Look& look) {
    static const QStringList colors{"#909090", "#f0a070", "#ffe060", "#d050e0", "#40e0ff",
                                    "#7088b0", "#ffffff", "#b0ffe0", "#50b040", "#ff5060"};
    unwire(look, {look.root()->id, "image"});
    for (const QString& material :
         look.materials() | std::views::transform(&Node::id) | std::ranges::to<QStringList>()) {
        const QString bands = addNode(look, "toon_bands", material);
        showInMaterial(look, {bands, "color"}, PortType::Color);
        const QString& color = colors[roleNames().indexOf(look.find(material)->get<QString>("role"))];
        look.find(bands)->values.insert(
            {{"color", Color::fromHex(color).value_or(Color())}, {"shade", Color{215, 215, 215}}, {"softness", 0.6}});
    }
}

} // namespace

const QStringList& bufferViews() {
    static const QStringList names{"base-color", "light", "normal", "depth", "shadow", "occlusion", "mask", "lines"};
    return names;
}

bool isViewOfWholeLook(const QString& view) {
    return view == "final" || view == rolesView || bufferViews().contains(view);
}

QString viewLabel(const QString& view) {
    return view.contains('.') ? view : labelOf(view).replace('-', ' ');
}

Result<Socket> viewedOutput(const Look& look, const QString& view) {
    QStringList known = QStringList{"final", "before", "split", rolesView} + bufferViews();
    for (const Node& node : look.nodes) {
        for (const Port& port : node.type->outputs) {
            if (Socket output{node.id, port.id}; view == node.id || view == output.text()) {
                return output;
            }
            known << node.id + '.' + port.id;
        }
    }
    return failure(unknownName(view, known));
}

Result<Look> lookForView(Look look, const QString& view) {
    if (view == "lines" || view == "mask") {
        setBackground(look, view == "lines" ? Color{255, 255, 255} : Color{});
    }
    if (view == rolesView) {
        showRoles(look);
    }
    if (isViewOfWholeLook(view)) {
        return expandGroups(std::move(look));
    }
    return viewedOutput(look, view).and_then([&](const Socket& output) {
        std::vector<Socket> outputs;
        return expandGroups(look, output, outputs).and_then([&](Look expanded) -> Result<Look> {
            if (outputs.empty()) {
                return failure(output.text() + " has nothing to show");
            }
            std::ranges::for_each(outputs, [&](const Socket& each) { showAlone(expanded, each); });
            return expanded;
        });
    });
}

} // namespace celsmith
