"""`riftmod check` on mods for The Riftbreaker."""
import json
import os
import shlex
import struct
import subprocess
import sys
import unittest
import zipfile
import zlib

from harness import RIFTMOD, SHARED, CliTest, needs_shared

HEADER = ";ENGLISH;POLISH;RUSSIAN;FRENCH;GERMAN;SPANISH;BRASILIAN;CHINESE_SP;JAPANESE;KOREAN\n"
GUID = "{0A1B2C3D-0000-4000-8000-123456789ABC}"


def nest(*lines):
    """Brace text from lines, in which a list is the block of the key before it."""
    return "".join("{\n" + "".join(f"\t{inner}\n" for inner in nest(*line).splitlines()) + "}\n"
                   if isinstance(line, list) else f"{line}\n" for line in lines)


def blueprint(*lines, name="mod/thing"):
    """Its first line is line 4."""
    return nest("EntityBlueprint", [f'name "{name}"', *lines])


def biome_building(name, biomes):
    return blueprint("BuildingDesc", ['condition "BIOME"', f'condition_value "{biomes}"'], name=name)


def png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)) +
            chunk(b"IDAT", zlib.compress(bytes((width + 1) * height))) + chunk(b"IEND", b""))


GAME = {
    "entities/walls.ent": blueprint("GlowDesc", ['flicker_rate "2"'], name="game/wall") + blueprint(name="game/gate"),
    "entities/tower.ent": biome_building("game/tower", "magma,jungle,desert,acid"),
    "materials/gui.material": "material gui/default\n{\n}\n",
    "scripts/all.resource": nest("GameplayResourceDef", ['id "rock_salt"']),
    "gui/game_localizations.csv": HEADER + "gui/wall;Wall;;;;;;;;;\n",
    "lua/Utils.lua": "return {}",
}


class ModTest(CliTest):
    def write_zip(self, name, members):
        (self.dir / name).parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(self.dir / name, "w") as archive:
            for path, text in members.items():
                archive.writestr(path, text)

    def assert_alone(self, cases, *options):
        """Each case is a file, its text, and the line and code of its one finding, if any."""
        for number, (name, text, *_) in enumerate(cases):
            self.write(f"mods/{number:02}/{name}", text)
            self.write(f"mods/{number:02}/entities/empty.ent", "")
        expected = [(f"{number:02}/{name}", *finding) for number, (name, _, *finding) in enumerate(cases) if finding]
        self.assertEqual(self.findings("check", "mods", *options), expected)


