"""Generates what a scanner might give: one dense mesh that has nothing in common with any other."""
import math
import random
from pathlib import Path

from town import Scene


def boulder(triangles: int) -> tuple[list[float], list[int]]:
    """It is 10 m across, with shared vertices and noise of about a fifteenth of an edge."""
    side, chance = math.isqrt(triangles // 2) + 2, random.Random(1)
    positions = []
    for row in range(side):
        for column in range(side):
            up, around = math.pi * (row + 0.5) / side, math.tau * column / side
            radius = 5 + 0.4 * math.sin(5 * up) * math.cos(7 * around) + chance.uniform(-1, 1) / side
            positions += [radius * math.sin(up) * math.cos(around), 5 + radius * math.cos(up), radius * math.sin(up) * math.sin(around)]
    return positions, [(row + down) * side + (column + along) % side for row in range(side - 1) for column in range(side)
                       for down, along in ((0, 0), (0, 1), (1, 0), (0, 1), (1, 1), (1, 0))]


def make_scan(path: Path, triangles: int) -> Path:
    """As OBJ or GLB, by the path's extension."""
    positions, indices = boulder(triangles)
    if path.suffix == ".obj":
        path.write_text("v %.5f %.5f %.5f\n" * (len(positions) // 3) % tuple(positions)
                        + "f %d %d %d\n" * (len(indices) // 3) % tuple(index + 1 for index in indices))
    else:
        scene = Scene()
        scene.node("boulder", mesh=scene.add("meshes", primitives=[scene.primitive(positions, indices)]))
        path.write_bytes(scene.glb())
    return path
