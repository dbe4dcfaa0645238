"""Missions: what `check` finds in them, and how they play in scenarios."""
import re
import shutil

from harness import ROOT
from projects import ProjectTest

POINTS = [{"name": "Spawn", "translation": [0, 0, 50]},
          {"name": "Point_Old Gate", "translation": [10, 0, 0], "extras": {"radius": 5}},
          {"name": "Point_nest", "translation": [0, 0, -20], "rotation": [0, 1, 0, 0]},
          {"name": "Point_nest.001", "translation": [30, 0, -20]},
          {"name": "Door", "translation": [-10, 0, 0], "extras": {"point": "exit"}}]
RAT = {"id": "rat", "Health": {"max": 5}}
WON = {"name": "won"}


class MissionTest(ProjectTest):
    def mission(self, *scenarios, nodes=POINTS, **fields):
        self.project(RAT, {"id": "bat", "Health": {"max": 5}})
        self.write("mod/maps/yard.gltf", {"asset": {"version": "2.0"}, "nodes": nodes, "scenes": [{"nodes": list(range(len(nodes)))}]})
        self.write("mod/quest.json", {"Mission": {"id": "quest", "map": "yard", "start": "a", "End": WON, **fields}})
        self.write("mod/tests.json", {"Scenario": [{"name": f"case {i}", "mission": "quest", **s} for i, s in enumerate(scenarios)]})

    def faults(self, **fields):
        """Each as its code, the text under its carets, and its help."""
        self.mission(**fields)
        found = [d for d in self.json("check", "mod", status=None)["diagnostics"] if d["severity"] != "note"]
        return [(d["code"], re.match(r'"?([\w:]*)', (self.dir / "mod" / d["file"]).read_text().splitlines()[d["line"] - 1][d["column"] - 1:])[1],
                 d.get("help") or "") for d in found]

    def assert_fault(self, code, text, advice="", **fields):
        [fault] = self.faults(**fields)
        self.assertEqual(fault[:2], (code, text))
        self.assertIn(advice, fault[2])

    def play(self, *scenarios, **fields):
        self.mission(*scenarios, **fields)
        self.assertEqual(self.findings("check", "mod"), [])
        self.assertIn(f"{len(scenarios)} passed", self.riftmod("test", "mod").stdout)


def wait(name, then, **fields):
    return {"name": name, "next": then, **(fields or {"time": "1s"})}


