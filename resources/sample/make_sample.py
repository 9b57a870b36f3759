"""Builds sample.glb beside this file: Pip, an apprentice smith. Run it with any Python 3.10 or later."""

import math
from collections.abc import Callable
from pathlib import Path

from glb import Material, Model
from shapes import Shape, Vec, add, direction, ellipsoid, lathe, ring, scale, strand, sub, surface, unit
from skeleton import HANDS, SHOULDERS, make_bones, weigh

SKIN = Material("skin", "#ffdcc2")
BLUSH = Material("face_blush", "#ffb0a2")
LASH = Material("eye_lash", "#3a2030")
WHITE = Material("eye_white", "#ffffff", roughness=0.3)
IRIS = Material("eye_iris", "#1f8f9c", roughness=0.3)
GLOW = Material("eye_glow", "#7fe6d2", roughness=0.3)
MOUTH = Material("mouth", "#b8404f")
HAIR = Material("hair", "#f2783c", roughness=0.45)
TUNIC = Material("cloth_tunic", "#ffffff", stripes=("#2f8f9d",) * 13 + ("#ffe9b8",) * 2 + ("#2f8f9d",) * 25)
SLEEVE = Material("cloth_sleeve", "#fff1dc")
SCARF = Material("cloth_scarf", "#e8454f")
TIGHTS = Material("cloth_tights", "#ffffff", stripes=("#4a3d66", "#7d6ba0") * 5)
LEATHER = Material("leather", "#8a5138")
WOOD = Material("wood", "#c98f55")
BRASS = Material("metal_brass", "#f5c04e", metallic=1, roughness=0.35)
STEEL = Material("metal_steel", "#aab8cc", metallic=1, roughness=0.35)
GLASS = Material("lens", "#8fdcf0", metallic=0.8, roughness=0.2)

HEAD: Vec = (0, 0.87, 0)
UP: Vec = (0, 1, 0)


def on_head(azimuth: float, elevation: float, lift: float = 0) -> Vec:
    """A point of the skull, which is fullest at the cheeks."""
    x, y, z = direction(azimuth, elevation)
    cheeks = 1 + 0.07 * math.exp(-(((elevation + 32) / 26) ** 2))
    return add(HEAD, (x * (0.225 * cheeks + lift), y * (0.2 + lift), z * (0.2 * cheeks + lift)))


def oval(azimuth: float, elevation: float, width: float, height: float, layer: int, top: float = 1) -> Shape:
    """A patch lying on the face, in degrees. `top` flattens its upper half."""

    def point(u: float, v: float) -> Vec:
        x, y = u * math.cos(v * math.tau), u * math.sin(v * math.tau)
        return on_head(azimuth + x * width, elevation + y * height * (top if y > 0 else 1), 0.0006 * layer + 0.0006)

    return surface(point, 4, 28)


def stroke(curve: Callable[[float], tuple[float, float]], thickness: float, layer: int) -> Shape:
    """A brush stroke lying on the face, along a curve that runs toward +X."""

    def point(u: float, v: float) -> Vec:
        azimuth, elevation = curve(u)
        swell = max(math.sin(u * math.pi), 0) ** 0.6
        return on_head(azimuth, elevation + (v - 0.5) * thickness * swell, 0.0006 * layer + 0.0006)

    return surface(point, 20, 1)


def pointed(width: float) -> Callable[[float], float]:
    return lambda t: width * max(math.sin(math.pi * t**1.15), 0) ** 0.65


def rounded(width: float) -> Callable[[float], float]:
    return lambda t: width * max(1 - abs(2 * t - 1) ** 12, 0) ** 0.5


