"""Writes the models of examples/cave: the hill with all that is in it, and the boulders that can be dug out."""
import itertools
import math
import random
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "town"))

import models
import rock
from glb import FLOAT, INDICES, UNSIGNED_BYTE, UNSIGNED_SHORT, Glb, Json, linear_rgba
from shapes import Mesh, Paint, Point
from textures import make_textures

OUTPUT = Path(__file__).resolve().parents[2] / "examples" / "cave" / "models"
PIECE = 16

# Each as its place on the floor and its radius.
POINTS = [("Spawn", 0, 33, 2), ("Point_nook", -10.5, 31, 1.6), ("Point_rubble", 0, 24, 1), ("Point_hall", 0, 8, 4),
          ("Point_nest", -5, -8, 2), ("Point_nest.001", 4, -5, 2), ("Point_spring", 26, 6, 3), ("Point_field", 0, -60, 4)]
CRYSTALS = [(-11.3, 30.2), (3.8, 28), (-15, 3), (13, -13), (-6, -17), (29, 8), (24, 10), (10, 7), (-16, -9)]
STONE, GLOW, GRASS, CLIFF = (138, 122, 104), (90, 220, 235), (112, 150, 72), (150, 144, 134)

CRYSTAL, STALAGMITE, MEADOW = Mesh("Crystal"), Mesh("Stalagmite"), Mesh("Meadow")
CRYSTAL.turn(Paint("crystal", 0x9FEFFF), (0, 0, 0), 5, (0.13, 0), (0.2, 0.75), (0, 1.1))
STALAGMITE.turn(Paint("leaves", 0xA08E78), (0, 0, 0), 6, (0.6, 0), (0.3, 0.7), (0.18, 1.6), (0, 2.3))
MEADOW.face(models.GRASS, (-900, -0.1, -900), (-900, -0.1, 900), (900, -0.1, 900), (900, -0.1, -900))
GROUND = models.box_collider((180, 1, 180))


def blend(a: tuple[float, ...], b: tuple[float, ...], share: float) -> tuple[float, ...]:
    return tuple(p + (q - p) * min(max(share, 0), 1) for p, q in zip(a, b))


def colour(point: Point) -> int:
    """Inside, layers of stone that the crystals light. Outside, grass with bare patches."""
    x, y, z = point
    inside = [channel * (0.92 + 0.12 * math.sin(2.1 * y + 2 * rock.noise(point, 7))) for channel in STONE]
    nearest = min(math.hypot(x - cx, y, z - cz) for cx, cz in CRYSTALS)
    outside = blend(GRASS, CLIFF, 0.1 + 2.5 * rock.noise(point, 6) * min(y / 3, 1))
    shade = blend(blend(tuple(inside), GLOW, 0.75 - nearest / 5), outside, rock.from_ellipsoid(point, *rock.HILL) / 1.5 + 2.4)
    return int.from_bytes(bytes(round(min(channel * (1 + 0.07 * rock.knot(*map(round, point))), 255)) for channel in shade), "big")


