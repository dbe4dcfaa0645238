"""Tile maps and rock in a project: how they are written, what `check` says of them, and what `build` makes."""
import json
import re
import shutil
import struct
import zipfile

from harness import ROOT, CliTest
from tile_sets import ROADS, SCENES, tile, tile_map

CUBE = (ROOT / "templates" / "map" / "models" / "crate.obj").read_text().replace("mtllib", "#").replace("usemtl", "#")
LOOP = ["bend:270 straight:90 bend:180", "straight:0 field:0 straight:0", "bend:0 straight:90 bend:90"]


def entry(key, **fields):
    lines = [f'\t{name} "{value}"\n' for name, values in fields.items() for value in (values if isinstance(values, list) else [values])]
    return key + "\n{\n" + "".join(lines) + "}\n"


def road_tiles(*names):
    return "".join(entry("Tile", **tile(name)) for name in names)


class Project(CliTest):
    def setUp(self):
        super().setUp()
        self.write("riftmod.json", {"id": "t", "maps": ["map.ent"]})
        for name, text in {**SCENES, "cube.obj": CUBE}.items():
            self.write(name, text)

    def source(self, content, name="map.ent"):
        self.write("riftmod.json", {"id": "t", "maps": [name]})
        return self.write(name, content)

    def layout(self):
        return self.json("build")["maps"][0]["summary"]["tiles"]["layout"]

    def finding(self, code, pointed_at, *words):
        """The one thing that `check` says. It points at the start of that text, and has these words."""
        found = self.json("check", status=None)["diagnostics"]
        self.assertEqual([d["code"] for d in found], [code], found)
        line = (self.dir / found[0]["file"]).read_text(encoding="utf-8").splitlines()[found[0]["line"] - 1]
        self.assertTrue(line[found[0]["column"] - 1:].lstrip('"').startswith(pointed_at), (line, found))
        for word in words:
            self.assertIn(word, found[0]["message"] + " " + (found[0].get("help") or ""))
        return found[0]

    def baked_nodes(self):
        self.riftmod("build", "--glb", "out")
        glb = (self.dir / "out" / "map.glb").read_bytes()
        return json.loads(glb[20:20 + struct.unpack_from("<I", glb, 12)[0]])["nodes"]