class Checks(MissionTest):
    def test_a_link_to_no_block_is_an_error(self):
        self.assert_fault("mission-link", "wun", "did you mean `won`?", Wait=wait("a", "wun"))
        self.assert_fault("mission-link", "b", Wait=wait("a", "won", until="done(b)"))
        self.assert_fault("mission-link", "b", Wait={**wait("a", "won"), "stop": "b"})
        self.riftmod("build", "mod", status=1)

    def test_a_block_never_reached_is_a_warning(self):
        self.assert_fault("block-unused", "b", Wait=[wait("a", "won"), wait("b", "won")])
        self.riftmod("build", "mod")

    def test_unknown_points_items_and_maps_get_suggestions(self):
        self.assert_fault("unknown-point", "old_gat", "did you mean `old_gate`?", Objective=wait("a", "won", reach="old_gat"))
        self.assert_fault("unknown-point", "Point_nest", "did you mean `nest`?", Objective=wait("a", "won", reach="Point_nest"))
        self.assert_fault("unknown-point", "nets", "`nest`", Wait=wait("a", "won", until="kills > 0 and distance(nets) < 3"))
        self.assert_fault("unknown-point", "moon", "Point_moon", Action={"name": "a", "do": "spawn rat at moon", "next": "won"})
        self.assert_fault("dangling-reference", "ratt", "rat`?", Spawn=wait("a", "won", item="ratt", at="nest"))
        self.assert_fault("behaviour-name", "ratt", "rat`?", Wait=wait("a", "won", until="kills(ratt) > 0"))
        self.assert_fault("dangling-reference", "yrad", "yard`?", map="yrad", Objective=wait("a", "won", reach="anywhere"))
        self.assert_fault("wrong-kind", "quest", Spawn=wait("a", "won", item="quest", at="nest"))
        self.assert_fault("behaviour-name", "quest", Action={"name": "a", "do": "spawn quest at nest", "next": "won"})
        self.assert_fault("wrong-kind", "rat", start="won", End={**WON, "next_mission": "rat"})

    def test_a_loop_needs_a_wait(self):
        check = {"name": "a", "when": "kills > 3", "if_true": "won", "if_false": "b"}
        self.assert_fault("mission-loop", "b", Check=check, Spawn=wait("b", "a", item="rat", at="nest"))
        self.assert_fault("mission-loop", "b", Check=check, Wait=wait("b", "a", time="0s"))
        self.assertEqual(self.faults(Check=check, Wait=wait("b", "a")), [])

    def test_a_mission_must_be_able_to_end(self):
        self.assert_fault("mission-endless", "Mission", Wait=wait("a", "a"), End=[])
        self.assertEqual([fault[:2] for fault in self.faults(Wait=wait("a", "a"))], [("mission-endless", "start"), ("block-unused", "won")])

    def test_a_way_that_leads_nowhere_is_a_warning(self):
        self.assert_fault("mission-stuck", "a", Check={"name": "a", "when": "kills > 3", "if_true": "won"})
        self.assert_fault("mission-stuck", "both", 'count "1"', Check={"name": "a", "when": "dug > 0", "if_true": "b", "if_false": "c"},
                          Wait=[wait("b", "both"), wait("c", "both")], Join={"name": "both", "next": "won"})
        self.assertEqual(self.faults(start=["a", "side"], Wait=[wait("a", "won"), wait("side", [])]), [])

    def test_blocks_that_say_too_little_or_too_much(self):
        self.assert_fault("bad-mission", "a", "`reach`", Objective={"name": "a", "next": "won"})
        self.assert_fault("bad-mission", "dig", "Join", Objective=wait("a", "won", kill=1, dig=1))
        self.assert_fault("bad-mission", "of", Objective=wait("a", "won", of="rat", time=1))
        self.assert_fault("bad-mission", "rat", "`kill`", Objective=wait("a", "won", clear="rat"))
        self.assert_fault("bad-mission", "when", Check={"name": "a", "when": " ", "if_true": "won", "if_false": "won"})
        self.assert_fault("bad-mission", "failed", Objective=wait("a", "won", time=1, failed="won"))
        self.assert_fault("bad-mission", "won", Wait=[wait("a", "won"), wait("won", [])])
        self.assert_fault("behaviour-syntax", "fire", Action={"name": "a", "do": "fire", "next": "won"})
        self.assert_fault("behaviour-name", "ammo", Wait=wait("a", "won", until="ammo > 0"))
        self.assert_fault("behaviour-name", "kills", Wait=wait("a", "won"), Variable={"name": "kills"})
        self.assert_fault("behaviour-type", "kills", Wait=wait("a", "won", until="kills"))

    def test_a_time_or_count_that_makes_no_sense_is_named(self):
        self.assert_fault("bad-mission", "0s", Objective=wait("a", "won", reach="exit", limit="0s"))
        self.assert_fault("bad-mission", "0", Objective=wait("a", "won", kill=0))
        self.assert_fault("bad-mission", "", Wait=wait("a", "won", time="-1s"))
        self.assert_fault("bad-mission", "", Spawn=wait("a", "won", item="rat", at="exit", count=-2))

    def test_an_item_cannot_ask_what_a_mission_can(self):
        self.project({"id": "a", "Behaviour": {"Variable": {"name": "kills"}, "Transition": {"when": "at(home)", "do": "kills += 1"}}})
        self.assertEqual(self.codes(), ["behaviour-name"])

    def test_a_light_is_no_point_and_a_bad_radius_is_named(self):
        self.assert_fault("unknown-point", "001", nodes=[{"name": "Point.001"}], Objective=wait("a", "won", reach="001"))
        self.mission(nodes=[{"name": "Point_a", "extras": {"radius": -1}}], Objective=wait("a", "won", reach="a"))
        self.assertEqual([(file, code) for file, _, code in self.findings("check", "mod")], [("maps/yard.gltf", "bad-point")])

    def test_a_translation_of_a_text_that_has_changed_is_named(self):
        self.mission(Objective={**wait("a", "won"), "text": "Find the old gate"})
        self.project(texts=["texts.csv"])
        self.write("mod/texts.csv", "en,de\nFind the old gates,Finde das alte Tor\n")
        self.assertEqual(self.codes(), ["stale-text"])

    def test_too_many_blocks_are_refused(self):
        def chain(count):
            return [wait(f"b{i}", f"b{i + 1}" if i + 1 < count else "won") for i in range(count)]
        self.assertEqual(self.faults(start="b0", Wait=chain(999)), [])
        self.assert_fault("over-limit", "Mission", start="b0", Wait=chain(1000))

    def test_a_scenario_names_only_blocks_that_are_there(self):
        self.mission({"Expect": {"block": "wn"}}, Wait=wait("a", "won"))
        self.assertEqual(self.codes(), ["bad-scenario"])

    def test_the_three_syntaxes_give_the_same_bundle(self):
        self.mission(start=["a", "b"], Objective=wait("a", "won", reach="exit"), Wait=wait("b", "won", time="30s"))
        expected = self.bundle()
        (self.dir / "mod" / "quest.json").unlink()
        path = self.write("mod/quest.xml", '<riftmod><Mission id="quest" map="yard" start="a, b"><End name="won"/>'
                          '<Wait name="b" time="30s" next="won"/><Objective name="a" reach="exit" next="won"/></Mission></riftmod>')
        self.assertEqual(self.bundle(), expected)
        path.unlink()
        self.write("mod/quest.ent", 'Mission\n{\nid quest\nmap yard\nstart a b\nObjective\n{\nname a\nreach exit\nnext won\n}\n'
                   'End\n{\nname won\n}\nWait\n{\nname b\ntime 30s\nnext won\n}\n}\n')
        self.assertEqual(self.bundle("mod", "--jobs", "1"), expected)


