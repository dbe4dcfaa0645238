import re
import stat

from lsp_harness import RIFLE, LspTest, Refusal, covered, edited, position
from mock_game import braces, game_files

EVERYWHERE = {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}


class Completion(LspTest):
    def complete(self, name, text):
        answer = self.ask("completion", f"mod/{name}", text)
        return {item["label"]: edited(text.replace("¦", ""), [item["textEdit"]]) for item in answer["items"]}

    def test_half_typed_texts_in_each_syntax(self):
        self.item_project({"icons/big gun.png": b"", "art/tree.glb": b""})
        self.serve("mod")
        for name, text, label, result in [
            ("a.ent", "¦", "Item", "Item"),
            ("a.ent", "Item\n{\n\tProj¦", "Projectile", "Item\n{\n\tProjectile"),
            ("a.ent", 'Item\n{\n\tProjectile\n\t{\n\t\t¦\n}\nItem\n{\n\tid "b"\n}\n', "damage", "\t\tdamage\n}"),
            ("a.ent", "Item\r\n{\r\n\tProjectile {\r\n\t\tda¦mge 3\r\n\t}\r\n}\r\n", "damage", "\t\tdamage 3\r\n"),
            ("a.ent", 'Item\n{\n\tname "🔫"\n\textends "ri¦\n\tweight 2\n}\n', "rifle", 'extends "rifle"\n\tweight'),
            ("a.ent", 'Item { extends "mod:¦" }', "mod:rifle", 'Item { extends "mod:rifle" }'),
            ("a.ent", "Item\n{\n\trarity ¦\n}", "superior", 'rarity "superior"\n'),
            ("a.ent", 'Item\n{\n\ticon "icons/big g¦"\n}', "icons/big gun.png", 'icon "icons/big gun.png"\n'),
            ("a.ent", 'Item { Behaviour {\n\tState { name "idle" }\n\tTransition { to "¦" }\n} }', "idle", 'to "idle" }'),
            ("a.ent", 'Item { Behaviour { Transition { on "tr¦" } } }', "trigger", 'on "trigger" }'),
            ("a.ent", 'Item { Behaviour { Transition { do "aim; fi¦" } } }', "fire", 'do "aim; fire" }'),
            ("a.json", '{"Item": {"name": "🔫", "Projectile": {"da¦', "damage", '{"damage"'),
            ("a.json", '{"Item": [{"id": "a"}, {"id": "b", ¦}]}', "extends", '"b", "extends"}]}'),
            ("a.json", '{"Item": {"extends": "¦,\n"id": "b"}}', "rifle", '"extends": "rifle",\n'),
            ("a.json", '{"Item": {"abstract": ¦\n"id": "b"}}', "true", '"abstract": true\n'),
            ("a.json", '{"Item": {"Recipe": {"tool": ["rifle", "r¦"]}}}', "rifle", '["rifle", "rifle"]'),
            ("a.xml", '<Item id="ü" ex¦', "extends", '<Item id="ü" extends'),
            ("a.xml", '<riftmod><Item id="a"/><Item>\n<Proj¦\n<Slot/></Item></riftmod>', "Projectile", "\n<Projectile\n"),
            ("a.xml", '<Item><Projectile ¦/></Item>', "damage", "<Projectile damage/>"),
            ("a.xml", '<Item extends="¦/>', "rifle", '<Item extends="rifle"/>'),
            ("a.xml", "<Item rarity='¦'/>", "extreme", "<Item rarity='extreme'/>"),
            ("a.xml", "<Item><rarity>ad¦</rarity></Item>", "advanced", "<rarity>advanced</rarity>"),
            ("a.xml", '<Item id="a">\n\t¦\n</Item>', "Magazine", "\t<Magazine\n"),
            ("maps/town.ent", 'Place { model "tre¦" }', "../art/tree.glb", 'model "../art/tree.glb" }'),
            ("maps/town.ent", "TileMap\n{\n\tlay¦", "layout", "\tlayout"),
            ("riftmod.json", '{"id": "mod", "game": "sandbox", "dep¦"}', "dependencies", '"dependencies"}'),
        ]:
            with self.subTest(text):
                self.assertIn(result, self.complete(name, text)[label])

    def test_offers_only_what_may_stand_there(self):
        self.item_project({"icons/a.png": b"", "sounds/bang.wav": b""})
        self.serve("mod")
        keys = self.complete("a.ent", 'Item\n{\n\tid "a"\n\ttag "x"\n\t¦\n}')
        self.assertEqual([key in keys for key in ("id", "tag", "weight", "damage")], [False, True, True, False])
        self.assertEqual(list(self.complete("a.ent", 'Item { icon "¦" }')), ["icons/a.png"])
        self.assertNotIn("Projectile", self.complete("a.xml", "<Item ¦/>"))
        for text in ("Item\n{\n\t// we¦\n}", 'Item { name "Sni¦" }', 'Item { rarity "standard"¦ }'):
            self.assertEqual(self.complete("a.ent", text), {}, text)
        self.assertEqual(self.complete("a.xml", "<Item><!-- <we¦ --></Item>"), {})

    def test_snippets_for_a_client_that_has_them(self):
        self.item_project()
        self.serve("mod", capabilities={"textDocument": {"completion": {"completionItem": {"snippetSupport": True}}}})
        self.assertIn("Magazine\n{\n\t$0\n}", self.complete("a.ent", "Item\n{\n\tMag¦\n}")["Magazine"])
        self.assertIn("\tweight 3\n", self.complete("a.ent", "Item\n{\n\twe¦ 3\n}")["weight"])

    def test_blueprints_of_the_mod_and_the_game(self):
        self.install_game(game_files())
        self.write("mod/entities/own.ent", braces('EntityBlueprint { name "items/own_shotgun" }'))
        self.serve("mod")
        names = self.complete("entities/a.ent", 'EntityBlueprint\n{\n\tbase_blueprint "shotg¦\n')
        self.assertLessEqual({"items/own_shotgun", "items/weapons/shotgun_item"}, set(names))
        self.assertNotIn("slug", names)
        self.assertIn("HealthDesc", self.complete("entities/a.ent", "EntityBlueprint\n{\n\tHea¦\n"))
        self.assertIn("meshes/gun.mesh", self.complete("entities/a.ent", 'EntityBlueprint { MeshDesc { mesh "gun¦" } }'))
        self.assertIn("slug", self.complete("entities/a.ent", "EntityBlueprint\n{\n\tbase_blueprints\n\t{\n\t\t¦\n\t}\n}"))

    def test_a_studios_own_component_as_soon_as_it_is_typed(self):
        schema = 'game\n{\n\tname "mine"\n\textends "sandbox"\n}\ncomponents\n{\n\tFizz { fields { bubbles "integer" } }\n}\n'
        self.item_project({"schemas/game.ent": schema}, game="schemas")
        self.serve("mod")
        self.assertEqual(list(self.complete("a.ent", "Item { Fizz { ¦ } }")), ["bubbles"])
        self.open("mod/schemas/game.ent", schema.replace("bubbles", "foam"))
        self.client.diagnostics(self.uri("mod/schemas/game.ent"))
        self.assertEqual(list(self.complete("a.ent", "Item { Fizz { ¦ } }")), ["foam"])
        self.assertIn("enums", self.complete("schemas/game.ent", schema + "¦"))


