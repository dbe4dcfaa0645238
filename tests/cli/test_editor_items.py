"""What `riftmod edit` shows of an item, and how its edits respect inheritance."""
import json
import shutil

from editing import PROJECT, EditorTest, find
from harness import ROOT

STATE = ("Behaviour", 0, "State")


class ArsenalTest(EditorTest):
    """`gun` extends the example's rifle and says nothing else."""

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "examples/arsenal", self.dir / "mod", ignore=shutil.ignore_patterns("build"))
        self.write("mod/gun.ent", 'Item\n{\n\tid "gun"\n\textends "rifle"\n}\n')
        self.start()

    def assert_gun(self, text):
        self.assertEqual(" ".join(self.saved("gun.ent").replace('"', "").split()),
                         " ".join(f"Item {{ id gun extends rifle {text} }}".split()))

    def arrows(self, item="gun"):
        reply = self.call("view", item=item)
        graph = reply["item"]["graph"]
        self.assertEqual(reply["errorCount"], 0, reply["problems"])
        names = [state["name"] for state in graph["states"]]
        return names[0], sorted(f"{names[each['source']] if 'source' in each else 'any'}>{each['to']}" for each in graph["transitions"])


class Form(ArsenalTest):
    def test_a_value_says_where_it_comes_from(self):
        damage = self.part("piercing_rifle", "Projectile", 0, "damage", 0)
        self.assertEqual((damage["value"], damage["isOwn"]), ("12", True))
        self.assertEqual(damage["inherited"], {"value": "20", "file": "items/rifle.ent", "line": 10, "item": "rifle"})
        pellets = self.part("gun", "Projectile", 0, "pellets")
        self.assertEqual((pellets["default"], pellets["range"], pellets["doc"]), ("1", "from 1 to 256", "Projectiles in one shot."))
        self.edit("gun", "add", key="Scale", fields={"stat": "Projectile.damage", "by": "2"})
        self.assertEqual(self.part("gun", "Projectile", 0, "damage", 0)["final"]["value"], "40")

    def test_errors_stand_at_their_fields(self):
        self.edit("gun", "set", "Magazine", 0, "size", 0, value="many")
        guard = (*STATE, 0, "Transition", 0, "when", 0)
        self.edit("piercing_rifle", "set", *guard, value="amo > 0")
        self.assertEqual([each["code"] for each in self.part("gun", "Magazine", 0, "size", 0)["problems"]], ["wrong-value"])
        self.assertEqual([each["code"] for each in self.part("piercing_rifle", *guard)["problems"]], ["behaviour-name"])
        self.assertEqual({item["id"] for item in self.call("view")["items"] if "severity" in item}, {"gun", "piercing_rifle"})

    def test_a_misspelt_field_shows_and_can_be_removed(self):
        self.write("mod/gun.ent", 'Item\n{\n\tid "gun"\n\textends "rifle"\n\twieght 2\n}\n')
        self.assertEqual(self.part("gun", "wieght", 0)["problems"][0]["code"], "unknown-field")
        self.edit("gun", "remove", "wieght", 0)
        self.assert_gun("")

    def test_a_block_that_the_form_cannot_show_is_not_typed_over(self):
        self.write("mod/gun.ent", 'Item\n{\n\tid "gun"\n\textends "rifle"\n\tHeet\n\t{\n\t\tlimit 2\n\t}\n}\n')
        self.call("view")
        for value in ("", "3"):
            self.assertEqual(self.edit("gun", "set", "Heet", 0, value=value, refused=True)["unsaved"], [])

    def test_an_override_is_small_and_a_reset_leaves_nothing(self):
        self.edit("gun", "set", *STATE, 1, "final", 0, value="true")
        self.assert_gun("Behaviour { State { name cycling final true } }")
        self.edit("gun", "reset", *STATE, 1, "final", 0)
        self.assert_gun("")

    def test_an_inherited_component_is_removed_and_comes_back(self):
        self.edit("gun", "set", "Recoil", 0, "kick", 0, value="9")
        self.edit("gun", "remove", "Recoil", 0)
        self.assert_gun("remove Recoil")
        self.edit("gun", "add", key="Recoil")
        self.assert_gun("")

    def test_keystrokes_in_one_field_are_undone_together(self):
        for text in ("G", "Gu", "Gun"):
            self.edit("gun", "set", "name", 0, value=text)
        reply = self.call("undo", item="ash")
        self.assertEqual((reply["item"]["id"], reply["unsaved"], "canUndo" in reply), ("gun", [], False))
        self.assertEqual(self.call("redo")["item"]["name"], "Gun")

    def test_an_asset_is_checked_again_once_it_changes(self):
        self.write("mod/a.png", (ROOT / "templates/item/icons/ash.png").read_bytes())
        self.call("view")
        self.assertEqual(self.edit("gun", "set", "icon", 0, value="a.png")["errorCount"], 0)
        self.write("mod/a.png", "no picture")
        self.assertEqual(self.call("view")["errorCount"], 1)
        self.assertEqual(self.edit("gun", "set", "name", 0, value="Gun")["errorCount"], 1)
        bone = self.edit("assault_rifle", "set", "Point", 0, "bone", 0, value="elbow")["problems"]
        self.assertIn("has no bone", str(bone))

    def test_search_and_choices(self):
        self.assertEqual([item["id"] for item in self.call("view", search="RIFLE pierc")["items"]], ["piercing_rifle"])
        reply = self.call("view", search="magazine", limit=2)
        self.assertEqual(len(reply["items"]), 2)
        self.assertGreater(reply["itemCount"], 4)
        self.assertEqual(self.call("choices", item="gun", path=[], key="model", typed="sco")["choices"], ["models/scope.obj"])
        self.assertEqual(self.call("choices", item="gun", path=[*STATE, 0, "Transition", 0], key="to")["choices"],
                         ["ready", "cycling", "reloading"])

    def test_what_names_an_item_follows_its_new_id(self):
        before = (self.dir / "mod/tests/rifle.ent").read_text()
        self.edit("rifle", "set", "id", 0, value="ash", refused=True)
        self.assertEqual(self.edit("piercing_rifle", "set", "id", 0, value="lance")["errorCount"], 0)
        reply = self.edit("rifle", "set", "id", 0, value="long_gun")
        self.assertEqual((reply["item"]["id"], reply["errorCount"]), ("long_gun", 0))
        self.assertIn('extends "long_gun"', self.saved("gun.ent"))
        self.riftmod("test", "mod", "--only", "tests/rifle")
        self.call("undo")
        self.assertNotIn("canUndo", self.call("undo"))
        self.assertEqual(self.saved("tests/rifle.ent"), before)

    def test_actions_follow_a_new_id(self):
        def crate(name):
            return {"Item": {"id": "crate", "name": "gun", "Behaviour": {"State": {"name": "gun", "Transition": [
                {"on": "use", "do": [f"spawn {name} 2", f"spawn {name}"]}, {"on": "trigger", "do": f"spawn {name}"}]}}}}
        self.write("mod/crate.json", crate("gun"))
        self.call("view")
        self.assertEqual(self.edit("gun", "set", "id", 0, value="long_gun")["errorCount"], 0)
        self.assertEqual(json.loads(self.saved("crate.json")), crate("long_gun"))

    def test_tables_and_the_names_of_tiers_follow_a_new_id(self):
        table = "\ufeffid;extends;Projectile.damage;# why\r\n{0};;14,5;gun\r\n{0}_advanced;;20;\r\ncarbine;{0};9;\r\n"
        self.write("mod/riftmod.json", {**json.loads((self.dir / "mod/riftmod.json").read_text()), "balance": ["b.csv"]})
        self.write("mod/b.csv", table.format("gun").encode())
        self.call("view")
        self.assertEqual(self.edit("gun", "add", key="Tier", fields={"rarity": "advanced"})["errorCount"], 0)
        self.assertEqual(self.edit("gun", "set", "id", 0, value="long_gun")["errorCount"], 0)
        self.assertEqual(self.saved("b.csv"), table.format("long_gun"))

    def test_every_item_of_the_example_can_get_a_new_id(self):
        for item in self.call("view")["items"]:
            self.assertEqual(self.edit(item["id"], "set", "id", 0, value=item["id"] + "_x")["problems"], [], item["id"])
        self.call("save")
        self.riftmod("test", "mod")


