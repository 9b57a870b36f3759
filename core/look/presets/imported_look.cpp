#include "core/look/presets/imported_look.h"

#include "core/look/edit/editing.h"
#include "core/look/layout.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"

namespace celsmith {
namespace {

class GraphWriter {
public:
    GraphWriter(Look& look, QString material) : m_look(look), m_material(std::move(material)) {}

    /// The reference lasts until the next node is added.
    Node& add(const QString& type, const QString& name) {
        return m_look.nodes.emplace_back(Node::make(freeNodeId(m_look, m_material + '_' + name), type, m_material));
    }

    void wire(const Socket& from, const Socket& to) { m_look.wires.push_back({from, to}); }

    void wireMap(const ModelMaterial& model, const QString& map, const QString& output, const Socket& to) {
        if (model.extraMaps.contains(map)) {
            Node& node = add("model_map", map);
            node.set("map", map);
            node.set("channel", QString(map == "outline_width" ? "green" : "red"));
            wire({node.id, output}, to);
        }
    }

private:
    Look& m_look;
    QString m_material;
};

void addOutline(GraphWriter& graph, const ModelMaterial& model, const QString& color, const QString& surface) {
    const MToon& toon = *model.mtoon;
    Node& tint = graph.add("mix", "line_color");
    tint.set("a", Color::fromLinear(toon.outlineColor));
    tint.set("mode", QString("multiply"));
    tint.setWithinRange("amount", toon.outlineLighting);
    const Socket lineColor{tint.id, "color"};
    graph.wire({color, "color"}, {tint.id, "b"});

    Node& hull = graph.add("hull", "hull");
    hull.setWithinRange("width", toon.outlineWidth * (toon.outlineIsOnScreen ? referenceHeight : 1));
    hull.set("unit", QString(toon.outlineIsOnScreen ? "pixels" : "metres"));
    hull.set("thin_small", 0.0);
    hull.set("follows_light", toon.outlineLighting > 0.5f);
    graph.wire(lineColor, {hull.id, "color"});
    graph.wire({hull.id, "hull"}, {surface, "hull"});
    graph.wireMap(model, "outline_width", "value", {hull.id, "width_scale"});
}

void addMToon(GraphWriter& graph, const ModelMaterial& model, const QString& color, const QString& surface) {
    const MToon& toon = *model.mtoon;
    Node& node = graph.add("mtoon", "mtoon");
    const QString id = node.id;
    node.set("shade", Color::fromLinear(toon.shade));
    node.set("rim", Color::fromLinear(toon.rim));
    node.set("matcap_tint", Color::fromLinear(toon.matcap));
    for (const auto& [port, number] : {std::pair("shift", toon.shift),
                                       {"shift_scale", toon.shiftScale},
                                       {"toony", toon.toony},
                                       {"even_ambient", toon.evenAmbient},
                                       {"rim_power", toon.rimPower},
                                       {"rim_lift", toon.rimLift},
                                       {"rim_lighting", toon.rimLighting}}) {
        node.setWithinRange(port, number);
    }
    graph.wire({color, "color"}, {id, "color"});
    graph.wire({id, "color"}, {surface, "color"});
    graph.wire({id, "highlight"}, {surface, "highlight"});
    for (const QString map : {"shade", "shift", "matcap", "rim"}) {
        graph.wireMap(model, map, map == "shift" ? "value" : "color", {id, map + "_map"});
    }
    if (toon.outlineWidth > 0) {
        addOutline(graph, model, color, surface);
    }
}

/// Each tone holds to the border of its step, or blends into the next where the two are close.
Ramp rampOf(const std::vector<glm::vec3>& tones) {
    constexpr int hardEdge = 24;
    Ramp ramp{{0, Color::fromLinear(tones.empty() ? glm::vec3(1) : tones.front())}};
    for (size_t i = 1; i < tones.size(); ++i) {
        const Color tone = Color::fromLinear(tones[i]);
        const Color before = ramp.back().color;
        const double border = double(i) / double(tones.size());
        const double halfStep = 0.5 / double(tones.size());
        if (tone.distanceTo(before) > hardEdge) {
            ramp.push_back({border, tone});
        } else if (tone != before) {
            if (ramp.back().position < border - halfStep) {
                ramp.push_back({border - halfStep, before});
            }
            ramp.push_back({border + halfStep, tone, true});
        }
    }
    return ramp;
}

void addMmdEdge(GraphWriter& graph, const MmdMaterial& mmd, const QString& surface) {
    constexpr double pixelsInEdgeUnit = 2;
    const QString scale = graph.add("vertex_color", "edge_scale").id;
    Node& hull = graph.add("hull", "hull");
    hull.setWithinRange("width", mmd.edgeSize * pixelsInEdgeUnit);
    hull.set("color", Color::fromLinear(mmd.edgeColor));
    hull.set("thin_small", 0.0);
    hull.set("follows_light", false);
    graph.wire({scale, "value"}, {hull.id, "width_scale"});
    graph.wire({hull.id, "hull"}, {surface, "hull"});
}

void addMmd(GraphWriter& graph, const ModelMaterial& model, const QString& color, const QString& surface) {
    const MmdMaterial& mmd = *model.mmd;
    Node& node = graph.add("mmd", "mmd");
    const QString id = node.id;
    node.set("sphere_mode", node.type->input("sphere_mode")->choices[int(mmd.sphere)]);
    node.set("specular", Color::fromLinear(mmd.specular));
    node.setWithinRange("shininess", mmd.shininess);
    graph.wire({color, "color"}, {id, "color"});
    graph.wire({id, "highlight"}, {surface, "highlight"});
    for (const char* map : {"matcap", "shade"}) {
        graph.wireMap(model, map, "color", {id, "sphere_map"});
    }
    Node& ramp = graph.add("ramp", "toon");
    ramp.set("stops", rampOf(mmd.toonRamp));
    ramp.set("cast_shadow", 0.0);
    graph.wire({id, "color"}, {ramp.id, "color"});
    graph.wire({ramp.id, "color"}, {surface, "color"});
    if (mmd.edgeSize > 0) {
        addMmdEdge(graph, mmd, surface);
    }
}

} // namespace

bool hasToonMaterials(const Scene& scene) {
    return std::ranges::any_of(scene.materials,
                               [](const ModelMaterial& material) { return material.mtoon || material.mmd; });
}

Look importedLook(const Scene& scene) {
    Look look = builtInPreset(LookKind::Look, importedLookName);
    constexpr size_t mostNodesEach = 12;
    for (const ModelMaterial& model : scene.materials) {
        if ((!model.mtoon && !model.mmd && !model.isUnlit) || look.nodes.size() + mostNodesEach > mostNodes) {
            continue;
        }
        const QString material = look.nodes.emplace_back(Node::makeMaterial(freeNodeId(look, model.name))).id;
        assignPart(look, {model.name}, material);
        GraphWriter graph(look, material);
        graph.wire({material, "material"}, {look.root()->id, "materials"});
        const QString color = graph.add("model_color", "model").id;
        Node& surface = graph.add("surface", "surface");
        if (model.mtoon) {
            surface.set("depth_write", model.mtoon->writesDepth);
            surface.setWithinRange("queue_offset", model.mtoon->queueOffset);
            addMToon(graph, model, color, QString(surface.id));
        } else if (model.mmd) {
            surface.set("depth_write", model.baseColor.a > 0 && model.mmd->edgeSize > 0);
            surface.set("casts_shadows", model.mmd->castsShadow);
            surface.set("takes_shadows", model.mmd->takesShadows);
            addMmd(graph, model, color, QString(surface.id));
        } else {
            surface.set("emission", 0.0);
            graph.wire({color, "color"}, {surface.id, "color"});
        }
    }
    arrangeLook(look);
    return look;
}

bool hasImportedGraph(const Look& look, const Scene& scene) {
    const Look imported = importedLook(scene);
    return look.nodes == imported.nodes && look.wires == imported.wires;
}

} // namespace celsmith
