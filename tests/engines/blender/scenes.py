"""Checks, with no render, what build.py does to scenes. Blender has just run the first of three exports.

All are of a ball of radius 1 on a bone called Head, seen from the front in a picture 2.7 m high.
"""

import itertools
import json
import math
import runpy
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector

FIRST, SECOND, OTHER = map(Path, sys.argv[sys.argv.index("--") + 1 :])
NAME = json.loads((FIRST / "look.json").read_text())["draws"][0]["object"]
HULL_WIDTH = 40 * 2.7 / 1080
KINDS = ("objects", "meshes", "materials", "node_groups", "lights", "collections", "images")


def run(folder: Path) -> Any:
    return runpy.run_path(str(folder / "build.py"), run_name="__main__")["notices"]


def evaluated(block: Any) -> Any:
    return block.evaluated_get(bpy.context.evaluated_depsgraph_get())


def near(found: Any, expected: Any, tolerance: float = 1e-3) -> None:
    assert (Vector(found) - Vector(expected)).length < tolerance, f"{tuple(found)} is not {expected}"


def of_type(kind: str) -> list[Any]:
    return [it for it in bpy.context.scene.objects if it.type == kind]


def names() -> list[list[str]]:
    return [[it.name for it in getattr(bpy.data, kind)] for kind in KINDS]


def source_vector(group: str, label: str) -> list[float]:
    node = next(it for it in evaluated(bpy.data.node_groups[group]).nodes if it.label == label)
    return [socket.default_value for socket in node.inputs]


def threshold() -> Any:
    return bpy.data.node_groups["bands values"].nodes["Group Output"].inputs["Threshold"]


def check_hull(ball: Any, centre: tuple[float, float, float], width: float = HULL_WIDTH) -> None:
    """All round the silhouette, it stands that far out."""
    mesh = evaluated(ball).data
    hull = {i for face in mesh.polygons if "hull" in mesh.materials[face.material_index].name for i in face.vertices}
    offsets = [(ball.matrix_world @ mesh.vertices[i].co - Vector(centre)).xz for i in hull]
    for step in range(16):
        way = Vector((math.cos(step * math.pi / 8), math.sin(step * math.pi / 8)))
        assert abs(max(map(way.dot, offsets)) - 1 - width) < 0.1 * width, (step, max(map(way.dot, offsets)))


def a_new_scene_is_ready_to_render() -> None:
    scene = bpy.context.scene
    assert "Cube" not in scene.objects and "Light" not in scene.objects
    assert scene.camera.data.type == "ORTHO" and scene.render.resolution_y == 270
    assert scene.view_settings.view_transform == "Standard" and scene.world.name == "Celsmith"
    assert [it.name for it in of_type("MESH")[0].data.materials] == [f"toon {NAME}", f"toon {NAME} (hull)"]
    drivers = [it.driver for tree in bpy.data.node_groups if tree.animation_data for it in tree.animation_data.drivers]
    assert drivers and all(driver.is_valid and driver.is_simple_expression for driver in drivers)


def groups_are_named_and_tidy() -> None:
    descriptor = json.loads((Path(__file__).parents[3] / "resources/nodes/toon_bands.json").read_text())
    port = next(it for it in descriptor["inputs"] if isinstance(it, dict) and it["id"] == "softness")
    for group in (descriptor["label"], "bands values"):
        socket = bpy.data.node_groups[group].interface.items_tree["Softness"]
        assert socket.description == port["help"] and [socket.min_value, socket.max_value] == port.get("range", [0, 1])
    for tree in bpy.data.node_groups:
        assert all(link.is_valid and link.from_node.location.x < link.to_node.location.x for link in tree.links), tree
        assert all((a.location - b.location).length > 60 for a, b in itertools.combinations(tree.nodes, 2)), tree


def shading_follows_an_animated_light() -> None:
    key = bpy.data.objects["key"]
    for frame, angle, color in ((1, 0, (1, 1, 1)), (9, math.pi / 2, (1, 0.5, 0))):
        key.rotation_euler, key.data.color = (0, angle, 0), color
        key.keyframe_insert("rotation_euler", frame=frame)
        key.data.keyframe_insert("color", frame=frame)
    for frame, to_light, color in ((1, (0, 0, 1), (1, 1, 1)), (9, (1, 0, 0), (1, 0.5, 0))):
        bpy.context.scene.frame_set(frame)
        near(source_vector("Celsmith light 1", "Z"), to_light)
        near(source_vector("Celsmith light 1", "Colour"), color)
        near(evaluated(key.children[0]).matrix_world.col[2].xyz, to_light)
    key.animation_data_clear()


