"""`riftmod build` for The Riftbreaker: weapons, the manifest, the output folder and installing."""
import base64
import json
import shutil
import struct
import subprocess
import unittest

from harness import native_only
from mock_game import CATEGORY, RARITIES, GameTest, braces, find, game_files, parse, values

GUID = "{03A1B2C4-5D6E-4F70-8192-A3B4C5D6E7F8}"
SHORTEST = 'id gun; based_on shotgun; name "Gun"'


def item(text):
    return {"items/gun.ent": braces(f"Item {{ {text} }}")}


class Weapons(GameTest):
    def setUp(self):
        super().setUp()
        self.install_game(game_files())

    def build(self, text):
        self.project(item(text))
        self.assertEqual(self.findings("build", "mod", status=0), [])
        self.assertEqual(self.findings("check", "mod/build/mod", status=0), [])

    def stats(self, rarity=""):
        table = parse(self.built("scripts/blueprint_tables/gun_weapon_stats.dat"))
        found = find(table, f"items/weapons/gun{rarity}_item", "WeaponItemDesc", "stat_def_vec", "WeaponStatDef")
        return {values(stat)["stat_type"]: tuple(map(values(stat).get, ("default_value", "min_value", "max_value", "stat_features")))
                for stat in found}

    def test_the_template_is_clean_with_the_game_and_without(self):
        self.riftmod("new", "riftbreaker-weapon", "mod")
        for packs in ("game/packs", ""):
            with self.subTest(packs):
                self.env["RIFTMOD_PACKS"] = packs
                for command in (("check", "mod"), ("build", "mod"), ("check", "mod/build/mod")):
                    self.assertEqual(self.findings(*command, status=0), [])
                blueprints = find(parse(self.built("entities/items/weapons/scattergun.ent")), "EntityBlueprint")
                self.assertEqual([values(b)["name"] for b in blueprints],
                                 [f"items/weapons/scattergun{r}{end}" for r in RARITIES for end in ("", "_item")])
                self.assertIn("weapon_name/scattergun;Scattergun;Garłacz;;;Streugewehr;;;;;\n",
                              self.built("gui/scattergun_localizations.csv"))

    @unittest.skipUnless(shutil.which("convert"), "needs ImageMagick")
    def test_another_decoder_reads_the_icon(self):
        self.riftmod("new", "riftbreaker-weapon", "mod")
        self.riftmod("build", "mod")
        dds = self.dir / "mod/build/mod/materials/textures/gui/items_icons/weapons/scattergun.dds"
        ours, source = (subprocess.check_output(["convert", path, "-background", "black", "-flatten", "-depth", "8", "rgb:-"])
                        for path in (dds, self.dir / "mod/icons/scattergun.png"))
        self.assertEqual(len(ours), 128 * 128 * 3)
        self.assertLess(sum(abs(a - b) for a, b in zip(ours, source)) / len(source), 2)

    def test_the_icon_has_every_mipmap(self):
        self.riftmod("new", "riftbreaker-weapon", "mod")
        self.riftmod("build", "mod")
        dds = self.contents("mod/build/mod")["materials/textures/gui/items_icons/weapons/scattergun.dds"]
        self.assertEqual(struct.unpack_from("<4sI4xIII4xI52x4s", dds), (b"DDS ", 124, 128, 128, 128 * 128, 8, b"DXT5"))
        self.assertEqual(len(dds), 128 + sum(16 * max(128 >> level >> 2, 1) ** 2 for level in range(8)))

    def test_what_is_not_said_comes_from_the_base_at_that_rarity(self):
        self.build(SHORTEST + "; Tier { rarity superior }")
        game = game_files()
        for table, wrapper in (("weapon_stats", ()), ("crafting_table", ("EntityBlueprints",))):
            ours, theirs = parse(self.built(f"scripts/blueprint_tables/gun_{table}.dat")), parse(game[f"scripts/blueprint_tables/{table}.dat"])
            self.assertEqual(find(ours, *wrapper, "items/weapons/gun_superior_item"),
                             find(theirs, *wrapper, "items/weapons/shotgun_superior_item"))
        held, carried = find(parse(self.built("entities/items/weapons/gun.ent")), "EntityBlueprint")[2:]
        self.assertEqual(values(held)["base_blueprint"], "items/weapons/shotgun_superior")
        self.assertEqual(values(find(carried, "InventoryItemDesc")[0]), {
            "type": "range_weapon", "name": "gui/menu/inventory/weapon_name/gun", "holding_pose": "range",
            "item_bp": "items/weapons/gun_superior", "icon": "gun", "bigger_icon": "gun", "predict": "1"})
        self.assertIn('pause float:"0.5"', self.built("entities/items/weapons/gun.ent"))
        self.assertEqual([key for key, _, _ in parse(self.built("scripts/blueprint_tables/gun_weapon_charge_factors.dat"))],
                         ["items/weapons/gun"])

    def test_research_follows_the_base_and_the_rarity_before(self):
        self.build(SHORTEST + "; Tier { rarity superior; Research { Cost { resource steel; count 9 } } }")
        research = find(parse(self.built("scripts/research/gun_research_tree_survival.rt")), "Research")[0]
        self.assertEqual(values(research), {"base_research": "research_tree_survival"})
        first, second = find(research, "categories", "ResearchTree", "nodes", "ResearchNode")
        self.assertEqual([values(r) for r in find(second, "requirements", "ResearchNodeRequirement")],
                         [{"research_name": name, "research_category": CATEGORY}
                          for name in ("gui/menu/research/name/gun", "gui/research/guns_superior")])
        self.assertEqual([values(*find(node, "research_costs", "ResearchCost")) for node in (first, second)],
                         [{"count": "1", "resource": "download"}, {"count": "9", "resource": "steel"}])
        self.assertEqual([values(*find(node, "position")) for node in (first, second)],
                         [{"x": "0.000", "y": "172.000"}, {"x": "72.000", "y": "172.000"}])

    def test_stats(self):
        self.build(SHORTEST + """; Stat { name damage_value; value 20 } Stat { name AMMO_SPREAD; by 50% }
            Stat { name DAMAGE_SPLASH; value 3 } Stat { name FIRE_RATE; min 2; max 4 }
            Tier { rarity advanced; Scale { stat damage_value; by 1.5 } }""")
        self.assertEqual(self.stats(), {
            "DAMAGE_VALUE": ("20", "24", "30", "BASE_DEFAULT|MODABLE"), "AMMO_SPREAD": (None, "10", "10", "BASE_MINMAX|HIDDEN"),
            "DAMAGE_SPLASH": (None, "3", "6", "BASE_MINMAX|MODABLE"), "FIRE_RATE": (None, "2", "4", "BASE_MINMAX|MODABLE")})
        self.assertEqual(self.stats("_advanced")["DAMAGE_VALUE"][:3], ("30", "36", "45"))

    def test_inheritance_balance_tables_and_whole_components(self):
        self.project({"items/a.json": {"Item": [{"id": "base", "abstract": True, "based_on": "shotgun", "ammo_blueprint": "slug"},
                                                {"id": "gun", "extends": "base", "name": "Gun"}]},
                      "numbers.csv": "id,Stat[DAMAGE_VALUE].value\ngun,5\n"}, balance=["numbers.csv"])
        self.assertEqual(self.findings("build", "mod", status=0), [])
        self.assertEqual(self.stats()["DAMAGE_VALUE"][0], "5")
        burst = find(parse(self.built("entities/items/weapons/gun.ent")), "EntityBlueprint", "BurstWeaponComponent")
        self.assertEqual(values(*burst), {"ammo_blueprint": "slug", "burst_rate": "0.2"})

    def test_text_stays_text(self):
        title = 'A "big"; gun\n}'
        self.project({"items/a.json": {"Item": {"id": "gun", "based_on": "shotgun", "name": title}}},
                     name=title, author='"}\nx', guid=GUID)
        self.assertEqual({code for _, _, code in self.findings("build", "mod", status=0)}, {"text-changed"})
        self.assertEqual(self.findings("check", "mod/build/mod", status=0), [])
        rows = [row.split(";") for row in self.built("gui/gun_localizations.csv").splitlines()]
        self.assertEqual(([len(row) for row in rows], rows[1][1]), ([11] * 3, 'A "big", gun }'))
        manifest = values(*find(parse(self.built(f"{GUID}.manifest")), "WorkspaceManifest"))
        self.assertEqual((base64.b64decode(manifest["title"]).decode(), manifest["author"]), (title, "'} x"))

    def test_a_fault_is_shown_where_it_was_written(self):
        for text, line, code in [
            (SHORTEST + "; ammo_storage ammo_mech_hgh_caliber", 6, "dangling-reference"),
            (SHORTEST + "; Research { requires gui/research/gone }", 8, "dangling-reference"),
            (SHORTEST + "; Stat { name BEAM_RANGE; by 2 }", 8, "target-gone"),
            ("id gun; based_on shotgn; name Gun", 4, "target-gone"),
            ("id shotgun; based_on shotgun; name Gun", 3, "bad-id"),
            ("id ../gun; based_on shotgun; name Gun", 3, "bad-id"),
            (SHORTEST + "; icon none.png", 6, "missing-file"),
        ]:
            self.project(item(text))
            for command in ("check", "build"):
                with self.subTest(text, command=command):
                    self.assertIn(("items/gun.ent", line, code), self.findings(command, "mod", status=1))
        self.assertFalse((self.dir / "mod/build").exists())

    def test_a_weapon_that_leans_on_its_base_needs_the_game_to_be_built(self):
        self.project(item(SHORTEST))
        self.env["RIFTMOD_PACKS"] = ""
        self.assertEqual(self.findings("check", "mod", status=0), [])
        self.assertEqual(self.findings("build", "mod", status=1), [("items/gun.ent", 3, "needs-packs")])

    def test_the_bytes_do_not_depend_on_jobs_or_the_folder(self):
        self.riftmod("new", "riftbreaker-weapon", "mod")
        shutil.copytree(self.dir / "mod", self.dir / "other")
        self.riftmod("build", "mod", "-o", "one", "--jobs", 1)
        self.riftmod("build", "other", "-o", "two", "--jobs", 4)
        self.assertEqual(self.contents("one"), self.contents("two"))