class WithoutPacks(ModTest):
    def test_blueprints(self):
        self.assert_alone([("a.ent", blueprint(*lines), *finding) for lines, *finding in [
            (["HealthDesc", ['max_helth "5"']], 6, "unknown-field"),
            (["HealthDesc", ['max_health\u00a0"5"']], 6, "no-break-space"),
            (["HelthDesc", ['max_health "5"']], 4, "unknown-component"),
            (["BurstWeaponComponent", ['zzle_flash_effect "a/b"']], 6, "unknown-field"),
            (["HealthDesc", ['max_health "5O"']], 6, "wrong-value"),
            (["HealthDesc", ['max_health "0,5"']], 6, "wrong-value"),
            (["HealthDesc", ['max_health "5"', 'max_health "6"']], 7, "duplicate-field"),
            (["HealthDesc", ["LifeTimeDesc", ['time "1"']]], 6, "misplaced"),
            (['max_health "5"'], 4, "misplaced"),
            (["HealthDesc", ["/ was ten"]], 6, "stray-text"),
            (["HealthDesc { }s"], 4, "stray-text"),
            (["EntityModDesc", ["entity_mods", ['resistanc_all "4%"']]], 8, "unknown-value"),
            (["BurstWeaponComponent", ['ammo_blueprint ""']], 6, "blank-reference"),
            (["children", ["EntityBlueprint", ["BurstWeaponComponent", ["ammo_blueprint"]]]], 10, "blank-reference"),
            (["EffectDesc", ["EffectGroup", "DestructionLevel", ["health 1"]]], 7, "misplaced"),
            (["HealthDesc", ["LifeTimeDesc", ["time 1"], "TypeDesc", ["type a"]]], 6, "misplaced"),
            (["base_blueprints", "k", ['"a/b"']], 5, "stray-text"),
            (["HealthDesc x", ['max_health "5"']], 4, "stray-text"),
            (["MinimapItemDesc", ['visibility "radar|disovered"']], 6, "unknown-value"),
            (["TurretDesc", ['aim_volume "SphericalAimVolme"', ["range_max 5"]]], 6, "unknown-value"),
            (['base_blueprint "mod/thing"'], 4, "inheritance-cycle"),
            (["HealthDesc", ['max_health "5"', 'max_health "5"', 'armour_class "2"'], "BrandNewDesc", ['x "1"']],),
            (["LifeTimeDesc", ['name "short"'], "VolumeResourcesSpawnerComponent", ['radius "2"']],),
            (["MinimapItemDesc", ['visibility "in_range"'], "MeshDesc", ['mesh "meshes/of/the/game.mesh"']],),
        ]])

    def test_a_block_that_lost_its_key_is_one_error(self):
        cases = [("a.ent", blueprint("BuildingDesc", ['name "a" // {', "", ['steel "5"']]), 8, "block-without-key"),
                 ("a.ent", blueprint("MinimapItemDesc", ['size "1 1"', ['x "5"']]), 7, "block-without-key"),
                 ("a_crafting_table.dat", nest(["a/b", ["CostDesc"], "a/c", ["CostDesc"]]), 1, "block-without-key")]
        self.assert_alone(cases)
        found = self.json("check", "mods", status=1)["diagnostics"]
        self.assertEqual([d["severity"] for d in found if d["code"] == "block-without-key"], ["error"] * len(cases))

    def test_a_block_that_lost_its_key_and_brace_is_one_error(self):
        text = blueprint("TypeDesc", ["  type a"], "HealthDesc", ["health 1", "max_health 1"])
        self.assert_alone([("a.ent", text.replace("\tHealthDesc\n\t{\n", ""), 8, "unopened-block")])

    def test_the_schema_decides_between_braces_that_cancel_out_and_careless_indentation(self):
        effect = ["Effect", ['blueprint "a/b"', 'bone "c"']]
        group = ["EffectGroup", ['group "a"', "Effects", effect * 2]]
        lines = blueprint("LifeTimeDesc", ["time 1"], "EffectDesc", group * 2, "TypeDesc", ["type a"]).splitlines(True)
        for start in range(3, len(lines) - 1):
            shifted = [line.removeprefix("\t") if start <= i < start + 17 else line for i, line in enumerate(lines)]
            self.write(f"careless/{start}.ent", "".join(shifted).replace("mod/thing", f"mod/{start}"))
        self.assertEqual(self.findings("check", "careless"), [])
        self.write("cancelling/a.ent", "".join(lines[:6] + lines[7:-1] + ["\t}\n", "}\n"]))
        self.assertEqual([code for _, _, code in self.findings("check", "cancelling")], ["unclosed-block", "spare-brace"])

    def test_remarks_and_keystrokes(self):
        self.assert_alone([("a.ent", blueprint("HealthDesc", ['max_health "5"', remark]), 7, "stray-text")
                           for remark in ["was 20", "TODO", "in seconds", "Damage settings", '-- health "4"']] + [
            ("a.ent", blueprint("TypeDesc", ['type "building" old']), 6, "stray-text"),
            ("a.ent", nest("EntityBlueprint", "w", ['name "a"']), 2, "stray-text"),
            ("a.ent", blueprint("BuildingDesc", ['name "a"', "name shown in the menu"]), 7, "stray-text"),
            ("a.ent", "Towers\n" + blueprint(), 1, "stray-text"),
            ("a.material", nest("kiln icons", "material a", ["set $b 1"]), 1, "stray-text"),
            ("a.material", nest("material a", ["the icon when off"]), 3, "stray-text"),
            ("a.material", "material a : b\nw{\n}\n", 2, "stray-text"),
            ("a.material", nest("material a", ["tecnique", ["pass"]]), 3, "unknown-field"),
            ("a.ent", blueprint("HealthDesc", ['max_health "5"', "armour 2", 'plating "thick"'])),
            ("a.ent", blueprint("HealthDesc", ["max_health 5", "plating thick"])),
        ])

    def test_forms_that_the_games_own_files_use(self):
        self.assert_alone([("a.ent", blueprint(*lines)) for lines in [
            ["LightDesc", ["spotlight_inner_angle", ['degree "60"'], 'spotlight_outer_angle "65"']],
            ["SpecialMovementDataComponent", ['max_speed "50"'], "MovementDataComponent", ["max_speed", ["base 3"]]],
            ["BuildingDesc", "ResourceConverterDesc", ["disableable 0"]],
        ]] + [("a.gui", nest("GuiRootGroupDef", ["children", ["Pair_String0_GuiDef2", ['key "a"']]]))])

    def test_other_formats(self):
        graph = nest("FlowGraphTemplate", ["GraphNodes", ["OrBehaviourNode", ['self_id "start"']],
                                           "GraphConnections", ['start "start|finish"']])
        self.assert_alone([
            ("a.logic", graph, 12, "broken-link"),
            ("a.scene", nest('entity_count "2"', "EntityTemplate", ['base_blueprint "a/b"']), 1, "entity-count"),
            ("a.material", "material gui/a b : gui/default\n{\n}\n", 1, "material-header"),
            ("a.material", "material a\n{\n\tset_texture_alias diffuse my file.dds\n}\n", 3, "wrong-value"),
            ("a.material", "material a: b\n{\n\tset_texture_alias gradient a/b.dds 60 8\n}\n"),
            ("a.material", "material a\n{\n}\nmaterial a\n{\n}\n", 4, "duplicate-id"),
            ("a_localizations.csv", HEADER + "a/b;Salt;;;Salz;;;;;\n", 2, "localization-columns"),
            ("a_localizations.csv", HEADER + "a/b;Salt; pepper;;;;;;;;;Sogeum\n", 2, "localization-columns"),
            ("a_localizations.csv", HEADER + "a/b;Salt; pepper;;;;;;;;;\n", 2, "localization-columns"),
            ("a_localizations.csv", HEADER + 'a/b;"Salt;pepper";;;;;;;;;\n', 2, "localization-columns"),
            ("a_localizations.csv", HEADER + "a/b;Salt and\npepper;;;;;;;;;\n", 2, "localization-columns"),
            ("a_localizations.csv", HEADER + "<<<<<<< a\na/b;1\n=======\na/b;2\n>>>>>>> b\n", 2, "merge-marker"),
            ("a.material", nest("material a", ["set_texture_alias b c.dds", "set_texture_alias b d.dds"]), 4, "duplicate-field"),
            ("a.material", nest("gui/a : gui/default", []), 1, "material-header"),
            ("a_localizations.csv", HEADER + "a/b ;Salt;;;;;;;;;\n", 2, "localization-row"),
            ("a_localizations.csv", "a/b;Salt;;;;;;;;;\n", 1, "localization-row"),
            ("a_localizations.csv", HEADER + "a/b;Salt;;;;;;;;;\n" * 2),
            ("a_localizations.csv", "My texts\n" + HEADER + "a/b;Salt;;;;;;;;;\n", 1, "localization-row"),
            ("notes.csv", "my,own\nspread,sheet,here\n"),
            ("a.ag", nest("AnimationGraph", ['name "idle']), 3, "unpaired-quote"),
            ("a.ent", blueprint("ResistanceComponent", ['pyhsical "2"']).replace("\n", "\r") + "\n", 6, "unknown-value"),
            ("a.ent", blueprint("ResistanceComponent", ['pyhsical "2"', 'sunburn "1"']), 6, "unknown-value"),
            ("a.lua", "local half = 1 // 2\n", 1, "lua-syntax"),
            ("graph_nodes/a.xml", "<node_layout>\n<value></node_layout>", 2, "xml-syntax"),
            ("highlighting.xml", "<broken"),
            ("{00000000-0000-0000-0000-000000000000}.manifest", "WorkspaceManifest\n", 1, "manifest-name"),
            (GUID + ".manifest", nest("WorkspaceManifest", ['title "My mod"']), 3, "wrong-value"),
        ])

    def test_the_preview_is_sixteen_by_nine(self):
        self.write(f"mod/{GUID}.manifest", "WorkspaceManifest\n")
        self.write(f"mod/{GUID}.png", png(512, 288))
        self.assertEqual(self.findings("check", "mod"), [])
        self.write(f"mod/{GUID}.png", png(64, 48))
        self.assertEqual(self.findings("check", "mod"), [(GUID + ".png", 1, "preview-picture")])

    def test_unknown_names_are_notes(self):
        self.write("mod/a.ent", blueprint('base_blueprint "game/wall"', "MeshDesc", ['material "game/wall"'], "GlowDesc"))
        found = self.json("check", "mod")["diagnostics"]
        self.assertEqual([(d["severity"], d["code"]) for d in found], [("note", "unchecked-names"), ("note", "unlisted-name")])
        self.assertIn("2 references", found[0]["message"])

    def test_a_general_biome_list_must_have_the_mods_own(self):
        self.write("mod/biomes/jung/jung.biome", "BiomeDef\n")
        self.write("mod/entities/a.ent", biome_building("a", "magma,jungle,desert,acid") + biome_building("b", "caverns") +
                   biome_building("c", "magma,jungle,desert,jung"))
        self.assertEqual(self.findings("check", "mod"), [("entities/a.ent", 7, "biome-left-out")])

    def test_zips_and_folders_of_mods_are_checked_mod_by_mod(self):
        self.write("mods/one/entities/a.ent", blueprint())
        self.write("mods/two/entities/a.ent", blueprint())
        self.write_zip("mods/three.zip", {"three/entities/a.ent": blueprint() * 2})
        self.assertEqual(self.findings("check", "mods"), [("three.zip/three/entities/a.ent", 7, "duplicate-id")])
        self.assertEqual(self.json("check", "mods")["mods"], 3)

    def test_fix_makes_the_certain_mends(self):
        paths = [self.write("mod/a.ent", blueprint("LifeTimeDesc", ['time "0,5"'])),
                 self.write("mod/a_localizations.csv", HEADER + "a/b;Salt;;\n")]
        self.riftmod("check", "mod", "--fix", "--deny", "warnings")
        self.assertEqual([path.read_text() for path in paths],
                         [blueprint("LifeTimeDesc", ['time "0.5"']), HEADER + "a/b;Salt;;;;;;;;;\n"])


