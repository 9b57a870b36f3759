#include "core/export/blender/texture_reads.h"

namespace celsmith::blender {
namespace {

Wire sizeOfImage(Graph& graph, Tree tree, const Operand& sampler) {
    if (tree != Tree::Compositor) {
        return Wire(glm::dvec3{sampler.texture["size"][0].get<double>(), sampler.texture["size"][1].get<double>(), 1});
    }
    const Wire size(graph.add({"CompositorNodeImageInfo", Json::object(), {{0, sampler.head}}}), "Dimensions", true);
    return graph.combine(graph.component(size, 0), graph.component(size, 1), 1);
}

Operand readImage(Graph& graph, Tree tree, const Operand& sampler, const Wire& uv, bool isNearest) {
    // Blender's images start at the bottom. The compositor takes the third component for an opacity.
    const Wire place = graph.math("MULTIPLY_ADD", {uv, Wire(glm::dvec3{1, -1, 0}), Wire(glm::dvec3{0, 1, 1})});
    if (tree == Tree::Compositor) {
        const Json choices{{"Interpolation", isNearest ? "Nearest" : "Bilinear"},
                           {"Extension X", "Extend"},
                           {"Extension Y", "Extend"}};
        return fromImage(
            graph,
            {graph.add({"CompositorNodeMapUV", Json::object(), {{0, sampler.head}, {1, place}}, choices}), 0, true});
    }
    const int node = graph.add({"image",
                                {{"file", sampler.texture["file"]},
                                 {"isColor", sampler.texture["isColor"]},
                                 {"interpolation", isNearest ? "Closest" : "Linear"},
                                 {"extension", sampler.texture["repeats"] == true ? "REPEAT" : "EXTEND"}},
                                {{"Vector", place}}});
    return {vec4Type, {node, "Color", true}, {node, "Alpha"}};
}

Operand fetchTexel(Graph& graph, Tree tree, const Operand& sampler, const Wire& texel) {
    const Wire middle = graph.math("ADD", {texel, 0.5});
    return readImage(graph, tree, sampler, graph.math("DIVIDE", {middle, sizeOfImage(graph, tree, sampler)}), true);
}

/// A shader's image node chooses its own level of detail, except when it takes the closest texel.
Operand readFullSize(Graph& graph, const Operand& sampler, const Wire& uv) {
    const Wire place = graph.math("MULTIPLY_ADD", {uv, sizeOfImage(graph, Tree::Shader, sampler), -0.5});
    const Wire corner = graph.math("FLOOR", {place});
    const Wire share = graph.math("FRACT", {place});
    const auto between = [&](const Operand& from, const Operand& to, int axis) {
        const Wire along = graph.component(share, axis);
        const Wire head = graph.mix(from.head, to.head, along);
        return Operand{vec4Type, head, graph.mix(from.fourth, to.fourth, along)};
    };
    const auto row = [&](double y) {
        const Operand left =
            fetchTexel(graph, Tree::Shader, sampler, graph.math("ADD", {corner, Wire(glm::dvec3{0, y, 0})}));
        return between(
            left, fetchTexel(graph, Tree::Shader, sampler, graph.math("ADD", {corner, Wire(glm::dvec3{1, y, 0})})), 0);
    };
    const Operand upper = row(0);
    return between(upper, row(1), 1);
}

} // namespace

Operand printTextureRead(Graph& graph, Tree tree, const QString& builtIn, const std::vector<Operand>& operands) {
    const Operand& sampler = operands[0];
    const bool isNearest = member(sampler.texture, "nearest") == true;
    if (builtIn == "textureSize") {
        return {ivec2Type, sizeOfImage(graph, tree, sampler)};
    }
    if (builtIn == "texelFetch") {
        return fetchTexel(graph, tree, sampler, operands[1].head);
    }
    if (builtIn == "textureLod" && !operands[2].head.is(0)) {
        throw Unprintable{"Blender's nodes cannot choose among an image's smaller sizes"};
    }
    return builtIn == "textureLod" && tree == Tree::Shader && !isNearest
               ? readFullSize(graph, sampler, operands[1].head)
               : readImage(graph, tree, sampler, operands[1].head, isNearest);
}

} // namespace celsmith::blender
