"""What items take from other files: spreadsheets, pictures, sounds and models."""
import io
import struct
import wave

from projects import ProjectTest, png

GUNS = ({"id": "rifle", "name": "Rifle", "Projectile": {"damage": 1}}, {"id": "long", "extends": "rifle"})
CLEAN = "id,Projectile.damage,Stat[zoom].value,extends\nrifle,12.5,4,\ncarbine,9,,rifle\n"
AS_SAVED = {
    "German Excel": b"\xef\xbb\xbfid;Projectile.damage;Stat[zoom].value;extends\r\nrifle;12,5;4;\r\ncarbine;9;;rifle\r\n;;;\r\n",
    "Unicode text": "ID\tprojectile.Damage\tStat[zoom].value\tExtends\r\nrifle\t12.5\t4\t\r\n\r\ncarbine\t9\t\trifle".encode("utf-16"),
    "title and notes": b'Guns,,,,\n,,,,\nid,# why,Projectile.damage,Stat[zoom].value,extends\n'
                       b'rifle,"too weak,\nsays QA","12,5", 4 ,\n# Short ones,,,,\ncarbine,,9,,rifle\n',
}


class Balance(ProjectTest):
    def table(self, content):
        self.project(*GUNS, balance=["guns.csv"])
        self.write("mod/guns.csv", content)

    def test_rows_change_and_add_items(self):
        self.table(CLEAN)
        self.assertEqual(self.values("long"), {"name": ["Rifle"], "Projectile.damage": ["12.5"], "Stat.name": ["zoom"], "Stat.value": ["4"]})
        self.assertEqual(self.values("carbine")["Projectile.damage"], ["9"])
        self.assertIn("guns.csv:2", self.riftmod("show", "long", "mod").stdout)

    def test_a_table_can_give_a_required_field(self):
        self.project({"id": "rifle", "Magazine": {"per_shot": 2}}, balance=["guns.csv"])
        self.write("mod/guns.csv", "id,Magazine.size\nrifle,5\n")
        self.assertEqual(self.codes(), [])
        self.write("mod/guns.csv", "id,Magazine.size\nrifle,\n")
        self.assertEqual(self.codes(), ["missing-field"])

    def test_as_spreadsheets_save_them(self):
        self.table(CLEAN)
        clean = self.bundle()
        for name, content in AS_SAVED.items():
            with self.subTest(name):
                self.table(content)
                self.assertEqual(self.bundle(), clean)

    def test_rows_that_are_no_items(self):
        self.table("id,weight\n#,kg\nrifle,3\nTotal,3\n")
        self.assertEqual(self.values("rifle")["weight"], ["3"])
        self.table("id,weight\n,g\nrifle,3000\n")
        self.assertIn("if it holds units", self.json("check", "mod", status=1)["diagnostics"][0]["help"])

    def test_faults_name_their_row(self):
        for content, line, code in [("id,damage\nrifle,1\n", 1, "bad-path"), ("id,Slot.name\nrifle,a\n", 1, "bad-table"),
                                    ("id,weight\nrifel,1\n", 2, "dangling-reference"), ("id,weight\nrifle,heavy\n", 2, "wrong-value"),
                                    ("id,weight\nrifle,1\nrifle,2\n", 3, "bad-table"), ("id,weight\nlong,1\n,2\n", 3, "bad-table"),
                                    ('id,weight\nrifle,"1,500"\n', 2, "ambiguous-number")]:
            with self.subTest(content):
                self.table(content)
                self.assertEqual(self.findings("check", "mod"), [("guns.csv", line, code)])


class Texts(ProjectTest):
    def table(self, content):
        self.project(*GUNS, texts=["texts.csv"])
        self.write("mod/texts.csv", content)

    def test_the_order_and_spelling_of_columns_do_not_matter(self):
        self.table("en,de,pt-BR\nRifle,Gewehr,Fuzil\nhud.reload,Nachladen,\n")
        self.assertEqual(self.json("build", "mod")["languages"], 2)
        clean = self.bundle()
        self.assertIn(b"Gewehr", clean)
        self.table("Key;PT_br;#notes;DE\r\nhud.reload;;menu;Nachladen\r\nRifle;Fuzil;;Gewehr\r\n".encode("utf-16"))
        self.assertEqual(self.bundle(), clean)
        self.table("de,en,pt-BR\nGewehr,Rifle,Fuzil\nNachladen,hud.reload,\n")
        self.assertEqual(self.bundle(), clean)

    def test_faults(self):
        for content, code in [("", "bad-table"), ("en,German\nRifle,Gewehr\n", "bad-table"), ("en,de\nRifle,A\nRifle,B\n", "bad-table"),
                              ("en,de\nRifel,Gewehr\n", "stale-text"), (b"en,de\nRifle,B\xfcchse\n", "not-utf8")]:
            with self.subTest(content):
                self.table(content)
                self.assertEqual(self.codes(), [code])


