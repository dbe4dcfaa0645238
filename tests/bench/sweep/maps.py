"""Scenes to bake."""
import math
import random
from pathlib import Path

from scan import make_scan
from scenes import Scene, png
from sweep.shape import SYNTAXES, Run, shape, word
from syntaxes import write
from town import Model, make_town

BAKE = "bake maps/map.glb -o out.glb"


def save(folder: Path, scene: Scene) -> list[str | Run]:
    write(folder / "riftmod.json", {"id": "mod"})
    write(folder / "maps/map.glb", scene.glb())
    return [BAKE, "build"]


def spot(number: int, count: int, spacing: float) -> list[float]:
    row, column = divmod(number, math.isqrt(count) + 1)
    return [spacing * (column + 0.5), 0, spacing * (row + 0.5)]


@shape("a town", 1000)
def town(folder: Path, count: int) -> list[str | Run]:
    write(folder / "riftmod.json", {"id": "mod"})
    (folder / "maps").mkdir()
    make_town(folder / "maps/map.glb", count)
    options = ["--lod authored", "--colliders box", "--colliders mesh", "--shard 1/4", "--audit", "--report report.html"]
    return [BAKE, "inspect out.glb", *(f"{BAKE} {option}" for option in options), "build", "build --instanced", "inspect build/mod.rift --all"]


@shape("objects", 5000, ["one to a cell", "all in one cell", "all in one place", "a heap of pebbles", "in a line"])
def spread(folder: Path, count: int, layout: str) -> list[str | Run]:
    scene = Scene()
    mesh = scene.box((0.2, 0.2, 0.2) if "pebbles" in layout else (2, 2, 2))
    spacing = {"one to a cell": 32, "all in one place": 0}.get(layout, (3 if "heap" in layout else 30) / math.sqrt(count))
    for n in range(count):
        scene.node("crate", mesh=mesh, translation=[40 * n, 0, 40 * n] if layout == "in a line" else spot(n, count, spacing))
    return save(folder, scene)


@shape("objects in a report", 200, ["apart", "in one place"])
def reported(folder: Path, count: int, layout: str) -> list[str | Run]:
    spread(folder, count, "one to a cell" if layout == "apart" else "all in one place")
    return [f"{BAKE} --audit", f"{BAKE} --report report.html"]


@shape("objects, each with its own", 1000, ["material", "texture", "mesh", "light", "animation"])
def distinct(folder: Path, count: int, part: str) -> list[str | Run]:
    scene, chance = Scene(), random.Random(1)
    scene.box(attributes={"TEXCOORD_0": [0.5] * 48})
    primitive = scene.json["meshes"][0]["primitives"][0]
    times, moves = scene.accessor([0, 1], "SCALAR", bounded=True), scene.accessor([0] * 6, "VEC3")
    for n in range(count):
        look = ({"baseColorTexture": scene.texture(png((n % 256, n // 256, 0), 4))} if part == "texture"
                else {"baseColorFactor": [n / count, 0, 0, 1]})
        mesh = (scene.box([chance.uniform(1, 3) for _ in range(3)]) if part == "mesh" else 0 if part in ("light", "animation")
                else scene.add("meshes", primitives=[primitive | {"material": scene.add("materials", pbrMetallicRoughness=look)}]))
        node = scene.node("crate", mesh=mesh, translation=spot(n, count, 1))
        if part == "light":
            scene.node("lamp", node, extensions={"KHR_lights_punctual": {"light": n}})
        if part == "animation":
            scene.add("animations", samplers=[{"input": times, "output": moves}],
                      channels=[{"sampler": 0, "target": {"node": node, "path": "translation"}}])
    if part == "light":
        scene.uses("KHR_lights_punctual")
        scene.json["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": n} for n in range(count)]}}
    return save(folder, scene)


@shape("a tree of nodes", 3000, ["deep", "deep and untouched", "siblings with LODs"])
def trees(folder: Path, count: int, kind: str) -> list[str | Run]:
    scene = Scene()
    mesh, parent = scene.box(), scene.node("NoBake" if "untouched" in kind else "DetailObject")
    for n in range(count):
        if "deep" in kind:
            parent = scene.node("crate", parent, mesh=mesh, translation=[1, 0, 0])
        else:
            for tag in "", "_DetailLOD", "_Collider":
                scene.node(word(n) + tag, parent, mesh=mesh, translation=spot(n, count, 3))
    return save(folder, scene)


@shape("triangles of one scan", 20_000, ["glb", "obj"])
def one_scan(folder: Path, count: int, kind: str) -> list[str | Run]:
    make_scan(folder / f"scan.{kind}", count)
    return [f"bake scan.{kind} -o out.glb{option}" for option in ("", " --lod authored")]


@shape("separate boxes in one mesh", 100)
def one_mesh(folder: Path, count: int) -> list[str | Run]:
    scene, model, chance = Scene(), Model((1, 1, 1)), random.Random(1)
    for n in range(count):
        model.add_box([chance.uniform(0.2, 2) for _ in range(3)], spot(n, count, 1), chance)
    scene.node("rubble", mesh=scene.add("meshes", primitives=[scene.primitive(model.positions, model.indices)]))
    return save(folder, scene)[:1]


@shape("maps", 30)
def many_maps(folder: Path, count: int) -> list[str | Run]:
    scene = Scene()
    scene.node("crate", mesh=scene.box())
    write(folder / "riftmod.json", {"id": "mod"})
    for number in range(count):
        write(folder / f"maps/{word(number)}.glb", scene.glb())
    return ["build"]


@shape("objects and materials of one OBJ", 2000)
def obj_objects(folder: Path, count: int) -> list[str | Run]:
    write(folder / "map.mtl", "".join(f"newmtl {word(n)}\nKd {n / count} 0 0\n" for n in range(count)))
    write(folder / "map.obj", "mtllib map.mtl\n" + "".join(
        f"o {word(n)}\nusemtl {word(n)}\nv {n} 0 0\nv {n} 2 0\nv {n} 0 {1 + n / count}\nf -1 -2 -3\n" for n in range(count)))
    return ["bake map.obj -o out.glb"]


@shape("placements", 3000, SYNTAXES)
def placements(folder: Path, count: int, syntax: str) -> list[str | Run]:
    for n in range(count // 30 + 1):
        scene = Scene()
        scene.node("crate", mesh=scene.box((1 + n / count, 2, 2)))
        write(folder / f"props/{n}.glb", scene.glb())
    write(folder / f"map.{syntax}", {"Place": [
        {"model": f"props/{n // 30}.glb", "position": " ".join(map(str, spot(n, count, 3))), "rotation": n % 360} for n in range(count)]})
    return [f"bake map.{syntax} -o out.glb"]
