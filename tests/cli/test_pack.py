"""`riftmod pack`: what is shipped, the pages, the ids and the zip."""
import base64
import email
import http.server
import json
import os
import random
import re
import shlex
import shutil
import struct
import subprocess
import threading
import unittest
import zipfile
import zlib
from pathlib import Path

from harness import ON_WINE, CliTest, native_only

GUID = "{03A1B2C4-5D6E-4F70-8192-A3B4C5D6E7F8}"
BLUEPRINT = 'EntityBlueprint\n{\n\tname "props/buoy"\n}\n'
READ_VDF = "import json, sys, vdf; print(json.dumps(vdf.load(open(sys.argv[1], encoding='utf-8'))))"
HAS_VDF = Path("/usr/bin/python3").exists() and not subprocess.run(["/usr/bin/python3", "-c", "import vdf"],
                                                                   capture_output=True).returncode


def png(width, height, pixels=None):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    pixels = pixels or b"\xff" * (3 * width * height)
    rows = b"".join(b"\0" + pixels[3 * width * y:3 * width * (y + 1)] for y in range(height))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND", b""))


def manifest(title="Buoy", description="", steam="0", modio="0"):
    title, description = (base64.b64encode(text.encode()).decode() for text in (title, description))
    return (f'WorkspaceManifest\r\n{{\r\n\ttitle "{title}"\r\n\tdescription "{description}"\r\n\tversion "1.2.0"\r\n'
            f'\tvisibility "0"\r\n\tsteam_published_file "{steam}"\r\n\tmodio_published_file "{modio}"\r\n'
            '\ttags\r\n\t{\r\n\t\tString "Mod Pack"\r\n\t}\r\n}\r\n')


class PackTest(CliTest):
    def mod(self, **fields):
        self.write(f"mod/{GUID}.manifest", manifest(**fields))
        self.write(f"mod/{GUID}.png", png(512, 288))
        self.write("mod/entities/buoy.ent", BLUEPRINT)

    def project(self, template="item", **settings):
        self.riftmod("new", template, "mod")
        self.settings_are(**{"workshop": {"steam_app": 480, "modio_game": 7}, **settings})

    def settings_are(self, **settings):
        self.write("mod/riftmod.json", {**json.loads((self.dir / "mod/riftmod.json").read_bytes()), **settings})

    def pack(self, site, *arguments, **options):
        return self.json("pack", "mod", "--for", site, "-o", "out", *arguments, **options)

    def faults(self, site="zip"):
        return [(file, code) for file, _, code in self.findings("pack", "mod", "--for", site, "-o", "out")]

    def text(self, name):
        return (self.dir / name).read_bytes().decode()

    def item(self):
        """As SteamCMD reads it, with no escapes."""
        return dict(re.findall(r'\t"(\w+)"\t"([^"]*)"\n', self.text("out/item.vdf")))

    def zipped(self, name=f"out/{GUID}.zip"):
        with zipfile.ZipFile(self.dir / name) as archive:
            return {member: archive.read(member) for member in archive.namelist()}

    def upload_to_steam(self, vdf="mod/steam-upload.vdf"):
        self.write(vdf, re.sub(r'("publishedfileid"\s+)"0"', r'\1"3598485480"', self.text(vdf)))


