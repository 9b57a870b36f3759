"""Run in Blender: its compositor lays the lines of passes.exr over the colour, and picks mattes by name.

Arguments: an object's name, a material's, and the folder. Leaves over.png, object.png and material.png.
"""

import sys
from pathlib import Path

import bpy

# Blender gives no size for an image with layers.
SIDE = 135
OBJECT, MATERIAL, FOLDER = sys.argv[-3], sys.argv[-2], Path(sys.argv[-1])

scene = bpy.context.scene
tree = scene.compositing_node_group = bpy.data.node_groups.new("Passes", "CompositorNodeTree")
tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
output = tree.nodes.new("NodeGroupOutput")
passes = tree.nodes.new("CompositorNodeImage")
passes.image = bpy.data.images.load(str(FOLDER / "passes.exr"))
scene.render.resolution_x, scene.render.resolution_y = SIDE, SIDE
scene.render.compositor_device = "CPU"
scene.render.dither_intensity = 0
scene.view_settings.view_transform = "Standard"
names = {socket.name for socket in passes.outputs}
assert names >= {"color", "lines", "base", "highlights", "shade", "shadow", "depth", "normal"}, names

over = tree.nodes.new("CompositorNodeAlphaOver")
tree.links.new(passes.outputs["color"], over.inputs["Background"])
tree.links.new(passes.outputs["lines"], over.inputs["Foreground"])
results = {"over": over.outputs[0]}
for kind, name in (("Object", OBJECT), ("Material", MATERIAL)):
    matte = tree.nodes.new("CompositorNodeCryptomatteV2")
    matte.source = "IMAGE"
    matte.image = passes.image
    matte.layer_name = "Crypto" + kind
    matte.matte_id = name
    results[kind.lower()] = matte.outputs["Matte"]

for name, socket in results.items():
    tree.links.new(socket, output.inputs[0])
    scene.render.filepath = str(FOLDER / f"{name}.png")
    bpy.ops.render.render(write_still=True)
