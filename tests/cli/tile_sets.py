"""Tile maps as plain data, and the rules of docs/tile-maps.md written a second time, to hold layouts against."""
import itertools
from collections import Counter

SIDES = ["north", "east", "south", "west"]
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
SLAB = "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 4 3 2 1\n"
# What a tile's `scene` can be. The second holds a named point.
SCENES = {"slab.obj": SLAB, "goal.json": '{"Place": {"model": "slab.obj"}, "Point": {"name": "goal"}}'}
ROADS = {"field": "wall", "straight": "road wall road wall", "bend": "road road wall wall",
         "tee": "road road road wall", "cross": "road", "end": "road wall wall wall"}


def tile(name, edges=None, goal=False, **more):
    return {"name": name, "scene": "goal.json" if goal else "slab.obj", "edges": edges or ROADS[name], **more}


def tile_map(columns, rows, tiles, sockets=(), **settings):
    return {"TileMap": {"size": [columns, rows], "tile_size": 2, **settings}, "Tile": tiles, "Socket": list(sockets)}


class Rules:
    """Of a map without biomes."""

    def __init__(self, source):
        self.tiles = {entry["name"]: entry for entry in source["Tile"]}
        self.columns, self.rows = source["TileMap"]["size"]
        self.border = source["TileMap"].get("border", "any")
        self.fits = {s["name"]: s["fits"].split() for s in source["Socket"] if "fits" in s}
        self.closed = {"wall"} | {s["name"] for s in source["Socket"] if s.get("walkable") is False}

    def socket(self, placed, side):
        edges = self.tiles[placed[0]]["edges"].split()
        return edges[(side + placed[1]) % 4 % len(edges)]

    def meet(self, a, b):
        return "any" in (a, b) or b in self.fits.get(a, [a]) or a in self.fits.get(b, [b])

    def turns(self, name):
        return [int(degrees) // 90 for degrees in self.tiles[name].get("rotations", "0 90 180 270").split()]

    def fits_at(self, layout, x, z, placed):
        """Against the border, and those neighbours that the layout has so far."""
        for side, (dx, dz) in enumerate(STEPS):
            is_inside = 0 <= x + dx < self.columns and 0 <= z + dz < self.rows
            other = layout.get((x + dx, z + dz))
            socket = self.socket(other, (side + 2) % 4) if other else "any" if is_inside else self.border
            if not self.meet(self.socket(placed, side), socket):
                return False
        return True

    def joined(self, placed, side):
        paths = self.tiles[placed[0]].get("path", [" ".join(SIDES)])
        own = next((path.split() for path in paths if SIDES[(side + placed[1]) % 4] in path), [])
        open_sides = [s for s in range(4) if SIDES[(s + placed[1]) % 4] in own and self.socket(placed, s) not in self.closed]
        return open_sides if side in open_sides else []

    def are_goals_joined(self, layout):
        goals = {at for at, placed in layout.items() if self.tiles[placed[0]]["scene"] == "goal.json"}
        todo = [(min(goals), side) for side in range(4) if self.joined(layout[min(goals)], side)] if goals else []
        seen = set(todo)
        for (x, z), side in todo:
            beyond, back = (x + STEPS[side][0], z + STEPS[side][1]), (side + 2) % 4
            for step in {(beyond, s) for s in self.joined(layout[beyond], back)} - seen if beyond in layout else ():
                seen.add(step)
                todo.append(step)
        return len(goals) < 2 or goals <= {at for at, _ in seen}

    def fault_of(self, layout):
        """None for a whole layout that keeps every rule."""
        counts = Counter(name for name, _ in layout.values())
        for name, entry in self.tiles.items():
            if not entry.get("min", 0) <= counts[name] <= entry.get("max", len(layout)):
                return f"{counts[name]} of {name}"
            if any(layout[column - 1, row - 1][0] != name for column, row in entry.get("at", [])):
                return f"{name} is not in its place"
        for (x, z), placed in layout.items():
            if placed[1] not in self.turns(placed[0]) or not self.fits_at(layout, x, z, placed):
                return f"{placed} does not fit at {x}, {z}"
        return None if self.are_goals_joined(layout) else "the goals lie apart"

    def has_layout(self, layout=None):
        """By trying every one."""
        layout = layout or {}
        if len(layout) == self.columns * self.rows:
            return not self.fault_of(layout)
        z, x = divmod(len(layout), self.columns)
        counts = Counter(name for name, _ in layout.values())
        distinct = {(name, *(self.socket((name, turn), side) for side in range(4))): (name, turn)
                    for name in self.tiles if counts[name] < self.tiles[name].get("max", 99) for turn in self.turns(name)}
        return any(self.fits_at(layout, x, z, placed) and self.has_layout({**layout, (x, z): placed})
                   for placed in distinct.values())


def parse_layout(rows):
    return {(x, z): (cell.split(":")[0], int(cell.partition(":")[2] or 0) // 90)
            for z, row in enumerate(rows) for x, cell in enumerate(row.split())}


def shores(levels):
    """Terrain whose tiles have one of two neighbouring levels at each corner. Edges are read clockwise."""
    corners = {min(c[i:] + c[:i] for i in range(4)) for low in range(levels - 1)
               for c in itertools.product([low, low + 1], repeat=4)}
    tiles = [tile("c" + "".join(map(str, c)), " ".join(f"e{c[i]}{c[(i + 1) % 4]}" for i in range(4))) for c in sorted(corners)]
    return tiles, [{"name": f"e{low}{low + 1}", "fits": f"e{low + 1}{low}"} for low in range(levels - 1)]


def hard_maps(side):
    """Sets such as authors write, each of which has layouts, and defeats drawing without search."""
    once, area = {"min": 1, "max": 1}, side * side
    ends = [tile("start", ROADS["end"], True, **once), tile("exit", ROADS["end"], True, **once)]
    all_roads = [tile(name) for name in ROADS]
    terrain, shore_sockets = shores(4)
    water = [{"name": "water", "walkable": False}]
    river = [tile("land", "grass"), tile("river", "water grass water grass", weight=20, path=["east", "west"]),
             tile("meander", "water water grass grass", weight=10, path=["south west"]),
             tile("bridge", "water grass water grass", weight=0.01), tile("camp", "grass", True, min=4, max=4)]
    return {
        "loops alone": tile_map(side, side, [tile("straight"), tile("bend"), tile("field", weight=0.1)], border="wall"),
        "one path with no branch": tile_map(side, side, [tile("field", weight=9), tile("straight"), tile("bend"), *ends], border="wall"),
        "a sparse dungeon": tile_map(side, side, [tile("field", weight=60), *all_roads[1:], *ends,
                                                  tile("lair", ROADS["end"], True, min=side // 2)], border="wall"),
        "a goal in every room": tile_map(side, side, [tile(name, goal=True) for name in list(ROADS)[1:]], border="wall"),
        "fixed corners": tile_map(side, side, [tile("field", weight=30), tile("straight"), tile("bend"), tile("tee", max=2),
                                               *(tile(f"gate{i}", ROADS["end"], True, max=1, at=[at]) for i, at in
                                                 enumerate([[1, 1], [side, 1], [1, side], [side, side]]))], border="wall"),
        "a street grid": tile_map(side, side, [tile("field"), tile("straight"), tile("cross", min=4)]),
        "tight counts": tile_map(side, side, [tile("field", min=area // 4), tile("straight", min=area // 4),
                                              tile("bend", max=area // 5), tile("tee", min=area // 8),
                                              tile("cross", min=area // 16, max=area // 10), tile("end", max=3)], border="wall"),
        "islands with peaks": tile_map(side, side, [{**t, "min": side // 4} if t["name"] == "c3333" else t for t in terrain],
                                       shore_sockets, border="e00"),
        "rivers": tile_map(side, side, river, water),
        "a house of four tiles": tile_map(side, side, [tile("land", "grass"), tile("nw", "grass a d grass", min=area // 12),
                                                       tile("ne", "grass grass b a"), tile("se", "b grass grass c"),
                                                       tile("sw", "d c grass grass")], border="grass"),
    }
