"""Builds each export that is named after `--`, and renders it at one sample to lined.png in its folder.

With `--bare`, it renders bare.png too, which has no lines.
"""

import runpy
import sys
from pathlib import Path

import bpy


def render(path: Path) -> None:
    bpy.context.scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True)


def remove_lines() -> None:
    for tree in bpy.data.node_groups:
        for node in tree.nodes:
            if node.label == "Hulls":
                node.mute = True
            elif node.type == "GROUP_OUTPUT" and tree.type == "COMPOSITING" and " values" in tree.name:
                is_line = "From surface" in node.inputs
                for socket in node.inputs:
                    if is_line and socket.name == "Width":
                        socket.default_value = 0
                    elif socket.name.endswith((" low", " high")):
                        socket.default_value = 1e20


def capture(folder: Path, wants_bare: bool) -> None:
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    runpy.run_path(str(folder / "build.py"))["build"](is_new_scene=True)
    scene = bpy.context.scene
    scene.eevee.taa_render_samples = 1
    scene.render.filter_size = 0
    for node in scene.compositing_node_group.nodes if scene.compositing_node_group else []:
        node.mute = node.bl_idname == "CompositorNodeAntiAliasing"
    render(folder / "lined.png")
    if wants_bare:
        remove_lines()
        render(folder / "bare.png")


arguments = sys.argv[sys.argv.index("--") + 1 :]
for argument in arguments:
    if argument != "--bare":
        capture(Path(argument), "--bare" in arguments)