class WithPacks(ModTest):
    def setUp(self):
        super().setUp()
        self.write_zip("packs/00_data.zip", GAME)

    def test_references_and_traps(self):
        spawners = nest("MissionDef", ["mission_object_spawners", ["GridSpawner", ["spawn_blueprints", [
            "wolves", ['spawn_type "creature_species"'], "game/well", ['spawn_chance "1"']]]]])
        self.assert_alone([
            ("a.ent", blueprint('base_blueprint "game/wall"', "LuaDesc", ['script "LUA/utils.lua"'])),
            ("a.ent", blueprint('base_blueprint "game/well"'), 4, "dangling-reference"),
            ("a.ent", blueprint("SkeletonDesc", ['name "meshes/none"']), 6, "missing-file"),
            ("a.ent", blueprint("BuildingDesc", ['localization_id "gui/well"', 'description "A well"']), 6, "dangling-reference"),
            ("a.ent", blueprint("GlowDesc", ['flicker_rat "2"']), 6, "unknown-field"),
            ("a.ent", blueprint(name="game/wall"), 3, "duplicate-id"),
            ("entities/Walls.ent", blueprint(name="game/wall"), 1, "stale-override"),
            ("entities/walls.ent", blueprint(name="game/wall") + blueprint(name="game/gate")),
            ("a.ent", nest("EntityBlueprint", ['nmae "a"']) + blueprint('base_blueprint "a"'), 3, "unknown-field"),
            ("a.material", nest("material a b : gui/default", [], "material c : a_b", []), 1, "material-header"),
            ("a.material", "material a : gui/defualt\n{\n}\n", 1, "dangling-reference"),
            ("a.lua", 'require("bit")\nrequire("lua/util.lua")\n', 2, "missing-file"),
            ("a.mission", spawners, 13, "dangling-reference"),
            ("my_weapon_stats.dat", nest("game/well", ["WeaponItemDesc"]), 1, "dangling-reference"),
            ("a_localizations.csv", HEADER + "gui/wall;Rampart;;;;;;;;;\n"),
            ("biomes/arctic/arctic.biome", "BiomeDef\n", 1, "biome-left-out"),
            ("biomes/jungle/jungle.biome", "BiomeDef\n"),
        ], "--packs", "packs")

    def test_a_name_that_the_game_itself_leaves_undefined_is_no_fault(self):
        lines = ["MeshDesc", ['material "built_in"', 'mesh "meshes/Gone.mesh"']]
        self.write_zip("packs/01_data.zip", {"entities/old.ent": blueprint(*lines, name="game/old")})
        self.assert_alone([("a.ent", blueprint(*lines)),
                           ("a.ent", blueprint('base_blueprint "built_in"'), 4, "dangling-reference"),
                           ("a.material", "material built_in\n{\n}\n")], "--packs", "packs")

    def test_a_missing_name_may_belong_to_a_declared_dependency(self):
        self.write("mod/a.ent", blueprint('base_blueprint "theirs/wall"', "LuaDesc", ['script "lua/theirs.lua"']))
        self.write(f"mod/{GUID}.manifest", nest("WorkspaceManifest", ["dependencies"]))
        self.assertEqual(len(self.findings("check", "mod", "--packs", "packs")), 2)
        self.write(f"mod/{GUID}.manifest", nest("WorkspaceManifest", ["dependencies", ['String "Their walls"']]))
        (note,) = self.json("check", "mod", "--packs", "packs")["diagnostics"]
        self.assertEqual((note["code"], note["message"]), ("unchecked-names", "2 references could not be checked"))

    def test_words_in_another_order_are_suggested(self):
        self.write("mod/a.ent", blueprint("ResourceComponent", ['type_produced "salt_rock"']))
        self.assertEqual(self.json("check", "mod", "--packs", "packs", status=1)["diagnostics"][0]["help"], "did you mean `rock_salt`?")

    def test_the_environment_and_the_settings_name_the_packs(self):
        self.write("mod/a.ent", blueprint('base_blueprint "game/well"'))
        self.riftmod("check", "mod")
        self.riftmod("check", "mod", env={"RIFTMOD_PACKS": "packs"}, status=1)
        self.settings.mkdir()
        (self.settings / "settings.json").write_text(json.dumps({"packs": os.path.relpath(self.dir / "packs", self.settings)}))
        self.riftmod("check", "mod", status=1)

    def test_a_changed_pack_is_noticed_and_a_damaged_index_replaced(self):
        self.write("mod/a.ent", blueprint('base_blueprint "game/gate"'))
        self.riftmod("check", "mod", "--packs", "packs")
        [index] = self.cache.iterdir()
        index.write_bytes(index.read_bytes()[:100])
        self.riftmod("check", "mod", "--packs", "packs")
        self.write_zip("packs/01_patch.zip", {"entities/walls.ent": blueprint(name="game/wall")})
        self.riftmod("check", "mod", "--packs", "packs", status=1)

    def test_one_file_is_not_blamed_for_what_its_mod_defines(self):
        self.write("mod/entities/a.ent", blueprint('base_blueprint "mod/other"'))
        self.assertEqual(self.findings("check", "mod/entities/a.ent", "--packs", "packs"), [])

    def test_a_schema_learned_from_packs_serves_without_them(self):
        self.write("mod/a.ent", blueprint("GlowDesc", ['flicker_rate "fast"']))
        self.riftmod("schema", "learn", "packs", "-o", "game")
        self.assertEqual(self.findings("check", "mod", "--game", "game"), [("a.ent", 6, "wrong-value")])


@needs_shared
class SharedCases(CliTest):
    def test_every_case(self):
        starter = self.write("riftmod", f'#!/bin/sh\nexec {shlex.join(RIFTMOD)} "$@"\n')
        starter.chmod(0o755)
        run = subprocess.run([sys.executable, SHARED / "tools/run_check_cases.py", starter, SHARED / "cases/check"],
                             env=self.env, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stdout)


if __name__ == "__main__":
    unittest.main()
