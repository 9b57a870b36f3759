"""The lights, the probes that tell their shadows, and the heads."""

import math
from typing import Any

import bpy
from mathutils import Matrix

from .dressing import Dressed
from .drivers import drive
from .owned import MARK, Json, Owned, set_changed
from .spaces import matrix_of, placed

# Probes are so bright that the scene's other lights and its world count for nothing beside them.
PROBE_GAIN = 1e4
# A white surface shows 1 under a sun of the first strength, and at one metre from a lamp of the second.
FULL_SUN = math.pi
FULL_LAMP = 4 * math.pi**2
LIGHT_TYPES = ("SUN", "POINT", "SPOT")


class Rig:
    def __init__(self, look: Json, owned: Owned, collection: Any, dressed: list[Dressed]) -> None:
        self._look = look
        self._owned = owned
        self._collection = collection
        self._dressed = dressed
        self._heads: dict[int, Any] = {}
        # Each with the energy that stands for an intensity of 1.
        self.lights = [self._light(described) for described in look["lights"]]
        for channel, probe in enumerate(look["probes"]):
            models = sorted({it.model for it in dressed})
            for model in [None] if probe["takesOwnShadow"] else models:
                self._probe(probe["light"], channel, model)

    def _object(self, key: str, name: str, data: Any) -> Any:
        made = self._owned.new("objects", key, name, data)
        if not made.users_collection:
            self._collection.objects.link(made)
        return made

    def _linking(self, key: str, objects: list[Any], state: str) -> Any:
        """A collection for light linking, which lies in no scene."""
        collection = self._owned.new("collections", "linking/" + key, f"Celsmith {key}")
        for former in list(collection.objects):
            collection.objects.unlink(former)
        for member in objects:
            collection.objects.link(member)
        for entry in collection.collection_objects:
            entry.light_linking.link_state = state
        return collection

    def _light(self, described: Json) -> tuple[Any, float]:
        name, kind = described["name"], LIGHT_TYPES[described["kind"]]
        key = f"light/{kind}/{name}"
        data = self._owned.new("lights", key, name, kind)
        light = self._object(key, name, data)
        # Our lamps do not fade with the square of the distance. Other materials get as much half way out.
        full = FULL_SUN if kind == "SUN" else FULL_LAMP * (described["range"] / 2) ** 2
        set_changed(
            data, color=described["color"], energy=described["intensity"] * full, use_shadow=described["castsShadow"]
        )
        if kind == "SUN":
            set_changed(data, angle=2 * math.atan(described["shadowSoftness"] / self._look["radius"] / 2))
        else:
            softness = described["shadowSoftness"] / 2
            set_changed(data, use_custom_distance=True, cutoff_distance=described["range"], shadow_soft_size=softness)
        if kind == "SPOT":
            set_changed(data, spot_size=2 * described["halfAngle"], spot_blend=described["softness"])
        to_parent = placed(described["toWorld"])
        if described["followsCamera"]:
            to_parent = placed(self._look["camera"]["toWorld"]).inverted() @ to_parent
            light.parent = bpy.context.scene.camera
        elif light.parent == bpy.context.scene.camera and light.get("_celsmith_follows_camera"):
            light.parent = None
        light["_celsmith_follows_camera"] = described["followsCamera"]
        set_changed(light, matrix_basis=to_parent)
        if not described["shinesOnSet"]:
            everything = [it.object for it in self._dressed]
            light.light_linking.receiver_collection = self._linking("figures", everything, "INCLUDE")
        elif self._owned.owns(light.light_linking.receiver_collection):
            light.light_linking.receiver_collection = None
        return light, full

    def _probe(self, index: int, channel: int, model: int | None) -> None:
        """With a model, it shines on that alone, and that casts no shadow in it."""
        light = self.lights[index][0]
        is_sun = light.data.type == "SUN"
        which = "all" if model is None else f"model {model + 1}"
        members = [it for it in self._dressed if model in (None, it.model)]
        receivers = [it.object for it in members if it.is_whole]
        # A light that is linked to nothing shines on everything.
        if not receivers:
            return
        key = f"probe/{light[MARK]}/{which}"
        data = self._owned.new("lights", key, "Celsmith probe", "SUN" if is_sun else "POINT")
        probe = self._object(key, f"{light.name} shadow probe", data)
        probe.parent = light
        probe.hide_select = True
        probe.hide_viewport = probe.hide_render = False
        probe.light_linking.receiver_collection = self._linking(f"receivers of {which}", receivers, "INCLUDE")
        if model is not None:
            blockers = self._linking(f"all but {which}", [it.object for it in members], "EXCLUDE")
            probe.light_linking.blocker_collection = blockers
        data.color = [float(channel == other) for other in range(3)]
        data.specular_factor = data.transmission_factor = data.volume_factor = 0
        data.shadow_filter_radius = 0
        data.shadow_maximum_resolution = self._look["radius"] / 4000
        for name in ("use_shadow", "angle" if is_sun else "shadow_soft_size"):
            drive(data, name, "same", same=(light.data, name))
        if is_sun:
            data.energy = PROBE_GAIN * FULL_SUN
        else:
            drive(data, "energy", f"{PROBE_GAIN * FULL_LAMP} * reach * reach", reach=(light.data, "cutoff_distance"))

    def head(self, model: int) -> Any:
        """An empty that is the ball of that model's head."""
        if model not in self._heads:
            self._heads[model] = self._object(f"head/{model}", "Celsmith head", None)
            self._heads[model].empty_display_type = "SPHERE"
            self._attach(self._heads[model], self._look["heads"][model])
        return self._heads[model]

    def _attach(self, head: Any, described: Json) -> None:
        anchor = next((it for it in self._dressed if described["draw"] in it.draws), None)
        if anchor is None:
            set_changed(head, matrix_basis=placed(described["toWorld"]))
            return
        in_mesh = anchor.to_ours.inverted_safe() @ matrix_of(described["toMesh"])
        armature = anchor.object.find_armature()
        names = (described["bone"], described["ownBone"])
        bone = next((armature.data.bones[name] for name in names if armature and name in armature.data.bones), None)
        head.parent = armature if bone else anchor.object
        head.parent_type = "BONE" if bone else "OBJECT"
        head.matrix_parent_inverse = Matrix()
        if bone:
            head.parent_bone = bone.name
            # A child hangs from a bone's tail.
            tail = armature.matrix_world @ bone.matrix_local @ Matrix.Translation((0, bone.length, 0))
            head.matrix_parent_inverse = tail.inverted_safe() @ anchor.object.matrix_world
        set_changed(head, matrix_basis=in_mesh)