class Contents(PackTest):
    def test_only_what_the_game_loads_is_shipped(self):
        self.mod()
        private = [".env", "README.md", "art/buoy.psd", "art/concept.png", "donors.csv", "entities/.#buoy.ent",
                   "entities/buoy.ent.bak", "entities/buoy.ent~", "meshes/buoy.blend"]
        for name in [*private, ".git/config", "lua/.vscode/a.lua"]:
            self.write(f"mod/{name}", "")
        result = self.pack("zip")
        self.assertEqual(result["left_out"], sorted([*private, ".git/", "lua/.vscode/"]))
        self.assertEqual(self.zipped(), {name: (self.dir / "mod" / name).read_bytes()
                                         for name in ("entities/buoy.ent", f"{GUID}.manifest", f"{GUID}.png")})

    def test_a_backup_is_known_by_its_original(self):
        self.mod()
        backups = ["Backup/lua/a.lua", "lua/a.old.lua", "lua/backups/a.lua"]
        for name in [*backups, "lua/a.lua", "lua/backup/generator.lua", "lua/tree.old.lua"]:
            self.write(f"mod/{name}", "")
        self.assertEqual(self.pack("zip")["left_out"], backups)

    def test_include_and_exclude(self):
        self.mod()
        for name in ("LICENSE", "lua/debug/cheat.lua", "gui/.token.txt", "gui/credits.txt"):
            self.write(f"mod/{name}", "")
        self.write("mod/riftmod.json", {"workshop": {"include": ["LICENSE", "*.txt"], "exclude": ["lua/debug"]}})
        self.pack("zip")
        self.assertEqual(sorted(self.zipped())[:-2], ["LICENSE", "entities/buoy.ent", "gui/credits.txt"])

    @native_only
    def test_links_reach_nothing_private(self):
        self.mod()
        self.write("mod/.env", "")
        self.write("mod/.secret/key.lua", "")
        (self.dir / "mod/entities/env.lua").symlink_to("../.env")
        (self.dir / "mod/lua").symlink_to(".secret")
        (self.dir / "mod/art").symlink_to(self.write("far/a.psd", "").parent)
        self.assertLessEqual({"art", "entities/env.lua", "lua/key.lua"}, set(self.pack("zip")["left_out"]))
        (self.dir / "mod/entities/far.lua").symlink_to(self.write("far.lua", ""))
        self.assertEqual(self.faults(), [("entities/far.lua", "outside-folder")])
        self.assertEqual(len(self.zipped()), 3)

    def test_paths_of_the_authors_machine(self):
        self.mod()
        for text in (r"C:\Users\ada\a.png", r"c:\\Users\\ada\\a", "c:/users/ada/a", "/home/ada/a", "file:///Users/ada/a"):
            self.write("mod/lua/a.lua", f"-- {text}\n")
            self.assertEqual(self.faults(), [("lua/a.lua", "private-path")], text)
        self.write("mod/lua/a.lua", "-- gui/home/icon /users/me https://example.org/Users/1 http://home/x\n")
        self.pack("zip")
        self.write("mod/materials/a.png", png(1, 1) + rb"C:\Users\ada\a.psd")
        self.assertEqual(self.faults(), [("materials/a.png", "private-path")])

    def test_paths_that_an_exporter_wrote_are_blotted_out_of_the_copy(self):
        def mesh(*paths):
            """The second lies across two of the pieces that are searched, and the third across two that are deflated."""
            places = zip((40, (1 << 20) - 14, (2 << 20) - 10, 3 << 20), paths)
            content = bytearray(4 << 20)
            for at, path in places:
                content[at:at + len(path) + 1] = path + b"\n"
            return bytes(content)

        self.mod()
        written = mesh(b"/home/o'd/art/a.skeleton", rb"C:\Users\ada\a.skeleton", rb"c:\users\ada.lee", rb"D:\art\a.skeleton")
        source = self.write("mod/meshes/a.mesh", written)
        self.assertEqual([(d["file"], d["severity"]) for d in self.pack("zip")["diagnostics"]
                          if d["code"] == "private-path"], [("meshes/a.mesh", "warning")])
        shipped = mesh(b"/____/___/___/a.skeleton", rb"C:\_____\___\a.skeleton", rb"c:\_____\_______", rb"D:\art\a.skeleton")
        self.assertTrue(self.zipped()["meshes/a.mesh"] == shipped)
        self.assertTrue(source.read_bytes() == written)

    @native_only
    def test_names_that_break_on_windows(self):
        self.mod()
        bad = ["lua/a:b.lua", "lua/aux.lua", "lua/Con/x.lua", "lua/dot./x.lua", "lua/gap /x.lua", "lua/items/b.lua",
               "lua/com1.a.lua", "lua/é.lua"]
        for name in [*bad, "lua/Items/a.lua", "lua/É.lua", "lua/console.lua", "lua/com10.lua", "notes?.txt"]:
            self.write(f"mod/{name}", "")
        self.assertEqual({file for file, code in self.faults() if code == "unsafe-name"},
                         {re.sub(r"/[xb]\.lua", "", name) for name in bad})
        self.assertFalse((self.dir / "out").exists())

    def test_unused_assets_and_changes(self):
        self.mod()
        self.write("mod/lua/a.lua", 'local a, b = "materials/Used One.DDS", "materials/raw.tga"\n')
        for name in ("used one.dds", "spare.dds", "raw.tga"):
            self.write(f"mod/materials/{name}", "DDS ")
        self.assertEqual(self.faults(), [("materials/raw.tga", "left-out")])
        self.assertEqual(self.pack("zip")["unused"], ["materials/spare.dds"])
        (self.dir / "mod/materials/spare.dds").rename(self.dir / "mod/materials/new.dds")
        self.write("mod/lua/a.lua", "--" + "x" * 9000)
        result = self.pack("zip")
        self.assertEqual([result[key] for key in ("added", "changed", "removed")],
                         [["materials/new.dds"], ["lua/a.lua"], ["materials/spare.dds"]])
        self.assertEqual(result["largest"][0], {"file": "lua/a.lua", "bytes": 9002})

    def test_errors_refuse_unless_they_are_in_the_baseline(self):
        self.mod()
        self.pack("zip")
        self.write("mod/lua/a.lua", "if then\n")
        self.pack("zip", status=1)
        self.assertNotIn("lua/a.lua", self.zipped())
        self.riftmod("check", "mod", "--write-baseline")
        self.pack("zip")
        self.assertIn("lua/a.lua", self.zipped())

    def test_a_folder_of_other_things_is_kept(self):
        self.mod()
        self.write("out/contents.txt", "mine")
        self.pack("zip")
        self.assertEqual(self.text("out/contents.txt"), "mine")
        self.assertEqual(len(self.zipped(f"out/mod-zip/{GUID}.zip")), 3)

    def test_a_pack_among_the_sources_is_not_taken_for_one(self):
        self.project()
        for _ in range(2):
            result = self.json("pack", "mod", "--for", "modio", "-o", "mod/dist")
        self.assertEqual((result["added"], result["unused"]), ([], []))

    def test_an_upload_needs_a_manifest(self):
        self.write("mod/entities/a.ent", BLUEPRINT)
        self.assertEqual((self.faults("steam"), self.faults("zip")), ([("mod", "cannot-pack")], []))

    def test_a_folder_of_mods_is_refused(self):
        self.write("mod/a/entities/a.ent", BLUEPRINT)
        self.assertEqual(self.faults(), [("mod", "cannot-pack")])

    def test_a_bundle_is_shipped_alone(self):
        self.project()
        self.write("mod/icons/spare.png", png(4, 4))
        self.assertEqual(self.pack("zip")["unused"], ["icons/spare.png"])
        bundle = (self.dir / "mod/build/mod.rift").read_bytes()
        self.assertEqual(self.zipped("out/mod.zip"), {"mod.rift": bundle})
        self.pack("steam")
        self.assertEqual([path.read_bytes() for path in (self.dir / "out/content").iterdir()], [bundle])
        self.assertFalse((self.dir / "out/mod.zip").exists())


