"""Has geometry nodes work out each group that a job lists, and compares the numbers with Celsmith's own."""

import importlib
import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy

folder, job_file = map(Path, sys.argv[sys.argv.index("--") + 1 :])
sys.dont_write_bytecode = True
sys.path.insert(0, str(folder))
nodes_module, owned, trees_module = (
    importlib.import_module("celsmith_look." + name) for name in ("nodes", "owned", "trees")
)


def socket_values(arguments: list[list[float]]) -> list[Any]:
    values: list[Any] = []
    for numbers in arguments:
        # The third component of a vec2 must count for nothing.
        values += [numbers[0] if len(numbers) == 1 else [*numbers, 7][:3], *numbers[3:]]
    return values


def results_of(group: Any, calls: list[Any], modifier: Any) -> list[list[float]]:
    """Each call is a point, with its arguments for attributes."""
    mesh = bpy.context.object.data = bpy.data.meshes.new("calls")
    mesh.vertices.add(len(calls))
    nodes = nodes_module.Nodes(modifier.node_group)
    arguments = []
    for index, values in enumerate(zip(*(socket_values(given) for given, _ in calls), strict=True)):
        kind, field = ("FLOAT_VECTOR", "vector") if isinstance(values[0], list) else ("FLOAT", "value")
        for item, value in zip(mesh.attributes.new(f"in {index}", kind, "POINT").data, values, strict=True):
            setattr(item, field, value)
        arguments.append(nodes.output("GeometryNodeInputNamedAttribute", f"in {index}", data_type=kind))
    geometry = nodes.output("NodeGroupInput")
    outputs = nodes.group(group, *arguments).outputs
    for index, output in enumerate(outputs):
        geometry = nodes.output(
            "GeometryNodeStoreNamedAttribute", geometry, True, f"out {index}", output, data_type="FLOAT_VECTOR"
        )
    nodes.finish([geometry])
    found = bpy.context.object.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.attributes
    return [[x for i in range(len(outputs)) for x in found[f"out {i}"].data[call].vector] for call in range(len(calls))]


def main() -> None:
    job = json.loads(job_file.read_text())
    trees = trees_module.Trees(job["groups"], folder, owned.Owned("test"), None)
    modifier = bpy.context.object.modifiers.new("calls", "NODES")
    modifier.node_group = bpy.data.node_groups.new("calls", "GeometryNodeTree")
    geometry = nodes_module.sockets(Geometry="Geometry")
    nodes_module.set_interface(modifier.node_group, geometry, geometry)
    agreeing = 0
    for trial in job["trials"]:
        results = results_of(trees.group(trial["group"]), trial["calls"], modifier)
        # Random arguments may lie where a function has no result.
        judged = [(*call, found) for call, found in zip(trial["calls"], results, strict=True) if None not in call[1]]
        wrong = [
            (given, expected, found)
            for given, expected, found in judged
            if not all(math.isclose(a, b, rel_tol=1e-3, abs_tol=1e-4) for a, b in zip(expected, found, strict=False))
        ]
        if wrong or not judged:
            print(trial["name"], "differs:", wrong[:1])
        else:
            agreeing += 1
    print(agreeing, "functions agree")


main()
