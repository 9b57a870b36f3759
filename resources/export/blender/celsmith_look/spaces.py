"""Celsmith has Y up, and Blender has Z."""

import math

from mathutils import Matrix

TO_Z_UP = Matrix.Rotation(math.pi / 2, 4, "X")


def matrix_of(columns: list[float]) -> Matrix:
    return Matrix([columns[start : start + 4] for start in range(0, 16, 4)]).transposed()


def placed(columns: list[float]) -> Matrix:
    """In Blender's world."""
    return TO_Z_UP @ matrix_of(columns)
