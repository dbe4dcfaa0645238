"""The checks and figures of recipes, loot, pieces, vehicles and matches."""
import random

from projects import ProjectTest


def amounts(counts):
    return [{"item": item, "count": count} for item, count in counts.items()]


def made(name, takes, makes=1, **more):
    return {"id": name, "Recipe": {"Ingredient": amounts(takes), "makes": makes, **more}}


def process(name, takes, gives, **more):
    return {"id": name, "Recipe": {"Ingredient": amounts(takes), "Output": amounts(gives), **more}}


def found(*names):
    return [{"id": name, "found": True} for name in names]


def table(name, *drops, **more):
    return {"id": name, "Loot": {"Drop": list(drops), **more}}


class Content(ProjectTest):
    def expect(self, codes, *items):
        self.project(*items)
        self.assertEqual([code for _, _, code in self.findings("check", "mod")], codes)


class Recipes(Content):
    def test_only_the_first_lack_is_named(self):
        chain = [{"id": "ore"}, made("bar", {"ore": 2}), made("nail", {"bar": 1}), made("box", {"nail": 4})]
        self.expect(["no-supply"], *chain)
        self.expect([], *chain, table("rock", {"item": "ore"}))
        self.assertEqual(self.figures("box", "Raw cost"), {"mod:ore": 8})

    def test_recipes_that_wait_for_each_other(self):
        self.expect(["no-supply"], *found("ore"), made("hammer", {"ore": 1}, station="anvil"), made("anvil", {"ore": 9}, tool="hammer"))

    def test_a_loop_that_gains(self):
        self.expect(["free-matter"], *found("log"), made("plank", {"log": 1}, 4), process("glue", {"plank": 3}, {"log": 1}))
        self.expect([], *found("log"), made("plank", {"log": 1}, 4), process("glue", {"plank": 4}, {"log": 1}))

    def test_a_loop_that_costs_something_else(self):
        self.expect([], *found("log", "resin"), made("plank", {"log": 1}, 4), process("glue", {"plank": 1, "resin": 1}, {"log": 1}))

    def test_a_loop_with_a_by_product(self):
        self.expect(["free-matter"], *found("log", "dust"), process("saw", {"log": 1}, {"plank": 4, "dust": 1}), {"id": "plank"},
                    process("glue", {"plank": 4}, {"log": 1}))

    def test_a_loop_of_several_goods(self):
        parts = [*found("iron"), made("gear", {"iron": 2}), made("rod", {"iron": 1}, 2), made("pump", {"gear": 3, "rod": 1})]
        self.expect([], *parts, process("scrap", {"pump": 2}, {"iron": 13}))
        self.expect(["free-matter"], *parts, process("scrap", {"pump": 2}, {"iron": 14}))

    def test_a_crop_may_gain(self):
        self.expect(["free-matter"], *found("seed"), process("farm", {"seed": 1}, {"seed": 2}))
        self.expect([], *found("seed"), process("farm", {"seed": 1}, {"seed": 2}, gains=True))
        self.expect(["free-matter"], made("water", {}))

    def test_webs_that_keep_their_worth_and_one_that_does_not(self):
        for seed in range(4):
            chance = random.Random(seed)
            worth, items = {"i0": 1}, found("i0")
            for n in range(1, 150):
                takes = {name: chance.randint(1, 3) for name in chance.sample([k for k in worth if worth[k] < 999], min(n, 2))}
                worth[f"i{n}"] = sum(worth[name] * count for name, count in takes.items())
                items += [made(f"i{n}", takes), process(f"undo{n}", {f"i{n}": 1}, takes)]
            self.expect([], *items)
            name = chance.choice(list(worth))
            self.project(*items, process("cheat", {name: 1}, {"i0": worth[name] + 1}))
            found_now = self.json("check", "mod", status=1)["diagnostics"]
            self.assertEqual({d["code"] for d in found_now}, {"free-matter"})

    def test_raw_cost_stops_at_what_is_found(self):
        self.expect([], *found("log", "ore"), made("plank", {"log": 1}, 4), process("glue", {"plank": 5}, {"log": 1}),
                    made("nail", {"ore": 1}, 10), made("box", {"plank": 6, "nail": 5, "log": 1}, tool="nail"))
        self.assertEqual(self.figures("box", "Raw cost"), {"mod:log": 2.5, "mod:ore": 0.5})