class Zip(PackTest):
    def test_pieces_join_and_the_bytes_never_vary(self):
        self.mod()
        chance = random.Random(1)
        words = [chance.randbytes(chance.randrange(1, 9)) for _ in range(500)]
        text = b"".join(chance.choices(words, k=1500000))
        files = {"empty": b"", "exact": text[:4 << 20], "over": text[:(2 << 20) + 1], "text": text,
                 "noise": chance.randbytes(5 << 20), "zeros": bytes(40 << 20)}
        for name, content in files.items():
            self.write(f"mod/materials/{name} ü.dds", content)
        self.pack("zip", "--jobs", 1, env={"TZ": "UTC"})
        first, zipped = (self.dir / f"out/{GUID}.zip").read_bytes(), self.zipped()
        for name, content in files.items():
            self.assertTrue(zipped[f"materials/{name} ü.dds"] == content, name)
        os.utime(self.dir / "mod/entities/buoy.ent", (1e9, 1e9))
        self.pack("zip", "--jobs", 5, env={"TZ": "NZST-12NZDT"})
        self.assertTrue((self.dir / f"out/{GUID}.zip").read_bytes() == first)
        if shutil.which("unzip"):
            subprocess.run(["unzip", "-tqq", self.dir / f"out/{GUID}.zip"], check=True)

    @native_only  # Wine takes minutes over so many.
    def test_more_than_65535_files(self):
        self.mod()
        for folder in range(66):
            first = self.write(f"mod/materials/{folder}/0.dds", b"")
            for number in range(1, 1000):
                os.link(first, first.with_stem(str(number)))
        self.pack("zip")
        with zipfile.ZipFile(self.dir / f"out/{GUID}.zip") as archive:
            self.assertEqual(len(archive.namelist()), 66003)


