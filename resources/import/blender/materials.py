"""Keeps the colour and the texture of materials that the glTF exporter would leave white or black.

It reads only a Principled BSDF, and a toon material is seldom one.
"""

import re
from collections.abc import Iterator
from typing import Any

import bpy

# The property on all that an export to Blender makes.
OF_LOOK = "celsmith"
COLOR_INPUT = re.compile("base|albedo|diffuse|main|^lit|^colou?r$", re.IGNORECASE)
NOT_COLOR_INPUT = re.compile("normal|height|rough|metal|^fac|alpha|mask|matcap|sphere|displace", re.IGNORECASE)
# What a Base Color may come from.
EXPORTED_SOURCES = {"TEX_IMAGE", "VERTEX_COLOR", "ATTRIBUTE"}


def materials_in_use() -> list[Any]:
    return [it for it in bpy.data.materials if it.users and OF_LOOK not in it]


def output_of(tree: Any) -> Any:
    return next((it for it in tree.nodes if it.type == "GROUP_OUTPUT" and it.is_active_output), None)


def upstream(sockets: Any, only_color: bool = False, seen: set[Any] | None = None) -> Iterator[Any]:
    """The nodes that feed these inputs, within groups too. The likeliest source of the colour comes first."""
    seen = set() if seen is None else seen
    for socket in sorted(sockets, key=lambda it: not COLOR_INPUT.search(it.name)):
        if not socket.is_linked or (only_color and NOT_COLOR_INPUT.search(socket.name)):
            continue
        for node in (link.from_node for link in socket.links if not link.is_muted and link.from_node not in seen):
            seen.add(node)
            yield node
            yield from upstream(node.inputs, only_color, seen)
            if node.type == "GROUP" and node.node_tree and (inner := output_of(node.node_tree)):
                yield from upstream(inner.inputs, only_color, seen)


def surface_of(material: Any) -> Any:
    tree = material.node_tree
    output = tree and (tree.get_output_node("EEVEE") or tree.get_output_node("CYCLES"))
    return output.inputs["Surface"] if output else None


def plain_color(nodes: list[Any], material: Any) -> tuple[float, ...]:
    """The first that the nodes state, passing over the white that only gathers light for a ramp."""
    colors = []
    for node in nodes:
        if node.type == "RGB":
            colors.append(node.outputs[0].default_value)
        elif node.type == "VALTORGB":
            colors.append(max((it.color for it in node.color_ramp.elements), key=lambda it: sum(it[:3])))
        else:
            stated = [it for it in node.inputs if it.type == "RGBA" and it.enabled and not it.is_linked]
            stated.sort(key=lambda it: not COLOR_INPUT.search(it.name))
            is_mix = node.type in {"MIX", "MIX_RGB"}
            colors += [it.default_value for it in stated if is_mix or COLOR_INPUT.search(it.name)]
    return tuple(next((it for it in colors if min(it[:3]) < 1), colors[0] if colors else material.diffuse_color))


def rebuild(material: Any, surface: Any) -> None:
    tree = material.node_tree
    is_see_through = any(it.type == "BSDF_TRANSPARENT" for it in upstream([surface]))
    nodes = [it for it in upstream([surface], only_color=True) if it.type != "BSDF_TRANSPARENT"]
    images = [it for it in nodes if it.type == "TEX_IMAGE" and it.image and not it.image.colorspace_settings.is_data]
    painted = [it for it in nodes if it.type == "VERTEX_COLOR" and it.id_data == tree]
    principled = tree.nodes.new("ShaderNodeBsdfPrincipled")
    principled.inputs["Base Color"].default_value = plain_color(nodes, material)
    source = next(iter(images + painted), None)
    if source and source.id_data != tree:
        source = tree.nodes.new("ShaderNodeTexImage")
        source.image = images[0].image
    if source:
        tree.links.new(source.outputs["Color"], principled.inputs["Base Color"])
    if source and is_see_through:
        # The exporter takes this for a cutout, which keeps the material's shadow and lines.
        cut = tree.nodes.new("ShaderNodeMath")
        cut.operation = "ROUND"
        tree.links.new(source.outputs["Alpha"], cut.inputs[0])
        tree.links.new(cut.outputs[0], principled.inputs["Alpha"])
    tree.links.new(principled.outputs[0], surface)


def simplify(material: Any) -> bool:
    """Whether it had to."""
    surface = surface_of(material)
    if not surface or not surface.is_linked:
        return False
    nodes = list(upstream([surface]))
    principled = next((it for it in nodes if it.type == "BSDF_PRINCIPLED"), None)
    if not principled or any(it.type == "SHADERTORGB" for it in nodes):
        rebuild(material, surface)
        return True
    base = principled.inputs["Base Color"]
    sources = list(upstream([base]))
    kinds = {it.type for it in sources}
    if kinds <= {"RGB", "REROUTE"} or kinds & {*EXPORTED_SOURCES, "GROUP_INPUT"}:
        return False
    base.default_value = plain_color(sources, material)
    principled.id_data.links.remove(base.links[0])
    return True


def simplify_all() -> list[str]:
    """Gives notes for the user."""
    names = sorted({it.name for it in materials_in_use() if simplify(it)})
    listed = ", ".join(names[:8]) + (" and more" if len(names) > 8 else "")
    return [f"only a colour or a texture is taken from the nodes of {listed}"] if names else []


def images_in_use() -> set[Any]:
    surfaces = [surface for it in materials_in_use() if (surface := surface_of(it))]
    return {it.image for it in upstream(surfaces) if it.type == "TEX_IMAGE" and it.image}


def external_images() -> list[Any]:
    return sorted((it for it in images_in_use() if it.source == "FILE" and not it.packed_file), key=lambda it: it.name)


def has_only_legacy_textures() -> bool:
    """Blender has dropped the textures of its old renderer's materials, and left their images."""
    return not images_in_use() and any(it.source == "FILE" for it in bpy.data.images)


def stand_in_for(missing: dict[Any, str]) -> dict[str, str]:
    """The exporter would drop these images unsaid. Gives the path that each stand-in's name stands for."""
    paths: dict[str, str] = {}
    for image, path in missing.items():
        stand_in = bpy.data.images.new(f"celsmith-missing-{len(paths)}", 1, 1, alpha=True)
        stand_in.generated_color = (1, 1, 1, 1)
        for tree in (*bpy.data.node_groups, *(it.node_tree for it in bpy.data.materials if it.node_tree)):
            for node in tree.nodes:
                if node.type == "TEX_IMAGE" and node.image == image:
                    node.image = stand_in
        paths[stand_in.name] = image.filepath.removeprefix("//") if not image.library else path
    return paths
