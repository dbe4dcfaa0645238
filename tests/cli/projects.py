"""What the tests of projects and their items share."""
import struct
import zlib

from harness import CliTest


def png(width, height, pixel=lambda x, y: (200, 40, 10, 255), rows=None):
    """With `rows`, only so many are stored, whatever the header says."""
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    raw = b"".join(b"\0" + b"".join(bytes(pixel(x, y)) for x in range(width)) for y in range(height if rows is None else rows))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(raw)) + chunk(b"IEND", b""))


def flatten(fields, prefix=""):
    """`show`'s tree as {path: [values]}."""
    flat = {}
    for field in fields:
        below = flatten(field["fields"], f"{prefix}{field['key']}.") if "fields" in field else {prefix + field["key"]: [field["value"]]}
        for path, values in below.items():
            flat.setdefault(path, []).extend(values)
    return flat


class ProjectTest(CliTest):
    """The project is in the folder `mod`, unless another is named, and has its folder's name as its id."""

    def project(self, *items, folder="mod", patches=(), **settings):
        self.write(f"{folder}/riftmod.json", {"id": folder, "version": "1.0.0", **settings})
        self.write(f"{folder}/items.json", {"Item": list(items), "Patch": list(patches)})

    def values(self, name, folder="mod"):
        return flatten(self.json("show", name, folder)["fields"])

    def figures(self, name, group, *options):
        return {f["name"]: f["value"] for f in self.json("show", name, "mod", *options)["figures"] if f["group"] == group}

    def codes(self, folder="mod"):
        """What `check` finds, which must be what `build` finds."""
        found = self.findings("check", folder)
        self.assertEqual(self.findings("build", folder), found)
        return [code for _, _, code in found]

    def bundle(self, folder="mod", *options):
        self.riftmod("build", folder, "-o", "out.rift", *options)
        return (self.dir / "out.rift").read_bytes()