class Steam(PackTest):
    def test_a_new_item_is_private_and_its_id_outlives_the_build_folder(self):
        self.project()
        self.write("mod/README.md", "Hello")
        self.assertIn("/mod/steam-upload.vdf", self.pack("steam")["command"])
        item = self.item()
        self.assertEqual([item[key] for key in ("appid", "publishedfileid", "visibility", "description")],
                         ["480", "0", "2", "Hello"])
        self.upload_to_steam()
        shutil.rmtree(self.dir / "out")
        shutil.rmtree(self.dir / "mod/build")
        self.assertIn("/out/item.vdf", self.pack("steam")["command"])
        self.assertEqual(json.loads(self.text("mod/riftmod.json"))["workshop"]["steam_id"], 3598485480)
        self.assertEqual(sorted(self.item()), ["appid", "changenote", "contentfolder", "publishedfileid"])
        self.assertEqual(self.item()["publishedfileid"], "3598485480")
        self.assertFalse((self.dir / "mod/steam-upload.vdf").exists())
        self.pack("steam", "--replace-page")
        self.assertEqual(self.item()["description"], "Hello")

    def test_the_id_goes_into_a_manifest_and_nothing_else_changes(self):
        self.mod()
        self.pack("steam")
        self.assertEqual(self.item()["visibility"], "2")
        self.upload_to_steam("out/item.vdf")
        self.pack("steam")
        expected = manifest(steam="3598485480").replace('visibility "0"', 'visibility "2"')
        self.assertEqual(self.text(f"mod/{GUID}.manifest"), expected)
        self.assertEqual(self.zipped(f"out/content/{GUID}.zip")[f"{GUID}.manifest"].decode(), expected)

    def test_a_riftbreaker_project_ships_what_it_builds_and_its_id(self):
        self.riftmod("new", "riftbreaker-weapon", "mod")
        self.riftmod("build", "mod", "-o", "built")
        built = {path.relative_to(self.dir / "built").as_posix(): path.read_bytes()
                 for path in (self.dir / "built").rglob("[!.]*") if path.is_file()}
        name = next(name for name in built if name.endswith(".manifest"))
        content = f"out/content/{Path(name).stem}.zip"
        self.pack("steam")
        self.assertEqual(self.zipped(content), built)
        self.assertEqual((self.dir / "out/preview.png").read_bytes(), built[f"{Path(name).stem}.png"])
        self.upload_to_steam()
        self.assertEqual(self.pack("steam")["id"], "3598485480")
        self.assertIn(b'steam_published_file "3598485480"', self.zipped(content)[name])

    def test_an_id_is_added_to_any_layout_of_the_project_file(self):
        self.project()
        for text in ('{"id":"mod"}', '\ufeff{\r\n\t"id": "mod"\r\n}\r\n', '{"workshop": {}, "id": "mod"}',
                     '{"id": "mod", "workshop": {"steam_id": "0", "tags": ["}"]}}'):
            self.write("mod/riftmod.json", text)
            self.pack("steam", "--app", 480, "--id", 12345678901234567)
            self.assertEqual(json.loads((self.dir / "mod/riftmod.json").read_bytes())["workshop"]["steam_id"],
                             12345678901234567)

    def test_an_update_takes_the_manifests_page_and_never_the_readme(self):
        self.write("mod/README.md", "For developers")
        for description in ("[b]Live[/b]", ""):
            self.mod(title="Bøy", description=description, steam="77")
            self.pack("steam")
            self.assertEqual([self.item().get(key) for key in ("appid", "title", "description", "visibility")],
                             ["780310", "Bøy", description or None, "0"])

    @unittest.skipUnless(HAS_VDF, "needs python3-vdf")
    def test_awkward_titles_stay_one_value(self):
        for title, read in [('A "B" "visibility" "0', "A 'B' 'visibility' '0"), ("ends\\", "ends\\ "),
                            ("a\\\n} // {", "a\\ \n} // {"), ("塔 $(x) `y` [z]", "塔 $(x) `y` [z]")]:
            self.mod(title=title, description=title)
            self.pack("steam")
            run = subprocess.run(["/usr/bin/python3", "-c", READ_VDF, self.dir / "out/item.vdf"], capture_output=True)
            item = json.loads(run.stdout)["workshopitem"]
            self.assertEqual((item["title"], item["description"], item["visibility"]), (read, read, "2"))
            self.assertEqual(item, self.item())

    def test_the_command_quotes_its_path(self):
        self.mod(steam="77")
        folder = "it's $(here) `now`; " + ("%PATH%" if ON_WINE else "\\x")
        command = self.json("pack", "mod", "--for", "steam", "-o", folder)["command"]
        path = str((self.dir / folder / "item.vdf").resolve())
        if ON_WINE:
            self.assertIn(" 'Z:" + path.replace("'", "''") + "' ", command.replace("\\", "/"))
        else:
            self.assertEqual(shlex.split(command)[4], path)

    def test_limits(self):
        self.project()
        self.write("mod/preview.png", png(512, 288))
        self.write("mod/README.md", "**é**" * 300 + "\n\n" + "**" + "x" * 8000 + "**")
        self.assertEqual(self.faults("steam"), [("README.md", "page-changed")])
        self.assertTrue(self.item()["description"].endswith("é[/b]"))
        self.settings_are(name="é" * 65)
        self.assertIn(("riftmod.json", "cannot-pack"), self.faults("steam"))

    def test_the_change_note_is_this_versions_entry(self):
        self.mod()
        self.write("mod/CHANGELOG.md", "# Log\n## 1.2.01\nno\n## [1.2.0] - May\n### Fixed\n- *a*\n## 1.1.0\nold\n")
        self.pack("steam")
        self.assertEqual(self.item()["changenote"],
                         "[h2][noparse][1.2.0] - May[/noparse][/h2]\n\n[h3]Fixed[/h3]\n\n[list]\n[*][i]a[/i]\n[/list]")
        self.pack("steam", "--note", "Plain *a*")
        self.assertEqual(self.item()["changenote"], "Plain *a*")


