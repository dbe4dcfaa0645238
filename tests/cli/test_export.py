"""`riftmod schema export`: what it writes is compiled, and reads real bundles."""
import copy
import re
import shutil
import subprocess
import sys
import unittest

from harness import BUILD, ON_WINE, ROOT, SANITIZERS, CliTest, as_given, native_only, program

HEADERS = ROOT / "libsdk/include/riftmod"
TOOLS = "x86_64-w64-mingw32-" if ON_WINE else ""
AWKWARD = 'a "quote" \\ */ /* ??/ </summary> %s\n#error \u2028 \u202e é 😀 \\'

OLD_SCHEMA = {
    "game": {"name": "frontier", "extends": "sandbox"},
    "enums": {"Fuel": {"values": ["wood", "coal", "peat", "oil"]}},
    "events": {"kindle": {"doc": AWKWARD}},
    "components": {"Stove": {"doc": AWKWARD, "fields": {
        "heat": {"type": "number", "default": 250}, "soot": "integer", "lit": "boolean", "serial": "integer",
        "burns": "flags Fuel", "best": "Fuel", "worst": "Fuel", "warm_up": "duration", "glow": "colour",
        "door": "vector3", "built": "date", "label": "text", "cost": "map integer",
        "Plate": {"type": "list", "fields": {"size": {"type": "number", "default": 2}}}}}}}

NEW_SCHEMA = copy.deepcopy(OLD_SCHEMA)
NEW_SCHEMA["enums"]["Fuel"]["values"] = ["gas", "oil", "coal", "wood"]
FIELDS = NEW_SCHEMA["components"]["Stove"]["fields"]
del FIELDS["soot"]
FIELDS.update({
    "heat": {"type": "number", "default": 900}, "label": "list text",
    "draught": {"type": "duration", "default": "250ms"}, "vents": {"type": "list integer", "default": [3, 4]},
    "motto": {"type": "text", "default": AWKWARD, "doc": AWKWARD}, "spare": {"type": "Fuel", "default": "coal"},
    "least": {"type": "integer", "default": "-9223372036854775808"},
    **{name: "number" for name in ("class", "Stove", "Data", "exists", "warmUp", "2nd", "größe", "温度", "ToString", "-")}})

STOVE = {"id": "stove", "Stove": {
    "soot": 3, "lit": True, "serial": "9007199254740993", "burns": ["wood", "peat", "oil"], "best": "OIL",
    "worst": "peat", "warm_up": "2min", "glow": "#ff0000", "door": [0, 1, 2.5], "built": "20 Jan 2024",
    "label": "Öfen", "cost": {"iron": 4, "clay": 9}, "Plate": [{"size": 5}, {}]}}

READ = ["250 1 9007199254740993", "flags 10 best 1 worst -1 spare 2", "120 0.25 1 1 2.5 2024-01-20", "1 Öfen 9 0",
        "2 5 2", "2 3 4", "-9223372036854775808 kindle", AWKWARD]

CLIENT = r"""
#include "frontier.h"
#include <inttypes.h>
#include <stdio.h>
int main(void)
{
	RiftMods *mods = rift_mods_open("old.rift", NULL, NULL);
	FrontierStove s = frontier_item_stove(frontier_as_item(rift_definition_find(mods, "camp:stove", NULL)));
	printf("%g %d %" PRId64 "\n", frontier_stove_heat(s), frontier_stove_lit(s), frontier_stove_serial(s));
	printf("flags %d best %d worst %d spare %d\n", (int)frontier_stove_burns(s), frontier_stove_best(s),
	       frontier_stove_worst(s), frontier_stove_spare(s));
	printf("%g %g %g %g %g %s\n", frontier_stove_warm_up(s), frontier_stove_draught(s), frontier_stove_glow(s).x,
	       frontier_stove_glow(s).w, frontier_stove_door(s).z, frontier_stove_built(s));
	printf("%d %s %d %d\n", (int)frontier_stove_label_count(s), frontier_stove_label(s, 0),
	       (int)frontier_stove_cost_entry(frontier_stove_cost(s), "clay"),
	       (int)frontier_stove_cost_entry(frontier_stove_cost(s), "gold"));
	printf("%d %g %g\n", (int)frontier_stove_plate_count(s), frontier_stove_plate_size(frontier_stove_plate(s, 0)),
	       frontier_stove_plate_size(frontier_stove_plate(s, 1)));
	printf("%d %d %d\n", (int)frontier_stove_vents_count(s), (int)frontier_stove_vents(s, 0), (int)frontier_stove_vents(s, 1));
	printf("%" PRId64 " %s\n%s\n", frontier_stove_least(s), FRONTIER_EVENT_KINDLE, frontier_stove_motto(s));
	rift_mods_close(mods);
	return 0;
}
"""

