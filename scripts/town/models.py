"""The town's props. Each stands on y = 0 and faces +Z."""
from dataclasses import dataclass

from shapes import Mesh, Paint, Point

STONE = Paint("brick", 0xBDB6A8, 2.4)
COBBLES = Paint("cobbles", 0x9A958E, 2)
PAVING = Paint("paving", 0xCFC6B4, 2.5)
GRASS = Paint("leaves", 0x7FA650, 4)
WOOD = Paint("planks", 0xB98A58, 1.2)
DARK_WOOD = Paint("planks", 0x6B4A32, 1.6)
IRON = Paint("plaster", 0x33383D)
TRIM = Paint("plaster", 0xF4EFE4)
WINDOW = Paint("window", 0xFFFFFF)
HULL = Paint("", 0)

ORIGIN = (0, 0, 0)
HOUSE_WIDTH, HOUSE_DEPTH, STOREY = 8, 8, 3


@dataclass
class Model:
    mesh: Mesh
    collider: Mesh | None = None
    kind: str | None = None
    lod: Mesh | None = None


def box_collider(size: Point) -> Mesh:
    hull = Mesh("Collider")
    hull.box(HULL, ORIGIN, size)
    return hull


def slab(name: str, paint: Paint, size: Point) -> Model:
    """With its top at the height given, and its foot below the ground."""
    mesh = Mesh(name)
    mesh.box(paint, (0, -0.2, 0), (size[0], size[1] + 0.2, size[2]))
    return Model(mesh)


def add_windows(mesh: Mesh, storeys: int, shutters: Paint | None) -> None:
    for y in (1.1 + STOREY * storey for storey in range(storeys)):
        for side in (1, -1):
            z = side * (HOUSE_DEPTH / 2 + 0.03)
            for x in (-2.5, 0, 2.5) if y > STOREY or side < 0 else (-2.5, 2.5):
                mesh.panel(WINDOW, (x, y, z), (0, side), 1.1, 1.5)
                for edge in (-0.8, 0.8) if shutters and side > 0 else ():
                    mesh.panel(shutters, (x + edge, y, z), (0, side), 0.45, 1.5)
            for along in (-1.8, 1.8):
                mesh.panel(WINDOW, (side * (HOUSE_WIDTH / 2 + 0.03), y, along), (side, 0), 1.1, 1.5)


def house(name: str, storeys: int, wall: Paint, roof: int, shutters: int) -> Model:
    """Its LOD keeps the chimney, behind which a player on the roof can hide."""
    mesh, lod, hull = Mesh(name), Mesh(f"{name} DetailLOD"), Mesh("Collider")
    x, z, eaves, ridge = HOUSE_WIDTH / 2, HOUSE_DEPTH / 2, STOREY * storeys + 0.4, STOREY * storeys + 3.8
    for part, paint in (mesh, wall), (lod, wall), (hull, HULL):
        part.prism(paint, -x, x, (-z, 0), (-z, eaves), (0, ridge), (z, eaves), (z, 0))
    tiles, edge, drip = Paint("tiles", roof, 3), z + 0.5, eaves - 0.42
    for part in mesh, lod:
        part.prism(tiles, -x - 0.2, x + 0.2, (0, ridge), (0, ridge + 0.25), (edge, drip + 0.25), (edge, drip))
        part.prism(tiles, -x - 0.2, x + 0.2, (-edge, drip), (-edge, drip + 0.25), (0, ridge + 0.25), (0, ridge))
        part.box(Paint("brick", 0xA8624A, 1.2), (2.2, ridge - 1.4, -1), (0.8, 2.3, 0.8))
    mesh.box(STONE, ORIGIN, (HOUSE_WIDTH + 0.16, 0.8, HOUSE_DEPTH + 0.16))
    mesh.box(TRIM, (0, STOREY + 0.2, 0), (HOUSE_WIDTH + 0.2, 0.18, HOUSE_DEPTH + 0.2))
    mesh.box(TRIM, (0, 0, z), (1.7, 2.65, 0.24))
    mesh.panel(Paint("planks", shutters), (0, 0, z + 0.15), (0, 1), 1.3, 2.45)
    add_windows(mesh, storeys, Paint("planks", shutters))
    add_windows(lod, storeys, None)
    return Model(mesh, hull, lod=lod)


