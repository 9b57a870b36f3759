"""Faces of no area along a mesh's open edges. Their hull normals lie in the sheet, so the hull spreads them to a line."""

from typing import Any

from . import span
from .nodes import Nodes


def _outward(nodes: Nodes, is_open: Any) -> Any:
    """On each point of an open edge, the direction in which its sheet ends."""
    position = nodes.output("GeometryNodeInputPosition")
    ends = nodes.node("GeometryNodeInputMeshEdgeVertices").outputs
    along = nodes.vector("SUBTRACT", ends["Position 2"], ends["Position 1"])
    middle_of_face = nodes.output("GeometryNodeFieldOnDomain", position, domain="FACE", data_type="FLOAT_VECTOR")
    inward = nodes.vector("SUBTRACT", middle_of_face, position)
    outward = nodes.vector("NORMALIZE", nodes.vector("SUBTRACT", nodes.vector("PROJECT", inward, along), inward))
    on_edges = nodes.vector("MULTIPLY", outward, is_open)
    return nodes.output("GeometryNodeFieldOnDomain", on_edges, domain="EDGE", data_type="FLOAT_VECTOR")


def fins_of(nodes: Nodes, mesh: Any, normal_to_world: Any) -> Any:
    # An edge at which a seam has split the mesh is not open.
    mesh = nodes.output("GeometryNodeMergeByDistance", mesh, None, None, span.weld_distance(nodes, mesh))
    is_open = nodes.math("COMPARE", nodes.output("GeometryNodeInputMeshEdgeNeighbors"), 1, 0.1)
    capture = nodes.node("GeometryNodeCaptureAttribute", mesh, domain="POINT")
    capture.capture_items.new("VECTOR", "Outward")
    nodes.feed(capture.inputs["Outward"], _outward(nodes, is_open))
    turned = nodes.output("FunctionNodeTransformDirection", capture.outputs["Outward"], normal_to_world)

    extruded = nodes.node("GeometryNodeExtrudeMesh", capture.outputs[0], is_open, None, 0, mode="EDGES").outputs
    spread = nodes.vector(
        "MULTIPLY", nodes.vector("NORMALIZE", turned), nodes.math("MULTIPLY_ADD", extruded["Top"], 2, -1)
    )
    mesh = extruded[0]
    for name in span.NAMES:
        mesh = nodes.store(mesh, name, spread, "POINT", kind="FLOAT_VECTOR")
    fins = nodes.output("GeometryNodeSeparateGeometry", mesh, extruded["Side"], domain="FACE")
    both_sides = nodes.node("GeometryNodeJoinGeometry", fins)
    nodes.feed(both_sides.inputs[0], nodes.output("GeometryNodeFlipFaces", fins))
    return both_sides.outputs[0]
