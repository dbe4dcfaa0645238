"""The items, maps, schemas, settings and scripts that the docs show do what the text says, and printed outputs are real."""
import json
import re
import shutil

from harness import ROOT
from baking import Glb, Scene
from mock_game import GameTest, braces, game_files
from pages import PAGES, blocks, example
from projects import ProjectTest, png

GUN = {"Projectile": {"damage": 9, "spread": 2}, "Magazine": {"size": 5}, "tag": "common", "Slot": {"name": "scope", "accepts": "optic"}}


def hut():
    scene = Scene()
    scene.node("hut", mesh=scene.box((4, 3, 4), (0, 1.5, 0)))
    return scene.glb()


def in_each_syntax(page):
    """The first example of a page, which it gives three times over."""
    return {f"example.{language or 'ent'}": text for language, text in blocks(page)[:3]}


class Items(ProjectTest):
    def test_the_tutorial(self):
        folder, printed = self.dir, ""
        for before, language, text in re.findall(r"([^\n]*)\n\n```(\w*)\n(.*?)```", PAGES["tutorial.md"], re.S):
            if language != "sh":
                self.write(folder / re.search(r"Save this as `(.*)`", before)[1], text)
            for program, *words in map(str.split, text.splitlines() if language == "sh" else []):
                if program == "cd":
                    folder /= words[0]
                else:
                    printed += self.riftmod(*words, cwd=folder).stdout
        self.assertRegex(printed, r"damage per second +\d")
        self.assertIn("Two shots bring down a deer", printed)
        self.assertNotIn("warning", printed)
        self.assertTrue((folder / "build/my_guns.rift").is_file())
        rifle = example("tutorial.md", "Hunting Rifle")
        self.write(folder / "items/hunting.ent", rifle.replace("damage", "damge"))
        for page in "README.md", "checking.md":
            self.assertIn(example(page, "error["), self.riftmod("check", cwd=folder, status=1).stdout)
        self.write(folder / "items/hunting.ent", rifle.replace("60", "40"))
        self.riftmod("test", cwd=folder, status=1)

    def test_items(self):
        self.project({"id": "rifle", **GUN}, folder="arsenal")
        for number, (language, text) in enumerate(blocks("items.md")):
            with self.subTest(text):
                name, folder = f"example.{language or 'ent'}", f"mod{number}"
                role = {"lua": "generators", "csv": "balance" if text.startswith("id") else "texts"}.get(language)
                self.project({"id": "rifle", **GUN}, {"id": "shotgun", **GUN}, folder=folder, dependencies={"arsenal": "*"},
                             **({role: [name]} if role else {}))
                self.write(f"{folder}/icons/marksman.png", png(4, 4))
                self.write(f"{folder}/{name}", text)
                self.assertEqual(self.findings("build", folder), [])

    def test_examples_that_stand_alone(self):
        for page, words in [("behaviours.md", "Item\n"), ("modular-items.md", "Item\n"), ("completion.md", '"Item"'), ("completion.md", "<Item"),
                            *(("content.md", text) for _, text in blocks("content.md"))]:
            with self.subTest(page=page, words=words):
                text = example(page, words)
                path = self.write("mod/example." + {"{": "json", "<": "xml"}.get(text[0], "ent"), text)
                self.project()
                self.assertEqual(self.codes(), [])
                path.unlink()

    def test_the_three_syntaxes_give_the_same_bytes(self):
        self.write("mod/icons/marksman.png", png(4, 4))
        self.write("mod/props/house.glb", hut())
        for page in "items.md", "syntaxes.md", "scenes.md":
            bundles = set()
            for name, text in in_each_syntax(page).items():
                self.project({"id": "rifle", **GUN}, id="demo", maps=[name] if page == "scenes.md" else [])
                path = self.write(f"mod/{name}", text)
                bundles.add(self.bundle())
                path.unlink()
            self.assertEqual(len(bundles), 1, page)

    def test_the_scenario_passes_and_fails_as_shown(self):
        self.riftmod("new", "rifle", "mod")
        self.write("mod/tests/rifle.ent", example("scenarios.md", "Scenario\n"))
        self.assertIn("1 passed", self.riftmod("test", "mod").stdout)
        self.write("mod/weaker.json", {"Patch": {"target": "piercing_rifle", "Projectile": {"damage": 10}}})
        self.assertIn(example("scenarios.md", "FAILED"), self.riftmod("test", "mod", status=1).stdout)

    def test_the_lua_rule_and_generator(self):
        self.project({"id": "anvil", "weight": 101}, {"id": "hammer", "weight": 100}, generators=["axes.lua"])
        self.write("mod/rules/heavy.lua", example("lua.md", "rule {"))
        self.write("mod/axes.lua", example("lua.md", "emit {"))
        self.assertEqual(self.codes(), ["heavy-item"])
        self.assertEqual(self.values("axe_3"), {"name": ["Axe 3"], "tag": ["tool", "melee"]})

    def test_the_schemas(self):
        game = 'game\n{\n\tname "frontier"\n\textends "sandbox"\n}\nenums\n{\n\tFuel { values "coal" }\n}\n'
        for name, text in in_each_syntax("schemas.md").items():
            with self.subTest(name):
                shutil.rmtree(self.dir / "mod", ignore_errors=True)
                self.write("mod/schemas/example.ent", game)
                self.write(f"mod/schemas/{name}", text)
                stove = {"burns": "coal", "heat": -1, **({"ash": "stove"} if "ash" in text else {})}
                self.project({"id": "stove", "Stove": stove}, game="schemas")
                self.assertEqual(self.codes(), ["out-of-range"])
        self.write("tiny/schemas/game.ent", example("schemas.md", '"tiny"'))
        self.write("tiny/riftmod.json", {"id": "tiny", "game": "schemas"})
        self.write("tiny/a.json", {"Item": [{"id": "a", "abstract": True}, {"id": "b", "extends": "a"}]})
        self.assertIn("1 item", self.riftmod("build", "tiny").stdout)


