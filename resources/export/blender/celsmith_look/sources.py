"""What host.json calls sources: the nodes and groups through which the look reads the scene."""

from typing import Any

import bpy

from .drivers import SCENE, drive
from .layout import arrange
from .nodes import Nodes, set_interface, sockets
from .owned import Owned
from .rig import PROBE_GAIN, Rig

SUFFIXES = {"ShaderNodeTree": "", "GeometryNodeTree": " (geometry)", "CompositorNodeTree": " (compositor)"}

Results = dict[str, Any]


def _driven(nodes: Nodes, expression: str, **variables: tuple[Any, str]) -> Any:
    socket = nodes.output("ShaderNodeValue")
    drive(socket, "default_value", expression, **variables)
    return socket


def _axes(nodes: Nodes, block: Any, matrix: str = "matrix_world") -> Results:
    results = {}
    for column, name in enumerate(("X", "Y", "Z", "Place")):
        node = nodes.node("ShaderNodeCombineXYZ", label=name)
        for row in range(3):
            drive(node.inputs[row], "default_value", "x", x=(block, f"{matrix}[{column}][{row}]"))
        results[name] = node.outputs[0]
    return results


def _view(nodes: Nodes) -> Results:
    if nodes.tree.bl_idname != "ShaderNodeTree":
        axes = _axes(nodes, SCENE, "camera.matrix_world")
        return axes | {name: nodes.vector("NORMALIZE", axes[name]) for name in "XYZ"}
    # A shader knows the view that it is drawn in, which in a viewport is not the camera's.
    return {
        name: nodes.output(
            "ShaderNodeVectorTransform", vector, vector_type=kind, convert_from="CAMERA", convert_to="WORLD"
        )
        for name, kind, vector in (("X", "VECTOR", (1, 0, 0)), ("Y", "VECTOR", (0, 1, 0)), ("Place", "POINT", 0))
    }


def _lens(nodes: Nodes) -> Results:
    # The numbers are those of Blender's enums: 1 for an orthographic camera; 0 to fit either way, and 2 upright.
    def of_camera(name: str) -> tuple[Any, str]:
        return SCENE, "camera.data." + name

    size = {"w": (SCENE, "render.resolution_x"), "h": (SCENE, "render.resolution_y")}
    return {
        "Height": _driven(
            nodes,
            "(scale if kind == 1 else (tall if fit == 2 else wide) / lens)"
            " * (1 if fit == 2 or (fit == 0 and h > w) else h / w)",
            kind=of_camera("type"),
            scale=of_camera("ortho_scale"),
            fit=of_camera("sensor_fit"),
            tall=of_camera("sensor_height"),
            wide=of_camera("sensor_width"),
            lens=of_camera("lens"),
            **size,
        ),
        "Parallel": _driven(nodes, "kind == 1", kind=of_camera("type")),
        "Aspect": _driven(nodes, "w / h", **size),
        "Rows": _driven(nodes, "h * share / 100", h=size["h"], share=(SCENE, "render.resolution_percentage")),
        "Far": _driven(nodes, "far", far=of_camera("clip_end")),
        "Smooths": _driven(nodes, "samples > 1", samples=(SCENE, "eevee.taa_render_samples")),
    }


def _clock(nodes: Nodes) -> Results:
    times = {name: (SCENE, path) for name, path in (("first", "frame_start"), ("fps", "render.fps"))}
    return {"Seconds": _driven(nodes, "(frame - first) * base / fps", base=(SCENE, "render.fps_base"), **times)}


def _tangents(nodes: Nodes) -> Results:
    if nodes.tree.bl_idname == "GeometryNodeTree":
        return {name: nodes.output("ShaderNodeCombineXYZ") for name in ("Tangent", "Bitangent")}
    colors = {"Tangent": (1, 0.5, 0.5), "Bitangent": (0.5, 1, 0.5)}
    return {name: nodes.output("ShaderNodeNormalMap", 1, color) for name, color in colors.items()}


def _surface(nodes: Nodes) -> Results:
    """For geometry nodes, which work in the object's own space."""
    to_world = nodes.output("GeometryNodeObjectInfo", nodes.output("GeometryNodeSelfObject"))
    to_own = nodes.output("FunctionNodeInvertMatrix", to_world)
    normal_to_world = nodes.output("FunctionNodeTransposeMatrix", to_own)
    normal = nodes.output("FunctionNodeTransformDirection", nodes.output("GeometryNodeInputNormal"), normal_to_world)
    volume = nodes.math("ABSOLUTE", nodes.output("FunctionNodeMatrixDeterminant", to_world))
    return {
        "Position": nodes.output("FunctionNodeTransformPoint", nodes.output("GeometryNodeInputPosition"), to_world),
        "Normal": nodes.vector("NORMALIZE", normal),
        "Scale": nodes.math("POWER", volume, 1 / 3),
        "ToOwn": to_own,
        "NormalToWorld": normal_to_world,
    }


