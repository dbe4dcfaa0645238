"""Lays out the example town and writes examples/town/maps/town.glb."""
import math
import random
from pathlib import Path

import models
from glb import Glb
from models import Model
from textures import make_textures

OUTPUT = Path(__file__).resolve().parents[2] / "examples" / "town" / "maps" / "town.glb"
# From one crossing to the next. The middle block is the square, and three more lie on each side of it.
BLOCK, RINGS = 48, 3
RADIUS = BLOCK * (RINGS + 0.5) + 4
KERB = 0.12


def yaw(degrees: float) -> list[float] | None:
    half = math.radians(degrees) / 2
    return [0, round(math.sin(half), 6), 0, round(math.cos(half), 6)] if degrees else None


class Town:
    def __init__(self) -> None:
        self.glb = Glb(make_textures())
        self.random = random.Random(7)
        self.props = self.glb.node(None, name="Props", extras={"tag": "DetailObject"})

    def group(self, parent: int, name: str, x: float = 0, z: float = 0, degrees: float = 0) -> int:
        return self.glb.node(parent, name=name, translation=[x, 0, z] if x or z else None, rotation=yaw(degrees))

    def place(self, parent: int, model: Model, x: float, z: float, degrees: float = 0, y: float = KERB,
              scale: float = 1) -> None:
        node = self.glb.node(parent, name=model.mesh.name, mesh=self.glb.mesh(model.mesh),
                             translation=[round(x, 1), y, round(z, 1)], rotation=yaw(degrees),
                             scale=[scale] * 3 if scale != 1 else None, extras=model.kind and {"kind": model.kind})
        if model.collider:
            self.glb.node(node, name="Collider", mesh=self.glb.mesh(model.collider))

    def scatter(self, parent: int, choices: list[Model], count: int, x: float, z: float, spread: float,
                y: float = KERB) -> None:
        for _ in range(count):
            dx, dz = (self.random.uniform(-spread, spread) for _ in range(2))
            self.place(parent, self.random.choice(choices), x + dx, z + dz, self.random.randrange(0, 360, 30), y,
                       self.random.choice([0.8, 1, 1, 1.2]))

    def terrace(self, side: int) -> None:
        for x in (-12.6, -4.2, 4.2):
            self.place(side, self.random.choice(models.HOUSES), x, 12.6)
        self.scatter(side, [models.CRATE, models.BARREL, models.BUSH], 1, self.random.choice([-8.4, 0, 8.4]), 17.5, 0.2)
        self.scatter(side, models.TREES, 1, 3.5, 3.5, 1.5)

    def park(self, side: int) -> None:
        self.place(side, models.LAWN, 9.5, 9.5, y=0)
        for along in (3.5, 7.5, 11.5, 15.5):
            self.place(side, models.FENCE, along, 17.5)
            self.place(side, models.FENCE, 17.5, along, 90)
        self.place(side, models.BENCH, 8, 2, 180)
        self.scatter(side, models.TREES, 4, 9.5, 9.5, 6)
        self.scatter(side, [models.BUSH, models.BUSH, models.ROCK], 4, 9.5, 9.5, 6)

    def market(self, side: int) -> None:
        for x in (8, 13):
            self.place(side, self.random.choice(models.STALLS), x, 14, 180)
            self.scatter(side, [models.CRATE, models.BARREL], 1, x + 2.4, 15.2, 0.2)
        self.place(side, models.BENCH, 0, 6.5, 180)
        self.place(side, models.TREES[0], 17, 17)

    def block(self, column: int, row: int) -> None:
        block = self.group(self.props, f"Block {column} {row}", BLOCK * column, BLOCK * row)
        is_square = column == row == 0
        is_park = (2 * column + 3 * row) % 7 == 4
        for degrees in (0, 90, 180, 270):
            side = self.group(block, "Side", degrees=degrees)
            self.place(side, models.PAVEMENT, 10, 10, y=0)
            for x in (-10, 10):
                self.place(side, models.LAMP, x, 19.4)
            (self.market if is_square else self.park if is_park else self.terrace)(side)
        if is_square:
            self.place(block, models.FOUNTAIN, 0, 0)
            self.place(block, models.TOWER, 2.5, -14.5)

    def roads(self) -> None:
        roads = self.group(self.props, "Roads")
        steps = range(4 - int(RADIUS), int(RADIUS), 8)
        for x in steps:
            for z in steps:
                if BLOCK / 2 in (x % BLOCK, z % BLOCK):
                    self.place(roads, models.ROAD, x, z, y=0)

    def woods(self) -> None:
        for degrees in (0, 90, 180, 270):
            side = self.group(self.props, "Woods", degrees=degrees)
            for x in range(-int(RADIUS), int(RADIUS) + 30, 16):
                self.scatter(side, models.TREES, 2, x, RADIUS + 16, 11, -0.1)

    def surroundings(self) -> None:
        """What the bake passes through, and the ground's collider."""
        glb = self.glb
        glb.node(None, name="Terrain", mesh=glb.mesh(models.terrain(RADIUS)), extras={"tag": "NoBake"})
        glb.node(None, name="Ground Collider", mesh=glb.mesh(models.box_collider((2 * RADIUS, 1, 2 * RADIUS))),
                 translation=[0, -1, 0])
        glb.sun()
        glb.node(None, name="Spawn", translation=[1, KERB, 19.5], extras={"team": 0})

    def to_bytes(self) -> bytes:
        for column in range(-RINGS, RINGS + 1):
            for row in range(-RINGS, RINGS + 1):
                self.block(column, row)
        self.roads()
        self.woods()
        self.surroundings()
        return self.glb.to_bytes()


if __name__ == "__main__":
    OUTPUT.write_bytes(Town().to_bytes())
