"""The layouts that the solver finds, held against the rules as tile_sets.py has them."""
import random
from collections import Counter

from harness import CliTest
from tile_sets import ROADS, SCENES, Rules, hard_maps, parse_layout, tile, tile_map


class Layouts(CliTest):
    def setUp(self):
        super().setUp()
        for name, text in SCENES.items():
            self.write(name, text)

    def draw(self, source, seed=0, status=0):
        """None if there is no layout."""
        self.write("map.json", {**source, "TileMap": {**source["TileMap"], "seed": seed}})
        result = self.json("bake", "map.json", "-o", "map.glb", "--lod", "authored", status=status)
        return parse_layout(result["summary"]["tiles"]["layout"]) if "summary" in result else None

    def test_sets_that_authors_write_are_solved(self):
        for side, seed in (12, 1), (12, 2), (30, 3):
            for name, source in hard_maps(side).items():
                with self.subTest(name, side=side, seed=seed):
                    self.assertIsNone(Rules(source).fault_of(self.draw(source, seed)))

    def test_a_small_map_gets_a_layout_exactly_if_it_has_one(self):
        chance, outcomes = random.Random(8), Counter()

        def any_tile(name):
            least = {"min": chance.randint(1, 3)} if chance.random() < 0.3 else {}
            most = {"max": least.get("min", 1) + chance.randint(0, 2)} if chance.random() < 0.3 else {}
            edges = " ".join(chance.choices(["a", "b", "wall"], [2, 1, 2], k=4))
            return tile(name, edges, chance.random() < 0.4, rotations=chance.choice(["0 90 180 270", "0 180"]), **least, **most)

        for _ in range(40):
            source = tile_map(3, 2, [any_tile(f"t{i}") for i in range(3)], border=chance.choice(["any", "any", "wall"]))
            layout, rules = self.draw(source, status=None), Rules(source)
            self.assertEqual(layout is not None, rules.has_layout(), source)
            self.assertIsNone(layout and rules.fault_of(layout), source)
            outcomes[layout is not None] += 1
        self.assertGreater(min(outcomes[True], outcomes[False]), 8)

    def test_one_seed_gives_one_layout_on_every_machine(self):
        source = tile_map(3, 2, [tile(name) for name in ROADS if name != "field"])
        self.assertEqual(self.draw(source, 7), parse_layout(["straight:90 end:90 tee:0", "tee:270 end:90 bend:0"]))
        self.assertNotEqual(self.draw(source, 8), self.draw(source, 7))

    def test_weights_are_shares_however_many_rotations_a_tile_has(self):
        layout = self.draw(tile_map(100, 100, [tile("rare", "a"), tile("common", "a", weight=3, rotations="90")]))
        counts = Counter(layout.values())
        self.assertAlmostEqual(counts["common", 1], 7500, delta=150)
        for turn in range(4):
            self.assertAlmostEqual(counts["rare", turn], 625, delta=90)

    def test_a_tile_with_minimum_and_maximum_1_appears_once_and_anywhere(self):
        source = tile_map(20, 20, [tile("plain", "a"), tile("keep", "a", min=1, max=1, weight=50)])
        places = [[at for at, (name, _) in self.draw(source, seed).items() if name == "keep"] for seed in range(16)]
        self.assertEqual({len(found) for found in places}, {1})
        self.assertEqual(len({(x // 10, z // 10) for (x, z), in places}), 4)

    def test_a_maximum_is_spread_over_the_map(self):
        layout = self.draw(tile_map(40, 40, [tile("plain", "a"), tile("well", "a", max=100)]))
        halves = Counter(z // 20 for (_, z), (name, _) in layout.items() if name == "well")
        self.assertTrue(30 < halves[0] < 70 and 30 < halves[1] < 70, halves)

    def test_no_weight_gives_only_what_is_demanded(self):
        tiles = [tile("plain", "a"), tile("two", "a", weight=0, min=2), tile("gate", "a", weight=0, at=[[3, 1]])]
        layout = self.draw(tile_map(9, 9, tiles))
        self.assertEqual(Counter(name for name, _ in layout.values()), {"plain": 78, "two": 2, "gate": 1})
        self.assertEqual(layout[2, 0][0], "gate")

    def test_no_weight_gives_no_more_where_one_more_would_help(self):
        tiles = [tile("field"), tile("straight"), tile("bend"), tile("end", weight=0, min=1)]
        biomes = [{"name": name, "tiles": "field straight bend end"} for name in "ab"]
        self.assertIsNone(self.draw({"TileMap": {"row": "end a a", "border": "wall"}, "Tile": tiles, "Biome": biomes}, status=1))
        self.assertIsNone(self.draw({"TileMap": {"row": "a a b b", "border": "wall"}, "Tile": tiles, "Biome": biomes}, status=1))

    def test_a_tile_that_was_laid_by_hand_turns_to_open_a_way_unless_its_turn_is_given(self):
        tiles = [tile("field"), tile("straight"), tile("gate", ROADS["end"], True, weight=0)]
        layout = self.draw({"TileMap": {"row": "gate ? ? gate"}, "Tile": tiles})
        self.assertEqual([layout[0, 0], layout[1, 0][1] % 2, layout[3, 0]], [("gate", 3), 1, ("gate", 1)])
        self.assertIsNone(self.draw({"TileMap": {"row": "gate:0 ? ? gate"}, "Tile": tiles}, status=1))

    def test_a_pass_that_its_first_choices_doom_is_begun_again(self):
        ends = [tile(name, ROADS["end"], True, min=1, max=1) for name in ("start", "exit")]
        source = tile_map(30, 30, [tile("straight"), tile("bend"), *ends], border="wall")
        for seed in range(6):
            self.assertIsNone(Rules(source).fault_of(self.draw(source, seed)))

    def test_each_biome_keeps_its_own_tiles_and_counts(self):
        layout = self.draw({
            "TileMap": {"row": ["~~~###"] * 6}, "Tile": [tile("sand", "a"), tile("moss", "a"), tile("ruin", "a", weight=9)],
            "Biome": [{"name": "desert", "symbol": "~", "tiles": "sand", "Rule": {"tile": "ruin", "min": 2, "max": 2}},
                      {"name": "swamp", "symbol": "#", "tiles": "moss",
                       "Rule": {"tile": "ruin", "min": 5, "max": 5, "rotations": 180, "at": [[6, 6]]}}]})
        self.assertEqual(Counter((x // 3, name) for (x, _), (name, _) in layout.items()),
                         {(0, "sand"): 16, (0, "ruin"): 2, (1, "moss"): 13, (1, "ruin"): 5})
        self.assertEqual({placed for (x, _), placed in layout.items() if x >= 3 and placed[0] == "ruin"}, {("ruin", 2)})
        self.assertEqual(layout[5, 5][0], "ruin")

    def test_a_gap_is_met_as_the_border_is(self):
        layout = self.draw({"TileMap": {"row": ["? ? ?", "? - ?", "? ? ?"], "border": "wall"},
                            "Tile": [tile("straight"), tile("bend"), tile("tee")]})
        self.assertEqual(Counter(name for name, _ in layout.values()), {"straight": 4, "bend": 4, "-": 1})