def _probe(nodes: Nodes) -> Results:
    """What a white surface shows that faces the light squarely."""
    set_interface(nodes.tree, sockets(Normal="Vector"), sockets(Light="Vector"))
    white = nodes.node("ShaderNodeBsdfDiffuse", 1)
    nodes.feed(white.inputs["Normal"], nodes.output("NodeGroupInput"))
    return {"Light": nodes.vector("DIVIDE", nodes.output("ShaderNodeShaderToRGB", white.outputs[0]), PROBE_GAIN)}


def _picture(nodes: Nodes) -> Results:
    return {"Dimensions": nodes.output("CompositorNodeImageInfo", nodes.output("CompositorNodeRLayers"))}


def _pixels(nodes: Nodes, shrink: int) -> Results:
    """From the top left, in a buffer that is so many times smaller than the picture."""
    size = nodes.vector("CEIL", nodes.vector("DIVIDE", _picture(nodes)["Dimensions"], shrink))
    blank = nodes.output("CompositorNodeBlankImage", None, size)
    from_bottom = nodes.node("CompositorNodeImageCoordinates", blank).outputs["Pixel"]
    last_row = nodes.vector("MULTIPLY_ADD", size, (0, 1, 0), (0, -1, 0))
    return {"Pixel": nodes.vector("MULTIPLY_ADD", from_bottom, (1, -1, 0), last_row)}


class Sources:
    def __init__(self, owned: Owned, rig: Rig) -> None:
        self._owned = owned
        self._rig = rig
        self._made: dict[str, Any] = {}

    @staticmethod
    def node(nodes: Nodes, name: str) -> Any:
        """For those of which `group` gives none."""
        if name == "render":
            return nodes.node("CompositorNodeRLayers", layer=bpy.context.view_layer.name)
        return nodes.node("ShaderNodeNewGeometry" if name == "surface" else "ShaderNodeTexCoord")

    def group(self, tree_type: str, name: str, of: int = 0) -> Any:
        if name in ("render", "coordinates") or (name, tree_type) == ("surface", "ShaderNodeTree"):
            return None
        title = f"Celsmith {name}" + (f" {of + (name != 'pixels')}" if name in ("light", "head", "pixels") else "")
        title += SUFFIXES[tree_type]
        if title not in self._made:
            tree = self._made[title] = self._owned.new("node_groups", "source/" + title, title, tree_type)
            nodes = Nodes(tree)
            results = self._results(nodes, name, of)
            if name != "probe":
                kinds = {"VECTOR": "Vector", "INT_VECTOR": "Vector", "VALUE": "Float", "MATRIX": "Matrix"}
                set_interface(tree, [], sockets(**{key: kinds[socket.type] for key, socket in results.items()}))
            nodes.finish(results.values())
            arrange(tree)
        return self._made[title]

    def _results(self, nodes: Nodes, name: str, of: int) -> Results:
        if name == "light":
            return self._light(nodes, of)
        if name == "head":
            return _axes(nodes, self._rig.head(of))
        if name == "pixels":
            return _pixels(nodes, of)
        makers = (_view, _lens, _clock, _tangents, _surface, _probe, _picture)
        return {maker.__name__[1:]: maker for maker in makers}[name](nodes)

    def _light(self, nodes: Nodes, index: int) -> Results:
        if index >= len(self._rig.lights):
            return {"Z": nodes.output("ShaderNodeCombineXYZ")}
        light, full_energy = self._rig.lights[index]
        color = nodes.node("ShaderNodeCombineXYZ", label="Colour")
        for channel in range(3):
            drive(
                color.inputs[channel],
                "default_value",
                f"0 if hidden else color * energy * pow(2, exposure) / {full_energy!r}",
                hidden=(light, "hide_render"),
                color=(light.data, f"color[{channel}]"),
                energy=(light.data, "energy"),
                exposure=(light.data, "exposure"),
            )
        return _axes(nodes, light) | {
            "Colour": color.outputs[0],
            "Range": _driven(nodes, "reach", reach=(light.data, "cutoff_distance")),
            "Cone": _driven(nodes, "cos(size / 2)", size=(light.data, "spot_size")),
            "Softness": _driven(nodes, "blend", blend=(light.data, "spot_blend")),
        }
