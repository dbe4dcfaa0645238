"""Tile maps, rock, acoustics and missions."""
import math
from pathlib import Path

from scenes import Scene
from sweep.items import project
from sweep.shape import Run, shape, word
from syntaxes import Block, write


def write_box(path: Path, size: tuple[float, float, float]) -> None:
    scene = Scene()
    scene.node("box", mesh=scene.box(size))
    write(path, scene.glb())


def write_maze(folder: Path, count: int) -> str:
    """About `count` tiles, each with a pillar, and a block of rock with ten cells for each."""
    side = math.isqrt(count) + 1
    write_box(folder / "parts/pillar.glb", (4, 8, 4))
    write_box(folder / "parts/boulder.glb", (1, 1, 1))
    edges = {"lane": "path wall path wall", "bend": "path path wall wall", "fork": "path path path wall", "nook": "path wall wall wall"}
    write(folder / "maps/maze.ent", {
        "TileMap": {"tile_size": 12, "size": f"{side} {side}", "seed": 1, "border": "wall"},
        "Tile": [{"name": name, "scene": "../parts/pillar.glb", "edges": sides} for name, sides in edges.items()],
        "Rock": {"position": "0 10 0", "cell": 2, "cells": f"{side} 10 {side}", "boulder": "../parts/boulder.glb"}})
    return "maps/maze.ent"


def mission(name: str, blocks: int) -> Block:
    """A row of objectives, each at a point of its own."""
    names = [*map(word, range(blocks)), "end"]
    return {"id": name, "start": names[0], "End": {"name": "end"},
            "Point": [{"name": own, "position": f"{10 * n + 10} 0 0"} for n, own in enumerate(names)],
            "Objective": [{"name": own, "text": "Go on", "reach": own, "next": following} for own, following in zip(names, names[1:])]}


@shape("tiles", 100, ["with rock", "with acoustics"])
def tiles(folder: Path, count: int, extra: str) -> list[str | Run]:
    project(folder, {}, maps=[{"scene": write_maze(folder, count), "colliders": "box", "acoustics": "acoustics" in extra}])
    return ["check", "build"]


@shape("blocks of one mission", 90)
def long_mission(folder: Path, count: int) -> list[str | Run]:
    project(folder, {"Mission": mission("long", count)})
    return ["build", "inspect build/mod.rift --all"]


@shape("missions", 100)
def missions(folder: Path, count: int) -> list[str | Run]:
    project(folder, {"Mission": [mission(word(n), 5) for n in range(count)]})
    return ["build"]
