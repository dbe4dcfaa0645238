"""Generates what a scanner or a sculptor might give: meshes that have nothing in common with each other."""
import math
import random
from pathlib import Path

from town import Scene, Town, png

Shape = tuple[list[float], list[int]]
# How far noise moves a vertex, in edges.
SMOOTH, ROUGH = 1 / 15, 1 / 3


def boulder(triangles: int, noise: float = SMOOTH, radius: float = 5, seed: int = 1) -> Shape:
    """It stands on the ground, and its vertices are shared."""
    side, chance = math.isqrt(triangles // 2) + 2, random.Random(seed)
    positions = []
    for row in range(side):
        for column in range(side):
            up, around = math.pi * (row + 0.5) / side, math.tau * column / side
            out = radius * (1 + 0.08 * math.sin(5 * up) * math.cos(7 * around) + 3 * noise * chance.uniform(-1, 1) / side)
            positions += [out * math.sin(up) * math.cos(around), radius + out * math.cos(up), out * math.sin(up) * math.sin(around)]
    return positions, [(row + down) * side + (column + along) % side for row in range(side - 1) for column in range(side)
                       for down, along in ((0, 0), (0, 1), (1, 0), (0, 1), (1, 1), (1, 0))]


def add_mesh(scene: Scene, shape: Shape, is_flat_shaded: bool = False) -> int:
    positions, indices = shape
    if not is_flat_shaded:
        return scene.add("meshes", primitives=[scene.primitive(positions, indices)])
    corners, normals = [positions[3 * index:3 * index + 3] for index in indices], []
    for a, b, c in zip(corners[::3], corners[1::3], corners[2::3]):
        normal = [(b[i] - a[i]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[i] - a[i]) for i, k in ((1, 2), (2, 0), (0, 1))]
        normals += [value / math.hypot(*normal) for value in normal] * 3
    primitive = scene.primitive([value for corner in corners for value in corner], list(range(len(indices))), {"NORMAL": normals})
    return scene.add("meshes", primitives=[primitive])


def make_scan(path: Path, triangles: int, noise: float = SMOOTH, is_flat_shaded: bool = False) -> Path:
    """One boulder 10 m across, as OBJ or GLB by the path's extension."""
    positions, indices = boulder(triangles, noise)
    if path.suffix == ".obj":
        path.write_text("v %.5f %.5f %.5f\n" * (len(positions) // 3) % tuple(positions)
                        + "f %d %d %d\n" * (len(indices) // 3) % tuple(index + 1 for index in indices))
    else:
        scene = Scene()
        scene.node("boulder", mesh=add_mesh(scene, (positions, indices), is_flat_shaded))
        path.write_bytes(scene.glb())
    return path


def make_textured_scan(path: Path, triangles: int) -> Path:
    """Its atlas has ragged charts of about 200 triangles, as photogrammetry gives."""
    (positions, indices), chance = boulder(triangles), random.Random(1)
    side, vertices, charted = math.isqrt(len(positions) // 3), {}, []
    steps = [chance.randrange(2) for _ in range(side)]
    for quad in range(len(indices) // 6):
        row, column = divmod(quad, side)
        chart = (row + steps[column]) // 10, (column + steps[row]) // 10
        charted += [vertices.setdefault((index, chart), len(vertices)) for index in indices[6 * quad:6 * quad + 6]]
    uvs = [(along + 2 * gaps) / (1.3 * side) for index, chart in vertices for along, gaps in zip(divmod(index, side), chart)]
    scene = Scene()
    material = scene.add("materials", pbrMetallicRoughness={"baseColorTexture": scene.texture(png((120, 110, 100), 64))})
    primitive = scene.primitive([value for index, _ in vertices for value in positions[3 * index:3 * index + 3]], charted,
                                {"TEXCOORD_0": uvs}, material=material)
    scene.node("boulder", mesh=scene.add("meshes", primitives=[primitive]))
    path.write_bytes(scene.glb())
    return path


def make_sculpts(path: Path, count: int) -> Path:
    """Up to 65 rocks of 1,000 to 15,000 triangles and 1 to 5 m, no two on one grid. Every third is flat-shaded."""
    scene, chance = Scene(), random.Random(1)
    for i, side in enumerate(chance.sample(range(22, 87), count)):
        shape = boulder(2 * side**2, chance.uniform(SMOOTH, ROUGH), chance.uniform(0.5, 2.5), i)
        scene.node(f"rock.{i}", mesh=add_mesh(scene, shape, i % 3 == 0), translation=[i % 10 * 8, 0, i // 10 * 8])
    path.write_bytes(scene.glb())
    return path


def make_kit(path: Path) -> Path:
    """Each of the town's models once."""
    town = Town(is_unique=False, is_light=False)
    for i, model in enumerate(town.buildings + town.props):
        town.scene.node(f"model.{i}", mesh=town.mesh_of(model), translation=[i % 10 * 12, 0, i // 10 * 12])
    path.write_bytes(town.scene.glb())
    return path
