"""Run in Blender: writes the files of blender_import_test into the folder given."""

import sys
from pathlib import Path
from typing import Any

import bpy

FOLDER = Path(sys.argv[-1])


def start() -> None:
    bpy.ops.wm.read_homefile(use_empty=True)


def save(name: str) -> None:
    bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / name))


def add_card(name: str, left: float = 0) -> Any:
    """One unit square, upright and facing the front."""
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(left, 0, 0), (left + 1, 0, 0), (left + 1, 0, 1), (left, 0, 1)], [], [(0, 1, 2, 3)])
    mesh.uv_layers.new()
    card = bpy.data.objects.new(name, mesh)
    bpy.context.scene.collection.objects.link(card)
    return card


def add_material(card: Any) -> Any:
    material = bpy.data.materials.new(card.name)
    card.data.materials.append(material)
    return material.node_tree


def add_image(tree: Any, name: str, color: tuple[float, ...]) -> Any:
    image = bpy.data.images.new(name, 2, 2)
    image.generated_color = color
    image.save(filepath=str(FOLDER / name))
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = bpy.data.images.load(str(FOLDER / name))
    return node


def add_textured(name: str, color: tuple[float, ...]) -> Any:
    tree = add_material(add_card(name))
    node = add_image(tree, name + ".png", color)
    tree.links.new(node.outputs[0], tree.nodes["Principled BSDF"].inputs["Base Color"])
    return node.image


def add_toon(name: str) -> Any:
    """Gives the input that is multiplied by a band of light."""
    tree = add_material(add_card(name))
    chain = [tree.nodes.new("ShaderNode" + kind) for kind in ("BsdfDiffuse", "ShaderToRGB", "ValToRGB", "MixRGB")]
    chain[3].blend_type = "MULTIPLY"
    tree.links.new(chain[0].outputs[0], chain[1].inputs[0])
    tree.links.new(chain[1].outputs[0], chain[2].inputs[0])
    tree.links.new(chain[2].outputs[0], chain[3].inputs[1])
    tree.links.new(chain[3].outputs[0], tree.nodes["Material Output"].inputs[0])
    return chain[3].inputs[2]


def make_character() -> None:
    """A mirrored, subdivided card from -2 to 2. `tall` doubles its height, and `Walk` lifts it by 3."""
    start()
    body = add_card("Body", left=1)
    body.data.shade_smooth()
    body.data.normals_split_custom_set([(0, -0.6, 0.8)] * 4)
    body.shape_key_add(name="Basis")
    for name in ("tall", "half"):
        key = body.shape_key_add(name=name, from_mix=False)
        key.value = 0
        key.data[2].co.z = key.data[3].co.z = 2
    key.value = 0.5
    for frame, value in ((1, 0), (25, 1)):
        body.data.shape_keys.key_blocks["tall"].value = value
        body.data.shape_keys.key_blocks["tall"].keyframe_insert("value", frame=frame)
    body.data.shape_keys.animation_data.action.name = "Grow"

    bpy.ops.object.armature_add()
    rig = bpy.context.object
    body.parent = rig
    body.vertex_groups.new(name="Bone").add(range(4), 1, "REPLACE")
    body.modifiers.new("Mirror", "MIRROR")
    body.modifiers.new("Skin", "ARMATURE").object = rig
    body.modifiers.new("Split", "SUBSURF").subdivision_type = "SIMPLE"
    body.modifiers["Split"].use_custom_normals = True
    for frame, lift in ((1, 0), (25, 3)):
        rig.pose.bones[0].location.y = lift
        rig.pose.bones[0].keyframe_insert("location", frame=frame)
    rig.animation_data.action.name = "Walk"
    bpy.context.scene.frame_set(1)
    rig.hide_viewport = True
    spare = add_card("Spare")
    spare.modifiers.new("Row", "ARRAY").count = 3
    spare.hide_viewport = True
    save("character.blend")


def make_materials() -> None:
    start()
    add_textured("outside", (1, 0, 0, 1))
    add_textured("packed", (0, 1, 0, 1)).pack()
    add_textured("lost", (1, 1, 1, 1))
    color = add_toon("toon")
    color.id_data.links.new(add_image(color.id_data, "toon.png", (0, 0, 1, 1)).outputs[0], color)
    add_toon("plain toon").default_value = (1, 0.5, 0, 1)
    save("materials.blend")
    for name in ("packed.png", "lost.png"):
        (FOLDER / name).unlink()


def make_scenes() -> None:
    """Also with a script and a driver that would each leave a file."""
    start()
    card = add_card("Near")
    script = bpy.data.texts.new("start.py")
    touch = f"open({str(FOLDER / 'ran')!r}, 'w').close()"
    script.write(touch)
    script.use_module = True
    card.driver_add("location", 0).driver.expression = touch + " or 0"
    bpy.context.scene.unit_settings.scale_length = 0.01
    far = add_card("Far", left=5)
    bpy.context.scene.collection.objects.unlink(far)
    bpy.data.scenes.new("Other").collection.objects.link(far)
    save("scenes.blend")


def make_crowd() -> None:
    """Instances of 80,000 triangles, 900 times over."""
    start()
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=200, y_subdivisions=200)
    tile = bpy.context.object
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=29, y_subdivisions=29)
    tile.parent = bpy.context.object
    tile.parent.instance_type = "VERTS"
    save("crowd.blend")


def make_cards() -> None:
    """Two versions of one model; and as USD and Alembic, if this Blender has them."""
    start()
    card = add_card("Card", left=-0.5)
    add_material(card)
    save("card.blend")
    if bpy.app.build_options.usd:
        for suffix in ("usda", "usdc", "usdz"):
            bpy.ops.wm.usd_export(filepath=str(FOLDER / f"card.{suffix}"))
    if bpy.app.build_options.alembic:
        bpy.ops.wm.alembic_export(filepath=str(FOLDER / "card.abc"), start=1, end=1)
    card.modifiers.new("Row", "ARRAY")
    save("cards.blend")


for make in (make_character, make_materials, make_scenes, make_crowd, make_cards):
    make()