class Maps(ProjectTest):
    def test_the_settings(self):
        self.project(folder="arsenal")
        self.write("mod/texts.csv", example("items.md", "en,de"))
        self.write("mod/art/cover.png", png(16, 9))
        for page, words in ("projects.md", '"id"'), ("acoustics.md", '"id"'), ("bake-report.md", '"budgets"'), ("uploading.md", '"workshop"'):
            with self.subTest(page):
                text = example(page, words, "json")
                shutil.rmtree(self.dir / "mod/maps", ignore_errors=True)
                self.write("mod/" + (re.findall(r"maps/\w+.glb", text) or ["maps/a.glb"])[0], hut())
                self.write("mod/riftmod.json", text if text[0] == "{" else '{"id": "mod", %s}' % text)
                self.assertEqual(self.findings("pack", "mod", "--for", "zip"), [])

    def test_the_tile_map_and_the_rock(self):
        self.riftmod("new", "tile-map", "maze")
        for text in example("tile-maps.md", "TileMap\n"), example("rock.md", "Rock\n"):
            self.write("maze/maps/maze.ent", text)
            self.assertEqual(self.findings("build", "maze"), [])

    def test_the_biome_in_the_example_city(self):
        shutil.copytree(ROOT / "examples/tile-city", self.dir / "city", ignore=shutil.ignore_patterns("build"))
        tiles = (self.dir / "city/maps/drawn.ent").read_text(encoding="utf-8")
        [downtown] = re.findall(r'^Biome\n{\n\tname "downtown".*?^}\n', tiles, re.S | re.M)
        self.write("city/maps/drawn.ent", tiles.replace(downtown, example("tile-maps.md", "Biome\n")))
        self.riftmod("check", "city")

    def test_the_mission(self):
        self.riftmod("new", "mission", "camp")
        self.write("camp/manual.ent", example("missions.md", "Mission\n") + example("missions.md", "Scenario\n"))
        self.assertEqual(self.findings("check", "camp"), [])
        self.assertIn("3 passed", self.riftmod("test", "camp").stdout)

    def test_the_baked_file_s_node_and_tables(self):
        places = [{"model": "hut.glb", "position": at} for at in ([-60, 0, 4], [-16, 0, 48], [60, 0, 4])]
        self.write("hut.glb", hut())
        self.write("town.json", {"Place": places})
        self.riftmod("bake", "town.json", "-o", "baked.glb", "--colliders", "box")
        baked = Glb(self.dir / "baked.glb")
        self.addCleanup(baked.close)
        nodes = {node["name"]: node for node in baked.json["nodes"]}
        shown = json.loads(example("baking.md", '"translation"'))
        self.assertEqual({**nodes[shown["name"]], "mesh": 4}, shown)
        grid = nodes["DetailGrid"]["extras"]["rift_grid"]
        in_cell_5 = {key: {"5": value["5"]} if isinstance(value, dict) else value for key, value in grid.items()}
        self.assertEqual({"rift_grid": in_cell_5}, json.loads(example("baking.md", '"rift_grid"')))

    def test_the_summary_but_for_its_figures(self):
        self.riftmod("new", "map", "mod")
        texts = example("bake-report.md", "draw calls"), self.riftmod("build", "mod").stdout
        self.assertIn(*(re.sub(r" *-?\d[\d,]*", "#", text) for text in texts))