class Behaviour(ArsenalTest):
    def test_changing_one_inherited_transition_keeps_its_others(self):
        self.edit("gun", "add", *STATE, 0, key="Transition", fields={"on": "use", "to": "cycling"})
        self.assert_gun("Behaviour { State { name ready Transition { on trigger when ammo > 0 do fire to cycling } "
                        "Transition { on use to cycling } } }")
        self.edit("gun", "move", *STATE, 0, "Transition", 1, to=0)
        self.assertEqual(self.part("gun", *STATE, 0, "Transition", 0, "on", 0)["value"], "use")
        self.edit("gun", "reset", *STATE, 0, key="Transition")
        self.assert_gun("")

    def test_transitions_follow_a_renamed_state(self):
        self.edit("gun", "set", *STATE, 2, "final", 0, value="false")
        self.edit("gun", "set", *STATE, 0, "name", 0, value="cycling", refused=True)
        self.edit("gun", "set", *STATE, 0, "name", 0, value="idle")
        self.assertEqual(self.arrows(), ("idle", ["any>reloading", "cycling>idle", "idle>cycling", "reloading>idle"]))
        self.assertIn("gun, which starts", self.edit("rifle", "set", *STATE, 0, "name", 0, value="idle", refused=True)["refusal"])

    def test_heirs_and_scenarios_follow_a_renamed_state(self):
        gun = ('Item\n{\n\tid "gun"\n\textends "rifle"\n\tBehaviour\n\t{\n\t\tState\n\t\t{\n'
               '\t\t\tname "NAME" // was cycling\n\t\t\tenter "noise 3"\n\t\t}\n\t}\n}\n')
        self.write("mod/gun.ent", gun.replace("NAME", "cycling"))
        self.write("mod/more.json", {"Scenario": {"name": "cycling", "Spawn": {"item": "gun"}, "Step": {"at": 0, "send": "trigger"},
                                                  "Expect": {"at": "0.05s", "state": "cycling"}}})
        self.call("view")
        reply = self.edit("rifle", "set", *STATE, 1, "name", 0, value="bolt")
        self.assertEqual(reply["problems"], [])
        self.assertEqual(self.saved("gun.ent"), gun.replace("NAME", "bolt"))
        self.assertIn('"name": "cycling"', self.saved("more.json"))
        self.riftmod("test", "mod")
        self.assertNotIn("canUndo", self.call("undo"))
        self.assertEqual(self.saved("gun.ent"), gun.replace("NAME", "cycling"))

    def test_a_state_is_removed_with_the_transitions_to_it(self):
        self.edit("gun", "remove", *STATE, 2)
        self.assertEqual(self.arrows(), ("ready", ["cycling>ready", "ready>cycling"]))
        self.assert_gun("remove Behaviour.Transition remove Behaviour.State[reloading]")

    def test_another_state_can_be_the_first(self):
        self.edit("gun", "move", *STATE, 2, to=0)
        self.assertEqual(self.arrows(), ("reloading", self.arrows("rifle")[1]))

    def test_the_range_plays_unsaved_edits(self):
        scenario = {"Spawn": {"item": "gun"}, "Target": {"name": "target", "position": [0, 0, 5]}, "Step": {"at": 0, "send": "trigger"}}
        for damage in (20, 33):
            self.edit("gun", "set", "Projectile", 0, "damage", 0, value=str(damage))
            trial = self.call("trial", item="gun", scenario=scenario)["trial"]
            self.assertEqual([event["value"] for event in trial["events"] if event["kind"] == "damage"], [damage])
            self.assertEqual(trial["totals"], {"shots": 1, "hits": 1, "damage": damage})
        self.edit("ash", "set", "weight", 0, value="light")
        self.assertIn("items/ash.ent", self.call("trial", item="gun", scenario=scenario)["leftOut"])
        self.call("undo")
        self.edit("gun", "set", "weight", 0, value="heavy")
        self.assertIn("gun.ent:", self.call("trial", item="gun", scenario=scenario, refused=True)["refusal"])
        self.assertEqual([path.name for path in (self.dir / "mod/build").iterdir()], ["unsaved-edits"])