class ByHand(Project):
    def test_a_map_in_a_zip_is_not_passed_over_in_silence(self):
        self.write("map.ent", "TileMap\n{\n")
        with zipfile.ZipFile(self.dir / "mod.zip", "w") as archive:
            for name in ("riftmod.json", "map.ent"):
                archive.write(self.dir / name, name)
        found = self.json("check", "mod.zip")["diagnostics"]
        self.assertEqual([(d["file"], d["code"], d["severity"]) for d in found], [("map.ent", "nothing-checked", "note")])

    TILES = road_tiles("bend", "straight", "field")

    def rows(self, *rows, tiles=TILES, **settings):
        self.source(entry("TileMap", row=list(rows), **{"border": "wall", "tile_size": 32, **settings}) + tiles)

    def test_tiles_are_turned_until_they_fit(self):
        self.rows("bend straight bend", "straight FIELD straight", "bend, straight, bend")
        self.assertEqual(self.layout(), LOOP)

    def test_a_turn_is_degrees_or_where_the_north_faces(self):
        self.rows("a:90 a:-90 a:w a:South a:e a", tiles=entry("Tile", name="a", scene="slab.obj"))
        self.assertEqual(self.layout(), ["a:90 a:270 a:90 a:180 a:270 a:0"])

    def test_symbols_need_no_spaces(self):
        tiles = "".join(entry("Tile", **tile(name), symbol=symbol) for name, symbol in
                        [("bend", "┌ ┐ └ ┘"), ("straight", "│ ─"), ("field", ".")])
        self.source('TileMap\n{\n\tborder wall\n\trow\n\t{\n\t\t"┌─┐"\n\t\t"│.│"\n\t\t└ ─ ┘\n\t}\n}\n' + tiles)
        self.assertEqual(self.layout(), LOOP)

    def test_the_three_syntaxes_and_a_spreadsheet_give_the_same_bundle(self):
        def bundle():
            self.riftmod("build", "-o", "build/t.rift")
            return (self.dir / "build" / "t.rift").read_bytes()

        self.rows(*LOOP)
        expected, tiles = bundle(), [tile(name) for name in ("bend", "straight", "field")]
        self.source({"$schema": "x", "TileMap": {"border": "wall", "row": LOOP}, "Tile": tiles}, "map.json")
        self.assertTrue(bundle() == expected)
        self.source('<riftmod><TileMap border="wall">' + "".join(f"<row>{row}</row>" for row in LOOP) + "</TileMap>" + "".join(
            '<Tile name="{name}" scene="{scene}" edges="{edges}"/>'.format(**t) for t in tiles) + "</riftmod>", "map.xml")
        self.assertTrue(bundle() == expected)
        self.write("set.ent", self.TILES + road_tiles("cross"))
        self.source(entry("TileMap", layout="plan.csv", border="wall", use="set.ent"))
        for separator, encoding in (",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16"):
            self.write("plan.csv", "\r\n".join(["My town", "", *(row.replace(" ", separator) for row in LOOP)]).encode(encoding))
            self.assertEqual(self.layout(), LOOP)

    def test_a_tile_that_is_not_laid_adds_no_material(self):
        for name in ("field", "cross"):
            self.write(f"{name}.mtl", f"newmtl {name}\nKd 1 0 0\n")
            self.write(f"{name}.obj", f"mtllib {name}.mtl\nusemtl {name}\n" + SCENES["slab.obj"])
        tiles = [{**tile("field"), "scene": "field.obj"}, {**tile("cross", "wall"), "scene": "cross.obj", "weight": 1e-9}]
        self.source(tile_map(2, 1, tiles), "map.json")
        self.assertNotIn("cross", "".join(self.layout()))
        self.assertEqual(self.json("inspect", "build/t.rift")["maps"][0]["materials"], 1)

    def test_a_spreadsheet_loses_no_cell_in_silence(self):
        self.source(entry("TileMap", layout="plan.csv") + road_tiles("field"))
        self.write("plan.csv", "field,,\nfield,field,field\n")
        self.finding("bad-tile-map", "field,,", "empty")
        self.write("plan.csv", '"field:90",,\n"field","field","field"\n')
        self.finding("bad-tile-map", "field:90", "empty")
        self.write("plan.csv", ",field\nfield,field\n")
        self.finding("bad-tile-map", ",field", "empty")
        self.write("plan.csv", "field,field,field\nfield,,field\n")
        self.finding("bad-tile-map", ",field", "empty")
        self.write("plan.csv", "field,field\n,\nfield,field\n")
        self.finding("bad-tile-map", "field,field", "empty")

    def test_labels_on_a_spreadsheets_rows_and_columns_are_passed_over(self):
        self.source(entry("TileMap", layout="plan.csv") + "".join(entry("Tile", name=n, scene="slab.obj") for n in "12ab"))
        for text in ",A,B\n1,b,2\n2,1,a\n", "My town\n;0;1\n0;b;2\n1;1;a\n", ",west,east\nnorth,b,2\nsouth,1,a\n":
            self.write("plan.csv", text)
            self.assertEqual(self.layout(), ["b:0 2:0", "1:0 a:0"])

    def test_tiles_that_do_not_suit_their_cells_are_warned_of(self):
        self.write("cornered.ent", entry("Place", model="slab.obj", position="1 0 1"))
        self.write("large.ent", entry("Place", model="slab.obj", scale=16))
        for scene, size, words in [("slab.obj", {}, "from -1 to 1"), ("slab.obj", {"tile_size": 1}, "cells of 1 m"),
                                   ("cornered.ent", {"tile_size": 2}, "from 0 to 2"), ("large.ent", {}, None),
                                   ("slab.obj", {"tile_size": 2}, None), ("slab.obj", {"tile_size": 32}, None)]:
            self.source(entry("TileMap", row="a a", **size) + entry("Tile", name="a", scene=scene))
            if words:
                self.assertEqual(self.finding("bad-tile-map", scene, words)["severity"], "warning")
            else:
                self.assertEqual(self.findings("check"), [])

    def test_a_mistake_is_pointed_at_within_its_row(self):
        for row, code, text, words in [("straight feild straight", "bad-tile-map", "feild", "`field`?"),
                                       ("straight field:45 straight", "bad-tile-map", "field:45", "270"),
                                       ("straight field", "bad-tile-map", "field", "has 2 cells"),
                                       ("straight field field", "tiles-do-not-fit", 'field"', "`straight` would fit"),
                                       ("straight:90 field straight", "tiles-do-not-fit", "straight:90", "`road` to the north")]:
            with self.subTest(row):
                self.rows("bend straight bend", row, "bend straight bend")
                self.assertEqual(self.finding(code, text, words)["line"], 4)

    def test_a_walled_off_point_is_named_unless_it_is_apart(self):
        tiles = entry("Tile", name="o", scene="slab.obj") + entry("Tile", name="x", scene="slab.obj", edges="any any any wall")
        points = entry("Point", name="spawn", position="5 0 5") + entry("Point", name="Exit", position="70 0 5")
        self.rows("o o x", tiles=tiles + points)
        self.finding("unreachable-point", "Exit", "`exit` at column 3, row 1", "`spawn` at column 1")
        self.rows("o o x", "o o o", tiles=tiles + points)
        self.assertEqual(self.findings("check"), [])
        self.rows("o o x", tiles=tiles + points, apart="EXIT")
        self.assertEqual(self.findings("check"), [])
        self.rows("o x", tiles=tiles + points)
        self.finding("unreachable-point", "Exit", "outside")

    def test_a_point_lies_on_its_own_bank_of_a_river(self):
        river = entry("Tile", name="r", scene="slab.obj", path=["west", "east"]) + entry("Tile", name="o", scene="slab.obj")
        for x, expected in (35, []), (60, ["unreachable-point"]):
            self.rows("o r", tiles=river + entry("Point", name="spawn", position="5 0 5") + entry("Point", name="b", position=f"{x} 0 16"))
            self.assertEqual([code for _, _, code in self.findings("check")], expected)

    def test_a_missions_own_objective_must_be_reachable_too(self):
        self.rows("o o x", tiles=entry("Tile", name="o", scene="slab.obj") + entry("Tile", name="x", scene="slab.obj", edges="wall")
                  + entry("Point", name="spawn", position="5 0 5"))
        for x in (40, 70):
            self.write("go.json", {"Mission": {"id": "go", "map": "map", "start": "walk", "End": {"name": "done"},
                                               "Point": {"name": "gate", "position": [x, 0, 5]},
                                               "Objective": {"name": "walk", "text": "Go", "reach": "gate", "next": "done"}}})
            if x == 40:
                self.assertEqual(self.findings("check"), [])
        self.finding("unreachable-point", "gate", "`gate` cannot be reached from `spawn`")

    def test_points_move_and_turn_with_their_tiles_and_a_mesh_is_kept_once(self):
        self.write("yard.ent", entry("Place", model="cube.obj", tag="NoBake") + entry("Point", name="door", position="1 2 -4"))
        self.rows("y y:90", tiles=entry("Tile", name="y", scene="yard.ent"), tile_size=10, origin="100 0 0")
        nodes = self.baked_nodes()
        doors = [node for node in nodes if node.get("extras", {}).get("point") == "door"]
        self.assertEqual([door["translation"] for door in doors], [[106, 2, 1], [111, 2, 4]])
        self.assertAlmostEqual(doors[1]["rotation"][1], 0.5 ** 0.5)
        self.assertEqual([node["mesh"] for node in nodes if "mesh" in node], [0, 0])