class Pages(PackTest):
    README = ('<!-- secret\n\nnote -->\nA **b** [c](https://x.org/?a=[1]&b="2") [d](javascript:e) ![f](f.png)\n'
              '<script>g</script> [/noparse][b]\n\n| h | i |\n|---|--:|\n| `j` | - |\n')

    def test_markdown(self):
        self.project()
        self.write("mod/README.md", self.README.replace("\n<script>", " <script>").encode("utf-16"))
        self.pack("steam")
        self.assertEqual(self.item()["description"],
                         "A [b]b[/b] [url=https://x.org/?a=%5B1%5D&b=%222%22]c[/url] d f <script>g</script> "
                         "[noparse][[/noparse]/noparse][noparse][[/noparse]b]\n\n"
                         "[table]\n[tr][th]h[/th][th]i[/th][/tr]\n[tr][td]j[/td][td]-[/td][/tr]\n[/table]")
        self.pack("modio")
        self.assertEqual(self.text("out/description.html"),
                         '<p>A <strong>b</strong> <a href="https://x.org/?a=%5B1%5D&amp;b=%222%22">c</a> d f '
                         "&lt;script&gt;g&lt;/script&gt; [/noparse][b]</p>\n\n<table>\n<tr><th>h</th><th>i</th></tr>\n"
                         "<tr><td><code>j</code></td><td>-</td></tr>\n</table>")

    @native_only
    def test_a_readme_that_links_to_a_secret_is_not_read(self):
        self.mod()
        (self.dir / "mod/README.md").symlink_to(self.write("mod/.env", "TOKEN=1"))
        self.pack("steam")
        self.assertEqual(self.item()["description"], "")

    def test_a_preview_is_fitted(self):
        self.project()
        self.write("mod/preview.png", png(100, 100))
        self.pack("steam")
        self.assertEqual(struct.unpack(">II", (self.dir / "out/preview.png").read_bytes()[16:24]), (512, 288))
        self.write("mod/preview.png", png(1280, 720, random.Random(1).randbytes(1280 * 720 * 3)))
        self.pack("steam")
        self.assertLess((self.dir / "out/preview.jpg").stat().st_size, 1000000)
        self.assertFalse((self.dir / "out/preview.png").exists())

    def test_a_map_with_no_picture_is_drawn(self):
        self.project("map")
        self.assertEqual(self.faults("steam"), [])
        self.assertGreater((self.dir / "out/preview.jpg").stat().st_size, 20000)


