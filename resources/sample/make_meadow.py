"""Builds meadow.glb beside this file: a bank by a lake, for the sample to stand on at the origin."""

import math
import random
from pathlib import Path

from glb import Material, Model
from shapes import Shape, Vec, add, cross, direction, ellipsoid, scale, strand, sub, surface, unit

LAWN = Material("lawn", "#8fcf52")
GRASS = Material("grass", "#a8e060")
PETAL = Material("petal", "#fff6d8")
LEAVES = Material("leaves", "#88d050")
BARK = Material("bark", "#94664a")
ROCK = Material("rock", "#d4ccc4")
WATER = Material("water", "#4aa8d0")

WATER_LEVEL = -0.16
chance = random.Random(7).uniform


def mound(x: float, z: float, centre: tuple[float, float], radius: float) -> float:
    return math.exp(-((x - centre[0]) ** 2 + (z - centre[1]) ** 2) / radius**2)


def ground_height(x: float, z: float) -> float:
    """Level at the origin, with a lake behind it to the right, and hills beyond."""
    lake = -0.9 * mound(x, z, (2.9, -1.6), 1.7) - 0.9 * mound(x, z, (2.4, -5), 2.6)
    rise = 0.5 * mound(x, z, (-3.2, -2.6), 1.8)
    far = math.hypot(x, z)
    turn = math.atan2(x, z)
    hills = (
        1.7 * math.exp(-(((far - 15) / 4.5) ** 2)) * (0.62 + 0.25 * math.sin(5 * turn + 1) + 0.13 * math.sin(11 * turn))
    )
    return (lake + rise + hills) * (1 - mound(x, z, (0, 0), 0.7))


def on_ground(x: float, z: float, above: float = 0) -> Vec:
    return (x, ground_height(x, z) + above, z)


def flat(*corners: Vec) -> Shape:
    """A convex polygon with no UVs."""
    normal = unit(cross(sub(corners[1], corners[0]), sub(corners[2], corners[0])))
    fan = [index for k in range(1, len(corners) - 1) for index in (0, k, k + 1)]
    return Shape(list(corners), [normal] * len(corners), [], fan)


def add_ground(model: Model) -> None:
    def point(u: float, v: float) -> Vec:
        x, _, z = scale(direction(u * 360, 0), 5 * (1 - v) + 15 * (1 - v) ** 4)
        return on_ground(x, z)

    model.add("Ground", LAWN, surface(point, 96, 48))
    corners = ((-1.5, 1.5), (7, 1.5), (7, -10), (-1.5, -10))
    model.add("Lake", WATER, flat(*((x, WATER_LEVEL, z) for x, z in corners)))


def add_rock(model: Model, x: float, z: float, size: float) -> None:
    centre = on_ground(x, z, 0.25 * size)
    ball = ellipsoid((0, 0, 0), (1, 1, 1), detail=7)
    lean = chance(0, 6)
    points = []
    for px, py, pz in ball.positions:
        swell = size * (1 + 0.2 * math.sin(4 * px + lean) * math.cos(3 * pz + 2 * lean) + 0.1 * math.sin(7 * py + lean))
        points.append(add(centre, scale((1.2 * px, min(py, 0.72), pz), swell)))
    for first in range(0, len(ball.indices), 3):
        model.add("Rocks", ROCK, flat(*(points[index] for index in ball.indices[first : first + 3])))


def add_clump(model: Model, name: str, centre: Vec, radius: float) -> None:
    """Leaves over a core, which keeps the sky from showing through."""
    core = ellipsoid(centre, (0.8 * radius, 0.66 * radius, 0.8 * radius), detail=8)
    model.add(name, LEAVES, Shape(core.positions, core.normals, [], core.indices))
    for _ in range(130):
        x, y, z = outward = direction(chance(0, 360), math.degrees(math.asin(chance(-0.8, 1))))
        stalk = add(centre, scale((x, 0.82 * y, z), radius * chance(0.74, 0.9)))
        along = unit(add(scale(outward, 0.7), direction(chance(0, 360), chance(-70, 20))))
        length = radius * chance(0.3, 0.42)
        across = scale(unit(cross(along, outward)), 0.3 * length)
        middle = add(stalk, scale(along, 0.45 * length))
        model.add(name, LEAVES, flat(stalk, add(middle, across), add(stalk, scale(along, length)), sub(middle, across)))


def add_tree(model: Model, name: str, x: float, z: float, height: float) -> None:
    foot = on_ground(x, z, -0.1)
    fork = add(foot, (0.05 * height, 0.45 * height, 0))
    trunk = [foot, add(foot, (-0.02 * height, 0.22 * height, 0)), fork, add(fork, (0, 0.3 * height, 0))]
    model.add(name, BARK, strand(trunk, lambda v: height * (0.03 + 0.045 * (1 - v) ** 3), 1, (0, 0, 50), 8))
    add_clump(model, name, add(fork, (0, 0.4 * height, 0)), 0.27 * height)
    for turn in (20, 110, 200, 290):
        tip = add(fork, scale(direction(turn + chance(-20, 20), chance(22, 40)), 0.31 * height))
        model.add(name, BARK, strand([fork, tip], lambda v: height * (0.02 - 0.01 * v), 1, (0, 50, 0), 2))
        add_clump(model, name, tip, chance(0.19, 0.23) * height)


def add_tuft(model: Model, x: float, z: float) -> None:
    for _ in range(5):
        lean = direction(chance(0, 360), 0)
        foot = add(on_ground(x, z, -0.01), scale(lean, 0.025))
        height = chance(0.1, 0.24)
        across = scale(direction(chance(0, 360), 0), 0.013)
        middle = add(foot, (0, 0.55 * height, 0), scale(lean, 0.12 * height))
        tip = add(foot, (0, height, 0), scale(lean, 0.45 * height))
        model.add(
            "Grass", GRASS, flat(sub(foot, across), add(foot, across), add(middle, across), tip, sub(middle, across))
        )


def add_daisy(model: Model, x: float, z: float) -> None:
    centre = on_ground(x, z, 0.03)
    petals = [add(centre, scale(direction(36 * k, 0), 0.014 if k % 2 == 0 else 0.036)) for k in range(11)]
    model.add("Daisies", PETAL, flat(centre, *petals))


def main() -> None:
    model = Model()
    add_ground(model)
    for x, z, size in (
        (-1.25, -0.7, 0.34),
        (-0.85, -0.35, 0.14),
        (1.35, -0.5, 0.2),
        (2.2, -2.2, 0.62),
        (-0.3, -3.2, 0.4),
    ):
        add_rock(model, x, z, size)
    add_tree(model, "Tree", -2.1, -2.3, 2.6)
    add_tree(model, "Far tree", 0.2, -9.5, 2.8)
    add_tree(model, "Lake tree", 6.4, -7.6, 2.4)
    for x, z, radius in ((-2.2, -0.9, 0.45), (-0.9, -4.4, 0.6), (-4.2, -3.8, 0.7)):
        add_clump(model, "Bushes", on_ground(x, z, 0.45 * radius), radius)
    for k in range(420):
        x, _, z = scale(direction(chance(0, 360), 0), 0.4 + 4 * chance(0, 1) ** 1.3)
        if ground_height(x, z) > WATER_LEVEL + 0.03:
            (add_daisy if k % 6 == 0 else add_tuft)(model, x, z)
    Path(__file__).with_name("meadow.glb").write_bytes(model.to_glb("Meadow"))


if __name__ == "__main__":
    main()