class Drawn(Project):
    def drawn(self, tiles, side=4, **settings):
        self.source(tile_map(side, side, tiles, **settings), "map.json")

    def test_minimums_of_17_on_16_cells_are_an_error(self):
        self.drawn([tile("a", "x", min=9), tile("b", "x", min=7)])
        self.assertEqual(self.findings("check"), [])
        self.drawn([tile("a", "x", min=10), tile("b", "x", min=7)])
        self.finding("tile-counts", "10", "17", "16")

    def test_other_counts_that_cannot_be_kept(self):
        self.drawn([tile("a", "x", max=9), tile("b", "x", max=6)])
        self.finding("tile-counts", "9", "15", "16")
        self.drawn([tile("a", "x", min=3, max=2)])
        self.finding("tile-counts", "3", "`max` is only 2")
        self.drawn([tile(name, **({"min": 5} if name == "cross" else {})) for name in ROADS], border="wall")
        self.finding("tile-counts", "5", "only 4 of its cells")

    def test_a_tile_that_can_never_be_placed_is_named_with_the_reason(self):
        loops = [tile("field"), tile("straight"), tile("bend")]
        for odd, reason in [(tile("odd", "raod wall road wall"), "`raod` (did you mean `road`?)"),
                            (tile("odd", "wall", weight=0), "weight"),
                            (tile("odd", ROADS["end"], max=1), "no layout that has it")]:
            self.drawn([*loops, odd], side=12, border="wall")
            self.assertEqual(self.finding("tile-never-placed", "odd", reason)["severity"], "warning")
        self.drawn([tile("bend"), tile("odd", "road")], side=2, border="wall")
        self.finding("tile-never-placed", "odd", "border")
        self.source({**tile_map(2, 2, loops), "Biome": {"name": "b", "tiles": "field bend"}}, "map.json")
        self.finding("tile-never-placed", "straight", "biome")

    def test_a_tile_that_fits_no_other_is_named_though_it_could_fill_the_map(self):
        self.drawn([tile("field"), tile("straight"), tile("lava", "lava")])
        self.finding("tile-never-placed", "lava", "no other tile fits its socket `lava`")
        self.drawn([tile("field"), tile("river", "water wall water wall"), tile("half", "seam wall wall wall")])
        self.assertEqual(self.findings("check"), [])

    def test_a_rare_tile_is_not_taken_for_one(self):
        self.drawn([tile("field"), tile("end", weight=1e-9)], border="wall")
        self.assertEqual(self.findings("check"), [])

    def test_the_project_sets_the_level_for_a_build_too(self):
        self.drawn([tile("field"), tile("odd", "wall", weight=0)])
        self.assertEqual([code for _, _, code in self.findings("build")], ["tile-never-placed"])
        self.write("riftmod.json", {"id": "t", "maps": ["map.json"], "rules": {"tile-never-placed": "off"}})
        self.assertEqual(self.findings("build"), [])

    def test_no_layout_names_the_count_or_the_place(self):
        self.drawn([tile("field"), tile("straight"), tile("bend"), tile("end", at=[[1, 1]], max=1)], side=3, border="wall")
        self.finding("no-layout", "TileMap", "there is no layout", "odd number of `road` edges")
        self.drawn([tile("field"), tile("bend", min=1, max=3)], side=3, border="wall")
        self.finding("no-layout", "1", "there is no layout with at least 1 of `bend`")
        self.drawn([tile("end"), tile("other_end", ROADS["end"])], side=3, border="wall")
        self.finding("no-layout", "[", "there is no layout in which all sockets meet")

    def test_points_that_no_layout_joins(self):
        self.drawn([tile("field"), tile("vault", "wall", True, min=2, max=2)])
        self.finding("unreachable-point", "goal", "no edge of `vault` can be crossed")
        self.drawn([tile("field"), tile("straight"), tile("vault", ROADS["end"], True, min=3, max=3)], side=3)
        self.finding("unreachable-point", "goal", "no layout was found that joins them")

    def test_a_tile_whose_point_is_walled_in_is_never_placed_beside_another_point(self):
        tiles = [tile("field"), tile("vault", "wall", True, weight=1e-9)]
        self.drawn(tiles)
        self.assertEqual(self.findings("check"), [])
        self.drawn([*tiles, tile("end", goal=True, min=1)])
        self.finding("tile-never-placed", "vault", "none of its edges can be crossed")

    def test_faults_in_the_entries(self):
        field = entry("Tile", **tile("field"))
        for text, code, pointed_at in [
                (entry("TileMap", size="2 2", sead=1) + field, "unknown-field", "sead"),
                (entry("TileMap", size="2 2") + entry("Tile", name="a", scene="slab.obj", edges="x y"), "bad-tile-map", "x y"),
                (entry("TileMap", size="2 2") + entry("Tile", name="a", scene="gone.glb"), "missing-scene-file", "gone"),
                (entry("TileMap", size="2 2") + entry("Tile", name="a", scene="../a.glb"), "outside-folder", "../"),
                (entry("TileMap", size="2 2") + entry("Tile", name="a", scene="map.ent"), "bad-tile-map", "TileMap"),
                (entry("TileMap", size="2 2") + entry("Tile", **tile("field"), at="3 1"), "bad-tile-map", "3 1"),
                (entry("TileMap", size="2 2") + field + entry("Tile", **tile("Field", "x")), "bad-tile-map", "Field"),
                (entry("TileMap", size="4096 4096") + field, "over-limit", "TileMap"),
                (entry("TileMap") + field, "bad-tile-map", "TileMap"), (field, "bad-tile-map", "Tile")]:
            with self.subTest(text):
                self.source(text)
                self.finding(code, pointed_at)


