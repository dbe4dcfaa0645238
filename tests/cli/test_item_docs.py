"""The tutorial, and the examples in the pages on items, as they are written."""
import re

from harness import ROOT
from projects import ProjectTest, png


def blocks(page):
    """Each fenced block, with its language and the line of text before it."""
    return re.findall(r"([^\n]*)\n\n```(\w*)\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)


class Docs(ProjectTest):
    def test_the_tutorial(self):
        folder, printed = self.dir, ""
        for before, language, text in blocks("tutorial.md"):
            if language != "sh":
                self.write(folder / re.search(r"Save this as `(.*)`", before)[1], text)
            for program, *words in map(str.split, text.splitlines() if language == "sh" else []):
                if program == "cd":
                    folder /= words[0]
                else:
                    printed += self.riftmod(*words, cwd=folder).stdout
        self.assertRegex(printed, r"damage per second +\d")
        self.assertIn("Two shots bring down a deer", printed)
        self.assertNotIn("warning", printed)
        self.assertTrue((folder / "build/my_guns.rift").is_file())
        rifle = folder / "items/hunting.ent"
        rifle.write_text(rifle.read_text().replace("60", "40"))
        self.riftmod("test", cwd=folder, status=1)

    def test_survival_content(self):
        for _, _, text in blocks("content.md"):
            with self.subTest(text):
                self.project()
                self.write("mod/example.json", text)
                self.assertEqual(self.codes(), [])

    def test_items(self):
        gun = {"Projectile": {"damage": 9, "spread": 2}, "Magazine": {"size": 5}, "tag": "common", "Slot": {"name": "scope", "accepts": "optic"}}
        self.project({"id": "rifle", **gun}, folder="arsenal")
        for number, (_, language, text) in enumerate(blocks("items.md")):
            with self.subTest(text):
                name, folder = f"example.{language or 'ent'}", f"mod{number}"
                role = {"lua": "generators", "csv": "balance" if text.startswith("id") else "texts"}.get(language)
                self.project({"id": "rifle", **gun}, {"id": "shotgun", **gun}, folder=folder, dependencies={"arsenal": "*"},
                             **({role: [name]} if role else {}))
                self.write(f"{folder}/icons/marksman.png", png(4, 4))
                self.write(f"{folder}/{name}", text)
                self.assertEqual(self.codes(folder), [])
