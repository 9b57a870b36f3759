"""Reads the PNG files that Celsmith writes, since the editor's Python has no library for images."""

import struct
import zlib
from pathlib import Path

Pixel = tuple[int, int, int]


def predicted(kind: int, left: int, above: int, corner: int) -> int:
    if kind == 1:
        return left
    if kind == 2:
        return above
    if kind == 3:
        return (left + above) // 2
    to_left, to_above, to_corner = abs(above - corner), abs(left - corner), abs(left + above - 2 * corner)
    return left if to_left <= min(to_above, to_corner) else above if to_above <= to_corner else corner


def read_png(path: Path) -> tuple[int, int, list[Pixel]]:
    """Gives the width, the height, and the pixels from the top left."""
    data = path.read_bytes()
    width, height, depth, color_type, _, _, interlace = struct.unpack_from(">IIBBBBB", data, 16)
    if depth != 8 or color_type not in (2, 6) or interlace:
        raise RuntimeError(f"{path} is not as Celsmith wrote it")
    chunks = []
    at = 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IDAT":
            chunks.append(data[at + 8 : at + 8 + length])
        at += length + 12
    rows = zlib.decompress(b"".join(chunks))
    step = 3 if color_type == 2 else 4
    stride = width * step + 1
    pixels: list[Pixel] = []
    # Each row starts with a pixel of zeros, which stands to the left of the picture.
    above = bytearray(step * (width + 1))
    for start in range(0, height * stride, stride):
        row = bytearray(step) + rows[start + 1 : start + stride]
        if kind := rows[start]:
            for i in range(step, len(row)):
                row[i] = (row[i] + predicted(kind, row[i - step], above[i], above[i - step])) & 255
        pixels += zip(row[step::step], row[step + 1 :: step], row[step + 2 :: step], strict=True)
        above = row
    return width, height, pixels
