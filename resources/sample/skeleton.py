"""Pip's bones, and how they move her."""

import math

from glb import Bones
from shapes import Vec, add, scale, sub

SHOULDERS: dict[str, Vec] = {"left": (0.095, 0.59, 0), "right": (-0.095, 0.59, 0)}
HANDS: dict[str, Vec] = {"left": (0.255, 0.455, 0.04), "right": (-0.275, 0.47, 0.09)}
ELBOW = 0.42  # Of the way from shoulder to hand, as is the wrist.
WRIST = 0.82
KNEE = 0.19
ANKLE = 0.06


def make_bones() -> Bones:
    bones: Bones = {
        "hips": (None, (0, 0.38, 0)),
        "spine": ("hips", (0, 0.46, 0)),
        "chest": ("spine", (0, 0.54, 0)),
        "neck": ("chest", (0, 0.66, 0)),
        "head": ("neck", (0, 0.7, 0)),
    }
    for side, x in (("left", 0.068), ("right", -0.068)):
        arm = sub(HANDS[side], SHOULDERS[side])
        bones |= {
            f"{side}UpperArm": ("chest", SHOULDERS[side]),
            f"{side}LowerArm": (f"{side}UpperArm", add(SHOULDERS[side], scale(arm, ELBOW))),
            f"{side}Hand": (f"{side}LowerArm", add(SHOULDERS[side], scale(arm, WRIST))),
            f"{side}UpperLeg": ("hips", (x, 0.33, 0)),
            f"{side}LowerLeg": (f"{side}UpperLeg", (x, KNEE, 0)),
            f"{side}Foot": (f"{side}LowerLeg", (x, ANKLE, 0)),
        }
    return bones


def along(bones: list[str], borders: list[float], blend: float, place: float) -> dict[str, float]:
    """Each bone gives way to the next at a border, over the distance `blend`."""
    for bone, following, border in zip(bones, bones[1:], borders):
        share = round(min(max((place - border) / blend + 0.5, 0), 1) * 64) / 64
        if share < 1:
            return {bone: 1 - share, following: share} if share > 0 else {bone: 1}
    return {bones[-1]: 1}


def weigh(part: str, point: Vec) -> dict[str, float]:
    side = "left" if point[0] > 0 else "right"
    if part == "Arms":
        arm = sub(HANDS[side], SHOULDERS[side])
        reached = sum(a * b for a, b in zip(sub(point, SHOULDERS[side]), arm)) / math.hypot(*arm) ** 2
        return along([f"{side}UpperArm", f"{side}LowerArm", f"{side}Hand"], [ELBOW, WRIST], 0.2, reached)
    if part == "Legs":
        return along([f"{side}Foot", f"{side}LowerLeg", f"{side}UpperLeg"], [ANKLE + 0.035, KNEE], 0.05, point[1])
    if part == "Body":
        return along(["hips", "spine", "chest"], [0.46, 0.54], 0.08, point[1])
    return {{"Hammer": "rightHand", "Scarf": "chest"}.get(part, "head"): 1}
