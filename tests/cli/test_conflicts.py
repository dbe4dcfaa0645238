import zipfile

from harness import CliTest

TOWER = "entities/tower.ent"
SCRIPT = "lua/tower.lua"
PATH = "EntityBlueprint[tower].HealthDesc."


def blueprint(name="tower", health=100, regeneration=0):
    return (f'EntityBlueprint\n{{\n\tname "{name}"\n\tHealthDesc\n\t{{\n'
            f'\t\tmax_health "{health}"\n\t\tregeneration "{regeneration}"\n\t}}\n}}\n')


def script(first=1, last=1):
    return f"local a = {first}\nlocal b = 1\nlocal c = {last}\n"


class ConflictsTest(CliTest):
    def setUp(self):
        super().setUp()
        (self.dir / "packs").mkdir()
        with zipfile.ZipFile(self.dir / "packs/00.zip", "w") as pack:
            pack.writestr(TOWER, blueprint())
            pack.writestr(SCRIPT, script())
        self.write(f"mods/a/{TOWER}", blueprint(health=200))
        self.write(f"mods/b/{TOWER}", blueprint(regeneration=5))
        for mod in "ab":
            self.write(f"mods/{mod}/README.md", mod)

    def conflicts(self, *arguments):
        return self.json("conflicts", *arguments)["conflicts"]

    def merge(self, folder="patch", status=0):
        return self.riftmod("conflicts", "mods", "--packs", "packs", "--merge", folder, status=status)

    def test_the_later_mod_wins_and_the_lost_field_is_named(self):
        [conflict] = self.conflicts("mods/b", "mods/a", "--packs", "packs")
        self.assertEqual((conflict["name"], conflict["winner"], conflict["status"]), (TOWER, "mods/a", "mergeable"))
        self.assertEqual(conflict["fields"], [{"path": PATH + "regeneration", "clash": False, "values": [
            {"mod": "the game", "value": "0", "line": 7}, {"mod": "mods/b", "value": "5", "line": 7}]}])

    def test_without_packs_every_difference_is_listed(self):
        [conflict] = self.conflicts("mods")
        self.assertEqual([field["path"] for field in conflict["fields"]], [PATH + "max_health", PATH + "regeneration"])
        self.riftmod("conflicts", "mods", "--merge", "patch", status=2)

    def test_one_name_in_different_files(self):
        self.write("c/entities/c.ent", blueprint("wall", health=1) + blueprint())
        self.write("d/entities/d.ent", blueprint("wall", health=2))
        found = self.conflicts("c", "d", "--packs", "packs")
        self.assertEqual([(c["kind"], c["name"], c["status"], c["winner"]) for c in found],
                         [("blueprint", "tower", "overrides-game", None), ("blueprint", "wall", "clash", None)])
        self.assertEqual([field["path"] for field in found[1]["fields"]], ["HealthDesc.max_health"])

    def test_the_patch_has_both_mods_changes(self):
        self.write(f"mods/a/{SCRIPT}", script(first=2))
        self.write(f"mods/b/{SCRIPT.upper()}", script(last=3))
        self.merge()
        self.assertEqual((self.dir / "patch" / TOWER).read_text(), blueprint(health=200, regeneration=5))
        self.assertEqual((self.dir / "patch" / SCRIPT).read_text(), script(2, 3))

    def test_a_clash_is_listed_and_goes_to_the_later_mod(self):
        self.write(f"mods/a/{TOWER}", blueprint(health=200, regeneration=1))
        self.assertIn(f"clash {PATH}regeneration", self.merge().stdout)
        self.assertEqual((self.dir / "patch" / TOWER).read_text(), blueprint(health=200, regeneration=5))

    def test_a_patch_among_the_mods_is_made_anew(self):
        self.merge("mods/z")
        own = self.write("mods/z/notes.txt", "mine")
        self.write(f"mods/a/{TOWER}", blueprint())
        self.merge("mods/z")
        self.assertFalse((self.dir / "mods/z" / TOWER).exists())
        self.assertEqual(own.read_text(), "mine")

    def test_nobody_elses_work_is_overwritten(self):
        self.merge("mods/a", status=2)
        self.assertEqual((self.dir / "mods/a" / TOWER).read_text(), blueprint(health=200))
        self.merge()
        edited = self.write(f"patch/{TOWER}", blueprint(health=7))
        self.merge(status=2)
        self.assertEqual(edited.read_text(), blueprint(health=7))
