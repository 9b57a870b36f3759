"""The modifier that puts the look's materials on a mesh, and adds its hulls."""

from functools import cached_property
from typing import Any

from . import span
from .dressing import PART, Dressed
from .fins import fins_of
from .layout import arrange
from .nodes import Nodes, set_interface, sockets
from .owned import MARK, Json, Owned
from .sources import Sources
from .trees import Trees

GEOMETRY = "GeometryNodeTree"


class Modifiers:
    def __init__(self, look: Json, owned: Owned, trees: Trees, sources: Sources) -> None:
        self._look = look
        self._owned = owned
        self._trees = trees
        self._sources = sources
        self._made: dict[str, Any] = {}

    def _begin(self, key: str, name: str, **inputs: str) -> tuple[Nodes, Any]:
        nodes = Nodes(self._owned.new("node_groups", key, name, GEOMETRY))
        set_interface(nodes.tree, sockets(Geometry="Geometry", **inputs), sockets(Geometry="Geometry"))
        return nodes, nodes.node("NodeGroupInput").outputs

    @staticmethod
    def _end(nodes: Nodes, mesh: Any) -> Any:
        nodes.finish([mesh])
        arrange(nodes.tree)
        return nodes.tree

    @cached_property
    def _span(self) -> Any:
        nodes, given = self._begin("span", "Celsmith hull normals")
        mesh = given["Geometry"]
        to_world = nodes.group(self._sources.group(GEOMETRY, "surface")).outputs["NormalToWorld"]
        # One node works out what the three have in common once.
        capture = nodes.node("GeometryNodeCaptureAttribute", mesh, domain="POINT")
        for name, normal in zip(span.NAMES, span.Span(nodes, mesh).normals(), strict=True):
            capture.capture_items.new("VECTOR", name)
            turned = nodes.vector("NORMALIZE", nodes.output("FunctionNodeTransformDirection", normal, to_world))
            on_corners = nodes.output("GeometryNodeFieldOnDomain", turned, domain="CORNER", data_type="FLOAT_VECTOR")
            nodes.feed(capture.inputs[name], on_corners)
        mesh = capture.outputs[0]
        for name in span.NAMES:
            mesh = nodes.store(mesh, name, capture.outputs[name], "POINT", kind="FLOAT_VECTOR")
        return self._end(nodes, mesh)

    @cached_property
    def _fins(self) -> Any:
        nodes, given = self._begin("fins", "Celsmith open edges", Selection="Bool")
        to_world = nodes.group(self._sources.group(GEOMETRY, "surface")).outputs["NormalToWorld"]
        mesh = nodes.output("GeometryNodeSeparateGeometry", given["Geometry"], given["Selection"], domain="FACE")
        return self._end(nodes, fins_of(nodes, mesh, to_world))

    @cached_property
    def _move(self) -> Any:
        """Moves some faces to a position that is given from the camera."""
        nodes, given = self._begin("move", "Celsmith move", Selection="Bool", Position="Vector")
        view = nodes.group(self._sources.group(GEOMETRY, "view")).outputs
        in_world = view["Place"]
        for axis, length in zip("XYZ", nodes.node("ShaderNodeSeparateXYZ", given["Position"]).outputs, strict=True):
            in_world = nodes.vector("MULTIPLY_ADD", view[axis], length, in_world)
        to_own = nodes.group(self._sources.group(GEOMETRY, "surface")).outputs["ToOwn"]
        position = nodes.output("FunctionNodeTransformPoint", in_world, to_own)
        return self._end(
            nodes, nodes.output("GeometryNodeSetPosition", given["Geometry"], given["Selection"], position)
        )

    @cached_property
    def _shell(self) -> Any:
        """Copies some faces, moves them, and turns them inside out."""
        inputs = {"Selection": "Bool", "Position": "Vector", "Overfill": "Float", "Id": "Float", "Material": "Material"}
        nodes, given = self._begin("shell", "Celsmith shell", **inputs)
        mesh = nodes.output("GeometryNodeSeparateGeometry", given["Geometry"], given["Selection"], domain="FACE")
        mesh = nodes.store(mesh, "celsmith_overfill", given["Overfill"], "POINT")
        mesh = nodes.store(mesh, "celsmith_id", given["Id"], "FACE")
        mesh = nodes.output("GeometryNodeFlipFaces", nodes.group(self._move, mesh, True, given["Position"]).outputs[0])
        return self._end(nodes, nodes.output("GeometryNodeSetMaterial", mesh, None, given["Material"]))

    def _hulls(self, nodes: Nodes, mesh: Any, outlined: list[tuple[Json, Any, Any]]) -> Any:
        spanned = nodes.group(self._span, mesh).outputs[0]
        hulls = nodes.node("GeometryNodeJoinGeometry")
        for draw, is_part, material in outlined:
            hull = self._look["materials"][draw["material"]]["hull"]
            position, overfill = nodes.group(self._trees.group(hull["vertex"])).outputs
            shells = [(spanned, is_part, position, overfill)]
            if hull["linesOpenEdges"]:
                shells.append((nodes.group(self._fins, mesh, is_part).outputs[0], True, position, -1))
            for shell in shells:
                nodes.feed(hulls.inputs[0], nodes.group(self._shell, *shell, draw["id"], material).outputs[0])
        return hulls.outputs[0]

    def _moved(self, nodes: Nodes, mesh: Any, moving: list[tuple[Any, Any]]) -> Any:
        """It keeps the normals that it had."""
        capture = nodes.node("GeometryNodeCaptureAttribute", mesh, domain="CORNER")
        capture.capture_items.new("VECTOR", "Normal")
        nodes.feed(capture.inputs["Normal"], nodes.output("GeometryNodeInputNormal"))
        mesh = capture.outputs[0]
        for is_part, position in moving:
            mesh = nodes.group(self._move, mesh, is_part, position).outputs[0]
        kept = nodes.node("GeometryNodeSetMeshNormal", mesh, mode="FREE", domain="CORNER")
        nodes.feed(kept.inputs["Custom Normal"], capture.outputs["Normal"])
        return kept.outputs[0]

    def _tree(self, key: str, dressed: Dressed, materials: dict[int, tuple[Any, Any]]) -> Any:
        nodes, given = self._begin(key, "Celsmith " + dressed.object.name)
        nodes.tree.is_modifier = True
        mesh = nodes.store(given["Geometry"], "celsmith_is_probed", float(dressed.is_whole), "POINT")
        part = nodes.output("GeometryNodeInputNamedAttribute", PART)
        outlined, moving = [], []
        for number, index in enumerate(dressed.draws, 1):
            draw = self._look["draws"][index]
            surface, hull = materials[draw["material"]]
            is_part = nodes.math("COMPARE", part, number, 0.1)
            mesh = nodes.output("GeometryNodeSetMaterial", mesh, is_part, surface)
            mesh = nodes.store(mesh, "celsmith_id", draw["id"], "FACE", is_part)
            outlined += [(draw, is_part, hull)] if hull else []
            if vertex := self._look["materials"][draw["material"]]["vertex"]:
                moving.append((is_part, nodes.group(self._trees.group(vertex)).outputs["Position"]))
        hulls = self._hulls(nodes, mesh, outlined) if outlined else None
        mesh = self._moved(nodes, mesh, moving) if moving else mesh
        if not outlined:
            return self._end(nodes, mesh)
        # The last that is wired comes first.
        whole = nodes.node("GeometryNodeJoinGeometry", hulls, label="Hulls")
        nodes.feed(whole.inputs[0], mesh)
        return self._end(nodes, whole.outputs[0])

    def apply(self, dressed: Dressed, materials: dict[int, tuple[Any, Any]]) -> None:
        key = f"modifier/{dressed.draws} {dressed.is_whole}"
        if key not in self._made:
            self._made[key] = self._tree(key, dressed, materials)
        modifiers = dressed.object.modifiers
        ours = [it for it in modifiers if it.type == "NODES" and it.node_group and MARK in it.node_group]
        (ours[0] if ours else modifiers.new("Celsmith", "NODES")).node_group = self._made[key]
