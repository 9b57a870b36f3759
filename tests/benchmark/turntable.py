"""Builds the export that is named after `--`, and prints the time of a frame once its shaders are compiled."""

import runpy
import sys
import time
from pathlib import Path

import bpy
from mathutils import Matrix

folder = Path(sys.argv[-1])
runpy.run_path(str(folder / "build.py"))["build"](is_new_scene=True)
scene = bpy.context.scene
scene.eevee.taa_render_samples = 16
scene.render.filepath = str(folder / "frame.png")
times = []
for _ in range(2):
    scene.camera.matrix_world = Matrix.Rotation(0.3, 4, "Z") @ scene.camera.matrix_world
    start = time.perf_counter()
    bpy.ops.render.render(write_still=True)
    times.append(time.perf_counter() - start)
print("frame_ms", 1000 * times[-1])
