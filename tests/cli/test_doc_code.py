"""The C and C# that the docs show are compiled as they stand, and run on mods that are made from the templates."""
import re
import shutil
import subprocess
import unittest

from baking import Scene
from harness import BUILD, ROOT, SANITIZERS, CliTest, native_only
from pages import PAGES, blocks, example

PRELUDE = r"""
#include "frontier.h"
#include <riftmod/acoustics.h>
#include <riftmod/mission.h>
#include <riftmod/rock.h>
#include <riftmod/tiles.h>
#include <stdio.h>
static RiftError error;
static RiftMods *mods;
static RiftMap *map;
static void cast(void *game, const RiftSweep *sweep, RiftContacts *contacts) {}
static void act_on(const RiftEvent *events, size_t count) { puts(events->kind == RIFT_EVENT_FIRE ? "fired" : "?"); }
static void make_creatures(const char *id, double count, RiftXyz place) { printf("%g of %s\n", count, id); }
static void show_message(const char *message) { puts(message); }
static void show_district(const char *tile, const char *biome) { puts(tile); }
static void show(RiftMap *map, uint32_t cell, RiftMapLayer layer) { putchar(layer == RIFT_MAP_HIGH ? 'H' : 'L'); }
static void upload(const RiftMapMesh *mesh, const double *origin) { puts(mesh->index_count ? "mesh" : "empty"); }
static void spawn(uint32_t cell) { puts("spawn"); }
static void despawn(uint32_t cell) { puts("despawn"); }
"""

# A page, words of the example, the map that is open, what the reader is taken to have around it, and what is printed.
C_EXAMPLES = [
    ("accessors.md", "FrontierItem", None, 'RiftMods *mods = rift_mods_open("camp/build", NULL, &error); @ rift_mods_close(mods);',
     "300 degrees\n"),
    ("acoustics.md", "RiftAcoustics", "town:town",
     "RiftReverb reverb = {0}; double ear[] = {0, 1.7, 0}, seconds = 1; struct { RiftOcclusion occlusion, target; } voice[1] = {0}; @"
     'printf("%g %g", reverb.outdoors_weight, voice->target.obstruction); rift_acoustics_destroy(acoustics);', "1 0"),
    ("missions.md", "rift_mission_start", None,
     "RiftWorld *world = rift_world_create(mods, NULL, &error); RiftItemId player = rift_body_spawn(world, &(RiftBodyDef){.health = 9});"
     "RiftXyz position = {32, 0, 24}, aim = {0, 0, 1}; RiftEvent events[16]; size_t capacity = 16; RiftObjective objectives[8]; @"
     "puts(objectives[shown - 1].text); rift_world_destroy(world);", "3 of cave:raider\nBeat the raiders\n"),
    ("mods.md", "rift_mods_reload", None,
     'RiftMods *mods = rift_mods_open("live", &(RiftOpenOptions){.is_live = true}, &error);'
     'RiftWorld *world = rift_world_create(mods, NULL, &error); rename("mods/arsenal.rift", "live/arsenal.rift"); @'
     'puts(rift_definition_id(rift_definition_find(mods, "arsenal:piercing_rifle", &error)));'
     "rift_world_destroy(world); rift_mods_close(mods);", "arsenal:piercing_rifle\n"),
    ("rock.md", "rift_rock_create", "maze:plug",
     "uint32_t cells[64]; size_t capacity = 64; RiftSweep drill = {{0, 0.5, 9}, {0, 0, -1}, 9}; @"
     'printf("%d", (int)count); rift_rock_destroy(rock);', "despawn\nspawn\n41"),
    ("runtime-maps.md", "rift_grid_create", None,
     "double player_position[] = {16, 0, 16}; @ rift_grid_destroy(grid); rift_map_close(map);", "LLLHHH"),
    ("runtime-maps.md", "rift_map_load_mesh", "town:town", "uint32_t cell = 0; RiftMapLayer layer = RIFT_MAP_HIGH; @", "(mesh\n)+"),
    ("runtime-maps.md", "rift_map_cast_ray", "maze:plug", '@ printf("%.0f", hit.distance); rift_map_caster_destroy(caster);', "50"),
    ("seasons.md", "rift_swaps_create", None, "@ puts(lamp.name);", "town:models/pumpkin.glb\n"),
    ("tile-maps.md", "rift_tiles_open", "maze:maze", "double player[] = {6, 0, 6}; @", "start\n"),
    ("weapons.md", "rift_world_create", None,
     "void *game = NULL; RiftXyz eye = {0, 1.7, 0}, aim = {0, 0, 1}; @ rift_world_destroy(world);", "fired\n"),
]

