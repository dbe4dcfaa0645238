"""What `riftmod edit` writes to a source file, and what happens when a text editor writes there too."""
import json
import random
import unittest

from editing import EditorTest
from harness import BUILD, ROOT

ENT = """// The best.
Item
{
    id   gun
    tag  "long" "loud"   // both true
    Projectile
    {
        damage  12   // tuned
        speed   "300"
    }
}
"""
JSON = """{
  "$comment": "The best.",
  "Item": {
    "id": "gun",
    "tag": ["long", "loud"],
    "Projectile": {"damage": 12, "speed": 3e2}
  }
}
"""
XML = """<?xml version="1.0"?>
<!-- The best. -->
<Item id='gun'>
  <tag>long</tag>
  <tag>loud</tag>
  <Projectile damage='12' speed="300"/> <!-- tuned -->
</Item>
"""
SOURCES = {"ent": ENT, "json": JSON, "xml": XML}
DAMAGE = ("Projectile", 0, "damage", 0)


class Saving(EditorTest):
    def open(self, syntax, content=None):
        self.name = f"gun.{syntax}"
        self.file = self.write(f"mod/{self.name}", content or SOURCES[syntax])
        self.start()

    def test_only_the_value_changes_whatever_the_encoding(self):
        self.start()
        for syntax, text in SOURCES.items():
            for mark, encoding, line_end in (("", "utf-8", "\n"), ("\ufeff", "utf-8", "\r\n"),
                                             ("\ufeff", "utf-16-le", "\r\n"), ("\ufeff", "utf-16-be", "\n")):
                with self.subTest(syntax=syntax, encoding=encoding):
                    source = mark + text.replace("best", "größte").replace("\n", line_end)
                    file = self.write(f"mod/gun.{syntax}", source.encode(encoding))
                    self.call("view")
                    self.edit("gun", "set", *DAMAGE, value="14.5")
                    self.assertEqual(file.read_bytes(), source.encode(encoding))
                    self.call("save")
                    self.assertEqual(file.read_bytes(), source.replace("12", "14.5").encode(encoding))
            file.unlink()

    def rework(self):
        self.edit("gun", "set", "name", 0, value="Größe & <co>")
        self.edit("gun", "remove", "tag", 0)
        self.edit("gun", "add", key="tag", value="7")
        self.edit("gun", "reset", "Projectile", 0, "speed", 0)
        self.edit("gun", "add", key="Point", fields={"position": "0 1 0.5"})
        return self.saved(self.name)

    def test_new_parts_follow_a_brace_files_layout(self):
        self.open("ent", ENT.replace("\n", "\r\n"))
        self.assertEqual(self.rework(), """// The best.
Item
{
    id   gun
    tag "loud"   // both true
    tag "7"
    name "Größe & <co>"
    Projectile
    {
        damage  12   // tuned
    }
    Point
    {
        name "point_1"
        position "0 1 0.5"
    }
}
""".replace("\n", "\r\n"))

    def test_new_parts_follow_a_json_files_layout(self):
        self.open("json")
        self.assertEqual(self.rework(), """{
  "$comment": "The best.",
  "Item": {
    "id": "gun",
    "tag": ["loud", "7"],
    "Projectile": {"damage": 12},
    "name": "Größe & <co>",
    "Point": [
      {
        "name": "point_1",
        "position": [0, 1, 0.5]
      }
    ]
  }
}
""")

    def test_new_parts_follow_an_xml_files_layout(self):
        self.open("xml")
        self.assertEqual(self.rework(), """<?xml version="1.0"?>
<!-- The best. -->
<Item id='gun' name="Größe &amp; &lt;co&gt;">
  <tag>loud</tag>
  <tag>7</tag>
  <Projectile damage='12'/> <!-- tuned -->
  <Point name="point_1" position="0 1 0.5"/>
</Item>
""")

    def test_xml_in_a_code_page_stays_in_it(self):
        source = '<?xml version="1.0" encoding="ISO-8859-1"?>\n<Item id="gun" name="Größe"/>\n'
        self.open("xml", source.encode("latin-1"))
        self.edit("gun", "set", "description", 0, value="ő")
        self.call("save")
        self.assertEqual(self.file.read_bytes(), source.replace("/>", ' description="&#337;"/>').encode("latin-1"))

    def test_an_empty_json_array_or_null_is_filled(self):
        self.open("json", '{"Item": {"Health": null, "id": "gun", "tag": []}}')
        self.edit("gun", "add", key="tag", value="a")
        self.edit("gun", "set", "Health", 0, "max", 0, value="5")
        self.assertEqual(self.saved(self.name), '{"Item": {"Health": {"max": 5}, "id": "gun", "tag": ["a"]}}')

    def test_what_a_brace_file_cannot_hold_is_refused(self):
        self.open("ent")
        for value in ('12" barrel', 'a\nabstract true'):
            self.assertEqual(self.edit("gun", "set", "name", 0, value=value, refused=True)["unsaved"], [])

    def test_a_change_made_meanwhile_is_kept_beside_the_edit(self):
        self.start()
        for syntax, text in SOURCES.items():
            file = self.write(f"mod/gun.{syntax}", text)
            self.call("view")
            self.edit("gun", "set", *DAMAGE, value="14")
            theirs = text.replace("300", "999").replace("3e2", "999").replace("best", "worst")
            file.write_text(theirs)
            self.assertEqual(self.saved(file.name), theirs.replace("12", "14"))
            self.call("undo")
            self.assertEqual(self.saved(file.name), theirs)
            file.unlink()

    def clash(self):
        self.open("ent")
        self.edit("gun", "set", *DAMAGE, value="14")
        self.edit("gun", "set", "Projectile", 0, "speed", 0, value="5")
        self.theirs = ENT.replace("12", "99").replace("best", "worst")
        self.file.write_text(self.theirs)
        reply = self.call("save", refused=True)
        self.assertEqual(self.file.read_text(), self.theirs)
        self.assertEqual(reply["unsaved"][0]["clashes"], [{"edits": "damage  14   // tuned", "file": "damage  99   // tuned"}])
        return reply["revision"]

    def test_a_clash_is_settled_for_the_edits(self):
        revision = self.clash()
        self.call("settle", file=self.name, keep="edits", revision=revision)
        self.assertEqual(self.saved(self.name), self.theirs.replace("99", "14").replace("300", "5"))

    def test_a_clash_is_settled_for_the_file_and_that_can_be_undone(self):
        revision = self.clash()
        self.call("settle", file=self.name, keep="file", revision=revision)
        self.assertEqual(self.saved(self.name), self.theirs.replace("300", "5"))
        self.call("undo")
        self.assertIn("damage  14", self.saved(self.name))

    def test_a_clash_that_has_changed_must_be_seen_again(self):
        revision = self.clash()
        self.file.write_text(ENT.replace("12", "100"))
        self.call("settle", file=self.name, keep="edits", revision=revision, refused=True)
        self.call("save", refused=True)
        self.assertIn("100", self.file.read_text())

    def test_an_edit_to_what_the_page_has_not_seen_is_refused(self):
        self.open("ent")
        stamps = [self.part("gun", "Projectile", 0, key, 0)["stamp"] for key in ("damage", "speed")]
        self.file.write_text(ENT.replace("12", "99"))
        self.edit("gun", "set", *DAMAGE, value="14", stamp=stamps[0], refused=True)
        self.edit("gun", "set", "Projectile", 0, "speed", 0, value="5", stamp=stamps[1])
        self.assertEqual(self.saved(self.name), ENT.replace("12", "99").replace("300", "5"))

    def test_a_file_that_is_deleted_or_made_meanwhile_clashes(self):
        self.open("json")
        self.edit("gun", "set", *DAMAGE, value="14")
        self.call("create", name="Axe", kind="Item", syntax="ent")
        self.file.unlink()
        theirs = self.write("mod/items/axe.ent", "// mine\n")
        reply = self.call("save", refused=True)
        self.assertEqual([len(file["clashes"]) for file in reply["unsaved"]], [1, 1])
        self.assertEqual((self.file.exists(), theirs.read_text()), (False, "// mine\n"))
        self.call("settle", file=self.name, keep="edits", revision=reply["revision"])
        self.call("save", refused=True)
        self.assertEqual(self.file.read_text(), JSON.replace("12", "14"))

    @unittest.skipUnless((BUILD / "tests" / "faults.so").exists(), "needs the native build")
    def test_a_full_disk_loses_neither_the_file_nor_the_edit(self):
        file = self.write("mod/gun.ent", ENT)
        self.start(env={"LD_PRELOAD": str(BUILD / "tests" / "faults.so"), "FAULT": "full", "FAULT_AT": "1",
                        "FAULT_MARK": str(self.dir / "struck"), "ASAN_OPTIONS": "verify_asan_link_order=0"})
        self.edit("gun", "set", *DAMAGE, value="14")
        reply = self.call("save", item="gun", refused=True)
        self.assertIn("No space left", reply["refusal"])
        self.assertEqual((file.read_text(), len(reply["unsaved"])), (ENT, 1))
        self.assertEqual(self.part("gun", *DAMAGE)["value"], "14")


