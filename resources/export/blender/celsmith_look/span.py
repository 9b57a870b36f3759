"""The three normals that a hull follows, found anew on the deformed mesh as Celsmith finds them at rest."""

from typing import Any

from .nodes import Nodes

COSINE_OF_GENTLE_BEND = 0.82
NAMES = ("celsmith_span_a", "celsmith_span_b", "celsmith_span_c")


def weld_distance(nodes: Nodes, mesh: Any) -> Any:
    box = nodes.node("GeometryNodeBoundBox", mesh).outputs
    return nodes.math("MULTIPLY", nodes.vector("DISTANCE", box["Min"], box["Max"]), 5e-6)


class Span:
    """Its fields lie on corners, and are grouped by place, so that vertices which a seam has split move as one."""

    def __init__(self, nodes: Nodes, mesh: Any) -> None:
        self._nodes = nodes
        points = nodes.output("GeometryNodeMeshToPoints", mesh)
        places = nodes.output("GeometryNodeMergeByDistance", points, None, None, weld_distance(nodes, mesh))
        self._place = self._on("POINT", nodes.output("GeometryNodeSampleNearest", places), "INT")
        self._face = self._on("FACE", nodes.node("GeometryNodeInputNormal").outputs["True Normal"])

    def _on(self, domain: str, field: Any, kind: str = "FLOAT_VECTOR") -> Any:
        return self._nodes.output("GeometryNodeFieldOnDomain", field, domain=domain, data_type=kind)

    def _at_corner(self, index: Any, field: Any) -> Any:
        return self._nodes.output("GeometryNodeFieldAtIndex", field, index, domain="CORNER", data_type="FLOAT_VECTOR")

    def _least(self, field: Any, kind: str = "FLOAT") -> Any:
        return self._nodes.output("GeometryNodeFieldMinAndMax", field, self._place, domain="CORNER", data_type=kind)

    def _choose(self, condition: Any, yes: Any, no: Any, kind: str = "VECTOR") -> Any:
        return self._nodes.output("GeometryNodeSwitch", condition, no, yes, input_type=kind)

    def _face_with_least(self, score: Any) -> Any:
        nodes = self._nodes
        loses = nodes.math("GREATER_THAN", score, self._least(score))
        index = self._choose(loses, 2**31 - 1, nodes.output("GeometryNodeInputIndex"), "INT")
        return self._at_corner(self._least(index, "INT"), self._face)

    def _corner_angle(self) -> Any:
        nodes = self._nodes
        position = nodes.output("GeometryNodeInputPosition")
        neighbours = (nodes.output("GeometryNodeOffsetCornerInFace", None, offset) for offset in (-1, 1))
        sides = (nodes.vector("SUBTRACT", self._at_corner(corner, position), position) for corner in neighbours)
        return nodes.math("ARCCOSINE", nodes.vector("DOT_PRODUCT", *(nodes.vector("NORMALIZE", it) for it in sides)))

    def normals(self) -> list[Any]:
        """On a gentle surface, the smoothed normal three times; at a crease, the faces that lie furthest apart."""
        nodes, face = self._nodes, self._face
        weighted = nodes.vector("MULTIPLY", face, self._corner_angle())
        total = nodes.node(
            "GeometryNodeAccumulateField", weighted, self._place, domain="CORNER", data_type="FLOAT_VECTOR"
        ).outputs["Total"]
        mean = nodes.vector("NORMALIZE", total)
        lean = nodes.vector("DOT_PRODUCT", face, mean)
        first = self._face_with_least(lean)
        second = self._face_with_least(nodes.vector("DOT_PRODUCT", face, first))
        apart = nodes.math("MULTIPLY", nodes.vector("DISTANCE", face, first), nodes.vector("DISTANCE", face, second))
        third = self._face_with_least(nodes.math("MULTIPLY", apart, -1))
        is_crease = nodes.math("LESS_THAN", self._least(lean), COSINE_OF_GENTLE_BEND)
        # The two sides of a sheet cancel.
        is_sheet = nodes.math("LESS_THAN", nodes.vector("LENGTH", total), 0.05)
        own = nodes.output("GeometryNodeInputNormal")
        return [self._choose(is_sheet, own, self._choose(is_crease, it, mean)) for it in (first, second, third)]
