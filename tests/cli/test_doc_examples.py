"""What any page of the docs shows: its commands run, the options and calls that it names exist, and its data parses."""
import json
import re
import shlex
import shutil
import xml.dom.minidom
import zipfile

from harness import ROOT, as_given
from mock_game import GameTest, game_files
from pages import PAGES, blocks

# test_doc_data.py follows this one, since its commands need the files that it has the reader save.
FOLLOWED_ELSEWHERE = {"tutorial.md"}
GAME = r"C:\Games\The Riftbreaker"
BLUEPRINT = 'EntityBlueprint\n{\n\tname "%s"\n}\n'


def commands(page):
    """The words of each line that starts riftmod or changes folder, without the remark at its end. A line of usage is none."""
    for language, text in blocks(page):
        for line in text.splitlines() if language in ("", "sh") else []:
            if re.match(r"(build/)?riftmod |cd ", line) and "[" not in line:
                yield shlex.split(re.split(r" {2,}| #| > ", line.replace(GAME, "game").replace("\\", "/"))[0])


def runs_until_stopped(words):
    return words[0] in ("edit", "lsp") or "--watch" in words


class Commands(GameTest):
    def provide(self, name):
        """Makes what the pages take their reader to have, under the name that they give it."""
        path = self.dir / name
        if name.startswith("examples/"):
            shutil.copytree(ROOT / name, path, ignore=shutil.ignore_patterns("build"))
        elif name in ("path/to/a/mod", "my-mod", "game/mods/my_mod", "mods/tough", "mods/healing"):
            self.write(f"{name}/entities/{path.name}.ent", BLUEPRINT % path.name)
        elif name == "entities/a.ent":
            self.write(name, BLUEPRINT % "a")
        elif name == "other.zip":
            with zipfile.ZipFile(path, "w") as archive:
                archive.writestr("entities/other.ent", BLUEPRINT % "other")
        elif name == "town.glb":
            shutil.copy(ROOT / "examples/town/maps/town.glb", path)
        elif name == "baked.glb" and not (self.dir / "town.glb").exists():
            self.riftmod("bake", as_given(ROOT / "examples/town/maps/town.glb"), "-o", name)
        elif name == "my_mod":
            self.riftmod("new", "riftbreaker-weapon", name)
        elif name == "packs":
            shutil.copytree(self.dir / "game/packs", path)
        elif name in ("schemas", "client", "items"):
            self.riftmod("new", "game", ".")
        elif name in ("mods", "build/arsenal.rift"):
            self.riftmod("build", as_given(ROOT / "examples/arsenal"), "-o", "mods/" if name == "mods" else name)

    def follow(self, lines):
        self.install_game(game_files())
        self.env["RIFTMOD_PACKS"] = as_given(self.dir / "game/packs")
        folder = self.dir
        for program, *words in lines:
            if program == "cd":
                folder /= words[0]
            elif runs_until_stopped(words):
                self.riftmod(*words, "--help")
            else:
                for word in words[1:] if words[0] != "new" else []:
                    if not (folder / word).exists():
                        self.provide(word)
                self.riftmod(*words, cwd=folder)

    def test_every_page_s_commands_succeed_in_order(self):
        scripts = {page: list(commands(page)) for page in PAGES if page not in FOLLOWED_ELSEWHERE}
        self.assertGreater(len(scripts["README.md"]), 3)
        top = self.dir
        for name, lines in scripts.items():
            with self.subTest(name):
                self.dir = top / name.removesuffix(".md")
                self.follow(lines)


class Names(GameTest):
    def test_commands_in_the_prose_exist_with_their_options(self):
        known = re.findall(r"^  (\w+(?: \w+)?)  ", self.riftmod("--help").stdout, re.M)
        helps = {name: self.riftmod(*name.split(), "--help").stdout for name in known}
        for page in PAGES:
            for line in re.findall(r"(?:`|^(?=.*\]$))riftmod ([a-z][^`\n]*)", PAGES[page], re.M):
                with self.subTest(page=page, line=line):
                    [name] = [name for name in known if f"{line} ".startswith(f"{name} ")]
                    self.assertEqual([option for option in re.findall(r"--[a-z-]+", line) if f" {option} " not in helps[name]], [])

    def test_the_calls_and_constants_exist(self):
        source = "".join(path.read_text(encoding="utf-8") for path in [*ROOT.glob("libsdk/**/*.h"), *ROOT.glob("bindings/*.cs")])
        declared = set(re.findall(r"\w+", source)) | {"rift_cell", "rift_layer", "rift_grid"}
        for page in PAGES:
            named = re.findall(r"\b(?:rift_|RIFT_|Rift[A-Z])\w*[^\W_]\b(?!\*)", PAGES[page])
            with self.subTest(page):
                self.assertEqual(sorted(set(named) - declared), [])

    def test_json_and_xml_parse(self):
        for page in PAGES:
            for language, text in blocks(page):
                with self.subTest(page=page, text=text):
                    if language == "json":
                        json.loads("{" + text + "}" if text.startswith('"') else text)
                    elif language == "xml":
                        xml.dom.minidom.parseString(text)