class Modio(PackTest):
    def send(self):
        """Runs the pack's request against a server of the test's own. Gives the path and the form."""
        received = []

        class Site(http.server.BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self):
                head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
                form = email.message_from_bytes(head + self.rfile.read(int(self.headers["Content-Length"])))
                received.extend([self.path, {part.get_param("name", header="content-disposition"):
                                             part.get_payload(decode=True) for part in form.get_payload()}])
                self.wfile.write(b'HTTP/1.0 201 Created\r\n\r\n{"submitted_by": {"id": 1}, "id": 55}')
                self.close_connection = True

        with http.server.HTTPServer(("127.0.0.1", 0), Site) as server:
            request, count = re.subn(r'^url = "https://g-3951\.modapi\.io',
                                     f'url = "http://127.0.0.1:{server.server_port}', self.text("out/request.curl"))
            self.assertEqual(count, 1)
            if ON_WINE:
                request = request.replace("Z:/", "/")
            thread = threading.Thread(target=server.handle_request, daemon=True)
            thread.start()
            subprocess.run(["curl", "-q", "--noproxy", "*", "--config", "-"], input=request.encode(),
                           capture_output=True, check=True, timeout=60)
            thread.join()
        return received

    @unittest.skipUnless(shutil.which("curl"), "needs curl")
    def test_the_page_is_made_and_then_only_files_are_sent(self):
        title = '@Größe "2" \\n <b>;type=x'
        self.mod(title=title, description="a <i>\n" + "é" * 300)
        self.pack("modio")
        path, form = self.send()
        self.assertEqual((path, form["name"].decode(), form["visible"], form["tags[]"], form["logo"]),
                         ("/v1/games/3951/mods", title, b"0", b"Mod Pack", png(512, 288)))
        self.assertRegex(form["name_id"], rb"^grosse-2[a-z-]+$")
        self.assertEqual(len(form["summary"].decode()), 250)
        self.assertTrue(form["description"].startswith(b"a &lt;i&gt;<br>\n"))
        self.assertEqual(self.pack("modio")["id"], "55")
        path, form = self.send()
        self.assertEqual((path, form), ("/v1/games/3951/mods/55/files", {
            "filedata": (self.dir / f"out/{GUID}.zip").read_bytes(), "version": b"1.2.0", "changelog": b"Version 1.2.0"}))
        self.assertNotIn("mod", json.loads(self.text("out/fields.json")))

    def test_an_adopted_mod_keeps_its_summary(self):
        self.mod(description="It floats")
        self.riftmod("new", "riftbreaker-adopt", "mod")
        self.pack("modio")
        self.assertEqual(json.loads(self.text("out/fields.json"))["mod"]["summary"], "It floats")

    def test_a_refusal_gives_no_id(self):
        self.mod()
        self.write("mod/modio-upload.reply", {"error": {"code": 422, "message": "Validation failed"}})
        self.assertEqual(self.faults("modio"), [("modio-upload.reply", "upload-refused")])
        self.assertEqual(json.loads(self.text("out/fields.json"))["id"], None)
