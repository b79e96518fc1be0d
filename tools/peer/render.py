"""Renders the open Blender file again and again, keeping the scene between renders.

Arguments: THREADS SCRATCH.exr. Each line of input is "SAMPLES SEED PATH". It is answered by a line
"rendered VERSION" once PATH holds the picture, as RGB floats with the top row first. Each of
Blender's lines of progress ends in "at WALL CPU", in seconds.
"""

import os
import sys
import time

import bpy
import numpy as np


def stamp(*_: object) -> None:
    print(" at", time.perf_counter(), time.process_time(), end="", flush=True)


def main() -> None:
    threads, scratch = sys.argv[sys.argv.index("--") + 1:]
    scene = bpy.context.scene
    scene.render.use_persistent_data = True
    scene.render.threads_mode, scene.render.threads = "FIXED", int(threads)
    scene.render.image_settings.file_format, scene.render.image_settings.color_depth = "OPEN_EXR", "32"
    bpy.app.handlers.render_stats.append(stamp)
    for line in sys.stdin:
        samples, seed, path = line.rstrip("\n").split(" ", 2)
        scene.cycles.samples, scene.cycles.seed = int(samples), int(seed)
        bpy.ops.render.render()
        # Scripts can read a render's pixels only from a file.
        bpy.data.images["Render Result"].save_render(scratch)
        image = bpy.data.images.load(scratch)
        np.array(image.pixels, "<f4").reshape(image.size[1], image.size[0], 4)[::-1, :, :3].tofile(path + ".part")
        os.replace(path + ".part", path)
        bpy.data.images.remove(image)
        os.remove(scratch)
        print("\nrendered", ".".join(map(str, bpy.app.version)), flush=True)


main()
