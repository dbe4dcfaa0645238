"""The usual slips of a new user. Each gets one message, which says what to do."""
import io
import zipfile

from mock_game import GameTest, braces, game_files
from projects import png
from tile_sets import SLAB


class Slips(GameTest):
    def setUp(self):
        super().setUp()
        self.write("mod/riftmod.json", {"id": "mod"})

    def advice(self, *arguments, status=1):
        [found] = self.json(*arguments, status=status)["diagnostics"]
        return f"{found['message']}: {found.get('help', '')}"

    def advice_on_item(self, *lines):
        self.write("mod/a.ent", "Item\n{\n" + "".join(f"\t{line}\n" for line in lines) + "}\n")
        return self.advice("check", "mod")

    def test_the_syntax_of_other_languages_is_not_taken_for_a_value(self):
        for line in "name = My Gun", 'name = "Gun"', "weight = 3", "name 'My Gun'", "name 'Gun'":
            with self.subTest(line):
                self.assertIn(f'write the field as `{line.split()[0]} "VALUE"`', self.advice_on_item("id a", line))
        self.write("mod/a.ent", "Item\n{\n\tid a\n\tname \"'Old Faithful'\"\n\tdescription \"=\"\n\ttag 'tis\n}\n")
        self.assertEqual(self.findings("check", "mod"), [])

    def test_an_id_with_something_beside_it_is_not_also_missing(self):
        for line in 'id = "a"', 'id "a",', 'id "a" name "A"':
            with self.subTest(line):
                self.assertNotIn("has no", self.advice_on_item(line))

    def test_a_field_outside_its_block_is_given_every_home(self):
        self.assertRegex(self.advice_on_item("id a", "damage 5"), r"it belongs in (Projectile or Explosion|Explosion or Projectile)$")
        self.write("mod/a.ent", 'id "a"\n')
        self.assertRegex(self.advice("check", "mod"), r"it belongs in .*Item")

    def test_a_path_that_starts_at_the_wrong_folder(self):
        self.write("mod/icons/a.png", png(4, 4))
        self.assertIn("from the mod's own folder", self.advice_on_item("id a", 'icon "../icons/a.png"'))
        self.write("mod/a.ent", "")
        self.write("mod/models/slab.obj", SLAB)
        self.write("mod/maps/town.json", {"Place": {"model": "models/slab.obj"}})
        self.assertIn("did you mean `../models/slab.obj`?", self.advice("check", "mod"))

    def test_a_misspelt_field_is_not_taken_for_a_component(self):
        self.assertIn("did you mean `stack`?", self.advice_on_item("id a", "stak 5"))
        self.assertIn("did you mean `Stat`?", self.advice_on_item("id a", "Stak", "{", "\tname zoom", "}"))

    def test_a_map_that_would_not_be_built(self):
        for name, words in ("town.ent.txt", "save it as `town.ent`"), ("town.fbx", "to `town.glb`"):
            path = self.write(f"mod/maps/{name}", "")
            self.assertIn(words, self.advice("check", "mod", status=0))
            path.unlink()
        self.write("mod/maps/town.fbx", "")
        self.write("mod/maps/town.obj", SLAB)
        self.assertEqual(self.findings("check", "mod"), [])

    def test_a_comparison_as_a_spreadsheet_or_a_sentence_has_it(self):
        for wrong, right in ("=>", ">="), ("=<", "<="), ("<>", "!="):
            transition = {"on": "use", "when": f"ammo {wrong} 1", "do": "noise 1"}
            self.write("mod/a.json", {"Item": {"id": "a", "Behaviour": {"State": {"name": "idle", "Transition": transition}}}})
            self.assertIn(f"write `{right}` for `{wrong}`", self.advice("check", "mod"))

    def test_a_spreadsheet(self):
        self.write("mod/riftmod.json", {"id": "mod", "balance": "numbers.csv"})
        self.write("mod/a.json", {"Item": {"id": "a"}})
        self.write("mod/numbers.csv", "id,weight,Remarks\na,2,heavier\n")
        self.assertIn("start the heading with `#`", self.advice("check", "mod"))
        with zipfile.ZipFile(workbook := io.BytesIO(), "w") as archive:
            archive.writestr("xl/workbook.xml", "<workbook/>")
        self.write("mod/numbers.csv", workbook.getvalue())
        self.assertIn('"CSV UTF-8"', self.advice("check", "mod"))

    def test_show_names_the_file_that_notepad_renamed(self):
        self.write("mod/a.ent.txt", braces("Item { id a }"))
        self.assertIn(("a.ent.txt", "nothing-checked"), [(file, code) for file, _, code in self.findings("show", "a", "mod")])

    def test_a_command_in_the_wrong_folder(self):
        for command in ["test"], ["show", "rifle"]:
            self.assertIn("`mod` holds a project: go into it with `cd`", self.advice(*command, status=2))
        self.write("old/{03714A10-C0EA-4D6E-9D1D-F5A5EE51C660}.manifest", "")
        self.assertIn("riftmod new riftbreaker-adopt", self.advice("build", "old", status=2))

    def test_no_project_is_started_inside_another(self):
        for folder, cwd in ("inner", "mod"), ("mod/a/b/", "."), (".", "mod/items"):
            with self.subTest(folder):
                (self.dir / cwd).mkdir(exist_ok=True)
                self.assertIn("inside the project", self.riftmod("new", "item", folder, cwd=self.dir / cwd, status=2).stdout)
                self.assertEqual(list(self.contents("mod")), ["riftmod.json"])
        self.riftmod("new", "item", "../beside", cwd=self.dir / "mod")

    def test_exported_schemas_are_no_items(self):
        self.riftmod("schema", "export", "mod", "-o", "mod/client")
        self.assertEqual(self.findings("build", "mod"), [])

    def test_a_scenario_says_which_event_it_missed(self):
        self.write("mod/a.json", {"Scenario": {"name": "x", "Target": {"name": "deer"}, "Expect": {"who": "deer", "event": "destroyed"}}})
        self.assertIn("no such `destroyed` event for deer", self.advice("test", "mod"))