class Hover(LspTest):
    def hover(self, name, text):
        return self.ask("hover", f"mod/{name}", text)["contents"]["value"]

    def test_documentation_and_inherited_value(self):
        self.item_project({"items/long.json": {"Item": {"id": "long", "extends": "rifle", "weight": 6}}})
        self.serve("mod")
        shown = self.hover("a.ent", 'Item\n{\n\textends "long"\n\twei¦ght 1\n}')
        self.assertEqual(shown, "`weight`: number, at least 0\n\nKilograms.\n\nDefault: `0`\n\nInherited from `long`: `6` at `items/long.json:5`")
        self.assertIn("`12` at `items/rifle.ent:9`", self.hover("a.json", '{"Item": {"extends": "long", "Projectile": {"dam¦age": '))
        self.assertIn("speed `250` at `items/rifle.ent:10`", self.hover("a.xml", '<Item extends="long"><Proj¦ectile/></Item>'))
        self.assertIn(": `optic` at", self.hover("a.ent", 'Item\n{\n\textends "long"\n\tSlot\n\t{\n\t\tname "scope"\n\t\tacc¦epts "x"\n'))
        self.assertIn("`mod:long` is defined in `items/long.json`", self.hover("a.ent", 'Item { extends "lo¦ng" }'))
        self.assertIsNone(self.ask("hover", "mod/a.ent", "Item\n{\n\t¦\n}"))

    def test_inherited_from_the_game(self):
        self.install_game(game_files())
        self.write("mod/entities/own.ent", braces('EntityBlueprint { name "own"; base_blueprint "items/weapons/shotgun" }'))
        self.serve("mod")
        shown = self.hover("entities/a.ent", braces('EntityBlueprint { name "a"; base_blueprint "own"; BurstWeaponComponent { bur¦st_rate "1" } }'))
        self.assertRegex(shown, r"Inherited from `own`: `0.2` at `00_data.zip/entities/items/weapons/shotgun.ent:\d+`")

    def test_a_strangers_text_stays_text(self):
        schema = 'game\n{\n\tname "mine"\n\textends "sandbox"\n}\ncomponents\n{\n\tFizz { doc "![a](b) <img> `x" }\n}\n'
        self.item_project({"schemas/game.ent": schema}, game="schemas")
        self.serve("mod")
        self.assertIn(r"!\[a\](b) \<img\> `x`", self.hover("a.ent", "Item { Fi¦zz }"))


