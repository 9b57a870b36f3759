"""What one run of apply_look.py does."""

import argparse
import itertools
from pathlib import Path
from typing import Any

import unreal

from .check import check, open_blank_level
from .collection import write_collection
from .editor import ACTORS, ASSETS, Look, add_tag
from .materials import build_instances
from .models import can_dress, update_models
from .parts import PARTS, settings_with, update_parts


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="apply_look.py")
    for name in PARTS:
        parser.add_argument("--" + name, dest="parts", action="append_const", const=name, default=[])
    parser.add_argument("--no-model", action="store_true")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--variant")
    choice.add_argument("--check", action="store_true")
    return parser.parse_args(arguments)


def retag_first_release(look: Look) -> None:
    """It left out of a look's name any letter that is not in ASCII."""
    earlier = "Celsmith " + look.json["first_release_name"]
    actors = ACTORS.get_all_level_actors()
    if any(actor.actor_has_tag(earlier) for actor in actors):
        for actor, role in itertools.product(actors, ["", "model"]):
            if actor.actor_has_tag(f"{earlier} {role}".strip()):
                add_tag(actor, look.tag(role))


def clear_first_release(look: Look) -> tuple[list[str], list[Any]]:
    """Its script gave one tag to the hulls, lights, camera and volume. Gives the parts that they become, and the actors
    that had hulls."""
    earlier = look.actors("")
    dressed = [parent for it in earlier if (parent := it.get_attach_parent_actor())]
    for actor in earlier:
        ACTORS.destroy_actor(actor)
    return ["screen", "rig", "camera", "tone"] if earlier else [], dressed


def apply(look: Look, options: argparse.Namespace) -> None:
    retag_first_release(look)
    kept = [actor for actor in ACTORS.get_selected_level_actors() if not actor.actor_has_tag(look.tag(""))]
    inherited, dressed = clear_first_release(look)
    parts = [name for name in PARTS if name in options.parts + inherited or look.actors(name)]
    write_collection(look, settings_with(look, parts))
    instances = build_instances(look)
    own_actors = [actor for actor in kept + dressed if can_dress(look, actor)]
    update_models(look, instances, own_actors, may_place=not options.no_model and not inherited)
    update_parts(look, parts, instances)
    # Spawning selects.
    ACTORS.set_selected_level_actors([actor for actor in ACTORS.get_all_level_actors() if actor in kept])


def run_check(look: Look) -> None:
    world = open_blank_level()
    write_collection(look, {})
    check(look, world, build_instances(look))


def run(home: Path, arguments: list[str]) -> None:
    options = parse(arguments)
    if not hasattr(unreal.MaterialProperty, "MP_WORLD_POSITION_OFFSET"):
        raise RuntimeError("A Celsmith look needs Unreal 5.7 or later")
    look = Look(home, options.variant)
    if options.check:
        run_check(look)
    else:
        apply(look, options)
    ASSETS.save_directory(look.folder)
