"""What only a new scene is given, and the model for a scene that lacks it."""

import math
from pathlib import Path
from typing import Any

import bpy

from .dressing import SOURCE, unnumbered
from .owned import Json, Owned, set_changed
from .spaces import placed
from .trees import Trees

# In radii of the model: enough to uncover the outline under its feet.
GROUND_SINKS = 0.005


def begin_scene() -> None:
    scene = bpy.context.scene
    bpy.data.batch_remove(list(scene.objects))
    scene.render.engine = "BLENDER_EEVEE"
    scene.eevee.taa_render_samples = 16
    scene.render.filter_size = 1
    scene.render.dither_intensity = 0
    scene.render.anisotropic_filter = "FILTER_0"
    scene.view_settings.view_transform = "Standard"


def place_camera(look: Json, owned: Owned, collection: Any) -> None:
    described = look["camera"]
    data = owned.new("cameras", "camera", "Camera")
    camera = owned.new("objects", "camera", "Camera", data)
    if not camera.users_collection:
        collection.objects.link(camera)
    set_changed(camera, matrix_basis=placed(described["toWorld"]))
    set_changed(
        data,
        type="ORTHO" if described["ortho"] > 0 else "PERSP",
        sensor_fit="VERTICAL",
        lens=data.sensor_height / 2 / math.tan(math.radians(described["fov"]) / 2),
        ortho_scale=described["ortho"] or 1,
        clip_start=described["clip"][0],
        clip_end=described["clip"][1],
    )
    bpy.context.scene.camera = bpy.context.scene.camera or camera


def update_scene(look: Json, owned: Owned, trees: Trees) -> None:
    scene = bpy.context.scene
    if list(scene.get("_celsmith_size", [])) != look["size"]:
        scene["_celsmith_size"] = look["size"]
        scene.render.resolution_x, scene.render.resolution_y = look["size"]
    is_first = owned.find("worlds", "world") is None
    world = owned.new("worlds", "world", "Celsmith")
    trees.fill(world.node_tree, look["world"])
    if is_first:
        # Or else a bright sky would be made into one more sun.
        world.sun_threshold = 0
        scene.world = world


def import_model(look: Json, path: Path, collection: Any, wanted: set[str]) -> None:
    """Of its meshes, it keeps those of the objects in `wanted`. The ground's name is empty."""
    before = set(bpy.data.objects)
    bpy.ops.import_scene.gltf(filepath=str(path), disable_bone_shape=True, import_select_created_objects=False)
    sources = {draw["placeholder"]: draw["object"] for draw in look["draws"]}
    added = [it for it in bpy.data.objects if it not in before]
    unwanted = []
    for new in added:
        for former in new.users_collection:
            former.objects.unlink(new)
        collection.objects.link(new)
        # The importer plays the first clip, which would hide the look's pose. All clips wait in the NLA.
        for animated in (new, getattr(new.data, "shape_keys", None)):
            if animated and animated.animation_data:
                animated.animation_data.action = None
        source = sources[unnumbered(new.data.materials[0].name)] if new.type == "MESH" else None
        if source is not None:
            new[SOURCE] = {"export": look["name"], "object": source}
        if source == "":
            new.location.z -= GROUND_SINKS * look["radius"]
        if source not in wanted and (source is not None or wanted == {""}):
            unwanted.append(new)
    bpy.data.batch_remove(unwanted)
    bpy.context.view_layer.update()


def remove_placeholders(look: Json) -> None:
    names = {draw["placeholder"] for draw in look["draws"]}
    bpy.data.batch_remove([it for it in bpy.data.materials if unnumbered(it.name) in names])
