"""Hidden objects are exported too, since Celsmith's outliner can show them. Excluded collections are not."""

from typing import Any

import bpy


def shown_within(collection: Any, layer: Any = None) -> set[Any]:
    """`layer` is the collection's entry in the view layer; one that is only instanced has none."""
    if layer and (layer.exclude or layer.hide_viewport or collection.hide_viewport or collection.hide_render):
        return set()
    shown = {it for it in collection.objects if not (it.hide_viewport or it.hide_render or (layer and it.hide_get()))}
    for item in list(shown):
        if item.instance_type == "COLLECTION" and item.instance_collection:
            shown |= shown_within(item.instance_collection)
    layers = {it.collection: it for it in layer.children} if layer else {}
    for child in collection.children:
        if not (child.hide_viewport or child.hide_render):
            shown |= shown_within(child, layers.get(child))
    return shown


def open_layers(layer: Any) -> None:
    for child in layer.children:
        child.hide_viewport = False
        open_layers(child)


def reveal_all() -> set[str]:
    """Blender applies no modifiers to what is hidden. Gives the names of the objects that were."""
    view_layer = bpy.context.view_layer
    shown = shown_within(bpy.context.scene.collection, view_layer.layer_collection)
    hidden = {it.name for it in bpy.data.objects} - {it.name for it in shown}
    # A skin needs its armature, wherever that is kept.
    for armature in {it.find_armature() for it in view_layer.objects} - {None, *view_layer.objects}:
        bpy.context.scene.collection.objects.link(armature)
    for block in (*bpy.data.collections, *bpy.data.objects):
        if block.hide_viewport:
            block.hide_viewport = False
    open_layers(view_layer.layer_collection)
    view_layer.update()
    for item in view_layer.objects:
        item.hide_set(False)
    return hidden