class Navigation(LspTest):
    def places(self, locations):
        return sorted((found["uri"].rsplit("/", 1)[1], covered(self.text_of(found["uri"]), found["range"])) for found in locations)

    def test_definitions_in_the_project_and_its_dependency(self):
        self.write("core/riftmod.json", {"id": "core"})
        self.write("core/items/wood.xml", '<Item name="Hölz 🌲" id="wood"/>')
        tiers = braces('Item { id "axe"; Tier { rarity "superior" } }')
        self.item_project({"items/axe.ent": tiers, "maps/town.ent": "", "icons/a.png": b""}, dependencies={"core": "*"})
        self.serve("mod")
        for text, place in [('Item { extends "ri¦fle" }', ("rifle.ent", "rifle")), ('Item { extends "¦mod:rifle', ("rifle.ent", "rifle")),
                            ('Item { extends "core:wood¦" }', ("wood.xml", '"wood"')), ('Item { extends "axe_sup¦erior" }', ("axe.ent", '"axe"')),
                            ('Item { icon "icons/¦a.png" }', ("a.png", "")), ('Mission { map "to¦wn" }', ("town.ent", "")),
                            ('Item { Behaviour {\n\tState { name "idle" }\n\tTransition { to "id¦le" }\n} }', ("a.ent", '"idle"'))]:
            self.assertEqual(self.places(self.ask("definition", "mod/a.ent", text)), [place], text)
        self.assertEqual(self.places(self.ask("definition", "mod/b.json", '{"Item": {"extends": "rif¦le", "')), [("rifle.ent", "rifle")])
        self.assertEqual(self.ask("definition", "mod/a.ent", 'Item { extends "no¦ne" }'), [])

    def test_definition_in_the_packs_is_a_read_only_copy(self):
        self.install_game(game_files())
        self.write("mod/entities/a.ent", "")
        client = self.serve("mod")
        found = self.ask("definition", "mod/entities/a.ent", 'EntityBlueprint { base_blueprint "items/weapons/shotgun_adv¦anced" }')
        self.assertEqual(self.places(found), [("shotgun.ent", "items/weapons/shotgun_advanced")])
        copy, = self.cache.rglob("shotgun.ent")
        self.assertFalse(copy.stat().st_mode & stat.S_IWUSR)

        text, uri = copy.read_text(), found[0]["uri"]
        client.open(uri, text + "Nonsense {")
        self.assertEqual(client.diagnostics(uri), [])
        at = {"textDocument": {"uri": uri}, "position": position(text, text.index('material "gun"') + 11)}
        self.assertEqual(self.places(client.request("textDocument/definition", at)), [("gui.material", "gun")])
        self.assertRaisesRegex(Refusal, "belongs to the game", client.request, "textDocument/prepareRename", at)
        self.assertRaisesRegex(Refusal, "belongs to the game", self.ask, "rename", "mod/entities/a.ent", 'EntityBlueprint { name "sl¦ug" }', newName="b")

    def rename(self, name, text, new_name):
        for uri, edits in self.ask("rename", name, text, newName=new_name)["changes"].items():
            path = next(path for path in self.dir.rglob("*") if self.uri(path) == uri)
            path.write_bytes(edited(self.text_of(uri), edits).encode())

    def test_renaming_an_item_leaves_a_project_that_checks(self):
        wood = braces('Item { id "wood"; name "wood"; found true; Tier { rarity "superior" } }')
        self.item_project({
            "items/wood.ent": wood,
            "items/many.json": {"Item": [{"id": f"log_{n}", "extends": "mod:wood"} for n in range(12)]},
            "items/bow.xml": '<Item name="Bögen 🏹 wood" id="bow"><Recipe><Ingredient item="wood"/><Ingredient item="wood_superior"/></Recipe></Item>',
            "items/tree.ent": braces('Item { id "tree"; Behaviour { State { name "a"; Transition { on "use"; do "spawn wood"; do "spawn mod:wood 2" } } } }'
                                     'Item { id "woodless"; extends "bow"; remove "Recipe.Ingredient[wood]" }'),
            "balance.csv": "id,weight\nwood,3\n"}, balance=["balance.csv"])
        self.assertEqual(self.findings("check", "mod"), [])
        self.serve("mod")
        marked = wood.replace('id "wood', 'id "wo¦od')
        uses = self.places(self.ask("references", "mod/items/wood.ent", marked, context={"includeDeclaration": False}))
        self.assertEqual(len(uses), 12 + 2 + 3 + 1)
        self.assertEqual(len(self.ask("references", "mod/items/wood.ent", marked, context={"includeDeclaration": True})), len(uses) + 1)
        self.assertEqual(self.ask("prepareRename", "mod/items/wood.ent", marked)["placeholder"], "wood")
        self.rename("mod/items/wood.ent", marked, "hölz")
        self.assertEqual(self.findings("check", "mod"), [])
        left = [word for content in self.contents("mod").values() for word in re.findall(r"wood\w*", content.decode())]
        self.assertEqual(sorted(left), ["wood", "wood", "woodless"])

    def test_renaming_a_blueprint_reaches_scripts_and_tables(self):
        own = braces('EntityBlueprint { name "units/ant" } EntityBlueprint { name "units/ant_big"; base_blueprint "units/ant" }')
        self.write("mod/entities/ant.ent", own)
        self.write("mod/lua/nest.lua", 'spawn("units/ant")\r\nspawn("units/ant_big")\r\n')
        self.write("mod/scripts/blueprint_tables/costs.dat", braces("units/ant { cost 1 }"))
        self.serve("mod")
        self.rename("mod/entities/ant.ent", own.replace('blueprint "units', 'blueprint "un¦its'), "units/bee")
        names = [word for content in self.contents("mod").values() for word in re.findall(r"units/\w*", content.decode())]
        self.assertEqual(sorted(names), ["units/ant_big"] * 2 + ["units/bee"] * 4)

    def test_renames_that_are_refused(self):
        self.item_project({"icons/a.png": b""})
        self.serve("mod")
        for text, name, reason in [('Item { id "¦a" }', "rifle", "is taken"), ('Item { id "¦a" }', 'b"c', "cannot be a name"),
                                   ('Item { id "¦a" }', "other:b", "cannot be a name"), ('Item { extends "¦none" }', "b", "not defined"),
                                   ('Item { icon "¦icons/a.png" }', "b", "is a file"), ("It¦em { }", "b", "no name here")]:
            self.assertRaisesRegex(Refusal, reason, self.ask, "rename", "mod/a.ent", text, newName=name)
        self.assertIsNone(self.ask("prepareRename", "mod/a.ent", "It¦em { }"))

    def test_a_rename_that_would_break_the_project_is_refused(self):
        wood = braces('Item { id "wo¦od"; found true; Tier { rarity "superior" } }')
        self.item_project({"items/oak.ent": braces('Item { id "oak_superior"; Behaviour { State { name "a"; Transition { on "use"; do "spawn wood" } } } }')})
        self.serve("mod")
        for name, reason in [("1", r"items/oak.ent:\d+: an item's id belongs here"), ("oak", "`mod:oak_superior`, but that id is taken")]:
            self.assertRaisesRegex(Refusal, reason, self.ask, "rename", "mod/items/wood.ent", wood, newName=name)

    def test_a_rename_leaves_a_closed_file_in_another_encoding_alone(self):
        log = braces('Item { id "log"; name "Hölz"; extends "wood" }')
        self.item_project({"items/log.ent": log.encode("cp1252")})
        self.serve("mod")
        ask = lambda: self.ask("rename", "mod/items/wood.ent", 'Item { id "wo¦od" }', newName="oak")  # noqa: E731
        self.assertRaisesRegex(Refusal, "items/log.ent is not saved as UTF-8", ask)
        uri = self.open("mod/items/log.ent", log)
        self.assertEqual(edited(log, ask()["changes"][uri]), log.replace("wood", "oak"))

    def test_a_rename_reaches_the_spawns_that_a_scenario_expects(self):
        self.item_project({"items/wood.ent": 'Item { id "wood" }', "items/tree.ent": braces("""
            Item { id "tree"; Behaviour { State { name "a"; Transition { on "use"; do "spawn wood" } } } }
            Scenario { name "Felled"; Spawn { item "tree" } Step { send "use" } Expect { at 1; event "spawn"; name "wood" } }""")})
        self.serve("mod")
        self.rename("mod/items/wood.ent", 'Item { id "wo¦od" }', "oak")
        self.assertNotIn("wood", (self.dir / "mod/items/tree.ent").read_text())
        self.riftmod("test", "mod")

    def test_symbols(self):
        self.item_project({"items/b.json": {"Item": [{"id": "air_rifle"}, {"id": "raffle_table"}, {"id": "ash"}]}})
        client = self.serve("mod")
        rifle, = client.request("textDocument/documentSymbol", {"textDocument": {"uri": self.uri("mod/items/rifle.ent")}})
        self.assertEqual((rifle["name"], rifle["detail"], covered(RIFLE, rifle["range"])), ("rifle", "Item", RIFLE.strip()))
        self.assertEqual([child["name"] for child in rifle["children"]], ["Projectile", "muzzle", "scope"])
        broken = self.ask("documentSymbol", "mod/c.json", '{"Item": [{"id": "a", "name": "A\n}, {"id": "b"¦')
        self.assertEqual([symbol["name"] for symbol in broken], ["a", "b"])
        names = [symbol["name"] for symbol in client.request("workspace/symbol", {"query": "FLE_T"})]
        self.assertEqual(names, ["mod:raffle_table"])
        self.assertEqual(len(client.request("workspace/symbol", {"query": "rfle"})), 3)
        self.assertIn("mod:b", [symbol["name"] for symbol in client.request("workspace/symbol", {"query": ":b"})])