class Cave:
    def __init__(self) -> None:
        textures = make_textures()
        self.glb = Glb({name: textures[name] for name in ("leaves", "planks")})
        self.stone = self.glb.add("materials", {"name": "stone", "pbrMetallicRoughness": {"metallicFactor": 0}})
        self.glb.materials["crystal"] = self.glb.add("materials", {"name": "crystal", "emissiveFactor": [0.03, 0.3, 0.38]})
        self.random = random.Random(3)
        self.props = self.glb.node(None, name="Props", extras={"tag": "DetailObject"})

    def primitive(self, quads: list[list[Point]]) -> Json:
        """With shared corners and no normals, so it is small, and shaded flat."""
        numbers = {point: number for number, point in enumerate(dict.fromkeys(itertools.chain(*quads)))}
        points = list(numbers)
        indices = [[numbers[quad[corner]]] for quad in quads for corner in (0, 1, 2, 0, 2, 3)]
        bounds = {"min": list(map(min, *points)), "max": list(map(max, *points))}
        colours = self.glb.accessor([linear_rgba(colour(point)) for point in points], UNSIGNED_BYTE, normalized=True)
        return {"attributes": {"POSITION": self.glb.accessor(points, FLOAT, **bounds), "COLOR_0": colours},
                "indices": self.glb.accessor(indices, UNSIGNED_SHORT, INDICES), "material": self.stone}

    def hill(self) -> None:
        """In pieces, since an object goes whole into one cell. `-col` makes each its own collider."""
        quads = rock.surface()
        for x, z in itertools.product(range(-44, 44, 2), range(-50, 50, 2)):
            quad: list[Point] = [(x, 0, z), (x, 0, z + 2), (x + 2, 0, z + 2), (x + 2, 0, z)]
            if any(rock.from_ellipsoid(point, *rock.HILL) < (-1.5 if abs(x) < 9 and z < 0 else -3.5) and rock.distance(point) > -1 for point in quad):
                quads.append(quad)
        pieces: dict[tuple[float, float], list[list[Point]]] = {}
        for quad in quads:
            pieces.setdefault((quad[0][0] // PIECE, quad[0][2] // PIECE), []).append(quad)
        for piece in pieces.values():
            self.glb.node(self.props, name="Hill-col", mesh=self.glb.add("meshes", {"primitives": [self.primitive(piece)]}))

    def place(self, mesh: Mesh, x: float, z: float, scale: float, lean: float = 0) -> None:
        turn = [self.random.uniform(-lean, lean), self.random.uniform(-1, 1), self.random.uniform(-lean, lean), 1]
        self.glb.node(self.props, name=mesh.name, mesh=self.glb.mesh(mesh), translation=[round(x, 1), -0.1, round(z, 1)],
                      rotation=[round(part / math.hypot(*turn), 6) for part in turn], scale=[round(scale, 2)] * 3)

    def furnish(self) -> None:
        for (x, z), _ in itertools.product(CRYSTALS, range(4)):
            self.place(CRYSTAL, x + self.random.uniform(-0.4, 0.4), z + self.random.uniform(-0.4, 0.4), self.random.uniform(0.6, 1.5), 0.35)
        for degrees in range(110, 440, 12):
            reach = self.random.uniform(13, 16.5)
            x, z = reach * math.cos(math.radians(degrees)), reach * math.sin(math.radians(degrees)) - 4
            if abs(x) > 4 and not (x > 0 and z > -2):
                self.place(STALAGMITE, x, z, self.random.uniform(0.5, 1.4))
        for _ in range(190):
            x, z = self.random.uniform(-80, 80), self.random.uniform(-90, 70)
            if rock.from_ellipsoid((x, 0, z), *rock.HILL) > 2.5 and (abs(x) > 16 or not -80 < z < 0):
                self.place(self.random.choice(models.TREES).mesh, x, z, self.random.uniform(0.9, 1.5))

    def surroundings(self) -> None:
        self.glb.node(None, name="Meadow", mesh=self.glb.mesh(MEADOW), extras={"tag": "NoBake"})
        self.glb.node(None, name="Ground Collider", mesh=self.glb.mesh(GROUND), translation=[0, -1.1, 0])
        self.glb.json["extensionsUsed"] = ["KHR_lights_punctual"]
        self.glb.json["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "directional"}]}}
        self.glb.node(None, name="Sun", rotation=[0.104, -0.897, -0.327, -0.279], extensions={"KHR_lights_punctual": {"light": 0}})
        for name, x, z, radius in POINTS:
            self.glb.node(None, name=name, translation=[x, 0, z], extras={"radius": radius})

    def to_bytes(self) -> bytes:
        self.hill()
        self.furnish()
        self.surroundings()
        return self.glb.to_bytes()


def boulder(seed: int) -> str:
    """A cube with its corners worn off, as OBJ."""
    chance = random.Random(seed)
    numbers: dict[tuple[float, ...], int] = {}
    faces = []
    for turn, side, u, v in itertools.product(range(3), (-1.5, 1.5), (-1.5, -0.5, 0.5), (-1.5, -0.5, 0.5)):
        corners = [(side, u + du, v + dv) for du, dv in [(0, 0), (1, 0), (1, 1), (0, 1)][::1 if side > 0 else -1]]
        faces.append([numbers.setdefault(corner[turn:] + corner[:turn], len(numbers) + 1) for corner in corners])
    lines = ["mtllib boulders.mtl", "o Boulder"]
    for corner in numbers:
        scale = chance.uniform(0.93, 1.05) / math.hypot(*corner) ** 0.3
        lines.append("v " + " ".join(f"{axis * scale + chance.uniform(-0.09, 0.09):.2f}" for axis in corner))
    lines.append(f"usemtl clay_{seed}")
    lines += [f"f {face[0]} {face[i]} {face[i + 1]}" for face in faces for i in (1, 2)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    (OUTPUT / "cave.glb").write_bytes(Cave().to_bytes())
    shades = {1: "0.42 0.2 0.09", 2: "0.36 0.2 0.11", 3: "0.46 0.26 0.12"}
    (OUTPUT / "boulders.mtl").write_text("".join(f"newmtl clay_{seed}\nKd {shade}\n" for seed, shade in shades.items()))
    for seed in shades:
        (OUTPUT / f"boulder_{seed}.obj").write_text(boulder(seed))
