import random
import shutil

from harness import ROOT
from lsp_harness import RIFLE, LspTest, covered
from mock_game import braces, game_files

# More files than the server checks whole after each keystroke.
MANY = 520


class AsYouType(LspTest):
    def test_in_each_syntax_and_cleared_when_mended(self):
        self.item_project()
        client = self.serve("mod")
        for name, text in [("a.ent", 'Item\r\n{\r\n\tid "a"\r\n\tSlot { name "🔫" }\r\n\twieght 2\r\n}\r\n'),
                           ("b.json", '\ufeff{"Item": {"id": "b", "name": "Größe 🔫", "wieght": 2}}'),
                           ("c.xml", '<Item id="c" name="枪 🔫" wieght="2"/>')]:
            uri = self.open(f"mod/{name}", text.replace("Slot { name", "name").replace('" }', '"'))
            found, = client.diagnostics(uri)
            self.assertEqual((found["code"], covered(client.texts[uri], found["range"]).strip('"')), ("unknown-field", "wieght"))
            client.replace(uri, "ie", "ei")
            self.assertEqual(client.diagnostics(uri), [])

    def test_across_files(self):
        self.item_project({"items/long.json": {"Item": {"id": "long", "extends": "rifle"}}})
        client = self.serve("mod")
        uri, heir = self.open("mod/items/rifle.ent"), self.uri("mod/items/long.json")
        client.replace(uri, '"rifle"', '"rifles"')
        self.assert_shows([(heir, 3, 1, "dangling-reference", "there is no item `mod:rifle`\ndid you mean `mod:rifles`?")])
        client.close(uri)
        self.assert_shows([])
        self.assertEqual((self.dir / "mod/items/rifle.ent").read_text(), RIFLE)

    def test_files_made_changed_and_deleted_on_disk(self):
        self.item_project({"items/long.ent": braces('Item { id "long"; extends "gun" }')})
        client = self.serve("mod")
        self.assert_shows(self.checked("mod"))
        for kind, content in [(1, 'Item { id "gun" }'), (2, 'Item { id "gun"; wieght 1 }'), (3, None)]:
            self.write("mod/gun.ent", braces(content)) if content else (self.dir / "mod/gun.ent").unlink()
            client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.uri("mod/gun.ent"), "type": kind}]})
            self.assert_shows(self.checked("mod"))
            self.assertEqual(len(self.shown()), kind != 1)

    def test_an_open_file_of_an_upload_is_no_part_of_the_mod(self):
        self.project({name: braces('EntityBlueprint { name "a"; HealthDesc { health %d } }' % len(name)) for name in ("entities/a.ent", "out/entities/a.ent")})
        self.write("mod/out/.riftmod-output", "")
        self.serve("mod")
        self.assertEqual(self.codes(self.open("mod/out/entities/a.ent")), [])
        self.assert_shows(self.checked("mod"))

    def test_the_disk_is_watched_for_a_client_that_does_not(self):
        self.write("mod/a.ent", braces('Item { id "a"; wieght 1 }'))
        self.serve("mod", capabilities={})
        self.assert_shows(self.checked("mod"))
        self.write("mod/riftmod.json", {"id": "mod"})
        self.assert_shows(self.checked("mod"))
        self.assertIn("weight", self.shown()[0][4])

    def test_several_folders_and_a_folder_of_mods(self):
        self.item_project({"bad.ent": "Item\n{\n\tid a\n\tstack 0\n}\n"})
        for mod in "ab":
            self.write(f"mods/{mod}/entities/x.ent", braces('EntityBlueprint { name "same"; HealthDesc { max_helth "1" } }'))
        client = self.serve("mod")
        self.assert_shows(self.checked("mod"))
        change = {"added": [{"uri": self.uri("mods")}], "removed": []}
        client.notify("workspace/didChangeWorkspaceFolders", {"event": change})
        self.assert_shows(sorted(self.checked("mod") + self.checked("mods")))
        self.assertEqual(len(self.shown()), 3)
        client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": [{"uri": self.uri("mod")}]}})
        self.assert_shows(self.checked("mods"))

    def test_a_file_with_no_folder_open(self):
        self.item_project()
        client = self.serve()
        self.assertEqual(self.codes(self.open("mod/new.ent", braces('Item { id "a"; extends "rifel" }'))), ["dangling-reference"])
        self.write("game/mods/m/entities/a.ent", braces('EntityBlueprint { name "a" }'))
        self.assertEqual(self.codes(self.open("game/mods/m/entities/b.ent", braces('EntityBlueprint { name "a" }'))), ["duplicate-id"])
        lone = self.open("lone.dat", 'costs\n{\n\tsteel "1\n}\n')
        client.open("untitled:Untitled-1", 'EntityBlueprint\n{\n\tname "a"\n')
        self.assertEqual([len(self.codes(uri)) for uri in (lone, "untitled:Untitled-1")], [1, 1])
        for uri in list(client.texts):
            client.close(uri)
        self.assert_shows([])

    def test_a_project_for_the_riftbreaker(self):
        self.install_game(game_files())
        self.project({"entities/a.ent": braces('EntityBlueprint { name "a"; base_blueprint "slugg" }'), "lua/a.lua": "local x = 1\nif x then\n",
                      "items/gun.ent": braces('Item { id "gun"; nmae "Gun" }')})
        client = self.serve("mod")
        self.assert_shows(self.checked("mod"))
        self.assertEqual(len({found[0] for found in self.shown()}), 3)
        uri = self.open("mod/items/gun.ent")
        client.replace(uri, "nmae", "name")
        self.assertNotIn("unknown-field", self.codes(uri))

    def test_packs_that_cannot_be_read_are_said_once(self):
        self.write("mod/entities/a.ent", "")
        self.env["RIFTMOD_PACKS"] = str(self.dir / "nowhere")
        client = self.serve("mod")
        uri = self.open("mod/entities/a.ent")
        client.diagnostics(uri)
        client.change(uri, 0, 0, "\n")
        client.diagnostics(uri)
        self.assertEqual([(method, "nowhere" in text) for method, text in client.remarks], [("window/showMessage", True)])