def wav():
    out = io.BytesIO()
    with wave.open(out, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(200))
    return out.getvalue()


def ogg(*packets):
    return b"".join(b"OggS" + bytes(22) + bytes([1, len(packet)]) + packet for packet in packets)


class Assets(ProjectTest):
    def use(self, field, name, content):
        self.project({"id": "a", **({"Sound": {"name": "s", "file": name}} if field == "sound" else {field: name})})
        self.write(f"mod/{name}", content)

    def test_a_picture_is_compressed_down_to_one_pixel(self):
        self.use("icon", "a.png", png(8, 8, lambda x, y: (255, 0, 0, 255)))
        red_block = struct.pack("<HH", 0xF800, 0xF800)
        self.assertEqual(self.bundle().count(red_block), 4 + 1 + 1 + 1)

    def test_sizes_and_formats(self):
        glass = lambda x, y: (0, 0, 255, 100)
        for field, picture, expected in [("icon", png(600, 300), ("dxt1", 256, 128, 9)), ("icon", png(30, 1, glass), ("dxt5", 32, 4, 6)),
                                         ("texture", png(300, 100, glass), ("dxt5", 256, 128, 9)), ("texture", png(9000, 2), ("dxt1", 4096, 4, 13))]:
            self.use(field, "a.png", picture)
            self.bundle()
            asset, = self.json("inspect", "out.rift")["assets"]
            self.assertEqual(tuple(asset[key] for key in ("format", "width", "height", "levels")), expected)

    def test_faulty_assets_are_found_by_check(self):
        for field, name, content, code in [
                ("icon", "a.png", b"GIF? no", "bad-asset"), ("icon", "a.png", png(64, 64)[:70], "bad-asset"),
                ("icon", "a.png", b"", "bad-asset"), ("texture", "a.png", png(16000, 16000, rows=0), "over-limit"),
                ("icon", "a.png", png(60000, 60000, rows=0), "over-limit"),
                ("sound", "a.wav", b"ID3 an MP3 by another name", "bad-asset"), ("sound", "a.wav", wav()[:-10], "bad-asset"),
                ("sound", "a.ogg", ogg(b"OpusHead", b"a", b"b"), "bad-asset"), ("sound", "a.ogg", ogg(b"\1vorbis", b"a", b"bc")[:-1], "bad-asset")]:
            with self.subTest(content=content[:40]):
                self.use(field, name, content)
                self.assertEqual(self.codes(), [code])

    def test_sounds_are_kept_as_they_are(self):
        for name, content in [("a.wav", wav()), ("a.ogg", ogg(b"\1vorbis", b"a", b"b"))]:
            self.use("sound", name, content)
            self.assertIn(content, self.bundle())

    def test_a_model_takes_its_textures_along(self):
        picture = png(4, 4)
        self.use("model", "art/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n")
        self.write("mod/art/a.mtl", "newmtl m\nmap_Kd skin.png\n")
        self.write("mod/art/skin.png", picture)
        bundle = self.bundle()
        self.assertIn(b"glTF", bundle)
        self.assertIn(picture, bundle)

    def test_a_point_s_bone_is_in_the_model(self):
        self.write("mod/a.gltf", {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "barrel"}]})
        for bone, codes in [("barrel", []), ("barel", ["behaviour-name"])]:
            self.project({"id": "a", "model": "a.gltf", "Point": {"name": "muzzle", "bone": bone}})
            self.assertEqual(self.codes(), codes)

    def test_a_broken_model(self):
        self.use("model", "a.glb", b"glTF\2\0\0\0junk")
        self.assertEqual([file for file, _, _ in self.findings("check", "mod", status=1)], ["a.glb"])

    def test_no_file_from_outside(self):
        self.write("secret.png", png(4, 4))
        self.project({"id": "a", "icon": "../secret.png"})
        self.riftmod("build", "mod", status=1)
