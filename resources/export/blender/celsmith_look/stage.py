"""What only a new scene is given, and the model for a scene that lacks it."""

import math
import tempfile
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix

from .dressing import SOURCE, unnumbered
from .geometry import ModelFile
from .owned import Json, Owned, set_changed
from .spaces import placed
from .trees import Trees

# In radii of the model: enough to uncover the outline under its feet.
GROUND_SINKS = 0.005
# From lower than this, the lines of sight run too far.
LEAST_SLOPE = 0.05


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


def _sink(ground: Any, look: Json) -> None:
    """Along the exported camera's lines of sight, so that the picture stays as it was."""
    camera = placed(look["camera"]["toWorld"])
    depth = GROUND_SINKS * look["radius"]
    is_parallel = look["camera"]["ortho"] > 0
    back = camera.col[2].xyz if is_parallel else camera.translation - ground.matrix_world.translation
    if back.normalized().z < LEAST_SLOPE:
        move = Matrix.Translation((0, 0, -depth))
    elif is_parallel:
        move = Matrix.Translation(-back * depth / back.z)
    else:
        to_eye = Matrix.Translation(camera.translation)
        move = to_eye @ Matrix.Scale(1 + depth / back.z, 4) @ to_eye.inverted()
    ground.matrix_world = move @ ground.matrix_world


def import_model(look: Json, model: ModelFile, collection: Any, wanted: set[str]) -> None:
    """Of its meshes, it keeps those of the objects in `wanted`. The ground's name is empty."""
    before = set(bpy.data.objects)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.glb"
        path.write_bytes(model.with_an_empty_first_clip())
        bpy.ops.import_scene.gltf(filepath=str(path), disable_bone_shape=True, import_select_created_objects=False)
    bpy.context.view_layer.update()
    sources = {draw["placeholder"]: draw["object"] for draw in look["draws"]}
    added = [it for it in bpy.data.objects if it not in before]
    unwanted = []
    for new in added:
        for former in new.users_collection:
            former.objects.unlink(new)
        collection.objects.link(new)
        source = sources[unnumbered(new.data.materials[0].name)] if new.type == "MESH" else None
        if source is not None:
            new[SOURCE] = {"export": look["id"], "object": source}
        if source == "":
            _sink(new, look)
        if source not in wanted and (source is not None or wanted == {""}):
            unwanted.append(new)
    bpy.data.batch_remove(unwanted)
    bpy.context.view_layer.update()


def remove_placeholders(look: Json) -> None:
    names = {draw["placeholder"] for draw in look["draws"]}
    bpy.data.batch_remove([it for it in bpy.data.materials if unnumbered(it.name) in names])