class WeaponsAndPatches(LspTest):
    def setUp(self):
        super().setUp()
        self.install_game(game_files())
        self.project({"items/gun.ent": braces('Item { id "gun"; name "Gun"; based_on "items/weapons/shotgun"; damage_type "fire" }')})
        self.serve("mod")

    def test_completion(self):
        for name, text, label in [("items/a.ent", 'Item { based_on "shotgun_adv¦" }', "items/weapons/shotgun_advanced"),
                                  ("items/a.json", '{"Item": {"Cost": {"resource": "¦', "steel"), ("items/a.ent", 'Item { extends "¦" }', "gun"),
                                  ("patches/a.ent", 'Patch { blueprint "sl¦" }', "slug"), ("patches/a.ent", 'Patch { in "A" { ¦ } }', "replace")]:
            self.assertIn(label, [item["label"] for item in self.ask("completion", f"mod/{name}", text)["items"]], text)

    def test_definitions(self):
        for name, text, file in [("items/a.ent", 'Item { based_on "items/weapons/shot¦gun" }', "shotgun.ent"),
                                 ("items/a.ent", 'Item { extends "g¦un" }', "gun.ent"), ("patches/a.ent", 'Patch { blueprint "sl¦ug" }', "shotgun.ent")]:
            self.assertEqual([found["uri"].rsplit("/", 1)[1] for found in self.ask("definition", f"mod/{name}", text)], [file], text)

    def test_no_symbol_leads_to_a_file_that_only_the_build_makes(self):
        self.riftmod("new", "riftbreaker-weapon", "new")
        self.assertEqual(self.serve("new").request("workspace/symbol", {"query": "research"}), [])

    def test_an_inherited_value(self):
        shown = self.ask("hover", "mod/items/a.ent", braces('Item { id "a"; extends "gun"; damage_¦type "acid" }'))
        self.assertIn("Inherited from `gun`: `fire` at `items/gun.ent:6`", shown["contents"]["value"])


