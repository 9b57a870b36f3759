"""The export as the other modules see it, and what they all do in the editor."""

import hashlib
import json
from pathlib import Path
from typing import Any

import unreal

Description = dict[str, Any]
ASSETS = unreal.EditorAssetLibrary
ACTORS = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)


class Look:
    """look.json, in one of its variants."""

    def __init__(self, home: Path, variant: str | None) -> None:
        self.home = home
        self.json: Description = json.loads((home / "look.json").read_text(encoding="utf-8"))
        self.name: str = self.json["name"]
        self.folder = "/Game/Celsmith/" + self.name
        names = [it["name"] for it in self.json["variants"]]
        if variant is not None and variant not in names:
            raise RuntimeError(f"There is no variant {variant}; the look has {', '.join(names)}")
        self.variant_index: int = self.json["shown_variant"] if variant is None else names.index(variant)
        self.variant: Description = self.json["variants"][self.variant_index]

    def tag(self, role: str) -> str:
        """Marks the actors that a later run finds again."""
        return f"Celsmith {self.name} {role}".strip()

    def actors(self, role: str) -> list[Any]:
        return [actor for actor in ACTORS.get_all_level_actors() if actor.actor_has_tag(self.tag(role))]

    def fingerprint(self, about: object, files: list[str]) -> str:
        digest = hashlib.sha256(json.dumps(about).encode())
        for file in files:
            digest.update((self.home / file).read_bytes())
        return digest.hexdigest()


def set_properties(target: Any, **values: Any) -> Any:
    for name, value in values.items():
        target.set_editor_property(name, value)
    return target


def set_quietly(target: Any, **values: Any) -> Any:
    """A material that hears of a change to itself or to an expression compiles again."""
    for name, value in values.items():
        target.set_editor_property(name, value, unreal.PropertyAccessChangeNotifyMode.NEVER)
    return target


def find_asset(folder: str, name: str) -> Any:
    path = f"{folder}/{name}"
    return ASSETS.load_asset(path) if ASSETS.does_asset_exist(path) else None


def open_asset(folder: str, name: str, kind: Any, factory: Any) -> Any:
    """The asset that an earlier run made, so that references to it hold; or else a new one."""
    asset = find_asset(folder, name) or unreal.AssetToolsHelpers.get_asset_tools().create_asset(
        name, folder, kind, factory()
    )
    if not isinstance(asset, kind):
        raise TypeError(f"Cannot make {folder}/{name}")
    return asset


def was_made_from(asset: Any, fingerprint: str, key: str = "Celsmith") -> bool:
    return asset is not None and ASSETS.get_metadata_tag(asset, key) == fingerprint


def mark_made_from(asset: Any, fingerprint: str, key: str = "Celsmith") -> None:
    ASSETS.set_metadata_tag(asset, key, fingerprint)
    # Metadata alone does not mark a package as changed.
    asset.modify()


def add_tag(actor: Any, tag: str) -> None:
    if not actor.actor_has_tag(tag):
        set_properties(actor, tags=[*actor.get_editor_property("tags"), tag])


def spawn(kind: Any, label: str, tag: str) -> Any:
    actor = ACTORS.spawn_actor_from_class(kind, unreal.Vector(0, 0, 0))
    actor.set_actor_label(label)
    add_tag(actor, tag)
    return actor


def make_movable(actor: Any) -> None:
    actor.get_editor_property("root_component").set_mobility(unreal.ComponentMobility.MOVABLE)


def move(actor: Any, place: Description) -> None:
    forward = unreal.Vector(*place["forward"])
    rotation = (
        unreal.MathLibrary.make_rot_from_xz(forward, unreal.Vector(*place["up"]))
        if "up" in place
        else unreal.MathLibrary.make_rot_from_x(forward)
    )
    make_movable(actor)
    actor.set_actor_location_and_rotation(unreal.Vector(*place["position"]), rotation, False, True)
    actor.set_actor_scale3d(unreal.Vector(*[place.get("scale", 1.0)] * 3))