def add_eye(model: Model, side: int) -> None:
    x = 27 * side
    model.add("Face", WHITE, oval(x, -13, 13.5, 14, 0, top=0.95))
    model.add("Face", IRIS, oval(x - 1.2 * side, -13, 10, 13.2, 1, top=0.95))
    model.add("Face", GLOW, oval(x - 1.2 * side, -20, 6.5, 4.8, 2))
    model.add("Face", LASH, oval(x - 1.2 * side, -11, 5.6, 8, 3))
    model.add("Face", WHITE, oval(x + 3, -6.5, 3.4, 3.8, 4), oval(x - 5, -19, 1.6, 1.8, 4))
    lash = stroke(lambda t: (x + side - 16 * math.cos(t * math.pi), -13 + 13.6 * math.sin(t * math.pi)), 4.6, 5)
    brow = stroke(lambda t: (x - 9 + 18 * t, 8.5 + 2.2 * math.sin(t * math.pi)), 1.9, 0)
    model.add("Face", LASH, lash, brow)
    model.add("Face", BLUSH, oval(41 * side, -33, 10, 4.6, 0))
    model.add("Head", SKIN, ellipsoid(on_head(90 * side, -16), (0.026, 0.038, 0.026), detail=12))


def add_head(model: Model) -> None:
    model.add("Head", SKIN, surface(lambda u, v: on_head(u * 360 + 180, v * 180 - 90), 56, 40))
    for side in (-1, 1):
        add_eye(model, side)
    model.add("Face", MOUTH, oval(0, -34, 7, 8, 0, top=0.08))
    model.add("Face", BLUSH, oval(0, -39.4, 4, 2.2, 1), oval(0, -24, 1.5, 1, 0))


def add_hair(model: Model) -> None:
    def cap(u: float, v: float) -> Vec:
        azimuth = u * 360
        hem = 30 - 78 * min(1, max(0, (min(azimuth, 360 - azimuth) - 45) / 65))
        return on_head(azimuth, hem + (90 - hem) * v, 0.026 * min(1, v * 6))

    def lock(azimuth: float, end: float, width: float, sway: float, flare: float) -> Shape:
        path = [
            on_head(azimuth + sway * t * t, 84 + (end - 84) * t, 0.008 + 0.024 * math.sin(t * 2.6) + flare * t**4)
            for t in (k / 7 for k in range(8))
        ]
        return strand(path, pointed(width), 0.36, HEAD)

    model.add("Hair", HAIR, surface(cap, 40, 16))
    fringe = [(-4, 2, 0.058, 7), (-27, 13, 0.054, -5), (24, 12, 0.056, 9), (-48, 3, 0.05, -7), (47, 4, 0.05, 8)]
    model.add("Hair", HAIR, *(lock(*shape, flare=-0.004) for shape in fringe))
    for side in (-1, 1):
        model.add("Hair", HAIR, lock(72 * side, -54, 0.052, -12 * side, 0.03))
        model.add("Hair", HAIR, *(lock(azimuth * side, -42, 0.07, 4 * side, 0.06) for azimuth in (104, 134, 165)))
        root = on_head(98 * side, 34, 0.03)
        bends = [(-0.03, -0.01, 0), (0.07, 0.045, -0.01), (0.15, -0.04, -0.02), (0.155, -0.17, -0.02), (0.2, -0.29, 0)]
        tail = [add(root, (x * side, y, z)) for x, y, z in bends]
        model.add("Hair", HAIR, strand(tail, pointed(0.072), 0.9, (0, 0.9, -5), 28))
        model.add("Hair", SCARF, ring(add(root, (0.022 * side, 0.02, 0)), (side, 0.7, 0), 0.04, 0.016, 0.016))
    crown = on_head(0, 88, 0.01)
    curl = [add(crown, offset) for offset in [(0, 0, 0), (-0.012, 0.06, 0.01), (0.025, 0.11, 0.02), (0.085, 0.1, 0.03)]]
    model.add("Hair", HAIR, strand(curl, pointed(0.016), 0.7, (0, 1, -5)))


def add_goggles(model: Model) -> None:
    for side in (-1, 1):
        centre = on_head(23 * side, 47, 0.052)
        axis = direction(17 * side, 42)
        model.add("Goggles", BRASS, ring(centre, axis, 0.047, 0.012, 0.024))
        model.add("Goggles", GLASS, lathe(centre, axis, [(0.044, 0.006), (0.027, 0.019), (0, 0.024)]))
        strap = [on_head(a * side, e, 0.047) for a, e in [(0, 48), (40, 44), (75, 30), (110, 14), (150, 4), (184, 2)]]
        model.add("Goggles", LEATHER, strand(strap, rounded(0.018), 0.4, HEAD, 32))


