"""Writes the models and tiles of examples/tile-city, from the town's props and a few of its own."""
import json
import random
from pathlib import Path

import models
from glb import Glb, Json
from models import HULL, ORIGIN, STOREY, TRIM, WINDOW, Model, box_collider, slab
from shapes import Mesh, Paint
from textures import make_textures

OUTPUT = Path(__file__).resolve().parents[2] / "examples" / "tile-city"
TILE, COLUMNS, KERB = 32, 12, 0.12
# The way from a tile's centre to each side, and the turn that makes a model face that way.
SIDES = {"north": (0, -1, 180), "east": (1, 0, 90), "south": (0, 1, 0), "west": (-1, 0, 270)}


def flats(name: str, storeys: int, wall: Paint, width: int = 8) -> Model:
    mesh, height = Mesh(name), STOREY * storeys + 1
    mesh.box(wall, ORIGIN, (width, height, width))
    mesh.box(models.STONE, ORIGIN, (width + 0.16, 0.8, width + 0.16))
    for y in (STOREY + 0.2, height - 0.1):
        mesh.box(TRIM, (0, y, 0), (width + 0.3, 0.3, width + 0.3))
    mesh.box(Paint("paving", 0x6E7278, 3), (0, height, 0), (width - 0.6, 0.25, width - 0.6))
    mesh.box(wall, (1, height, -1), (2.6, 2.2, 3))
    for dx, dz, _ in SIDES.values():
        for storey in range(storeys):
            for along in range(2 - width // 2, width // 2, 4):
                out = width / 2 + 0.03
                mesh.panel(WINDOW, (out * dx + along * dz, 1.1 + STOREY * storey, out * dz + along * dx),
                           (dx, dz), 2.4, 1.7)
    return Model(mesh, box_collider((width, height, width)))


def station() -> Model:
    mesh, hull = Mesh("Station"), Mesh("Collider")
    for part, paint in (mesh, Paint("brick", 0xC98F62, 1.2)), (hull, HULL):
        part.prism(paint, -14, 14, (-4, 0), (-4, 8), (0, 10), (4, 8), (4, 0))
    mesh.prism(Paint("tiles", 0x5E9C8C, 3), -14.4, 14.4, (-4.6, 7.9), (0, 10.6), (4.6, 7.9))
    mesh.box(TRIM, (0, 3.4, 5), (20, 0.25, 2.4))
    for x in range(-12, 13, 4):
        mesh.panel(WINDOW, (x, 4.2, 4.03), (0, 1), 2.2, 3)
        mesh.panel(models.DARK_WOOD, (x, 0, 4.03), (0, 1), 2.2, 3)
    return Model(mesh, hull)


def car(name: str, colour: int) -> Model:
    mesh, paint = Mesh(name), Paint("plaster", colour, 8)
    mesh.prism(paint, -0.85, 0.85, (-2, 0.25), (-2, 0.85), (1.2, 0.9), (2, 0.7), (2, 0.25))
    mesh.prism(Paint("plaster", 0x2B3A4A, 8), -0.76, 0.76, (-1.7, 0.85), (-1.3, 1.4), (0.3, 1.4), (0.9, 0.85))
    mesh.box(paint, (0, 1.39, -0.5), (1.56, 0.06, 1.7))
    for z in (-1.25, 1.25):
        mesh.prism(models.IRON, -0.9, 0.9, (z - 0.15, 0), (z - 0.33, 0.3), (z - 0.15, 0.6),
                   (z + 0.15, 0.6), (z + 0.33, 0.3), (z + 0.15, 0))
    return Model(mesh, box_collider((1.7, 1.4, 4)), "destructible")


def road() -> Model:
    """From a tile's middle square to its edge."""
    model = slab("Road", Paint("plaster", 0x55585E, 4), (8, 0, 12))
    for z in (-4, 0, 4):
        model.mesh.box(TRIM, (0, 0, z), (0.2, 0.01, 2))
    return model


HOUSES, TREES = models.HOUSES, models.TREES
FLATS = [flats("Brick flats", 5, Paint("brick", 0xB0694E, 1.2)), flats("Grey flats", 7, Paint("plaster", 0xC9CCD0, 4)),
         flats("Sand flats", 6, Paint("plaster", 0xE6D3A8, 4))]
OFFICES = [flats("Blue offices", 16, Paint("plaster", 0x8FA9BF, 4), 20),
           flats("White offices", 11, Paint("plaster", 0xEDEAE2, 4), 24)]
CARS = [car("Red car", 0xC23B30), car("White car", 0xEFEFEA), car("Blue car", 0x33629E)]
STATION, ROAD = station(), road()
JUNCTION = slab("Junction", Paint("plaster", 0x55585E, 4), (8, 0, 8))
PAVING = slab("Paving", models.PAVING, (4, KERB, 4))
LAWN = slab("Lawn", models.GRASS, (TILE, KERB, TILE))


class Tile:
    used: dict[str, Model] = {}

    def __init__(self, name: str) -> None:
        self.name, self.random = name, random.Random(name)
        self.places: list[Json] = [{"model": "../models/floor.glb"}]
        self.points: list[Json] = []

    def place(self, model: Model, x: float = 0, z: float = 0, degrees: int = 0, y: float = KERB,
              **more: object) -> "Tile":
        file = model.mesh.name.lower().replace(" ", "_") + ".glb"
        self.used[file] = model
        turn = {"rotation": degrees} if degrees else {}
        self.places.append({"model": f"../models/{file}", "position": [round(x, 1), y, round(z, 1)], **turn, **more})
        return self

    def scatter(self, choices: list[Model], count: int) -> "Tile":
        for _ in range(count):
            x, z = (self.random.choice([-1, 1]) * self.random.uniform(4, 14) for _ in range(2))
            self.place(self.random.choice(choices), x, z, self.random.randrange(0, 360, 30))
        return self

    def point(self, name: str, x: float, z: float) -> "Tile":
        self.points.append({"name": name, "position": [x, KERB, z], "radius": 4})
        return self

    def streets(self, roads: str, buildings: list[Model]) -> "Tile":
        """Roads from the middle to these sides, with pavements, and buildings along all that is left of the edge."""
        self.place(JUNCTION, y=0)
        for side, (dx, dz, degrees) in SIDES.items():
            is_road = side in roads
            stretch = {} if is_road else {"scale": [2, 1, 3]}
            self.place(ROAD if is_road else PAVING, 10 * dx, 10 * dz, degrees, 0, **stretch)
            self.place(PAVING, 10 * (dx + dz), 10 * (dz - dx), y=0, scale=[3, 1, 3])
            self.place(models.LAMP, 4.8 * (dx + dz), 4.8 * (dz - dx))
            if is_road:
                self.place(self.random.choice(CARS), 10 * dx - 2.6 * dz, 10 * dz + 2.6 * dx, degrees, 0)
                self.place(self.random.choice(TREES[:2]), 12 * dx + 5.6 * dz, 12 * dz - 5.6 * dx, scale=0.8)
            for along in ((12,) if is_road else (12, 4, -4)) if buildings else ():
                self.place(self.random.choice(buildings), 12 * dx + along * dz, 12 * dz - along * dx,
                           (degrees + (270 if is_road else 180)) % 360)
        return self

    def to_text(self) -> str:
        lists = [f'\t"{key}": [\n' + ",\n".join("\t\t" + json.dumps(entry) for entry in entries) + "\n\t]"
                 for key, entries in (("Place", self.places), ("Point", self.points)) if entries]
        return "{\n" + ",\n".join(lists) + "\n}\n"


def make_tiles() -> list[Tile]:
    every = " ".join(SIDES)
    market = Tile("market").streets(every, []).point("market", 7, 7)
    for x, z in (9, 10), (13, 10), (-9, 10), (-13, 10), (9, -10), (13, -10), (-9, -10), (-13, -10):
        market.place(market.random.choice(models.STALLS), x, z, 180 if z > 0 else 0).place(models.CRATE, x, 1.3 * z)
    square = Tile("square").streets(every, []).place(models.FOUNTAIN, -11, -11).point("spawn", 0, 7)
    for x, z in (11, 11), (11, -11), (-11, 11):
        square.place(TREES[0], x, z).place(models.BENCH, x, z + 2)
    park = Tile("park").place(LAWN, y=0).place(models.FOUNTAIN)
    park.scatter(TREES[:2], 9).scatter([models.BUSH, models.BENCH], 8)
    tower = Tile("tower").streets("north", []).place(models.TOWER, 0, 10).point("tower", 0, 4.5)
    tower.place(TREES[1], 10, 10).place(TREES[0], -10, 10)
    return [
        Tile("street").streets("north south", HOUSES), Tile("bend").streets("north east", HOUSES),
        Tile("tee").streets("north east south", HOUSES), Tile("crossing").streets(every, FLATS),
        Tile("close").streets("north", HOUSES), Tile("avenue").streets("north south", FLATS),
        square, market, park, tower,
        Tile("station").streets("north", []).place(STATION, 0, 11, 180).point("station", 0, 4.5),
        Tile("wood").place(LAWN, y=0).scatter(TREES, 18).scatter([models.BUSH], 4),
        Tile("offices").place(PAVING, y=0, scale=[8, 1, 8]).place(OFFICES[0]),
        Tile("bank").place(PAVING, y=0, scale=[8, 1, 8]).place(OFFICES[1]),
    ]


def file_for(mesh: Mesh) -> Glb:
    return Glb({name: f"textures/{name}.png" for name in mesh.faces if name})


def model_file(model: Model) -> Glb:
    glb = file_for(model.mesh)
    node = glb.node(None, name=model.mesh.name, mesh=glb.mesh(model.mesh), extras=model.kind and {"kind": model.kind})
    if model.lod:
        glb.node(node, name=model.lod.name, mesh=glb.mesh(model.lod))
    if model.collider:
        glb.node(node, name="Collider", mesh=glb.mesh(model.collider))
    return glb


def make_files() -> dict[str, bytes]:
    files = {f"tiles/{tile.name}.json": tile.to_text().encode() for tile in make_tiles()}
    files |= {f"models/textures/{name}.png": png for name, png in make_textures().items()}
    floor = Glb({})
    floor.node(None, name="Ground Collider", mesh=floor.mesh(box_collider((TILE, 1, TILE))), translation=[0, -1, 0])
    terrain = models.terrain(TILE * COLUMNS / 2)
    hills = file_for(terrain)
    hills.node(None, name="Terrain", mesh=hills.mesh(terrain), extras={"tag": "NoBake"})
    hills.sun()
    glbs = {"floor.glb": floor, "hills.glb": hills}
    glbs |= {file: model_file(model) for file, model in Tile.used.items()}
    return files | {f"models/{file}": glb.to_bytes() for file, glb in glbs.items()}


if __name__ == "__main__":
    for name, content in make_files().items():
        (OUTPUT / name).parent.mkdir(parents=True, exist_ok=True)
        (OUTPUT / name).write_bytes(content)
