"""Puts the screen chain in the compositor."""

from typing import Any

import bpy

from .layout import arrange
from .nodes import Nodes, set_interface, sockets
from .owned import Json, Owned
from .trees import Trees

# On a scene whose film was opaque until the chain needed to know what the models cover.
SHOWS_SKY = "_celsmith_shows_sky"


def _add_passes(buffers: list[str]) -> None:
    layer = bpy.context.view_layer
    wanted = {"celsmith_" + name: "COLOR" for name in buffers if name not in ("scene", "geometry")}
    wanted["celsmith_open"] = "VALUE"
    if "geometry" in buffers:
        wanted |= {"celsmith_normal": "COLOR", "celsmith_id": "VALUE", "celsmith_paint": "VALUE"}
        layer.use_pass_z = layer.use_pass_normal = True
    for name, kind in wanted.items():
        if name not in layer.aovs:
            added = layer.aovs.add()
            added.name, added.type = name, kind
    layer.use_pass_environment = True


def _over_sky(nodes: Nodes, picture: Any) -> Any:
    """The Environment pass holds the sky where opaque surfaces leave it open. Our own world says how far that is."""
    render = nodes.node("CompositorNodeRLayers", layer=bpy.context.view_layer.name).outputs
    was_open = nodes.math("MAXIMUM", nodes.math("SUBTRACT", 1, render["Alpha"]), render["celsmith_open"])
    was_open = nodes.math("MAXIMUM", was_open, 1e-3)
    is_open = nodes.math("SUBTRACT", 1, nodes.node("CompositorNodeSeparateColor", picture).outputs["Alpha"])
    share = nodes.output("ShaderNodeMath", is_open, was_open, operation="DIVIDE", use_clamp=True)
    return nodes.vector("MULTIPLY_ADD", render["Environment"], share, picture)


def apply_chain(chain: Json | None, owned: Owned, trees: Trees, is_our_scene: bool, notices: list[str]) -> None:
    scene = bpy.context.scene
    if chain is None:
        if owned.owns(scene.compositing_node_group):
            scene.compositing_node_group = None
            scene.render.film_transparent &= not scene.pop(SHOWS_SKY, False)
        return
    _add_passes(chain["buffers"])
    group = trees.group(chain["group"])
    if scene.compositing_node_group and not owned.owns(scene.compositing_node_group):
        group.use_fake_user = True
        notices.append(
            f'The scene has its own compositing. Add the group "{group.name}" to it, with a transparent film'
        )
        return
    if not scene.render.film_transparent:
        scene[SHOWS_SKY] = scene.render.film_transparent = True
    nodes = Nodes(owned.new("node_groups", "compositing", "Celsmith Compositing", "CompositorNodeTree"))
    set_interface(nodes.tree, [], sockets(Image="Color"))
    picture = nodes.group(group).outputs[0]
    if scene.get(SHOWS_SKY):
        picture = _over_sky(nodes, picture)
    if "geometry" in chain["buffers"]:
        # EEVEE's filter would blend the ids of neighbouring surfaces, so edges are smoothed after the chain.
        if is_our_scene:
            scene.render.filter_size = 0
            picture = nodes.output("CompositorNodeAntiAliasing", picture)
        elif scene.render.filter_size > 0:
            notices.append("The screen chain finds the cleanest edges with the film's Filter Size at 0")
    if scene.render.resolution_y * scene.render.resolution_percentage > 100 * chain["height"]:
        notices.append("Export at the size that you render, or the screen chain's lines and blurs are cut short")
    nodes.finish([picture])
    arrange(nodes.tree)
    scene.compositing_node_group = nodes.tree