def hull_and_head_follow_the_pose() -> None:
    (ball,), (armature,) = of_type("MESH"), of_type("ARMATURE")
    check_hull(ball, (0, 0, 0))
    right = Vector(source_vector("Celsmith head 1", "X"))
    assert right.normalized().x > 0.99
    ball.data.shape_keys.key_blocks["slide"].value = 1
    check_hull(ball, (1, 0, 0))
    bone = armature.pose.bones["Head"]
    turn = Vector((1, 0, 0)).rotation_difference((0, 0, 1))
    bone.matrix = turn.to_matrix().to_4x4() @ bone.matrix
    check_hull(ball, (0, 0, 1))
    near(source_vector("Celsmith head 1", "X"), turn @ right)
    bpy.context.scene.camera.data.ortho_scale *= 2
    check_hull(ball, (0, 0, 1), 2 * HULL_WIDTH)


def a_second_run_updates_in_place() -> None:
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(tempfile.mkdtemp(dir=FIRST.parent)) / "shot.blend"))
    bpy.ops.wm.revert_mainfile()
    threshold().default_value = 0.25
    before = names()
    run(FIRST)
    assert names() == before, [set(now) ^ set(then) for now, then in zip(names(), before, strict=True)]
    assert threshold().default_value == 0.25
    run(SECOND)
    assert math.isclose(threshold().default_value, 0.7, abs_tol=1e-6)
    assert "lamp" not in bpy.data.objects and bpy.context.scene.compositing_node_group
    # The export has dimmed the key, and has not moved it.
    assert math.isclose(bpy.data.objects["key"].data.energy, math.pi / 2, abs_tol=1e-6)
    near(source_vector("Celsmith light 1", "Z"), (1, 0, 0))
    check_hull(of_type("MESH")[0], (0, 0, 1), 2 * HULL_WIDTH)
    run(FIRST)
    assert names() == before
    assert not bpy.context.scene.compositing_node_group and not bpy.context.scene.render.film_transparent


def another_export_of_a_namesake_takes_nothing() -> None:
    (ball,) = of_type("MESH")
    tree, objects = ball.modifiers[-1].node_group, set(bpy.data.objects)
    threshold().default_value = 0.25
    run(OTHER)
    assert len(of_type("MESH")) == 2 and ball.modifiers[-1].node_group == tree and objects < set(bpy.data.objects)
    assert threshold().default_value == 0.25 and "bands values.001" in bpy.data.node_groups


def an_open_scene_is_dressed_by_name() -> None:
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    scene.camera.location, scene.camera.rotation_euler = (0, -9, 0), (math.pi / 2, 0, 0)
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 2.7 * 1920 / 1080
    scene.compositing_node_group = bpy.data.node_groups.new("own", "CompositorNodeTree")
    bpy.ops.mesh.primitive_uv_sphere_add(segments=64, ring_count=32, location=(3, 0, 0))
    ball = bpy.context.object
    ball.name = NAME
    ball.data.materials.append(own := bpy.data.materials.new(NAME))

    def theirs() -> list[Any]:
        cube, light = bpy.data.objects["Cube"], bpy.data.objects["Light"]
        whole = [scene.camera, scene.world, scene.view_settings.view_transform, scene.render.resolution_y]
        return [*whole, scene.compositing_node_group, light.light_linking.receiver_collection, *cube.modifiers]

    before = theirs()
    for _ in range(2):
        notices = run(SECOND)
        assert theirs() == before and len(of_type("MESH")) == 2 and len(ball.modifiers) == 1
    assert any("own compositing" in it for it in notices) and any("Standard" in it for it in notices)
    check_hull(ball, (3, 0, 0))
    assert {ball.data.materials[face.material_index] for face in ball.data.polygons} == {own}
    shown = evaluated(ball).data
    assert all(shown.materials[face.material_index].name.startswith("toon") for face in shown.polygons)
    assert bpy.data.objects["key"].children[0].light_linking.receiver_collection.objects[:] == [ball]

    bpy.data.objects.remove(ball)
    run(SECOND)
    assert theirs() == before and len(of_type("MESH")) == 2 and len(of_type("ARMATURE")) == 1


a_new_scene_is_ready_to_render()
groups_are_named_and_tidy()
shading_follows_an_animated_light()
hull_and_head_follow_the_pose()
a_second_run_updates_in_place()
another_export_of_a_namesake_takes_nothing()
an_open_scene_is_dressed_by_name()
print("all scenes are right")
