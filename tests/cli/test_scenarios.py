"""`riftmod test`, and through it the items that ship and the rules of the runtime's world."""
import shutil

from harness import ROOT, CliTest

GUN = {"id": "gun", "Projectile": {"damage": 12}, "Behaviour": {"Transition": {"on": "trigger", "do": "fire"}}}
SHOT = {"name": "one shot", "Spawn": {"item": "gun"}, "Target": {"name": "can", "position": [0, 0, 3]},
        "Step": {"send": "trigger"}}


class Scenarios(CliTest):
    def project(self, items, scenario, folder="mod", **settings):
        self.write(f"{folder}/riftmod.json", {"id": folder, **settings})
        self.write(f"{folder}/items.json", items)
        self.write(f"{folder}/tests.json", {"Scenario": scenario})

    def failures(self, item=GUN, **scenario):
        self.project({"Item": item}, {**SHOT, **scenario})
        return [(d["code"], d["message"]) for d in self.json("test", "mod", status=1)["diagnostics"]]

    def play_copy(self, path):
        shutil.copytree(ROOT / path, self.dir / "mod", ignore=shutil.ignore_patterns("build"))
        result = self.json("test", "mod")
        self.assertEqual(result["diagnostics"], [])
        self.assertFalse((self.dir / "mod/build").exists())
        self.assertEqual(list(self.cache.glob("*.rift")), [])
        return result["scenarios"]

    def test_every_kind_in_the_arsenal_has_a_scenario_that_passes(self):
        played = {scenario["file"] for scenario in self.play_copy("examples/arsenal")}
        kinds = {path.name for path in (self.dir / "mod/items").iterdir()} - {"materials.ent"}
        self.assertEqual(played, {f"tests/{kind}" for kind in kinds})

    def test_the_rules_hold_and_items_unlike_the_examples_play(self):
        played = {scenario["file"] for scenario in self.play_copy("tests/projects/proving_ground")}
        self.assertEqual(played, {"shots.ent", "bow.ent", "fishing_rod.ent", "turret.ent", "boomerang.ent"})

    def test_a_rifle_replaces_the_rules_of_its_base_and_keeps_the_rest(self):
        shutil.copytree(ROOT / "examples/arsenal", self.dir / "mod", ignore=shutil.ignore_patterns("build", "tests"))
        states = [{"name": "ready", "Transition": {"on": "trigger", "when": "ammo > 0 and heat < 1", "do": "fire", "to": "cycling"}},
                  {"name": "cycling", "Transition": {"after": "0.4s", "to": "ready"}}]
        self.write("mod/marksman.json", {
            "Item": {"id": "arsenal:marksman_rifle", "extends": "arsenal:rifle", "Behaviour": {"State": states},
                     "Projectile": {"damage": 12, "distribution": "dissipation"}, "Slot": {"name": "scope", "accepts": "optic"}},
            "Scenario": {"name": "cadence", "Spawn": {"item": "marksman_rifle"},
                         "Step": [{"send": "trigger", "every": "33ms", "until": "1s"}, {"at": "2s", "attach": "scope", "send": "reload"}],
                         "Expect": [{"event": "fire", "ticks": [0, 13, 26]}, {"at": "4.1s", "is": {"ammo": 10}}]}})
        self.assertEqual(self.riftmod("test", "mod").stdout.splitlines()[-1], "1 passed, 0 failed.")

    def test_a_flood_of_events_is_stopped(self):
        behaviour = {"Transition": {"on": "trigger", "do": "send trigger; send trigger"}}
        self.assertIn("no time passing", self.failures({"id": "gun", "Behaviour": behaviour}, Expect={"gone": False})[0][1])

    def test_a_failure_prints_the_timeline(self):
        self.project({"Item": GUN}, {**SHOT, "Expect": {"who": "can", "is": {"health": 90}}})
        run = self.riftmod("test", "mod", status=1)
        self.assertIn("the health of can is 88, not 90", run.stdout + run.stderr)
        self.assertRegex(run.stdout, r"tick 0 .* gun gets trigger\n.*gun: fire.*\n.*tick 1 .*gun: damage physical 12 to can")

    def test_each_kind_of_expectation_can_fail(self):
        for wrong in ({"gone": True}, {"above": {"ammo": 1}}, {"below": {"ammo": 1}},
                      {"event": "sound"}, {"event": "fire", "count": 2}, {"event": "damage", "total": 11},
                      {"event": "damage", "values": [12, 12]}, {"event": "damage", "ticks": 2},
                      {"event": "damage", "name": "fire"}, {"event": "fire", "since": "0.1s"},
                      {"event": "fire", "who": "can"}, {"at": "9s", "is": {"Projectile.damage": 1}}):
            with self.subTest(wrong):
                self.assertEqual([code for code, _ in self.failures(Expect=wrong)], ["scenario-failed"])

    def test_a_wrong_state_fails(self):
        states = [{"name": "a", "Transition": {"on": "trigger", "to": "b"}}, {"name": "b", "final": True}]
        self.assertEqual(self.failures({"id": "gun", "Behaviour": {"State": states}}, Expect={"state": "a"}),
                         [("scenario-failed", "gun is in the state `b`, not `a`")])

    def test_check_finds_misspelt_names(self):
        gun = {"id": "gun", "Behaviour": {"event": "jam", "State": {"name": "ready"}}}
        self.project({"Item": gun}, {**SHOT, "Spawn": {"item": "gun", "held_by": "cam"},
                                     "Step": {"who": "gum", "send": ["triger", "jam"]}, "Expect": {"state": "redy"}})
        self.assertCountEqual([(d["code"], d["help"]) for d in self.json("check", "mod", status=1)["diagnostics"]],
                              [("bad-scenario", f"did you mean `{name}`?") for name in ("can", "gun", "trigger", "ready")])

    def test_a_variable_keeps_its_bounds_whoever_sets_it(self):
        variables = [{"name": "oil", "start": 9, "min": 1, "max": "Projectile.damage"}, {"name": "wick", "min": 2}]
        self.project({"Item": {**GUN, "Behaviour": {"Variable": variables}}},
                     {**SHOT, "Step": [{"set": {"oil": 99}}, {"at": "1s", "set": {"oil": -1}}],
                      "Expect": [{"at": "0s", "is": {"oil": 12, "wick": 2}}, {"is": {"oil": 1}}]})
        self.riftmod("test", "mod")

    def test_attachments_change_the_damage_type_in_any_order(self):
        gun = {**GUN, "Slot": [{"name": name, "accepts": "mod"} for name in "ab"]}
        parts = [{"id": word, "Attachment": {"tags": "mod"}, "Modifier": {"stat": "Projectile.damage_type", "word": word}}
                 for word in ("ice", "fire")]
        self.project({"Item": [gun, *parts]}, [
            {**SHOT, "Step": [step, {"at": "33ms", "save_and_restore": True}], "Expect": {"event": "damage", "name": word}}
            for step, word in [({"attach": ["ice", "fire"], "send": "trigger"}, "fire"), ({"attach": "ice", "send": "trigger"}, "ice"),
                               ({"attach": ["fire", "ice"], "send": "trigger"}, "fire"), ({"send": "trigger"}, "physical")]])
        self.riftmod("test", "mod")

    def test_a_scenario_that_cannot_mean_anything_is_refused(self):
        for wrong in ({}, {"Expect": {"who": "can"}}, {"Expect": {"count": 1}}, {"Expect": {"is": {"helth": 1}}},
                      {"Expect": {"who": "cam", "gone": False}},
                      {"Step": {"attach": "gun"}, "Expect": {"gone": False}}):
            with self.subTest(wrong):
                self.assertEqual([code for code, _ in self.failures(**wrong)], ["bad-scenario"])

    def test_a_loop_that_the_checker_cannot_see_is_stopped(self):
        states = [{"name": "a", "Transition": {"when": "ammo > 0", "to": "b"}},
                  {"name": "b", "Transition": {"when": "ammo < 2", "do": "heat = 0", "to": "a"}}]
        [(_, message)] = self.failures({"id": "gun", "Behaviour": {"State": states}}, Expect={"gone": False})
        self.assertIn("no time passing", message)

    def test_a_patch_is_played_on_the_mod_that_it_changes(self):
        self.project({"Item": GUN}, {**SHOT, "Expect": {"event": "damage", "values": 12}}, "base")
        self.project({"Patch": {"target": "base:gun", "Projectile": {"damage": 15}}},
                     {**SHOT, "Spawn": {"item": "base:gun"}, "Expect": {"event": "damage", "values": 15}},
                     dependencies={"base": "*"})
        self.assertIn("1 passed", self.riftmod("test", "mod").stdout)

    def test_a_game_declares_its_own_events_and_actions(self):
        self.write("mod/game/game.json", {
            "game": {"name": "farm", "extends": "sandbox"}, "events": {"rain": {"doc": "It rains."}},
            "actions": {"grow": {"fields": {"part": {"values": ["leaf", "root"]}, "by": "number"}}}})
        plant = {"id": "gun", "Behaviour": {"Transition": {"on": "rain", "do": "grow leaf, value * 2"}}}
        self.project({"Item": plant}, {**SHOT, "Step": {"send": "rain", "value": 4},
                                       "Expect": {"event": "action", "name": "grow", "values": 8}}, game="game")
        self.assertIn("1 passed", self.riftmod("test", "mod").stdout)

    def test_arithmetic(self):
        sums = {"1 + 2 * 3": 7, "(1 + 2) * 3": 9, "10 - 4 - 3": 3, "12 / 2 / 3": 2, "-2 * -3": 6, "5 / 0": 0,
                "min(1,5) + max(2, 3)": 4, "floor(-1.5) + abs(-4)": 2, "250ms + 2 min + 50%": 120.75,
                "not 1 > 2 and 2 >= 2": 1, "true or false and false": 1, "1 != 1 or 2 <= 1": 0, "chance(100%)": 1,
                "Projectile.damage\u00a0*\u00a0v0": 84}
        variables = [{"name": f"v{i}", "start": text} for i, text in enumerate(sums)]
        self.project({"Item": {**GUN, "Behaviour": {"Variable": variables}}},
                     {**SHOT, "Expect": {"is": {f"v{i}": number for i, number in enumerate(sums.values())}}})
        self.assertIn("1 passed", self.riftmod("test", "mod").stdout)

    def test_only_picks_scenarios(self):
        self.project({"Item": GUN}, [{**SHOT, "Expect": {"gone": True}}, {**SHOT, "name": "Good", "Expect": {"gone": False}}])
        self.assertIn("1 passed, 0 failed", self.riftmod("test", "mod", "--only", "good").stdout)
        self.riftmod("test", "mod", "--only", "nothing", status=2)
