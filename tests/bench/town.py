"""Generates towns of any size for the bake's benchmark: flat-shaded, textured props on a grid of blocks."""
import math
import random
import sys
from dataclasses import dataclass, field
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from scenes import Point, Scene, box_arrays, png  # noqa: E402

LOT = 10
LOTS_PER_BLOCK = 5


@dataclass
class Model:
    size: Point
    positions: list[float] = field(default_factory=list)
    normals: list[float] = field(default_factory=list)
    uvs: list[float] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)
    mesh: int | None = None

    def add_box(self, size: Point, centre: Point, chance: random.Random) -> None:
        positions, normals, indices = box_arrays(size, centre)
        self.indices += [len(self.positions) // 3 + index for index in indices]
        self.positions += positions
        self.normals += normals
        self.uvs += [chance.random(), chance.random()] * 24


def make_model(size: Point, details: int, chance: random.Random) -> Model:
    """A body that stands on the ground, with small boxes on its walls as windows and trim would be."""
    model = Model(size)
    model.add_box(size, (0, size[1] / 2, 0), chance)
    for _ in range(details):
        side, along = chance.choice((-0.5, 0.5)), chance.uniform(-0.4, 0.4)
        x, z = chance.choice([(side, along), (along, side)])
        small = [min(size) * chance.uniform(0.02, 0.05) for _ in range(3)]
        model.add_box(small, (x * size[0], size[1] * chance.uniform(0.1, 0.9), z * size[2]), chance)
    return model


class Town:
    def __init__(self, is_unique: bool, is_light: bool) -> None:
        self.scene, self.chance, self.is_unique, self.placed = Scene(), random.Random(1), is_unique, 0
        chance, detail = self.chance, 0 if is_light else 1
        self.buildings = [make_model((8, chance.uniform(6, 20), 8), detail * chance.randint(60, 120), chance)
                          for _ in range(16)]
        self.props = [make_model([chance.uniform(0.3, 2) for _ in range(3)], detail * chance.randint(5, 40), chance)
                      for _ in range(36)]
        self.tile = make_model((LOT, 0.1, LOT), detail * 4, chance)
        self.materials = [
            self.scene.add("materials", pbrMetallicRoughness={"baseColorTexture": self.scene.texture(png(colour, 64))})
            for colour in ((200, 180, 150), (90, 130, 90))]
        self.unit_box = self.scene.box((1, 1, 1), (0, 0.5, 0))

    def mesh_of(self, model: Model) -> int:
        if model.mesh is None or self.is_unique:
            taper = self.chance.uniform(-1e-3, 1e-3) * self.is_unique
            positions = model.positions.copy()
            positions[::3] = [x * (1 + taper * y) for x, y in zip(positions[::3], positions[1::3])]
            primitive = self.scene.primitive(positions, model.indices, {"NORMAL": model.normals, "TEXCOORD_0": model.uvs},
                                             material=self.materials[len(model.indices) // 36 % 2])
            model.mesh = self.scene.add("meshes", primitives=[primitive])
        return model.mesh

    def place(self, model: Model, block: int, x: float, z: float, yaw: float, scale: Point) -> int:
        self.placed += 1
        return self.scene.node(f"prop.{self.placed}", block, mesh=self.mesh_of(model), scale=scale,
                               translation=[round(x, 3), 0, round(z, 3)],
                               rotation=[0, round(math.sin(yaw / 2), 7), 0, round(math.cos(yaw / 2), 7)])

    def fill_lot(self, block: int, x: float, z: float, count: int) -> None:
        chance = self.chance
        if chance.random() < 0.35:
            model, scale = chance.choice(self.buildings), [chance.choice((1, 1, 1, -1)), round(chance.uniform(1, 1.4), 2), 1]
            building = self.place(model, block, x, z, chance.randrange(4) * math.pi / 2, scale)
            for tag in "DetailLOD", "Collider":
                self.scene.node(tag, building, mesh=self.unit_box, scale=[round(side, 3) for side in model.size])
            return
        self.place(self.tile, block, x, z, 0, [1, 1, 1])
        for _ in range(min(chance.randrange(5), count - self.placed)):
            self.place(chance.choice(self.props), block, x + chance.uniform(-4, 4), z + chance.uniform(-4, 4),
                       chance.uniform(0, math.tau), [round(chance.uniform(0.9, 1.1), 3)] * 3)


def make_town(path: Path, count: int, is_unique: bool = False, is_light: bool = False) -> None:
    """Exactly `count` detail objects. Light ones are plain boxes; unique ones each have a mesh of their own."""
    town = Town(is_unique, is_light)
    blocks_across, number = math.ceil(math.sqrt(count / 57)), 0
    while town.placed < count:
        row, column = divmod(number, blocks_across)
        number += 1
        block = town.scene.node(f"DetailObject block {number}",
                                translation=[column * LOT * LOTS_PER_BLOCK, 0, row * LOT * LOTS_PER_BLOCK])
        for lot in range(LOTS_PER_BLOCK**2):
            if town.placed < count:
                town.fill_lot(block, LOT * (lot % LOTS_PER_BLOCK + 0.5), LOT * (lot // LOTS_PER_BLOCK + 0.5), count)
    draft = path.with_suffix(".draft")
    draft.write_bytes(town.scene.glb())
    draft.replace(path)
