"""Smooth parametric surfaces, and the vector arithmetic behind them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Vec = tuple[float, float, float]


def add(*vectors: Vec) -> Vec:
    return (sum(v[0] for v in vectors), sum(v[1] for v in vectors), sum(v[2] for v in vectors))


def scale(v: Vec, factor: float) -> Vec:
    return (v[0] * factor, v[1] * factor, v[2] * factor)


def sub(a: Vec, b: Vec) -> Vec:
    return add(a, scale(b, -1))


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(v: Vec) -> Vec:
    length = math.hypot(*v)
    return scale(v, 1 / length) if length > 0 else (0, 1, 0)


def direction(azimuth: float, elevation: float) -> Vec:
    """Azimuth 0 is +Z and 90 is +X, in degrees."""
    around, up = math.radians(azimuth), math.radians(elevation)
    return (math.sin(around) * math.cos(up), math.sin(up), math.cos(around) * math.cos(up))


def spline(points: Sequence[Vec], t: float) -> Vec:
    """A Catmull-Rom curve through the points, for t from 0 to 1."""
    last = len(points) - 1
    index = max(min(int(t * last), last - 1), 0)
    f = t * last - index
    a, b, c, d = (points[max(0, min(last, index + k))] for k in (-1, 0, 1, 2))
    weights = (-f + 2 * f**2 - f**3, 2 - 5 * f**2 + 3 * f**3, f + 4 * f**2 - 3 * f**3, f**3 - f**2)
    return add(*(scale(p, w / 2) for p, w in zip((a, b, c, d), weights)))


@dataclass
class Shape:
    positions: list[Vec]
    normals: list[Vec]
    uvs: list[tuple[float, float]]
    indices: list[int]


def surface(point: Callable[[float, float], Vec], across: int, along: int) -> Shape:
    """Samples point(u, v) over the unit square. The front is the side from which u turns left into v."""
    uvs = [(i / across, j / along) for j in range(along + 1) for i in range(across + 1)]
    positions = [point(u, v) for u, v in uvs]
    places = [tuple(round(c * 1e5 + 0.123) for c in p) for p in positions]
    sums: dict[tuple[int, ...], Vec] = {}
    indices: list[int] = []
    for j in range(along):
        for i in range(across):
            first = j * (across + 1) + i
            above = first + across + 1
            for corners in ((first, first + 1, above + 1), (first, above + 1, above)):
                if len({places[k] for k in corners}) == 3:
                    a, b, c = (positions[k] for k in corners)
                    indices += corners
                    for k in corners:
                        sums[places[k]] = add(sums.get(places[k], (0, 0, 0)), cross(sub(b, a), sub(c, a)))
    return Shape(positions, [unit(sums.get(place, (0, 1, 0))) for place in places], uvs, indices)


def ellipsoid(centre: Vec, radii: Vec, squareness: float = 1, detail: int = 20) -> Shape:
    """A squareness below 1 pushes it toward a box."""

    def point(u: float, v: float) -> Vec:
        x, y, z = (math.copysign(round(abs(c), 9) ** squareness, c) for c in direction(u * 360, v * 180 - 90))
        return add(centre, (x * radii[0], y * radii[1], z * radii[2]))

    return surface(point, detail, detail * 3 // 4)


def lathe(base: Vec, axis: Vec, profile: Sequence[tuple[float, float]], depth: float = 1, sides: int = 28) -> Shape:
    """Turns a smooth profile of (radius, height) about an axis."""
    axis = unit(axis)
    right = unit(cross(axis, (0.001, 0, 1)))
    front = cross(right, axis)

    def point(u: float, v: float) -> Vec:
        radius, height, _ = spline([(r, h, 0) for r, h in profile], v)
        x, _, z = scale(direction(u * 360, 0), max(radius, 0))
        return add(base, scale(axis, height), scale(right, x), scale(front, z * depth))

    return surface(point, sides, 3 * (len(profile) - 1))


def ring(centre: Vec, axis: Vec, radius: float, thickness: float, height: float, depth: float = 1) -> Shape:
    turns = [k * math.tau / 6 for k in range(7)]
    return lathe(centre, axis, [(radius - thickness * math.cos(a), -height * math.sin(a)) for a in turns], depth)


def strand(
    path: Sequence[Vec], width: Callable[[float], float], flatness: float, away_from: Vec, steps: int = 20
) -> Shape:
    """A tube along a smooth path, flattened so that its broad side faces away from a point."""

    def point(u: float, v: float) -> Vec:
        centre = spline(path, v)
        forward = unit(sub(spline(path, min(v + 0.01, 1)), spline(path, max(v - 0.01, 0))))
        side = unit(cross(forward, sub(centre, away_from)))
        x, _, z = scale(direction(u * 360, 0), width(v))
        return add(centre, scale(side, x), scale(cross(side, forward), z * flatness))

    return surface(point, 10, steps)
