"""Holds Blender to the limits of docs/models.md."""

import os
import sys

import bpy

LEAST_MEMORY = 4 << 30
MEMORY_FOR_EACH_BYTE = 200


def limit_memory(files: list[str]) -> None:
    """Beyond what Blender holds now."""
    if sys.platform == "linux":
        import resource

        with open("/proc/self/statm", encoding="ascii") as status:
            held = int(status.read().split()[5]) * resource.getpagesize()
        size = sum(os.path.getsize(path) for path in files if os.path.isfile(path))
        allowed = held + LEAST_MEMORY + MEMORY_FOR_EACH_BYTE * size
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (allowed if hard < 0 else min(allowed, hard), hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def check_size(most_triangles: int, most_objects: int) -> None:
    """Before the export, which needs many times the memory of the meshes."""
    triangles = 0
    for count, instance in enumerate(bpy.context.evaluated_depsgraph_get().object_instances, 1):
        if instance.object.type == "MESH":
            triangles += len(instance.object.data.loops) - 2 * len(instance.object.data.polygons)
        if triangles > most_triangles:
            raise ValueError(f"it has over {most_triangles // 1_000_000} million triangles, which is the limit")
        if count > most_objects:
            raise ValueError(f"it has over {most_objects:,} objects, which is the limit")