CSHARP_CLIENT = r"""
using System;
using System.Linq;
using Riftmod;
using Riftmod.Native;
class Client
{
	static void Say(params object[] values) => Console.WriteLine(string.Join(" ", values));
	static void Main(string[] arguments)
	{
		Console.OutputEncoding = new System.Text.UTF8Encoding(false);
		Frontier.Stove s;
		using (var camp = Mods.Open("old.rift", Frontier.Game.Name))
		{
			s = new Frontier.Item(camp.Find("camp:stove")).Stove;
			Say(s.Heat, s.Lit ? 1 : 0, s.Serial);
			Say("flags", (int)s.Burns, "best", (int)s.Best, "worst", (int)s.Worst, "spare", (int)s.Spare);
			Say(s.WarmUp, s.Draught, s.Glow.X, s.Glow.W, s.Door.Z, s.Built);
			Say(s.Label.Length, s.Label[0], s.Cost.Entry("clay"), s.Cost.Entry("gold"));
			Say(s.Plate.Length, s.Plate[0].Size, s.Plate[1].Size);
			Say(s.Vents.Length, s.Vents[0], s.Vents[1]);
			Say(s.Least, Frontier.Events.Kindle);
			Say(s.Motto);
		}
		try { Say(s.Heat); } catch (ObjectDisposedException) { Say("closed"); }
		try { Mods.Open(arguments[0], "frontier"); } catch (RiftException refusal) { Say(refusal.Kind); }

		var mods = Mods.Open(arguments[0], isLive: true);
		Say(mods.LoadOrder.Select(mod => mod.Id).Concat(mods.Definitions.Select(item => item.Id)).ToArray());
		string icon = new Swaps(mods, new DateTime(2025, 10, 31)).Apply("base:art/rifle.png");
		Say(mods.Text("rifle.name", "de"), icon, mods.FindAsset(icon).Width, mods.Reload() == null,
			new Swaps(mods, new DateTime(2025, 10, 31), null, "base:halloween").Apply("base:art/rifle.png"));

		var world = new World(mods, cast: sweep => new[] { new RiftContact { distance = 1, normal = sweep.direction } });
		var rifle = world.Spawn("base:rifle");
		world.Send(rifle, "trigger");
		Say(world.Tick().Concat(world.Tick()).Select(happened => (object)happened.Kind).ToArray());
		byte[] saved = world.Save();
		world.Set(rifle, "ammo", 1);
		world.Restore(saved);
		world.Reload(Mods.Open(arguments[0]));
		Say(world.Id(rifle), world.Get(rifle, "ammo"), world.Get(rifle, "luck") == null, world.Id(world.RestoreItem(world.Save(rifle))));
		try { world.Spawn("base:bow"); } catch (RiftException refusal) { Say(refusal.Kind); }
		world.Dispose();

		var cubes = Mods.Open(arguments[1]);
		var map = new Map(cubes, Map.Names(cubes).Single());
		cubes.Dispose();
		var grid = new Grid(map, radius: 1);
		grid.SetViewer(0, 16, 16);
		var swap = grid.TakeSwaps(1).Single();
		Mesh mesh = map.LoadMeshes(swap.cell, swap.show).First();
		Say(map.Name, swap.show, grid.PendingSwaps, mesh.Indices.Length, mesh.Ranges.Length, mesh.Indices.Max() + 1 == mesh.VertexCount,
			map.Material(mesh.Material).Name, map.Image(0).Bytes.Length, map.Nodes.Single(node => node.Name == "door").Extras);
		var query = new RiftCullQuery { camera = new[] { 12.0, 30, 16 }, player = new[] { 12.0, -20, 16 } };
		Say(map.Cull(query).Select(part => map.Object(part.cell, part.@object).Name).First());
		var caster = new Caster(map);
		map.Dispose();
		grid.Dispose();
		Say(caster.Cast(new[] { 16.0, 10, 16 }, new[] { 0.0, -1, 0 }).Value.distance);
		caster.Dispose();

		using (var kitchen = Mods.Open("kitchen.rift"))
		{
			var roller = new LootRoller { Seed = 7 };
			var pack = roller.Roll(kitchen, kitchen.Find("k:sack"));
			Say(pack.Count, pack["k:öl"], roller.Seed != 7, new LootRoller { Biome = "bog" }.Roll(kitchen, kitchen.Find("k:sack")).Count);
			try { roller.Roll(kitchen, kitchen.Find("k:cake")); } catch (RiftException refusal) { Say(refusal.Kind); }
			Data cake = kitchen.Find("k:cake");
			Say(Crafting.Craft(cake, pack, slots: 1), Crafting.Craft(cake, pack), pack["k:öl"], pack["k:cake"]);
			System.Collections.Generic.KeyValuePair<string, long> lacking;
			Say(Crafting.Check(cake, pack, out lacking), lacking.Key, lacking.Value);
		}
	}
}
"""


