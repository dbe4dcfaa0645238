"""Past each limit the refusal is clear, and comes within a cap on memory and processor time."""
import json
import os
import resource
import struct
import subprocess
import unittest
import zipfile
import zlib

from baking import Scene
from harness import BUILD, RIFTMOD, native_only
from projects import ProjectTest, png

# `make test-limits` runs these on the plain program. The sanitizers take ten times as long, and terabytes of addresses.
IS_PLAIN = BUILD.name != "sanitize"
MOST_SECONDS = 10 if IS_PLAIN else 100
MOST_MIB = 1024


def bomb(path, name, line, mebibytes):
    """One deflated mebibyte, repeated: a real member of that size, with no time spent on packing it."""
    piece = line * ((1 << 20) // len(line))
    packer = zlib.compressobj(9, wbits=-15)
    packed, crc = (packer.compress(piece) + packer.flush(zlib.Z_FULL_FLUSH)) * mebibytes + packer.flush(), 0
    for _ in range(mebibytes):
        crc = zlib.crc32(piece, crc)
    facts = struct.pack("<HHHHHIIIHH", 20, 0, zipfile.ZIP_DEFLATED, 0, 33, crc, len(packed), len(piece) * mebibytes, len(name), 0)
    local = b"PK\3\4" + facts + name + packed
    central = b"PK\1\2\24\0" + facts + bytes(14) + name
    path.write_bytes(local + central + b"PK\5\6" + struct.pack("<IHHIIH", 0, 1, 1, len(central), len(local), 0))


@native_only
class Limits(ProjectTest):
    def capped(self, *arguments):
        """Gives the exit code and the errors."""
        def cap():
            resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
            if IS_PLAIN:
                resource.setrlimit(resource.RLIMIT_AS, (2 * MOST_MIB << 20, 2 * MOST_MIB << 20))
        options = os.environ.get("ASAN_OPTIONS", "") + f":quarantine_size_mb=16:hard_rss_limit_mb={2 * MOST_MIB}"
        with subprocess.Popen([*RIFTMOD, *arguments, "--jobs", "2", "--format", "json"], cwd=self.dir, stdout=subprocess.PIPE,
                              env={**self.env, "ASAN_OPTIONS": options}, preexec_fn=cap) as process:
            printed = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        self.assertIn(process.returncode, (0, 1, 2))
        self.assertLess(usage.ru_maxrss >> 10, MOST_MIB)
        return process.returncode, [d for d in json.loads(printed)["diagnostics"] if d["severity"] == "error"]

    def refused(self, *arguments, file, says, code="over-limit"):
        status, errors = self.capped(*arguments)
        self.assertEqual(status, 1, errors)
        self.assertEqual((errors[0]["code"], errors[0]["file"]), (code, file), errors[0])
        self.assertIn(says, errors[0]["message"] + (errors[0].get("help") or ""))

    def sparse(self, name, size, start=b""):
        os.truncate(self.write(name, start), size)

    def test_nesting(self):
        self.project()
        for name, text in {"deep.ent": "Item\n{\n" * 500_000, "deep.json": '{"Item":' * 500_000,
                           "deep.xml": "<Item>" * 500_000, "lists.json": '{"Item":' + "[" * 500_000}.items():
            with self.subTest(name):
                path = self.write(f"mod/{name}", text)
                self.refused("check", "mod", file=name, says="200 deep")
                path.unlink()

    def test_nesting_in_a_scene(self):
        self.write("deep.gltf", '{"asset":{"version":"2.0"},"nodes":[{"extras":' + "[" * 500_000 + "]" * 500_000 + '}],"scenes":[{"nodes":[0]}]}')
        self.refused("bake", "deep.gltf", "-o", "out.glb", file="deep.gltf", says="1000 deep", code="bad-scene")

    def test_nesting_in_a_guard(self):
        transition = {"when": "(" * 100_000 + "1 > 0" + ")" * 100_000, "to": "a"}
        self.project({"id": "gun", "Behaviour": {"State": [{"name": "a", "Transition": [transition]}]}})
        self.refused("check", "mod", file="items.json", says="32 deep", code="behaviour-syntax")

    def test_nesting_of_folders(self):
        self.write("mod/entities/" + "a/" * 120 + "b.ent", "")
        self.refused("check", "mod", file="mod", says="100 deep")

    def test_xml_entities(self):
        self.project()
        laughs = "".join(f'<!ENTITY e{i} "{f"&e{i - 1};" * 10}">' for i in range(1, 12))
        for doctype in (f'<!ENTITY e0 "ha">{laughs}', '<!ENTITY e11 SYSTEM "../outside.txt">'):
            self.write("mod/items.xml", f"<!DOCTYPE Item [{doctype}]><Item><id>&e11;</id></Item>")
            self.refused("check", "mod", file="items.xml", says="DOCTYPE", code="xml-syntax")

    def test_zip_bombs(self):
        for mebibytes in (2000, 900, 200):
            with self.subTest(mebibytes):
                bomb(self.dir / "mod.zip", b"entities/a.ent", b"a b\n", mebibytes)
                self.refused("check", "mod.zip", file="mod.zip", says="times its own size")

    @unittest.skipUnless(IS_PLAIN, "takes a minute under the sanitizers")
    def test_entries_of_a_file(self):
        self.project()
        for name, start, entry in (("many.ent", "", "a\n"), ("many.json", '{"a":[', "[],[1],"), ("many.xml", "<a>", "<a/>")):
            with self.subTest(name):
                path = self.write(f"mod/{name}", start + entry * 10_000_001)
                self.refused("check", "mod", file=name, says="10000000 entries")
                path.unlink()

    def test_huge_files(self):
        self.project({"id": "gun", "icon": "icon.png"})
        self.sparse("mod/icon.png", 3 << 30, png(1, 1))
        self.refused("build", "mod", file="icon.png", says="256 MiB")
        self.sparse("old/entities/a.ent", 3 << 30)
        self.refused("check", "old", file="entities/a.ent", says="1024 MiB")
        self.sparse("scene.glb", 5 << 30, b"glTF")
        self.refused("bake", "scene.glb", "-o", "out.glb", file="scene.glb", says="4096 MiB")

    def test_huge_pictures(self):
        self.project({"id": "gun", "icon": "icon.png"})
        for width, height in ((60_000, 60_000), (16_000, 16_000), (1, 2_000_000_000)):
            with self.subTest(width=width, height=height):
                self.write("mod/icon.png", png(width, height, rows=1))
                self.refused("build", "mod", file="icon.png", says="16384 pixels")

    def test_a_huge_bitmap_whose_rows_run_from_the_top(self):
        self.project({"id": "gun", "icon": "icon.bmp"})
        self.write("mod/icon.bmp", struct.pack("<2s4I2i2H24x", b"BM", 54, 0, 54, 40, 16_000, -16_000, 1, 24))
        self.refused("build", "mod", file="icon.bmp", says="16384 pixels")

    def test_a_huge_texture_is_passed_through_and_never_decoded(self):
        scene = Scene()
        material = scene.add("materials", pbrMetallicRoughness={"baseColorTexture": scene.texture(png(16_000, 16_000, rows=1))})
        scene.node("wall", mesh=scene.box(material=material))
        self.write("scene.glb", scene.glb())
        self.assertEqual(self.capped("bake", "scene.glb", "-o", "out.glb", "--report", "out.html"), (0, []))

    def stray(self, metres):
        scene = Scene()
        mesh = scene.box()
        scene.node("house", mesh=mesh)
        scene.node("stray", mesh=mesh, translation=[metres, 0, metres])
        self.write("mod/maps/yard.glb", scene.glb())
        self.project(maps=[{"scene": "maps/yard.glb", "colliders": "box", "audit": True}])

    def test_a_prop_a_million_kilometres_away(self):
        self.stray(1.1e9)
        self.refused("build", "mod", file="maps/yard.glb", says="`stray` reaches more than a million kilometres")

    def test_a_prop_just_nearer_costs_nothing(self):
        self.stray(9e8)
        self.assertEqual(self.capped("bake", "mod/maps/yard.glb", "-o", "out.glb", "--audit", "--report", "out.html"), (0, []))
        self.assertEqual(self.capped("build", "mod"), (0, []))
        self.assertLess(max((self.dir / name).stat().st_size for name in ("out.glb", "mod/build/mod.rift")), 1 << 20)

    def test_cells_too_small_for_the_map(self):
        self.stray(9e8)
        self.refused("bake", "mod/maps/yard.glb", "-o", "out.glb", "--cell", "1", file="mod/maps/yard.glb", says="cells of 1 m across")

    def test_nodes_that_multiply(self):
        scene = Scene()
        scene.node("leaf", mesh=scene.box())
        for level in range(40):
            scene.add("nodes", children=[level, level])
        scene.json["scenes"] = [{"nodes": [40]}]
        self.write("scene.glb", scene.glb())
        status, errors = self.capped("bake", "scene.glb", "-o", "out.glb")
        self.assertEqual((status, errors[0]["file"]), (1, "scene.glb"))

    def test_an_accessor_of_billions_with_no_data(self):
        scene = Scene()
        points = scene.add("accessors", count=2_000_000_000, type="VEC3", componentType=5126, min=[0, 0, 0], max=[0, 0, 0])
        scene.node("cloud", mesh=scene.add("meshes", primitives=[{"attributes": {"POSITION": points}}]))
        self.write("scene.glb", scene.glb())
        self.refused("bake", "scene.glb", "-o", "out.glb", file="scene.glb", says="elements")

    def test_scripts(self):
        self.project(generators=["make.lua"])
        self.write("mod/make.lua", "local s = 'x' while true do s = s .. s end")
        self.refused("check", "mod", file="make.lua", says="4 MiB")

    def test_states(self):
        self.project({"id": "gun", "Behaviour": {"State": [{"name": f"s{i}"} for i in range(50_000)]}})
        self.refused("check", "mod", file="items.json", says="1000 states")

    def test_a_table_of_rows_that_leave_out_their_cells(self):
        self.project(texts=["texts.csv"])
        self.write("mod/texts.csv", "key,en" + "," * 20_000 + "de" + "\n" + "a,b\n" * 20_000)
        self.refused("check", "mod", file="texts.csv", says="cells")