class Loot(Content):
    def test_entries_that_never_drop(self):
        for drop in ({"weight": 0}, {"min": 0}, {"min_level": 5, "max_level": 4}):
            self.expect(["never-drops"], *found("a"), table("box", {"item": "a", **drop}))
        self.expect(["never-drops"], *found("a"), table("box", {"item": "a"}, rolls=0))
        self.expect(["never-drops"], *found("a"), table("cold", {"item": "a", "biome": "arctic"}),
                    table("box", Nested={"table": "cold", "biome": "desert"}))

    def test_faulty_tables(self):
        self.expect(["bad-bounds"], *found("a"), table("box", {"item": "a", "min": 3, "max": 2}))
        self.expect(["wrong-kind"], *found("a"), table("box", Nested={"table": "a"}))
        self.expect(["loot-cycle"], table("a", Nested={"table": "b"}), table("b", Nested={"table": "a"}))
        deep = [table(f"t{n}", Nested={"table": f"t{n + 1}"}) for n in range(40)]
        self.expect(["over-limit"], *deep, *found("a"), table("t40", {"item": "a"}))

    def test_drop_chances(self):
        self.expect([], *found("a", "b", "gem", "ice"), table("rare", {"item": "gem"}, nothing=1),
                    table("box", {"item": "a", "min": 2, "max": 4}, {"item": "b", "weight": 3}, {"item": "ice", "weight": 4, "biome": "arctic"},
                          Nested={"table": "rare", "always": True, "min": 2}))
        self.assertEqual(self.figures("box", "Drop chance"), {"mod:a": 25, "mod:b": 75, "mod:ice": 0, "mod:gem": 75})
        self.assertEqual(self.figures("box", "Mean amount"), {"mod:a": 0.75, "mod:b": 0.75, "mod:ice": 0, "mod:gem": 1})
        self.assertEqual(self.figures("box", "Drop chance", "--biome", "arctic")["mod:ice"], 50)


class PiecesVehiclesAndMatches(Content):
    def test_a_piece_needs_a_socket(self):
        wall = {"id": "wall", "Piece": {"grounded": True, "Socket": {"name": "gap", "type": "doorway"}}}
        self.expect([], wall, {"id": "door", "Piece": {"fits": "doorway"}})
        self.expect(["no-socket"], wall, {"id": "door", "Piece": {"fits": "dorway"}})

    def test_three_wheels_is_an_error(self):
        car = {"id": "car", "Vehicle": {"mass": 500, "Wheel": [{"name": f"w{n}", "position": [n, 0, 0]} for n in range(4)]}}
        self.expect([], car, {"id": "bigfoot", "extends": "car", "Vehicle": {"Wheel": {"name": "w0", "radius": 1}}})
        self.expect(["bad-bounds"], car, {"id": "trike", "extends": "car", "remove": "Vehicle.Wheel[w3]"})

    def test_show_gives_a_vehicle_s_figures(self):
        self.riftmod("new", "buggy", "mod")
        self.assertGreater(self.figures("buggy", "With the parts that it starts with")["top speed"], 10)

    def test_rules_keep_their_bounds(self):
        rules = {"id": "rules", "Match": {
            "preset": "standard", "Preset": [{"name": "standard", "sets": {"shield": 2}}, {"name": "arcade", "sets": {"shield": 2}}, {"name": "custom"}],
            "Rule": [{"name": "shield", "value": 2, "min": 0, "max": 20}, {"name": "cooldown", "value": 1, "min": 0.25, "max": 3, "step": 0.25}]}}
        for match, codes in [({"preset": "custom", "Rule": {"name": "shield", "value": 9}}, []),
                             ({"preset": "arcade", "Rule": {"name": "shield", "value": 9}}, ["preset-overrides"]),
                             ({"preset": "custom", "Rule": {"name": "shield", "value": 21}}, ["bad-bounds"]),
                             ({"Rule": {"name": "cooldown", "value": 0.6}}, ["bad-bounds"]), ({"preset": "arcde"}, ["dangling-reference"]),
                             ({"Preset": {"name": "tank", "sets": {"shield": 99}}}, ["bad-bounds"]),
                             ({"Preset": {"name": "tank", "sets": {"sheild": 9}}}, ["dangling-reference"])]:
            with self.subTest(match):
                self.expect(codes, rules, {"id": "mine", "extends": "rules", "Match": match})