class Rock(Project):
    def rock(self, **fields):
        self.source(entry("Rock", **{"boulder": "cube.obj", **fields}))

    def test_a_block_of_5_by_5_starts_with_16_boulders_and_none_is_merged(self):
        self.rock(name="<script>", cells="5 1 5")
        summary = self.json("build", "-o", "t.rift", "--report", "out")["maps"][0]["summary"]
        self.assertEqual((summary["rock"], summary["objects"]), ({"blocks": 1, "cells": 25, "shell": 16}, 0))
        listed = self.json("inspect", "t.rift")
        self.assertEqual(listed["rock"], [{"map": "t:map", "name": "<script>", "x": 5, "y": 1, "z": 5, "cells": 25, "shell": 16}])
        self.assertEqual(listed["maps"][0]["nodes"], 0)
        page = (self.dir / "out" / "map.html").read_text(encoding="utf-8")
        self.assertIn("&lt;script&gt;<td>0.0, 0.0, 0.0<td>5 by 1 by 5<td>16<td>9", page)
        self.assertEqual(sum("mesh" in node for node in self.baked_nodes()), 16)

    def test_the_shell_follows_the_exposed_faces_and_the_plan(self):
        for fields, shell in [({"cells": "5 5 5"}, 80), ({"cells": "5 5 5", "exposed": "north east south west top bottom"}, 98),
                              ({"cells": "5 3 4", "exposed": "north"}, 15),
                              ({"row": ["#####", "#####", "##.##", "#####", "#####"], "layers": 2}, 40)]:
            self.rock(**fields)
            self.assertEqual(self.json("build")["maps"][0]["summary"]["rock"]["shell"], shell, fields)

    def test_faults_have_their_places(self):
        for fields, code, pointed_at in [({}, "bad-rock", "Rock"), ({"cells": "5 1.5 5"}, "bad-rock", "5 1.5"),
                                         ({"cells": "5 0 5"}, "out-of-range", "5 0"), ({"row": ["##", "#x"]}, "bad-rock", "#x"),
                                         ({"row": ["##", "###"]}, "bad-rock", "###"), ({"row": ".."}, "bad-rock", "Rock"),
                                         ({"cells": "2 2 2", "boulder": "slab.obj"}, "bad-rock", "slab"),
                                         ({"cells": "9000 9000 9000"}, "over-limit", "Rock")]:
            with self.subTest(fields):
                self.rock(**fields)
                self.finding(code, pointed_at)