class Output(GameTest):
    OWN = {"entities/a.ent": braces("EntityBlueprint { name a }"), "items/b.ent": braces("EntityBlueprint { name b }")}

    def test_hand_written_files_are_checked_and_carried(self):
        self.project({**self.OWN, "notes.txt": "private", "art.psd": "large"}, guid=GUID)
        self.riftmod("build", "mod")
        good = self.contents("mod/build/mod")
        self.assertEqual(set(good), {*self.OWN, f"{GUID}.manifest", f"{GUID}.png", ".riftmod-files"})
        self.write("mod/entities/a.ent", "EntityBlueprint\n{\n")
        self.riftmod("build", "mod", status=1)
        self.assertEqual(self.contents("mod/build/mod"), good)

    @native_only
    def test_a_link_carries_nothing_private_along(self):
        self.project({**self.OWN, ".env": "TOKEN = 1"})
        (self.dir / "mod/entities/env.lua").symlink_to("../.env")
        self.riftmod("build", "mod")
        self.assertNotIn("entities/env.lua", self.contents("mod/build/mod"))

    def test_no_output_takes_a_folder_that_is_not_riftmods(self):
        self.project(self.OWN)
        self.write("theirs/file.txt", "mine")
        before = self.contents(".")
        for folder in ("theirs", "mod", ".", "mod/entities", "mod/new/deeper", "mod/build/../new"):
            self.assertEqual([code for _, _, code in self.findings("build", "mod", "-o", folder, status=2)], ["cannot-write"])
        self.assertEqual(self.contents("."), before)

    def test_there_are_no_scenarios_to_play(self):
        self.project(self.OWN)
        self.assertIn("only The Riftbreaker itself", self.riftmod("test", "mod", status=2).stdout)

    def test_a_guid_cannot_name_another_place(self):
        self.project(self.OWN, guid="../x")
        self.assertEqual([code for _, _, code in self.findings("build", "mod", status=1)], ["bad-id"])

    def test_install_touches_only_its_own_files(self):
        self.project(self.OWN, guid=GUID)
        self.riftmod("build", "mod", "--install", status=1)
        self.install_game(game_files())
        self.riftmod("build", "mod", "--install")
        self.write("game/mods/mod/mine.lua", "-- mine")
        (self.dir / "mod/entities/a.ent").unlink()
        self.riftmod("build", "mod", "--install", "--packs", "game")
        installed = self.contents("game/mods")
        self.assertEqual(set(installed), {f"mod/{name}" for name in
                                          ("items/b.ent", "mine.lua", f"{GUID}.manifest", f"{GUID}.png", ".riftmod-files")})
        self.project({}, guid=GUID.replace("03A", "03B"))
        self.assertIn("another mod", self.riftmod("build", "mod", "--install", status=2).stdout)
        self.assertEqual(self.contents("game/mods"), installed)

    def test_copies_of_the_packs_are_no_game_to_install_into(self):
        self.project(self.OWN)
        self.install_game(game_files())
        shutil.copytree(self.dir / "game/packs", self.dir / "zips")
        self.riftmod("build", "mod", "--install", "--packs", "zips", status=2)
        self.assertFalse((self.dir / "mods").exists())

    def test_a_file_with_a_hidden_ending_is_named(self):
        self.project({"patches/a.ent.txt": "", "patches/notes.txt": "", "items/b.ent.txt": ""})
        self.assertEqual([file for file, _, _ in self.findings("build", "mod")], ["items/b.ent.txt", "patches/a.ent.txt"])

    def test_a_project_in_mods_is_not_installed_beside_itself(self):
        self.install_game(game_files())
        self.write("game/mods/source/riftmod.json", {"id": "mod", "game": "riftbreaker"})
        self.assertIn("load it twice", self.riftmod("build", "game/mods/source", "--install", status=2).stdout)

    def test_each_new_project_has_its_own_guid(self):
        guids = set()
        for folder in ("a/mod", "b/mod"):
            self.riftmod("new", "riftbreaker-tweak", folder)
            guids.add(json.loads((self.dir / folder / "riftmod.json").read_text())["guid"])
        self.assertEqual(len(guids), 2)

    def test_adopting_keeps_the_guid_and_the_ids(self):
        files = {**self.OWN, f"{GUID}.manifest": braces('WorkspaceManifest { title "TW9k"; steam_published_file "123" }')}
        for template in ("riftbreaker-adopt", "riftbreaker-weapon"):
            for path, content in files.items():
                self.write(f"{template}/{path}", content)
            self.assertIn(GUID, self.riftmod("new", template, template).stdout)
            self.riftmod("build", template, "-o", f"out/{template}")
            built = self.contents(f"out/{template}")
            self.assertEqual({path: content.decode() for path, content in built.items() if path in files or "{" in path}, files)