class Play(MissionTest):
    def test_a_wait_of_30_s_ends_after_910_ticks(self):
        self.play({"length": "31s", "Expect": [{"event": "finished", "name": "a", "ticks": [910]}, {"result": "won", "next_map": "yard"}]},
                  Wait=wait("a", "won", time="30s"), End={**WON, "next_map": "yard"})

    def test_a_point_is_reached_within_its_radius(self):
        self.play({"Step": [{"at": 1, "move": [15.1, 0, 0]}, {"at": 2, "move": [14.9, 0, 0]}],
                   "Expect": [{"at": 0, "who": "player", "is": {"z": 50}}, {"at": 1.9, "block": "a"}, {"at": 2, "result": "won"}]},
                  Objective=wait("a", "won", reach="Old Gate"))

    def test_points_with_one_name_share_a_spawn_and_any_is_reached(self):
        self.play({"Step": {"at": 1, "move": [30, 0, -19]},
                   "Expect": [{"at": 0, "event": "spawn", "name": "rat", "point": "nest", "count": 2, "total": 5}, {"result": "won"}]},
                  Spawn=wait("a", "b", item="rat", count=5, at="nest"), Objective=wait("b", "won", reach="nest"))

    def test_kills_count_from_the_start_of_the_block_and_by_kind(self):
        self.play({"Step": [{"kill": 5, "of": "rat"}, {"at": 2, "kill": 2, "of": "rat"}, {"at": 3, "kill": 4, "of": "bat"}, {"at": 4, "kill": 1, "of": "rat"}],
                   "Expect": [{"at": 3.5, "block": "b", "progress": 2, "is": {"kills": 11}}, {"at": 4, "result": "won"}]},
                  Wait=wait("a", "b"), Objective=wait("b", "won", kill=3, of="rat"))

    def test_clear_counts_what_died_before_it_began(self):
        self.play({"Step": [{"at": 0.5, "kill": 1, "of": "rat"}, {"at": 2, "kill": 2, "of": "rat"}],
                   "Expect": [{"at": 1.5, "block": "c"}, {"at": 2, "result": "won"}]},
                  Spawn=wait("a", "b", item="rat", count=3, at="exit"), Wait=wait("b", "c"), Objective=wait("c", "won", clear="rat"))

    def test_what_a_scenario_destroys_is_a_kill(self):
        self.play({"Spawn": {"item": "rat"}, "Step": {"at": 1, "hurt": 5}, "Expect": {"result": "won"}}, Objective=wait("a", "won", kill=1, of="rat"))

    def test_branches_run_side_by_side_and_join(self):
        mission = {"start": ["a", "b"], "Objective": [wait("a", "both", dig=4), wait("b", "both", reach="exit")], "Join": {"name": "both", "next": "won"}}
        self.play(*({"Step": [{"at": 1, **first}, {"at": 1.5, "save_and_restore": True}, {"at": 2, **second}],
                     "Expect": [{"at": 1.9, "block": "both", "result": "running"}, {"at": 2, "result": "won"}]}
                    for first, second in [({"dig": 4}, {"go": "exit"}), ({"go": "exit"}, {"dig": 9})]), **mission)

    def test_a_check_goes_one_way(self):
        self.play({"Step": {"kill": 3}, "Expect": {"block": "b", "status": "done", "result": "won"}},
                  {"Step": {"kill": 2}, "Expect": {"block": "b", "status": "failed", "result": "lost"}}, Wait=wait("a", "b", kill=1),
                  Check={"name": "b", "when": "kills >= 3", "if_true": "won", "if_false": "lost"}, End=[WON, {"name": "lost", "result": "lost"}])

    def test_a_limit_loses_unless_the_objective_is_optional(self):
        self.play({"tick": ["8ms", "33ms", "100ms"], "Step": {"at": 4, "save_and_restore": True},
                   "Expect": [{"at": 3, "block": "side", "status": "failed", "result": "running"}, {"at": 6, "block": "a", "time_left": 4},
                              {"at": 9.8, "result": "running"}, {"at": 10, "result": "lost"}]},
                  start=["a", "side"], Objective=[wait("a", "won", reach="exit", limit="10s"), wait("side", [], kill=1, limit="2s", optional=True)])

    def test_waves_loop_until_they_are_stopped(self):
        self.play({"length": 10, "Expect": [{"event": "spawn", "values": [1, 2, 3]}, {"block": "pause", "status": "stopped"}]},
                  start=["a", "wave"], Variable={"name": "number", "start": 1},
                  Spawn={**wait("wave", "pause", item="rat", at="exit", count="number"), "do": "number += 1"},
                  Wait=[wait("pause", "wave", time="2s"), {**wait("a", "b", time="5s"), "stop": "pause"}, wait("b", "won", time="1h")])

    def test_rules_count_events_and_watch_the_player(self):
        self.play({"Step": [{"at": 1, "send": ["gem", "gem"], "value": 2}, {"at": 2, "send": "gem", "value": 1}],
                   "Expect": [{"at": 1.5, "block": "a", "progress": 4}, {"result": "won"}]},
                  {"Step": {"at": 1, "who": "player", "hurt": 100}, "Expect": {"result": "lost", "is": {"kills": 0}}},
                  event="gem", Variable={"name": "gems"}, Objective=wait("a", "won", count="gems", goal=5), End=[WON, {"name": "dead", "result": "lost"}],
                  Rule=[{"on": "gem", "do": "gems += value"}, {"when": "player.health <= 0", "next": "dead"}])

    def test_every_rule_for_an_event_is_taken_in_the_order_written(self):
        self.play({"Step": {"at": 1, "send": "gem"}, "Expect": {"is": {"gems": 1}, "result": "won"}},
                  event="gem", Variable={"name": "gems"}, Wait=wait("a", "won", time="1h"),
                  Rule=[{"on": "gem", "do": "gems += 1"}, {"on": "gem", "when": "gems == 1", "next": "won"}])

    def test_a_join_waits_for_each_branch_however_often_another_comes(self):
        steps = [{"at": 1, "send": "left"}, {"at": 2, "send": "left"}, {"at": 3, "send": "right", "save_and_restore": True}]
        self.play({"Step": [*steps, {"at": 5, "go": "exit"}], "Expect": [{"at": 4.5, "result": "running"}, {"at": 5, "result": "won"}]},
                  {"Step": [*steps, {"at": 0.5, "go": "exit"}], "Expect": [{"at": 2.5, "result": "running"}, {"at": 3.1, "result": "won"}]},
                  event=["left", "right"], Rule=[{"on": "left", "next": "all"}, {"on": "right", "next": "all"}],
                  Objective=wait("a", "all", reach="exit"), Join={"name": "all", "next": "won"})

    def test_a_join_with_a_count_takes_any_arrivals(self):
        self.play({"Expect": [{"at": 2.5, "result": "running"}, {"at": 3.5, "result": "won"}]},
                  Wait=wait("a", ["a", "thrice"]), Join={"name": "thrice", "count": 3, "next": "won"})

    def test_clear_waits_for_a_spawn_that_starts_beside_it(self):
        self.play({"Step": {"at": 1, "kill": 2, "of": "rat"}, "Expect": [{"at": 0.9, "block": "a"}, {"at": 1, "result": "won"}]},
                  start=["a", "b"], Objective=wait("a", "won", clear="rat"), Spawn=wait("b", [], item="rat", count=2, at="exit"))

    def test_a_mission_that_does_too_much_in_a_tick_is_cut_short(self):
        far = " + ".join(["distance(p)"] * 20) + " < 0"
        flood = {"event": "e", "Point": [{"name": "p", "position": [i, 0, 99]} for i in range(9000)], "Wait": wait("a", "won", time="1h"),
                 "Rule": [*[{"on": "e", "when": far, "next": "won"}] * 200, {"on": "e", "do": ["send e", "send e"]}]}
        self.mission({"length": "1s", "Step": {"at": 0.1, "send": "e"}, "Expect": {"result": "running"}}, **flood)
        self.assertIn("too much", self.riftmod("test", "mod", status=1).stdout)

    def test_an_event_finishes_only_the_blocks_that_were_waiting(self):
        self.play({"Step": {"at": 1, "send": "use"}, "Expect": {"block": "b"}}, Wait=[wait("a", "b", on="use"), wait("b", "won", on="use")])

    def test_a_loop_whose_wait_is_already_over_goes_round_once_a_tick(self):
        self.play({"length": "0.33s", "Expect": {"is": {"rounds": 11}}}, start=["a", "b"], Variable={"name": "rounds"},
                  Wait=[{**wait("a", "a", until="true"), "do": "rounds += 1"}, wait("b", "won")])

    def test_a_long_chain_passes_in_one_tick(self):
        self.play({"Expect": {"at": 0, "result": "won"}}, start="b998",
                  Action=[{"name": f"b{i}", "next": f"b{i - 1}" if i else "won"} for i in range(999)])

    def test_a_mission_extends_another_and_moves_a_point(self):
        self.mission({"mission": "hard", "Step": {"move": [7, 0, 7]}, "Expect": [{"at": 1.9, "block": "b"}, {"at": 2.1, "result": "won"}]},
                     Objective=wait("a", "b", reach="exit"), Wait=wait("b", "won"))
        self.write("mod/hard.json", {"Mission": {"id": "hard", "extends": "quest", "Wait": {"name": "b", "time": "2s"},
                                                 "Point": {"name": "Exit", "position": [7, 0, 7]}}})
        self.assertIn("1 passed", self.riftmod("test", "mod").stdout)

    def test_a_mission_plays_on_the_map_of_another_mod(self):
        self.mission(Wait=wait("a", "won"))
        self.project(folder="addon", dependencies={"mod": "1"})
        self.write("addon/more.json", {"Mission": {"id": "more", "map": "mod:yard", "start": "a", "Objective": wait("a", "won", reach="exit"), "End": WON},
                                       "Scenario": {"name": "there", "mission": "more", "Step": {"move": [-10, 0, 0]}, "Expect": {"result": "won"}}})
        self.assertIn("1 passed", self.riftmod("test", "addon").stdout)
        (self.dir / "mod" / "riftmod.json").unlink()
        self.assertEqual(self.codes("addon"), ["unknown-map"])

    def test_a_failure_tells_what_the_mission_did(self):
        self.mission({"Step": {"go": "exit"}, "Expect": {"result": "won"}}, {"Step": {"go": "exot"}, "Expect": {"block": "a"}},
                     Objective=wait("a", "b", reach="exit"), Wait=wait("b", "won", time="30s"))
        run = self.riftmod("test", "mod", status=1)
        for told in ["the mission is running, not won", "player goes to exit", "mission: finished a, done", "mission: started b", "did you mean `exit`?"]:
            self.assertIn(told, run.stdout + run.stderr)