def values_of(block):
    """What a form shows, without where it is written."""
    return {field["key"]: [values_of(part) if "fields" in part else part.get("value") for part in field["parts"]]
            for field in block["fields"] if field["key"] != "id" and field["parts"]}


def possible_edits(block, chance):
    for field in block["fields"]:
        if field["key"] in ("id", "extends", "remove", "Tier") or (field.get("isComponent") and chance.random() < 0.8 and not field["parts"]):
            continue
        value = chance.choice(field["words"] or ["3", "0.5", "word", "a < b & 'c'", "ß // {"])
        if field.get("isList") or (field["control"] == "block" and not field["parts"]):
            yield {"action": "add", "path": block["path"], "key": field["key"], "value": "" if field["control"] == "block" else value}
        for part in field["parts"]:
            if "value" in part and not field.get("isName"):
                yield {"action": chance.choice(["remove", "reset"]), "path": part["path"]}
            if len(field["parts"]) > 1:
                yield {"action": "move", "path": part["path"], "to": chance.randrange(len(field["parts"]))}
            if "fields" in part:
                yield from possible_edits(part, chance)
            elif "value" in part or chance.random() < 0.2:
                yield {"action": "set", "path": part["path"], "value": value}


class RandomEdits(EditorTest):
    def test_the_three_syntaxes_agree_and_all_can_be_undone(self):
        self.write("mod/rifle.ent", (ROOT / "examples/arsenal/items/rifle.ent").read_text())
        self.start()
        for syntax in SOURCES:
            self.call("create", name=syntax, kind="Item", syntax=syntax, base="rifle")
            self.edit(syntax, "set", "name", 0, value="Same")
        self.call("save")
        first = {path: path.read_bytes() for path in (self.dir / "mod/items").iterdir()}
        chance, count = random.Random(7), 0
        form = self.call("view", item="ent")["item"]["form"]
        for _ in range(60):
            request = chance.choice(list(possible_edits(form, chance)))
            replies = [self.call("edit", item=syntax, refused=None, **request) for syntax in SOURCES]
            results = [(reply.get("refusal"), values_of(reply["item"]["form"])) for reply in replies]
            self.assertEqual(results[1], results[0], request)
            self.assertEqual(results[2], results[0], request)
            count += values_of(form) != results[0][1]
            form = replies[0]["item"]["form"]
        self.assertGreater(count, 30)
        self.call("save")
        json.loads((self.dir / "mod/items/json.json").read_text(encoding="utf-8"))
        while self.call("undo")["canUndo"] and {path: path.read_bytes() for path in first} != first:
            self.call("save")
        self.assertEqual({path: path.read_bytes() for path in first}, first)