class LargeMods(LspTest):
    """Here a keystroke revises one file, and the rest follows."""

    def pad(self):
        for number in range(MANY):
            self.write(f"mod/notes/{number}.md", "")

    def assert_like_check(self):
        shutil.rmtree(self.dir / "saved", ignore_errors=True)
        shutil.copytree(self.dir / "mod", self.dir / "saved", ignore=shutil.ignore_patterns("notes"))
        for path in (self.dir / "mod").rglob("*.ent"):
            if self.uri(path) in self.client.texts:
                self.write(f"saved/{path.relative_to(self.dir / 'mod')}", self.client.texts[self.uri(path)])
        self.assert_shows(self.checked("saved", shown_as="mod"))

    def type_at_random(self, names, rounds):
        chance = random.Random(7)
        uris = [self.open(name) for name in names]
        for _ in range(rounds):
            for _ in range(4):
                uri = chance.choice(uris)
                at = chance.randrange(len(self.client.texts[uri]))
                self.client.change(uri, at, at + chance.choice([0, 1, 1]), chance.choice(["", "a", "1", "\n", " "]))
                self.client.diagnostics(uri)
            self.assert_like_check()

    def test_items_end_as_check_has_them(self):
        shutil.copytree(ROOT / "examples/arsenal", self.dir / "mod", ignore=shutil.ignore_patterns("build"))
        self.pad()
        self.serve("mod")
        self.type_at_random(sorted(path.relative_to(self.dir) for path in (self.dir / "mod/items").rglob("*.ent"))[:3], 4)

    def test_blueprints_end_as_check_has_them(self):
        self.install_game(game_files())
        for number in range(4):
            base = f"b{number - 1}" if number else "slug"
            self.write(f"mod/entities/{number}.ent", braces(f'EntityBlueprint {{ name "b{number}"; base_blueprint "{base}"; MeshDesc {{ material "gun" }} }}'))
        self.pad()
        self.serve("mod")
        self.type_at_random([f"mod/entities/{number}.ent" for number in range(3)], 6)

    def test_the_first_answer_knows_the_other_files(self):
        self.item_project({"items/base.ent": braces('Item { id "base"; abstract true; extends "rifle"; Roll { stat "weight"; min 1; max 5 } }'),
                           "items/a.ent": braces('Item { id "a"; extends "base"; Roll { stat "weight"; min 2 } Recipe { Ingredient { item "rifle" } } }')})
        self.pad()
        client = self.serve("mod")
        uri = self.open("mod/items/a.ent")
        self.assertEqual(self.codes(uri), ["no-supply"])
        for old, new, codes in [("Item", "\n\nItem", ["no-supply"]), ("min 2", "min 9", ["bad-bounds", "no-supply"]), ("min 9", "min 2", ["no-supply"]),
                                ('item "rifle"', 'item "base"', ["abstract-used"]), ('extends "base"', 'extends "rifel"', ["dangling-reference", "abstract-used"])]:
            client.replace(uri, old, new)
            self.assertEqual(self.codes(uri), codes, new)
            self.assert_like_check()
