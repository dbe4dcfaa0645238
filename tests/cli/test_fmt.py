import zipfile

from harness import CliTest, native_only

UNTIDY = 'A {\r\n  name  "x" // gr\xf6\xdfe\r\n}'
TIDY = 'A\r\n{\r\n\tname "x" // gr\xf6\xdfe\r\n}\r\n'


class FmtTest(CliTest):
    def test_check_writes_nothing(self):
        path = self.write("mod/a.ent", UNTIDY)
        self.assertEqual(self.json("fmt", "--check", "mod", status=1)["changed"], ["mod/a.ent"])
        self.assertEqual(path.read_bytes(), UNTIDY.encode())

    def test_each_encoding_is_kept(self):
        encodings = ["cp1252", "utf-8", "utf-8-sig", "utf-16"]
        paths = [self.write(f"{name}.ent", UNTIDY.encode(name)) for name in encodings]
        self.assertEqual(len(self.json("fmt")["changed"]), 4)
        self.assertEqual([path.read_bytes() for path in paths], [TIDY.encode(name) for name in encodings])
        self.riftmod("fmt", "--check")

    def test_lines_that_end_in_cr_alone_keep_it(self):
        path = self.write("a.ent", UNTIDY.replace("\n", "").encode())
        self.riftmod("fmt")
        self.assertEqual(path.read_bytes(), TIDY.replace("\n", "").encode())

    def test_a_file_with_an_error_is_left_alone(self):
        broken, sound = self.write("a.ent", 'A {\n  x "1\n}'), self.write("b.dat", UNTIDY)
        self.assertEqual(self.findings("fmt", status=1), [("a.ent", 2, "unpaired-quote")])
        self.assertEqual(broken.read_text(), 'A {\n  x "1\n}')
        self.assertEqual(sound.read_bytes(), TIDY.encode())

    def test_other_files_are_left_alone(self):
        path = self.write("a.json", '{ "a":1 }')
        self.assertIn("not-formatted", self.riftmod("fmt", "a.json", "--format", "json").stdout)
        self.assertEqual(path.read_text(), '{ "a":1 }')

    def test_a_zip_can_only_be_checked(self):
        with zipfile.ZipFile(self.dir / "mod.zip", "w") as archive:
            archive.writestr("a.ent", UNTIDY)
        self.riftmod("fmt", "--check", "mod.zip", status=1)
        self.riftmod("fmt", "mod.zip", status=2)

    @native_only
    def test_a_link_out_of_the_mod_is_not_followed(self):
        outside = self.write("outside.ent", UNTIDY)
        (self.dir / "mod").mkdir()
        (self.dir / "mod/a.ent").symlink_to(outside)
        self.riftmod("fmt", "mod", status=1)
        self.assertEqual(outside.read_bytes(), UNTIDY.encode())