def add_body(model: Model) -> None:
    dress = [(0, 0.3), (0.16, 0.28), (0.2, 0.285), (0.17, 0.36), (0.122, 0.45), (0.118, 0.54), (0.1, 0.63), (0, 0.69)]
    model.add("Body", TUNIC, lathe((0, 0, 0), UP, dress, 0.85, 36))
    model.add("Body", LEATHER, ring((0, 0.455, 0), UP, 0.12, 0.012, 0.021, 0.86))
    model.add("Body", BRASS, ellipsoid((0, 0.455, 0.112), (0.03, 0.027, 0.01), 0.45))
    model.add("Body", BRASS, *(ellipsoid((0, y, 0.1), (0.011, 0.011, 0.008), detail=12) for y in (0.51, 0.555)))
    model.add("Body", LEATHER, ellipsoid((0.125, 0.405, 0.075), (0.04, 0.042, 0.028), 0.55))
    model.add("Scarf", SCARF, ring((0, 0.648, 0.004), (0, 1, 0.14), 0.088, 0.04, 0.036))
    for drop in (0, 0.07):
        tail: list[Vec] = [
            (0.03, 0.65, -0.09),
            (0.14, 0.62 - drop / 2, -0.14),
            (0.24, 0.6 - drop, -0.15),
            (0.35 - drop, 0.63 - 2 * drop, -0.17),
        ]
        model.add("Scarf", SCARF, strand(tail, pointed(0.042), 0.3, (0, 0.6, 5)))
    for side in (-1, 1):
        x = 0.068 * side
        model.add("Legs", TIGHTS, lathe((x, 0.1, 0), UP, [(0.034, 0), (0.038, 0.1), (0.046, 0.22)], sides=16))
        model.add(
            "Legs", LEATHER, lathe((x, 0.02, 0), UP, [(0, 0), (0.046, 0.01), (0.046, 0.07), (0.052, 0.12), (0, 0.125)])
        )
        model.add("Legs", LEATHER, ellipsoid((x * 1.05, 0.042, 0.028), (0.054, 0.042, 0.084), 0.75))
        model.add("Legs", SLEEVE, ring((x, 0.142, 0), UP, 0.046, 0.016, 0.018))


def add_arm(model: Model, shoulder: Vec, hand: Vec) -> None:
    axis = sub(hand, shoulder)
    reach = math.hypot(*axis)
    sleeve = [
        (0, -0.03),
        (0.036, -0.01),
        (0.046, reach * 0.35),
        (0.05, reach * 0.66),
        (0.03, reach * 0.78),
        (0, reach * 0.78),
    ]
    model.add("Arms", SLEEVE, lathe(shoulder, axis, sleeve, sides=20))
    model.add("Arms", LEATHER, ring(add(shoulder, scale(axis, 0.78)), axis, 0.03, 0.01, 0.012))
    model.add("Arms", SKIN, ellipsoid(hand, (0.04, 0.04, 0.038), detail=16))


def add_hammer(model: Model, grip: Vec) -> None:
    shaft = unit((-0.3, 1, 0.14))
    face = unit((1, 0.3, 0))
    head = add(grip, scale(shaft, 0.22))
    foot = add(grip, scale(shaft, -0.3))
    model.add("Hammer", WOOD, strand([foot, grip, add(head, scale(shaft, 0.085))], rounded(0.017), 1, (0, 0, 5), 24))
    block = [
        (0, -0.1),
        (0.05, -0.1),
        (0.062, -0.088),
        (0.052, -0.05),
        (0.05, 0),
        (0.052, 0.05),
        (0.062, 0.088),
        (0.05, 0.1),
        (0, 0.1),
    ]
    model.add("Hammer", STEEL, lathe(head, face, block))
    model.add("Hammer", BRASS, ring(head, face, 0.05, 0.009, 0.022), ellipsoid(foot, (0.024, 0.024, 0.024), detail=12))


def main() -> None:
    model = Model()
    add_head(model)
    add_hair(model)
    add_goggles(model)
    add_body(model)
    for side in ("right", "left"):
        add_arm(model, SHOULDERS[side], HANDS[side])
    add_hammer(model, HANDS["right"])
    Path(__file__).with_name("sample.glb").write_bytes(model.to_glb("Pip", (make_bones(), weigh)))


if __name__ == "__main__":
    main()