CSHARP = """
class Client
{
	static void Show(uint cell, System.Collections.Generic.IEnumerable<Riftmod.Mesh> meshes) =>
		System.Console.Write(System.Linq.Enumerable.Any(meshes) ? "H" : "?");
	static void Main() { %s Walk(Riftmod.Mods.Open("town/build")); }
	static void Walk(Riftmod.Mods mods) { var player = new { x = 16.0, z = 16.0 }; %s }
}
"""


def c_function(number, page, words, map_name, scaffold):
    code = re.sub(r"^#include.*", "", example(page, words, "c"), flags=re.M)
    opening = f'map = rift_map_open(mods, "{map_name}", &error);' if map_name else "map = NULL;"
    return f"static void example_{number}(void) {{ {opening} {{ {scaffold.replace('@', code)} }} rift_map_close(map); }}\n"


@native_only
class Code(CliTest):
    def call(self, *command, library=BUILD):
        run = subprocess.run(command, cwd=self.dir, env={**self.env, "LD_LIBRARY_PATH": str(library)}, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return run.stdout

    def run_c(self, source):
        self.write("client.c", source)
        self.call("cc", "-std=c99", "-Wall", "-Werror", *SANITIZERS, "client.c", f"-I{ROOT}/libsdk/include", f"-L{BUILD}", "-lriftmod")
        return self.call("./a.out")

    def make_camp_and_town(self):
        self.riftmod("new", "game", "camp")
        self.riftmod("schema", "export", "camp", "-o", ".")
        self.riftmod("new", "map", "town")
        self.write("town/riftmod.json", {"id": "town", "maps": [{"scene": "maps/village.ent", "name": "town", "acoustics": True}]})
        self.riftmod("build", "camp")

    def make_mods(self):
        self.make_camp_and_town()
        for name, template in ("arsenal", "rifle"), ("cave", "mission"), ("maze", "tile-map"):
            self.riftmod("new", template, name)
        self.write("cave/escape.json", {"Mission": {"id": "escape", "extends": "hold_out"}})
        self.write("maze/riftmod.json", {"id": "maze", "maps": ["maps/maze.ent", {"scene": "maps/plug.ent", "colliders": "mesh"}]})
        self.write("maze/maps/plug.ent", example("rock.md", "Rock\n"))
        self.write("town/season.ent", example("seasons.md", "Season\n"))
        scene = Scene()
        scene.node("post", mesh=scene.box((1, 3, 1), (0, 1.5, 0)))
        for model in "lamp", "pumpkin":
            self.write(f"town/models/{model}.glb", scene.glb())
        for name in "arsenal", "cave", "maze", "town":
            self.assertEqual(self.findings("build", name, "-o", "mods/"), [])
        self.riftmod("build", "maze", "-o", "live/")

    def test_no_example_is_left_out(self):
        shown = [text for page in PAGES for language, text in blocks(page) if language in ("c", "csharp")]
        tried = [example(page, words, "c") for page, words, *_ in C_EXAMPLES]
        self.assertCountEqual(shown, [*tried, example("runtime.md", "main"), example("accessors.md", "using ("), example("accessors.md", "Grid")])

    def test_the_whole_client(self):
        self.riftmod("new", "rifle", "guns")
        self.riftmod("build", "guns", "-o", "mods/")
        self.assertEqual(self.run_c(example("runtime.md", "main")), "guns:piercing_rifle: Piercing Rifle, 12 damage\n")

    def test_the_fragments_of_c(self):
        self.make_mods()
        functions = "".join(c_function(number, *row[:4]) for number, row in enumerate(C_EXAMPLES))
        calls = "".join(f'example_{number}(); printf("%s|", error.kind ? error.message : "");' for number in range(len(C_EXAMPLES)))
        printed = self.run_c(f'{PRELUDE}{functions}int main(void) {{ mods = rift_mods_open("mods", NULL, &error); {calls} rift_mods_close(mods); }}')
        for (page, words, *_, expected), said in zip(C_EXAMPLES, printed.split("|")[:-1], strict=True):
            with self.subTest(page=page, words=words):
                self.assertRegex(said, rf"\A{expected}\Z")

    @unittest.skipUnless(shutil.which("mcs") and shutil.which("mono"), "needs Mono")
    def test_the_fragments_of_csharp(self):
        self.make_camp_and_town()
        self.riftmod("build", "town")
        shutil.copytree(self.dir / "camp/build", self.dir / "mods")
        self.write("client.cs", CSHARP % (example("accessors.md", "using ("), example("accessors.md", "Grid")))
        self.call("mcs", "-langversion:6", "client.cs", "Frontier.cs")
        # Mono cannot load a library that was built with sanitizers.
        self.assertEqual(self.call("mono", "client.exe", library=ROOT / "build" if SANITIZERS else BUILD), "300\nHHH")