class Mending(LspTest):
    def fixes(self, name, text, **context):
        uri = self.open(f"mod/{name}", text)
        actions = self.client.request("textDocument/codeAction", {"textDocument": {"uri": uri}, "range": EVERYWHERE, "context": {"diagnostics": [], **context}})
        return {action["title"]: edited(text, action["edit"]["changes"][uri]) for action in actions}

    def test_quick_fixes(self):
        self.item_project()
        self.serve("mod")
        for name, right, wrong, meant in [("a.ent", 'Item\n{\n\tid "a"\n\tname "🔫"\n\tweight 2\n}\n', "wieght", "weight"),
                                          ("a.json", '{"Item": {"name": "🔫", "id": "b", "extends": "rifle"}}', "rifel", "rifle"),
                                          ("a.xml", '<Item id="c" extends="mod:rifle"/>', "mod:rifl", "mod:rifle"),
                                          ("a.xml", '<Item id="c" rarity="superior"/>', "superoir", "superior")]:
            self.assertEqual(self.fixes(name, right.replace(meant, wrong), only=["quickfix"]), {f"Change `{wrong}` to `{meant}`": right})

    def test_fix_all_is_check_fix(self):
        text = 'EntityBlueprint\r\n{\r\n\tname "a\r\n\tHealthDesc\r\n\t{\r\n\t\tmax_health "5"\r\n}\r\n'
        path = self.write("mod/entities/a.ent", text)
        self.serve("mod")
        mended, = self.fixes("entities/a.ent", text, only=["source"]).values()
        self.riftmod("check", "mod", "--fix", status=None)
        self.assertNotEqual(mended, text)
        self.assertEqual(mended, path.read_bytes().decode())

    def test_formatting_is_fmt(self):
        text = 'Item{ // größe 🔫\r\n  id   "a"\r\n\r\n\r\n name "Two  spaces"\r\nSlot {name "b"}}'
        self.item_project({"a.ent": text})
        self.serve("mod")
        edits = self.ask("formatting", "mod/a.ent", "¦" + text)
        self.riftmod("fmt", "mod/a.ent")
        self.assertEqual(edited(text, edits), (self.dir / "mod/a.ent").read_bytes().decode())
        self.assertEqual({covered(text, edit["range"]).strip() + edit["newText"].strip() for edit in edits}, {""})
        self.assertIsNone(self.ask("formatting", "mod/a.ent", '¦Item { id "a'))


class MendingInALargeMod(Mending):
    """A new file is not in the last whole check, and the next would wait for a pause."""

    def setUp(self):
        super().setUp()
        self.write("mod/notes.md", bytes(5 << 20))