class Outputs(MissionTest):
    def test_inspect_lists_the_blocks_and_the_points_that_are_used(self):
        self.mission(Objective=wait("a", "won", reach="nest"))
        self.bundle()
        found = self.json("inspect", "out.rift")
        self.assertEqual(found["missions"], [{"id": "mod:quest", "map": "mod:yard", "blocks": 2, "points": 3, "links": "start: a"}])
        self.assertEqual([(b["name"], b["kind"], b["links"]) for b in found["mission_blocks"]], [("a", "Objective", "next: won"), ("won", "End", "")])
        self.assertEqual([(p["name"], p["x"], p["z"]) for p in found["mission_points"]], [("spawn", 0, 50), ("nest", 0, -20), ("nest", 30, -20)])

    def test_the_report_shows_points_and_blocks_as_text(self):
        self.riftmod("new", "mission", "camp")
        for name in ("missions/outpost.ent", "maps/outpost.ent", "tests/outpost.ent"):
            path = self.dir / "camp" / name
            path.write_text(path.read_text().replace('"gate"', '"<script>"').replace('"relief"', '"<b>&"'))
        self.riftmod("build", "camp", "--report", "report")
        page = (self.dir / "report" / "outpost.html").read_text(encoding="utf-8").split("<h2>Mission camp:hold_out</h2>")[1]
        for label in ["&lt;script&gt;", "woods", "spawn", "Wait &lt;b&gt;&amp;", "Objective fight", "End overrun"]:
            self.assertIn(f">{label}</text>", page)
        self.assertNotIn("<script", page)
        self.assertEqual(page.count("marker-end"), 6)

    def test_the_examples_pass_their_scenarios(self):
        for name, count in [("cave", 2), ("tile-city", 1)]:
            shutil.copytree(ROOT / "examples" / name, self.dir / name, ignore=shutil.ignore_patterns("build"))
            self.assertEqual(self.findings("check", name), [])
            self.assertIn(f"{count} passed", self.riftmod("test", name).stdout)