def tower() -> Model:
    mesh = Mesh("Tower")
    mesh.box(STONE, ORIGIN, (7, 21, 7))
    for y in (0, 7, 14, 20.6):
        mesh.box(Paint("brick", 0xDDD6C6, 2.4), (0, y, 0), (7.6, 0.7, 7.6))
    mesh.turn(Paint("tiles", 0x5E9C8C, 3), (0, 21.3, 0), 4, (5.8, 0), (3, 2.5), (0, 10))
    for dx, dz in (1, 0), (0, 1), (-1, 0), (0, -1):
        for y in (3, 9.5, 16.2):
            mesh.panel(WINDOW, (3.53 * dx, y, 3.53 * dz), (dx, dz), 1.8, 3)
    return Model(mesh, box_collider((7, 21, 7)))


def tree(name: str, colour: int, *crown: tuple[float, float]) -> Model:
    mesh = Mesh(name)
    mesh.turn(DARK_WOOD, ORIGIN, 5, (0.28, 0), (0.18, crown[0][1] + 0.4))
    mesh.turn(Paint("leaves", colour, 2.5), ORIGIN, 7, *crown)
    return Model(mesh)


def bush() -> Model:
    mesh = Mesh("Bush")
    mesh.turn(Paint("leaves", 0x55853F, 1.5), ORIGIN, 6, (0.5, 0), (0.8, 0.45), (0.55, 0.95), (0, 1.1))
    return Model(mesh)


def rock() -> Model:
    mesh = Mesh("Rock")
    mesh.turn(Paint("leaves", 0xA09A90, 3), ORIGIN, 5, (1, 0), (1.2, 0.6), (0.6, 1.4))
    return Model(mesh, box_collider((1.8, 1.4, 1.8)), "soft_rock")


def lamp() -> Model:
    mesh = Mesh("Lamp")
    mesh.turn(IRON, ORIGIN, 6, (0.16, 0), (0.06, 0.7), (0.05, 3.4))
    mesh.turn(Paint("plaster", 0xFFE9A8), (0, 3.4, 0), 4, (0.14, 0), (0.27, 0.45))
    mesh.turn(IRON, (0, 3.85, 0), 4, (0.36, 0), (0, 0.28))
    return Model(mesh)


def bench() -> Model:
    mesh = Mesh("Bench")
    mesh.box(WOOD, (0, 0.42, 0), (1.8, 0.06, 0.5))
    mesh.box(WOOD, (0, 0.6, -0.25), (1.8, 0.35, 0.05))
    for x in (-0.75, 0.75):
        mesh.prism(IRON, x - 0.03, x + 0.03, (-0.32, 0), (-0.32, 0.9), (0.22, 0))
    return Model(mesh, kind="destructible")


def crate() -> Model:
    mesh = Mesh("Crate")
    mesh.box(WOOD, ORIGIN, (0.94, 0.98, 0.94))
    for y in (0, 0.84):
        mesh.box(DARK_WOOD, (0, y, 0), (1, 0.12, 1))
    return Model(mesh, box_collider((1, 1, 1)), "destructible")


def barrel() -> Model:
    mesh = Mesh("Barrel")
    mesh.turn(Paint("planks", 0x96683F, 1), ORIGIN, 8, (0.33, 0), (0.42, 0.3), (0.42, 0.7), (0.33, 1))
    return Model(mesh, kind="destructible")


def fence() -> Model:
    mesh = Mesh("Fence")
    for x in (-1.5, -0.5, 0.5, 1.5):
        mesh.box(WOOD, (x, 0, 0), (0.12, 1.1, 0.12))
    for y in (0.35, 0.8):
        mesh.box(WOOD, (0, y, 0), (4, 0.12, 0.05))
    return Model(mesh, kind="destructible")


