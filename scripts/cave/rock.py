"""The hill and its hollows as a field of distances, which is negative in rock, and the surface of that field."""
import functools
import itertools
import math
import random

from shapes import Point

STEP = 1.25
# The lowest corner of the samples, and how many there are along each axis. The floor lies between two layers.
CORNER, COUNTS = (-45, -STEP / 2, -50), (73, 20, 81)

# Each as its centre and its three radii.
HILL = (0, -2, 2), (38, 22, 45)
HOLLOWS = [
    ((0, 0, 31), (6, 5, 6.5)),  # The chamber in which the player wakes
    ((-10.5, 0.9, 31), (1.9, 2, 1.9)),  # The nook
    ((0, 0, -4), (20, 14, 18)),  # The hall
    ((26, 0, 6), (5.5, 5, 6)),  # The grotto with the spring
    ((0, 0, -44), (7, 7, 9)),  # The mouth
]
# Each as its two ends on the floor, half its width, and its height.
TUNNELS = [((0, 28), (0, 10), 2.2, 3.4), ((-4, 31), (-10, 31), 1.1, 2.6), ((14, 2), (25, 6), 2, 3.6),
           ((0, -18), (0, -42), 2.8, 4.4)]
PILLARS = [(-9, 2), (8, -11), (-11, -11)]

Cell = tuple[int, int, int]


@functools.cache
def knot(*cell: int) -> float:
    return random.Random(repr(cell)).uniform(-1, 1)


def noise(point: Point, size: float) -> float:
    """Smooth, from -1 to 1, with bumps of about this size."""
    cell, within = zip(*(divmod(axis / size, 1) for axis in point))
    return sum(knot(*(int(c) + s for c, s in zip(cell, side))) * math.prod(w if s else 1 - w for w, s in zip(within, side))
               for side in itertools.product((0, 1), repeat=3))


def from_ellipsoid(point: Point, centre: Point, radii: Point) -> float:
    return (math.hypot(*((p - c) / r for p, c, r in zip(point, centre, radii))) - 1) * min(radii)


def from_tunnel(point: Point, start: tuple[int, int], end: tuple[int, int], width: float, height: float) -> float:
    (x, y, z), dx, dz = point, end[0] - start[0], end[1] - start[1]
    along = min(max(((x - start[0]) * dx + (z - start[1]) * dz) / (dx * dx + dz * dz), 0), 1)
    return from_ellipsoid(point, (start[0] + along * dx, 1, start[1] + along * dz), (width, height - 1, width))


def distance(point: Point) -> float:
    x, y, z = point
    hollow = min(from_ellipsoid(point, *shape) for shape in HOLLOWS)
    hollow += min(max(-hollow + 2, 0), 1) * 0.25 * noise(point, 2.5) * (1 + min(y, 6) / 2) if abs(hollow) < 4 else 0
    hollow = min(hollow, *(from_tunnel(point, *tunnel) + 0.15 * knot(*map(round, point)) for tunnel in TUNNELS))
    pillar = min(math.hypot(x - px, z - pz) - 1 - (y - 5) ** 2 / 28 for px, pz in PILLARS)
    hill = from_ellipsoid(point, *HILL)
    hill += 1.6 * noise(point, 9) + 0.5 * noise(point, 3) if abs(hill) < 5 else 0
    return max(hill, min(-hollow, pillar))


def position(cell: Cell) -> Point:
    x, y, z = (corner + STEP * index for corner, index in zip(CORNER, cell))
    return x, y, z


def moved(cell: Cell, *steps: Cell) -> Cell:
    x, y, z = map(sum, zip(cell, *steps))
    return x, y, z


def surface() -> list[list[Point]]:
    """Surface nets: a quad across each edge between a sample in rock and one in air, anticlockwise from the air."""
    field = {cell: distance(position(cell)) for cell in itertools.product(*map(range, COUNTS))}
    axes: list[Cell] = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]

    def crosses(a: Cell, b: Cell) -> bool:
        return a in field and b in field and (field[a] < 0) != (field[b] < 0)

    @functools.cache
    def vertex(cell: Cell) -> Point:
        corners = [moved(cell, side) for side in itertools.product((0, 1), repeat=3)]
        edges = [(a, b) for a in corners for axis in axes if (b := moved(a, axis)) in corners and crosses(a, b)]
        points = [[p + (q - p) * field[a] / (field[a] - field[b]) for p, q in zip(position(a), position(b))] for a, b in edges]
        x, y, z = (round(64 * sum(axis) / len(points)) / 64 for axis in zip(*points))
        return x, y, z

    quads = []
    for cell, turn in itertools.product(field, range(3)):
        if crosses(cell, moved(cell, axes[turn])):
            u, v = ((-x, -y, -z) for x, y, z in (axes[turn - 2], axes[turn - 1]))
            quad = [vertex(moved(cell, *steps)) for steps in ([], [u], [u, v], [v])]
            quads.append(quad if field[cell] < 0 else quad[::-1])
    return quads