class Examples(CliTest):
    def test_the_city_is_the_same_with_any_number_of_jobs_and_in_shards(self):
        shutil.copytree(ROOT / "examples" / "tile-city", self.dir / "city", ignore=shutil.ignore_patterns("build"))
        for jobs in (1, 5):
            self.assertEqual(self.findings("build", "city", "--jobs", jobs, "-o", f"{jobs}.rift"), [])
        self.assertTrue((self.dir / "1.rift").read_bytes() == (self.dir / "5.rift").read_bytes())
        whole = self.json("inspect", "1.rift")
        self.assertEqual([(m["columns"], m["rows"]) for m in whole["tile_maps"]], [(12, 12), (12, 12)])
        for shard in (1, 2):
            self.riftmod("build", "city", "--shard", f"{shard}/2", "-o", f"shards/{shard}.rift")
        shards = [self.json("inspect", f"shards/{shard}.rift") for shard in (1, 2)]
        self.assertEqual([shard["tiles"] for shard in shards], [whole["tiles"], []])
        self.assertEqual(sum(shard["maps"][1]["objects"] for shard in shards), whole["maps"][1]["objects"])

    def test_the_template_has_a_report_and_a_glb_that_bake_gives_too(self):
        self.riftmod("new", "tile-map", "maze")
        self.riftmod("build", "maze", "--report", "out", "--glb", "out")
        page = (self.dir / "out" / "maze.html").read_text(encoding="utf-8")
        self.assertEqual(len(re.findall('<rect class="tile"', page)), 64)
        self.assertIn("<td>vault<td>1<td>1.6%<td>1", page)
        self.riftmod("bake", "maze/maps/maze.ent", "-o", "own.glb", "--colliders", "mesh")
        self.assertTrue((self.dir / "own.glb").read_bytes() == (self.dir / "out" / "maze.glb").read_bytes())