def stall(name: str, colour: int) -> Model:
    mesh = Mesh(name)
    mesh.box(WOOD, ORIGIN, (2.8, 0.95, 1.4))
    for x in (-1.4, 1.4):
        mesh.box(DARK_WOOD, (x, 0, 0), (0.1, 2.5, 0.1))
    for stripe in range(5):
        x = -1.6 + 0.64 * stripe
        mesh.prism(TRIM if stripe % 2 else Paint("plaster", colour), x, x + 0.64, (-1.2, 2.3), (0, 2.9), (1.2, 2.3))
    for x, fruit in (-0.9, 0xD9482B), (0, 0xE8B83A), (0.9, 0x8CB83F):
        mesh.turn(Paint("cobbles", fruit, 0.7), (x, 0.95, 0.2), 4, (0.5, 0), (0.25, 0.22))
    return Model(mesh, box_collider((2.8, 0.95, 1.4)), "destructible")


def fountain() -> Model:
    mesh = Mesh("Fountain")
    mesh.turn(STONE, ORIGIN, 12, (3.4, 0), (3.4, 0.7), (3, 0.7), (3, 0.3))
    mesh.turn(Paint("leaves", 0x6FB4D6, 6), ORIGIN, 12, (3.05, 0), (3.05, 0.5))
    mesh.turn(STONE, ORIGIN, 8, (0.7, 0), (0.3, 1.7), (1.4, 2.2), (0.25, 2.25), (0.15, 3), (0.4, 3.3), (0, 3.8))
    return Model(mesh, box_collider((5.6, 0.7, 5.6)))


def terrain(town_radius: float) -> Mesh:
    """Level under the town, and rising to hills around it."""
    mesh = Mesh("Terrain")
    steps, step = 7, 80

    def corner(i: int, j: int) -> Point:
        beyond = max(abs(i), abs(j)) * step - town_radius - step
        return i * step, -0.1 + max(beyond, 0) * (0.06 + 0.03 * ((i * i * 7 + j * 13 + i * j) % 5)), j * step

    for i in range(-steps, steps):
        for j in range(-steps, steps):
            for corners in [(i, j), (i, j + 1), (i + 1, j + 1)], [(i, j), (i + 1, j + 1), (i + 1, j)]:
                points = [corner(*c) for c in corners]
                mesh.face(GRASS, *points, uvs=[(x / 8, z / 8) for x, _, z in points])
    return mesh


HOUSES = [
    house("Ochre house", 2, Paint("plaster", 0xEBC57C, 4), 0xC4603C, 0x4F7A5A),
    house("White house", 3, Paint("plaster", 0xF3EBDA, 4), 0xB04E36, 0x3F6C96),
    house("Brick house", 3, Paint("brick", 0xBC7054, 1.2), 0x69707C, 0x35543F),
    house("Blue house", 2, Paint("plaster", 0xA9C4D2, 4), 0xCB7448, 0xEFE8D8),
    house("Rose house", 4, Paint("plaster", 0xE3A592, 4), 0x8E4A3A, 0x6B4A32),
]
TREES = [
    tree("Lime tree", 0x77A843, (0.7, 2.1), (1.9, 3), (2.1, 4.2), (1.4, 5.4), (0, 6)),
    tree("Maple", 0xD99A3A, (0.6, 1.9), (1.7, 2.7), (1.8, 3.8), (1.1, 4.8), (0, 5.2)),
    tree("Spruce", 0x3F7349, (2.1, 1.3), (0.9, 3.4), (1.6, 3.3), (0.55, 5.3), (1.1, 5.2), (0, 7.8)),
]
STALLS = [stall("Red stall", 0xC8443A), stall("Blue stall", 0x3F76B0)]
TOWER, FOUNTAIN, BUSH, ROCK, LAMP = tower(), fountain(), bush(), rock(), lamp()
BENCH, CRATE, BARREL, FENCE = bench(), crate(), barrel(), fence()
ROAD = slab("Road", COBBLES, (8, 0, 8))
PAVEMENT = slab("Pavement", PAVING, (20, 0.12, 20))
LAWN = slab("Lawn", GRASS, (16, 0.16, 16))