class Export(CliTest):
    def run_program(self, *command, env=None):
        run = subprocess.run(command, cwd=self.dir, env={**self.env, **(env or {})}, capture_output=True)
        self.assertEqual(run.returncode, 0, run.stdout.decode() + run.stderr.decode())
        return run.stdout.decode()

    def build_old_and_export_new(self):
        self.write("camp/riftmod.json", {"id": "camp", "game": "schemas"})
        self.write("camp/schemas/game.json", OLD_SCHEMA)
        self.write("camp/items.json", {"Item": STOVE})
        self.riftmod("build", "camp", "-o", "old.rift")
        self.write("camp/schemas/game.json", NEW_SCHEMA)
        self.riftmod("schema", "export", "camp", "-o", ".")

    def test_a_bundle_for_an_older_schema_reads_from_c_and_cpp(self):
        self.build_old_and_export_new()
        self.write("client.c", CLIENT)
        for compiler, language, standard in (f"{TOOLS}gcc", "c", "-std=c99"), (f"{TOOLS}g++", "c++", "-std=c++11"):
            self.run_program(compiler, standard, "-Wall", "-Wextra", "-Wpedantic", "-Werror", *SANITIZERS, "-x", language,
                             "client.c", f"-I{ROOT}/libsdk/include", f"-L{BUILD}", "-lriftmod", "-o", "client")
            said = self.run_program(*program("./client"), env={"LD_LIBRARY_PATH": str(BUILD), "WINEPATH": as_given(BUILD)})
            self.assertEqual(said.replace("\r\n", "\n"), "\n".join(READ) + "\n")

    @native_only
    @unittest.skipUnless(shutil.which("mcs") and shutil.which("mono"), "needs Mono")
    def test_the_same_reads_from_csharp(self):
        self.build_old_and_export_new()
        self.write("kitchen/riftmod.json", {"id": "k"})
        drops = [{"item": "öl", "always": True, "min": 3}, {"item": "cake", "always": True, "biome": "bog"}]
        self.write("kitchen/items.json", {"Item": [
            {"id": "öl"}, {"id": "sack", "Loot": {"Drop": drops}},
            {"id": "cake", "Recipe": {"Ingredient": {"item": "öl", "count": 2}}}]})
        self.riftmod("build", "kitchen", "-o", "kitchen.rift")
        self.write("client.cs", CSHARP_CLIENT)
        self.run_program("mcs", "-langversion:6", "-warnaserror", "client.cs", "Frontier.cs")
        # Mono cannot load a library that was built with sanitizers.
        library = ROOT / "build" if SANITIZERS else BUILD
        for name in ("base.rift", "addon.rift"):
            self.write(f"frozen/{name}", (ROOT / "tests/frozen" / name).read_bytes())
        said = self.run_program("mono", "client.exe", "frozen", ROOT / "tests/fuzz/seeds/map/format-1.rift",
                                env={"LD_LIBRARY_PATH": str(library), "LC_ALL": "C.UTF-8"})
        self.assertEqual(said, "\n".join([
            *READ, "closed", "RIFT_ERROR_WRONG_GAME", "base addon base:halloween base:rifle base:ash",
            "Gewehr base:art/pumpkin.png 4 True base:art/rifle.png", "RIFT_EVENT_FIRE RIFT_EVENT_IMPACT",
            "base:rifle 4 True base:rifle", "RIFT_ERROR_NOT_FOUND",
            'test:cubes RIFT_MAP_HIGH 1 36 1 True wall 67 {"locked":true}', "pane", "5.5",
            "1 3 True 2", "RIFT_ERROR_NOT_FOUND", "RIFT_CRAFT_NO_ROOM RIFT_CRAFT_DONE 1 1",
            "RIFT_CRAFT_LACKS_INGREDIENT k:öl 1", ""]))

    def test_the_language_comes_from_the_option_or_the_file(self):
        header = self.riftmod("schema", "export", "--for", "c").stdout
        self.assertIn("sandbox_item_name(SandboxItem block)", header)
        self.riftmod("schema", "export", "--game", "sandbox", "-o", "out/game.h")
        self.assertEqual((self.dir / "out/game.h").read_text(), header)
        self.riftmod("schema", "export", "-o", "both")
        self.assertEqual(sorted(path.name for path in (self.dir / "both").iterdir()),
                         ["Sandbox.cs", "riftmod.schema.json", "sandbox.h", "sandbox.schema.json", "sandbox.xsd"])
        self.riftmod("schema", "export", status=2)
        self.riftmod("schema", "export", "-o", "game.txt", status=2)
        self.riftmod("schema", "export", "--for", "c", "--game", "nowhere", status=2)

    @native_only
    def test_a_new_game_builds_and_runs_its_client(self):
        self.riftmod("new", "game", "studio")
        self.assertEqual(self.findings("build", "studio"), [])
        said = self.run_program("make", "-C", "studio", f"SDK={ROOT}", f"SDK_BUILD={BUILD}",
                                f"CFLAGS=-Wall -Wextra -Werror {' '.join(SANITIZERS)}", env={"MAKEFLAGS": ""})
        self.assertIn("Camp stove burns coal\n  at tick 16 it radiates 300 degrees\n", said)

    def test_a_mod_for_a_new_game_patches_the_studio_s_content(self):
        self.riftmod("new", "game", "studio")
        shutil.copytree(self.dir / "studio/schemas", self.dir / "hotter/schemas")
        self.write("hotter/riftmod.json", {"id": "hotter", "game": "schemas", "dependencies": {"studio": "*"}})
        self.write("hotter/a.json", {"Patch": {"target": "studio:stove", "Stove": {"heat": 450}}})
        for mod in "studio", "hotter":
            self.assertEqual(self.findings("build", mod, "-o", f"mods/{mod}.rift"), [])
        self.assertIn("heat 450  (from hotter)", self.riftmod("inspect", "mods", "studio:stove").stdout)

    def test_the_shared_library_exports_its_public_calls_alone(self):
        if ON_WINE:
            symbols = re.findall(r"^\t\[ *\d+\] (\w+)$", self.run_program(f"{TOOLS}objdump", "-p", BUILD / "riftmod.dll"), re.M)
        else:
            symbols = self.run_program("nm", "-D", "--defined-only", "--format=just-symbols", BUILD / "libriftmod.so").split()
        exported = {symbol for symbol in symbols if not symbol.startswith("_")}
        declared = "".join(header.read_text() for header in HEADERS.glob("*.h"))
        self.assertEqual(exported, set(re.findall(r"^RIFT_API [^(]*?(\w+)\(", declared, re.M)))

    def test_the_csharp_declarations_follow_the_headers(self):
        made = self.run_program(sys.executable, ROOT / "scripts/csharp-natives.py", HEADERS)
        self.assertTrue(made == (ROOT / "bindings/Native.cs").read_text(), "run `make bindings`")
