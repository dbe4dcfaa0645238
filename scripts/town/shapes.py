"""Flat-shaded meshes, put together from boxes, prisms and turned profiles."""
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Point = tuple[float, float, float]


class Paint(NamedTuple):
    texture: str
    # As 0xRRGGBB in sRGB.
    colour: int
    # The metres after which the texture repeats.
    repeat: float = 2


class Vertex(NamedTuple):
    position: Point
    normal: Point
    uv: tuple[float, float]
    colour: int


def minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def unit_cross(a: Point, b: Point) -> Point:
    x, y, z = a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
    length = math.hypot(x, y, z)
    return x / length, y / length, z / length


@dataclass
class Mesh:
    name: str
    # Convex polygons by texture, anticlockwise from outside.
    faces: dict[str, list[list[Vertex]]] = field(default_factory=dict)

    def face(self, paint: Paint, *corners: Point, uvs: Sequence[tuple[float, float]] = ()) -> None:
        normal = unit_cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]))
        across = unit_cross((0, 1, 0), normal) if abs(normal[1]) < 0.999 else (1, 0, 0)
        down = unit_cross(across, normal)
        uvs = uvs or [(dot(p, across) / paint.repeat, dot(p, down) / paint.repeat) for p in corners]
        polygon = [Vertex(p, normal, uv, paint.colour) for p, uv in zip(corners, uvs)]
        self.faces.setdefault(paint.texture, []).append(polygon)

    def panel(self, paint: Paint, foot: Point, outward: tuple[int, int], width: float, height: float) -> None:
        """An upright rectangle that shows the whole texture once."""
        (x, y, z), dx, dz = foot, outward[1] * width / 2, -outward[0] * width / 2
        self.face(paint, (x - dx, y, z - dz), (x + dx, y, z + dz), (x + dx, y + height, z + dz),
                  (x - dx, y + height, z - dz), uvs=[(0, 1), (1, 1), (1, 0), (0, 0)])

    def loft(self, paint: Paint, rings: Sequence[Sequence[Point]]) -> None:
        """Joins each ring to the next, and closes the ends that are neither a point nor standing on the ground."""
        for lower, upper in zip(rings, rings[1:]):
            for i in range(len(lower)):
                self.face(paint, *dict.fromkeys([lower[i - 1], lower[i], upper[i], upper[i - 1]]))
        for end in [rings[-1]] if all(y <= 0 for _, y, _ in rings[0]) else [rings[0][::-1], rings[-1]]:
            if len(set(end)) > 2:
                self.face(paint, *end)

    def box(self, paint: Paint, foot: Point, size: Point) -> None:
        (x, y, z), dx, dz = foot, size[0] / 2, size[2] / 2
        outline = [(x - dx, z + dz), (x + dx, z + dz), (x + dx, z - dz), (x - dx, z - dz)]
        self.loft(paint, [[(px, level, pz) for px, pz in outline] for level in (y, y + size[1])])

    def turn(self, paint: Paint, foot: Point, sides: int, *profile: tuple[float, float]) -> None:
        """`profile` is (radius, height) from the bottom up."""
        angles = [-2 * math.pi * (i + 0.5) / sides for i in range(sides)]
        self.loft(paint, [[(foot[0] + radius * math.cos(a), foot[1] + height, foot[2] + radius * math.sin(a))
                           for a in angles] for radius, height in profile])

    def prism(self, paint: Paint, start: float, end: float, *outline: tuple[float, float]) -> None:
        """Along X. `outline` is (z, y), clockwise with Z to the right."""
        self.loft(paint, [[(x, y, z) for z, y in outline] for x in (start, end)])
