import shutil
import sys

from harness import ROOT, CliTest

FROZEN = ROOT / "tests" / "frozen"
sys.path.append(str(FROZEN))
from reader import Bundle  # noqa: E402


class Inspect(CliTest):
    def setUp(self):
        super().setUp()
        (self.dir / "mods").mkdir()
        for name in "base.rift", "addon.rift":
            shutil.copy(FROZEN / name, self.dir / "mods")

    def test_it_lists_what_a_bundle_holds(self):
        report = self.json("inspect", "mods/base.rift")
        self.assertEqual((report["id"], report["version"], report["game"]), ("base", "1.2.3", "sandbox"))
        self.assertEqual([(item["id"], item["kind"]) for item in report["items"]],
                         [("base:halloween", "Season"), ("base:ash", "Item"), ("base:rifle", "Item")])
        self.assertEqual([asset["name"] for asset in report["assets"]], ["base:art/pumpkin.png", "base:art/rifle.png"])
        self.assertEqual(report["languages"], [{"language": "de", "texts": 1}, {"language": "en", "texts": 1}])
        self.assertEqual([(m["name"], m["cells"], m["objects"]) for m in report["maps"]], [("base:yard", 2, 2)])
        self.assertRegex(self.riftmod("inspect", "mods/base.rift").stdout, r"\nitems \(3\)\n.*\n  base:halloween +Season")

    def test_a_reader_written_from_the_docs_agrees(self):
        for name, key, kind in ("base", "base:rifle", "DEFS"), ("addon", "base:rifle", "PTCH"):
            bundle = Bundle((FROZEN / f"{name}.rift").read_bytes())
            report = self.json("inspect", f"mods/{name}.rift")
            self.assertEqual(bundle.manifest(), {field: report[field] for field in bundle.manifest()})
            self.assertEqual(bundle.content_hash, int(report["content_hash"], 16))
            self.assertEqual(bundle.values(key, kind), self.json("inspect", f"mods/{name}.rift", key)["values"][key])
            self.assertEqual([len(bundle.asset(a["name"])) for a in report["assets"]],
                             [a["bytes"] for a in report["assets"]])
        self.assertEqual(bundle.removals("base:rifle"), [["tag", "long"]])
        self.assertEqual(bundle.translations("rifle.name"), {"fr": "Fusil"})

    def test_values_are_exact_whether_or_not_they_fit_a_word(self):
        wholes = [0, -1, 2**30 - 1, 2**30, -2**30, -2**30 - 1, 2**53]
        numbers = [0, 0.25, -13, 0.1, 2**24 - 1, 2**24 - 2, 2**-149, 2**-126, 1e39, -1e300]
        sparse = {"Blank": [{}] * 300, "named": {"k" * 200 + str(n): n for n in range(20)}}
        boxes = [{"whole": w, "number": n, "word": "x" * (w % 9)} for w in wholes for n in numbers] + [sparse]
        fields = {"whole": "integer", "number": "number", "word": "text", "named": "map integer",
                  "Blank": {"type": "list", "fields": {"unused": "integer"}}}
        self.write("mod/riftmod.json", {"id": "mod", "game": "schemas"})
        self.write("mod/schemas/game.json", {"game": {"name": "boxes", "extends": "sandbox"},
                                             "components": {"Box": {"fields": fields}}})
        self.write("mod/a.json", {"Item": [{"id": f"box{n}", "Box": box} for n, box in enumerate(boxes)]})
        self.riftmod("build", "mod", "-o", "mod.rift")
        bundle = Bundle((self.dir / "mod.rift").read_bytes())
        self.assertEqual([bundle.values(f"mod:box{n}")["Box"] for n in range(len(boxes))], boxes)
        for n in *range(0, len(boxes), 7), *range(0, len(boxes), 10):
            self.assertEqual(self.json("inspect", "mod.rift", f"box{n}")["values"][f"mod:box{n}"]["Box"], boxes[n])
        self.assertLess(len(bundle.sections["SHAP"]), 10_500, "items with the same fields share a shape")

    def test_a_folder_shows_the_order_and_who_won(self):
        report = self.json("inspect", "mods")
        self.assertEqual([mod["id"] for mod in report["mods"]], ["base", "addon"])
        self.assertEqual(report["contested"], [
            {"id": "base:rifle", "winner": "base", "overridden": "", "patched_by": "addon"},
            {"id": "base:ash", "winner": "addon", "overridden": "base", "patched_by": ""}])
        self.assertIn("  Projectile\n    damage 15  (from addon)\n", self.riftmod("inspect", "mods", "base:rifle").stdout)
        (self.dir / "mods/base.rift").unlink()
        self.assertIn("needs `base` (^1.2), which is not installed", self.riftmod("inspect", "mods", status=1).stdout)

    def test_damage_anywhere_is_an_error(self):
        good = (FROZEN / "base.rift").read_bytes()
        middles = [s["offset"] + s["bytes"] // 2 for s in self.json("inspect", "mods/base.rift")["sections"]]
        changed = [good[:at] + bytes([good[at] ^ 4]) + good[at + 1:] for at in [20, *middles, len(good) - 1]]
        for bad in *changed, good[:-1], good + b"\0", good.replace(b"\r\n", b"\n"), b"":
            self.write("bad.rift", bad)
            self.assertEqual([code for _, _, code in self.findings("inspect", "bad.rift", status=1)], ["bad-bundle"])

    def test_what_is_not_there(self):
        self.assertIn("cannot-read", self.riftmod("inspect", "gone.rift", status=2).stdout)
        self.assertIn("not-in-bundle", self.riftmod("inspect", "mods/base.rift", "bow", status=1).stdout)
        self.assertIn("stack 100", self.riftmod("inspect", "mods/base.rift", "ash").stdout)