class OtherProjects(EditorTest):
    def test_a_studios_own_components(self):
        self.riftmod("new", "game", "mod")
        self.write("mod/schemas/more.ent", """components { Kit { fields {
            prices "map integer"
            shape { classes "Ball" "Box" }
            tint "colour"
        } } }
        blocks { Ball { fields { radius "number" } }
        Box { fields { side "number" } } }""".replace("{", "\n{\n").replace("}", "\n}\n"))
        self.start()
        for syntax in ("ent", "json", "xml"):
            self.call("create", name=syntax, kind="Item", syntax=syntax)
            self.edit(syntax, "set", "Stove", 0, "burns", 0, value="coal|oil")
            self.edit(syntax, "set", "Kit", 0, "prices", 0, "iron bar", 0, value="3")
            self.edit(syntax, "add", "Kit", 0, key="shape")
            self.edit(syntax, "set", "Kit", 0, "shape", 0, value="Box")
            reply = self.edit(syntax, "set", "Kit", 0, "shape", 0, "side", 0, value="2")
            self.assertEqual(reply["errorCount"] + reply["warningCount"], 0)
            self.assertEqual(find(reply["item"]["form"], "Stove", 0, "burns")["words"], ["wood", "coal", "oil"])
            self.call("save")
            shown = " ".join(line.rsplit("  items/")[0].strip() for line in self.riftmod("show", syntax, "mod").stdout.splitlines())
            for text in ('burns "coal|oil"', 'iron bar "3"', 'shape "Box" side "2"'):
                self.assertIn(text, shown)

    def test_a_weapon_for_the_riftbreaker(self):
        self.riftmod("new", "riftbreaker-weapon", "mod")
        self.start()
        item = self.call("view")["items"][0]
        self.assertEqual(item["icon"], "icons/scattergun.png")
        self.assertNotIn("graph", self.edit(item["id"], "set", "type", 0, value="odd_weapon")["item"])
        self.assertIn('"odd_weapon"', self.saved(item["file"]))

    def test_what_cannot_be_edited_says_why(self):
        self.write("mod/riftmod.json", {**PROJECT, "generators": ["many.lua"]})
        self.write("mod/many.lua", 'emit { Item = { id = "made", weight = 2 } }')
        self.write("mod/broken.ent", 'Item\n{\n\tid "broken"\n')
        self.start()
        for item, word in (("made", "script"), ("broken", "fault")):
            self.assertIn(word, self.edit(item, "set", "name", 0, value="x", refused=True)["item"]["readOnly"])
        self.assertEqual(self.part("made", "weight", 0)["value"], "2")

    def test_a_map_shows_its_report_or_why_it_has_none(self):
        self.riftmod("new", "map", "mod")
        self.start()
        self.assertEqual(self.call("view")["project"]["maps"], ["village"])
        report = self.request("GET", self.prefix + "report?name=village")
        self.assertIn(b"Bake of village", report.content)
        self.assertTrue(report.headers["Content-Security-Policy"].startswith("sandbox;"))
        (self.dir / "mod/models/hut.obj").unlink()
        self.assertRegex(self.request("GET", self.prefix + "report?name=village").content, b"cannot be baked.*hut.obj")
        self.assertEqual(self.request("GET", self.prefix + "report?name=../village").status, 404)
