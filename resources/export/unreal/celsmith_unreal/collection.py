"""The Material Parameter Collection. The HLSL reads it by index, so the order of its entries must be look.json's."""

from typing import Any

import unreal

from .editor import Look, open_asset, set_properties

Settings = dict[str, list[float]]


def open_collection(look: Look) -> Any:
    return open_asset(
        look.folder,
        "MPC_" + look.name,
        unreal.MaterialParameterCollection,
        unreal.MaterialParameterCollectionFactoryNew,
    )


def write_collection(look: Look, settings: Settings) -> None:
    """`settings` take the place of look.json's values. An entry that belongs to the project keeps what it has."""
    collection = open_collection(look)
    # An entry has an id by which materials know it, so it is kept.
    earlier = {
        str(it.get_editor_property("parameter_name")): it for it in collection.get_editor_property("vector_parameters")
    }
    entries = []
    for about in look.json["collection"]:
        name = about["name"]
        entry = earlier[name].copy() if name in earlier else unreal.CollectionVectorParameter()
        if name in settings or name not in earlier or not about.get("is_projects"):
            value = unreal.LinearColor(*settings.get(name, about["value"]))
            set_properties(entry, parameter_name=name, default_value=value)
        entries.append(entry)
    # A material that the look has dropped is still in the project, and must still find the entries that it reads.
    names = {about["name"] for about in look.json["collection"]}
    dropped = [entry.copy() for name, entry in earlier.items() if name not in names]
    entries += dropped[: max(len(earlier) - len(entries), 0)]
    set_properties(collection, scalar_parameters=[], vector_parameters=entries)


def set_in_world(look: Look, world: Any, settings: Settings) -> None:
    """Gives every entry its value in that world alone, and leaves the asset as it is."""
    collection = open_collection(look)
    for about in look.json["collection"]:
        value = unreal.LinearColor(*settings.get(about["name"], about["value"]))
        unreal.MaterialLibrary.set_vector_parameter_value(world, collection, about["name"], value)