class SourcesOfRiftbreakerProjects(GameTest):
    """`show` and `conflicts` speak of what the game would get, whether or not the project has been built."""

    def setUp(self):
        super().setUp()
        self.install_game(game_files())

    def tweak(self, folder, path, value):
        self.write(f"{folder}/riftmod.json", {"game": "riftbreaker"})
        self.write(f"{folder}/patches/a.ent", braces(f'Patch {{ blueprint "items/weapons/shotgun"; set "{path}" "{value}" }}'))

    def test_the_patches_of_two_projects_clash(self):
        self.tweak("fast", "BurstWeaponComponent.burst_rate", 0.1)
        self.tweak("slow", "BurstWeaponComponent.burst_rate", 0.9)
        [conflict] = self.json("conflicts", "fast", "slow")["conflicts"]
        self.assertEqual((conflict["name"], conflict["status"]), ("entities/items/weapons/shotgun.ent", "clash"))

    def test_a_patched_blueprint_is_shown_and_so_is_one_whose_patch_is_wrong(self):
        self.tweak("mod", "BurstWeaponComponent.burst_rate", 0.1)
        self.assertIn('burst_rate "0.1"', self.riftmod("show", "items/weapons/shotgun", "mod").stdout)
        self.tweak("mod", "BurstWeaponComponent.gone", 0.1)
        self.assertIn('burst_rate "0.2"', self.riftmod("show", "items/weapons/shotgun", "mod", status=1).stdout)

    def test_a_weapon_is_shown(self):
        self.riftmod("new", "riftbreaker-weapon", "mod")
        self.assertIn("did you mean `items/weapons/scattergun`?", self.riftmod("show", "scattergun", "mod", status=1).stdout)
        self.assertIn("range_weapon", self.riftmod("show", "items/weapons/scattergun_item", "mod").stdout)
