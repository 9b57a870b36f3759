"""Makes nodes and wires."""

from collections.abc import Iterable
from typing import Any

import bpy

from .owned import Json

GROUP_NODES = {
    "ShaderNodeTree": "ShaderNodeGroup",
    "GeometryNodeTree": "GeometryNodeGroup",
    "CompositorNodeTree": "CompositorNodeGroup",
}


def fitted(value: Any, socket_type: str) -> Any:
    """A constant as a socket of that type takes it."""
    if socket_type in ("NodeSocketColor", "NodeSocketVector"):
        vector = [value] * 3 if isinstance(value, int | float) else list(value)
        return [*vector, 1] if socket_type == "NodeSocketColor" else vector
    return {"NodeSocketBool": bool, "NodeSocketInt": int}.get(socket_type, lambda same: same)(value)


def sockets(**types: str) -> list[Json]:
    return [{"name": name, "type": "NodeSocket" + kind, "settings": {}} for name, kind in types.items()]


def set_interface(tree: Any, inputs: list[Json], outputs: list[Json]) -> None:
    """Leaves an interface that is the same already, since a new one would cut the wires to the group."""
    if tree.get("_celsmith_interface") == repr((inputs, outputs)):
        return
    tree["_celsmith_interface"] = repr((inputs, outputs))
    tree.interface.clear()
    for side, described in (("OUTPUT", outputs), ("INPUT", inputs)):
        for socket in described:
            made = tree.interface.new_socket(socket["name"], in_out=side, socket_type=socket["type"])
            for name, value in socket["settings"].items():
                setattr(made, name, fitted(value, socket["type"]) if name == "default_value" else value)


class Nodes:
    """Empties a tree, to build it anew."""

    def __init__(self, tree: Any) -> None:
        self.tree = tree
        for driver in list(tree.animation_data.drivers) if tree.animation_data else []:
            tree.animation_data.drivers.remove(driver)
        tree.nodes.clear()

    def feed(self, socket: Any, value: Any) -> None:
        if isinstance(value, bpy.types.NodeSocket):
            self.tree.links.new(value, socket)
        elif value is not None:
            kinds = {"RGBA": "Color", "VECTOR": "Vector", "BOOLEAN": "Bool", "INT": "Int"}
            socket.default_value = fitted(value, "NodeSocket" + kinds.get(socket.type, ""))

    def node(self, kind: str, *inputs: Any, **settings: Any) -> Any:
        """`inputs` are sockets or constants, in the order of the node's own; None leaves one alone."""
        made = self.tree.nodes.new(kind)
        for name, value in settings.items():
            setattr(made, name, value)
        for socket, value in zip(made.inputs, inputs, strict=False):
            self.feed(socket, value)
        return made

    def output(self, kind: str, *inputs: Any, **settings: Any) -> Any:
        """The first output of a new node."""
        return self.node(kind, *inputs, **settings).outputs[0]

    def group(self, tree: Any, *inputs: Any) -> Any:
        return self.node(GROUP_NODES[self.tree.bl_idname], *inputs, node_tree=tree, width=200, show_options=False)

    def math(self, operation: str, *inputs: Any) -> Any:
        return self.output("ShaderNodeMath", *inputs, operation=operation)

    def vector(self, operation: str, *inputs: Any) -> Any:
        gives_number = operation in ("DOT_PRODUCT", "DISTANCE", "LENGTH")
        return self.node("ShaderNodeVectorMath", *inputs, operation=operation).outputs[int(gives_number)]

    def store(self, mesh: Any, name: str, value: Any, domain: str, where: Any = None, kind: str = "FLOAT") -> Any:
        return self.output("GeometryNodeStoreNamedAttribute", mesh, where, name, value, domain=domain, data_type=kind)

    def finish(self, results: Iterable[Any]) -> None:
        self.node("NodeGroupOutput", *results)
