"""Zips as other programs write them."""
import io
import struct
import zipfile
import zlib

from harness import CliTest

TYPO = b'EntityBlueprint\n{\n\tname "a"\n\tHealthDesc\n\t{\n\t\tmax_helth "5"\n\t}\n}\n'


def zipped(name="entities/a.ent", method=zipfile.ZIP_DEFLATED, file=None, zip64=False, **attributes):
    file = file or io.BytesIO()
    info = zipfile.ZipInfo(name)
    info.compress_type = method
    for key, value in attributes.items():
        setattr(info, key, value)
    with zipfile.ZipFile(file, "w") as archive, archive.open(info, "w", force_zip64=zip64) as member:
        member.write(TYPO)
    return file.getvalue()


def with_field(archive, offset, value):
    """Sets 16 bits of the only member's local header, and the same field of its central one."""
    changed = bytearray(archive)
    for at in offset, archive.index(b"PK\1\2") + offset + 2:
        struct.pack_into("<H", changed, at, value)
    return bytes(changed)


class Pipe(io.BytesIO):
    """Sizes then follow the data, as macOS writes them."""

    def seek(self, *_):
        raise OSError


class Zips(CliTest):
    def file_with_the_typo(self, archive):
        self.write("mod.zip", archive)
        [(file, line, _)] = self.findings("check", "mod.zip")
        self.assertEqual(line, 6)
        return file

    def refusal(self, archive):
        self.write("mod.zip", archive)
        [error] = (d for d in self.json("check", "mod.zip", status=1)["diagnostics"] if d["severity"] == "error")
        self.assertEqual(error["code"], "bad-archive")
        return error["message"]

    def test_each_layout(self):
        for archive in (zipped(method=zipfile.ZIP_STORED), zipped(file=Pipe()), zipped(zip64=True),
                        zipped(file=Pipe(), zip64=True), with_field(zipped(), 12, 0), zipped("./entities\\a.ent")):
            self.assertEqual(self.file_with_the_typo(archive), "entities/a.ent")

    def test_each_encoding_of_names(self):
        unicode_path = struct.pack("<BI", 1, zlib.crc32(b"entities/_.ent")) + "entities/ä.ent".encode()
        for archive in (zipped("entities/ä.ent"), with_field(zipped("entities/ä.ent"), 6, 0),
                        zipped("entities/_.ent").replace(b"/_.ent", "/ä.ent".encode("cp437")),
                        zipped("entities/_.ent", extra=struct.pack("<HH", 0x7075, len(unicode_path)) + unicode_path)):
            self.assertEqual(self.file_with_the_typo(archive), "entities/ä.ent")

    def test_what_cannot_be_read_is_refused_with_its_cause(self):
        for archive, cause in ((zipped(method=zipfile.ZIP_BZIP2), "other than Deflate"),
                               (with_field(zipped(), 8, 9), "Deflate64"),
                               (with_field(zipped(), 6, 1), "password"),
                               (zipped(create_system=3, external_attr=0o120777 << 16), "a link"),
                               (zipped()[:-30], "cut short")):
            with self.subTest(cause):
                self.assertIn(cause, self.refusal(archive))

    def test_a_name_that_is_there_twice(self):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            archive.writestr("entities/a.ent", "")
            archive.writestr("entities/b.ent", "")
        self.write("mod.zip", file.getvalue().replace(b"b.ent", b"a.ent"))
        self.assertEqual([code for _, _, code in self.findings("check", "mod.zip")], ["name-clash"])