class Riftbreaker(GameTest):
    def test_the_weapon(self):
        self.install_game({**game_files(), "scripts/resources/more.resource": braces("GameplayResourceDef { id cobalt }")})
        self.project({"items/boomstick.ent": example("riftbreaker-weapons.md", "Item\n"), "icons/boomstick.png": png(4, 4)})
        self.assertEqual(self.findings("build", "mod"), [])
        self.assertIn("items/weapons/boomstick_advanced_item", self.built("entities/items/weapons/boomstick.ent"))

    def test_the_patches_and_what_diff_prints(self):
        self.install_game({**game_files(), "entities/props.ent": braces('EntityBlueprint { name "props/rocks/slab" }')})
        props = "".join(f'EntityTemplate {{ base_blueprint "props/{name}" }}' for name in ("rocks/boulder", "bushes/fern"))
        self.project({"patches/a.ent": example("patches.md", "Patch\n"), "a.scene": braces(props)})
        self.assertEqual(self.findings("build", "mod"), [])
        self.assertEqual(re.findall(r"props/[\w/]+", self.built("a.scene")), ["props/rocks/slab"])
        printed = self.riftmod("diff", "game/packs", "mod/build/mod").stdout.splitlines()
        self.assertLessEqual(set(example("patches.md", "> riftmod").splitlines()[1:]), set(printed))

    def test_what_conflicts_prints(self):
        tower = "EntityBlueprint { name tower; HealthDesc { max_health %d; regeneration %d } }"
        self.install_game({"entities/tower.ent": braces(tower % (100, 0))})
        self.write("mods/tough/entities/tower.ent", braces(tower % (200, 0)))
        self.write("mods/healing/entities/tower.ent", braces(tower % (100, 5)))
        self.assertIn(example("conflicts.md", "wins over"), self.riftmod("conflicts", "mods/tough", "mods/healing").stdout)

    def test_the_ignore_comments_and_levels(self):
        self.install_game(game_files())
        lines = example("adopting.md", "riftmod-ignore")
        blueprint = 'EntityBlueprint\n{\nname "a"\nMeshDesc\n{\n%smateriall "gun"\n}\n}\n'
        self.project({"entities/a.ent": blueprint % re.sub("//.*", "", lines)}, **json.loads(example("adopting.md", '"rules"')))
        found = {d["code"]: d["severity"] for d in self.json("check", "mod", status=1)["diagnostics"]}
        self.assertEqual((found["missing-file"], found["unknown-field"]), ("error", "error"))
        self.write("mod/entities/a.ent", blueprint % lines)
        self.assertEqual(self.findings("check", "mod"), [])
