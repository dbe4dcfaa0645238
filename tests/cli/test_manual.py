"""The site that `schema docs` writes."""
import json
import re
import shutil
import subprocess
import unittest
from html.parser import HTMLParser

from baking import Scene
from harness import ROOT, native_only, needs_node_modules
from mock_game import GameTest, braces

HOSTILE = "<script>alert(1)</script>"


class Page(HTMLParser):
    """The text of each part that has an id, with single spaces, and all that the page links to."""

    def __init__(self, path):
        super().__init__()
        self.parts, self.part, self.links, self.tags = {"": ""}, "", [], []
        self.feed(path.read_text(encoding="utf-8"))
        self.parts = {name: " ".join(text.split()) for name, text in self.parts.items()}
        self.text = " ".join(self.parts.values())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append(tag)
        self.links += [attributes[name] for name in ("href", "src") if name in attributes]
        if "id" in attributes:
            assert attributes["id"] not in self.parts, attributes
        self.part = attributes.get("id", "" if tag in ("h2", "section") else self.part)
        self.parts[self.part] = self.parts.get(self.part, "") + " " * (tag not in ("code", "a"))

    def handle_data(self, data):
        self.parts[self.part] += data


class Manual(GameTest):
    def page(self, name, folder="site"):
        return Page(self.dir / folder / name)

    def index(self, folder="site"):
        text = (self.dir / folder / "index.js").read_text(encoding="utf-8")
        return json.loads(re.fullmatch(r"window.manualIndex = (.*),\n\];\n", text, re.DOTALL)[1] + "]")

    def hostile_project(self):
        self.riftmod("new", "game", "mod")
        field = {"type": "text", "doc": f"`{HOSTILE}` ` $ @ %s", "default": HOSTILE}
        self.write("mod/schemas/more.json", {
            "game": {"doc": HOSTILE}, "enums": {"<script>": {"values": HOSTILE}}, "names": {"<script>": {}},
            "components": {"<script>": {"doc": HOSTILE, "fields": {"<script>": field, "search": "text"}},
                           "CON": {}, "con": {}, "../up": {}, "武器": {}, "x" * 400: {}}})
        self.write("mod/items/a&b'.json", {"Item": {"id": "<script>", "name": HOSTILE, "<script>": {"<script>": "</pre>" + HOSTILE}}})

    def test_a_field_has_its_type_default_range_and_uses(self):
        self.write("mod/riftmod.json", {"id": "mod"})
        self.write("mod/a.ent", 'Item\r\n{\r\n\tid "a"\r\n\tProjectile\r\n\t{\r\n\t\tpellets "8"\r\n\t}\r\n}\r\n'.encode("utf-16"))
        self.write("mod/b.json", json.dumps({"Item": [{"id": f"b{i}", "Projectile": {"pellets": 3}} for i in range(100)]}))
        self.write("mod/c.xml", '<Item id="c">\n<Projectile pellets="8"/><Point name="p"><position y="2"/></Point></Item>')
        self.write("mod/broken.json", "{")
        self.assertEqual(self.json("schema", "docs", "mod")["files"], 3)
        page = self.page("component-projectile.html", "mod/build/manual")
        self.assertEqual(page.parts[".pellets"],
                         "pellets integer default 1 from 1 to 256 102 uses Projectiles in one shot. In use: 3 8 2 values, from 3 to 8 "
                         'Value Uses First in 3 100 b.json:1 8 2 a.ent:6 a.ent:6 Projectile { pellets "8" } }')
        self.assertIn("102 uses in 3 files of the project", page.text)
        self.assertIn("y 2 1 c.xml:2", self.page("component-point.html", "mod/build/manual").parts[".position"])

    def test_packs_give_the_uses_and_fields_that_the_schema_lacks(self):
        blueprint = 'EntityBlueprint { name "b/%s"; HealthDesc { max_health "%s" }; NovelDesc { novelty "1" } }'
        self.install_game({f"entities/{i}.ent": braces(blueprint % (i, 5)) for i in range(1001)})
        self.install_game({"entities/0.ent": braces(blueprint % (0, 70))}, pack="01_patch.zip")
        del self.env["RIFTMOD_PACKS"]
        self.riftmod("schema", "docs", "--packs", "game", "-o", "site")
        self.assertRegex(self.page("component-health_desc.html").parts[".max_health"], r" 5 1,000 entities/1.ent:6 70 1 entities/0.ent:6 ")
        self.assertIn(".novelty", self.page("component-novel_desc.html").parts)
        self.assertIn([7, "b/999", "blueprint", "", "names-blueprint-2.html#.b_999"], self.index())

    def test_a_mod_without_a_project_is_for_the_riftbreaker(self):
        self.write("mod/entities/a.ent", braces('EntityBlueprint { name "a"; HealthDesc { max_health "12" } }'))
        self.riftmod("schema", "docs", "mod", "-o", "site")
        self.assertIn("12 1 entities/a.ent:6", self.page("component-health_desc.html").parts[".max_health"])

    def test_every_link_leads_to_a_part_of_the_site_and_names_stay_text(self):
        self.hostile_project()
        self.riftmod("schema", "docs", "mod", "-o", "site")
        names = [path.name for path in (self.dir / "site").iterdir()]
        self.assertEqual(len({name.lower() for name in names}), len(names))
        pages = {name: self.page(name) for name in names if name.endswith(".html")}
        links = [(name, link) for name, page in pages.items() for link in page.links if link != "data:,"]
        for origin, link in links + [("index.js", entry[4]) for entry in self.index()]:
            file, _, anchor = link.partition("#")
            self.assertTrue(anchor in pages[file or origin].parts if anchor else file in names, f"{origin}: {link}")
        self.assertEqual({page.tags.count("script") for page in pages.values()}, {2})
        self.assertIn(f"{HOSTILE} ` $ @ %s", pages["component-script.html"].parts[".script"])

    def test_the_rules_are_those_that_explain_prints(self):
        self.riftmod("schema", "docs")
        parts = self.page("rules.html", "manual").parts
        for code, summary in re.findall(r"^## (.*)\n\n(.*) \(\w+\)\.$", self.riftmod("explain").stdout, re.MULTILINE):
            self.assertIn(summary.replace("`", ""), parts[code])

    def test_the_bytes_are_the_same_with_any_number_of_jobs(self):
        shutil.copytree(ROOT / "examples/arsenal", self.dir / "mod", ignore=shutil.ignore_patterns("build"))
        for jobs in (1, 5):
            self.riftmod("schema", "docs", "mod", "-o", f"site{jobs}", "--jobs", jobs)
        self.assertTrue(self.contents("site1") == self.contents("site5"))

    def test_a_schema_that_repeats_a_long_text_without_end_is_refused(self):
        self.riftmod("new", "game", "mod")
        blocks = {f"Copy{i}": {"like": "Wordy"} for i in range(1000)}
        self.write("mod/schemas/more.json", {"blocks": {"Wordy": {"fields": {"a": {"type": "text", "doc": "x" * 40000}}}, **blocks}})
        self.assertEqual([code for _, _, code in self.findings("schema", "docs", "mod")], ["over-limit"])
        self.assertIn("over-limit", self.riftmod("schema", "export", "mod", status=1).stdout)
        self.riftmod("build", "mod")

    def test_another_folder_is_left_alone(self):
        mine = self.write("site/index.html", "mine")
        self.riftmod("schema", "docs", "-o", "site", status=2)
        self.riftmod("schema", "docs", "--packs", "nowhere", "-o", "other", status=2)
        self.assertEqual((mine.read_text(), (self.dir / "other").exists()), ("mine", False))

    @native_only
    @needs_node_modules
    @unittest.skipUnless(shutil.which("chromium"), "needs chromium")
    def test_in_a_browser(self):
        self.hostile_project()
        self.riftmod("schema", "docs", "mod", "-o", "site")
        fields = {f"field_{i}": "number" for i in range(50)}
        self.write("big/game.json", {"game": {"name": "big"}, "components": {f"Part{i}": {"fields": fields} for i in range(100)}})
        self.riftmod("schema", "docs", "big", "-o", "big-site")
        scene = Scene()
        wall = scene.node(HOSTILE, mesh=scene.box((8, 3, 0.5), (0, 1.5, 0)))
        scene.node("DetailLOD", wall, mesh=scene.box((2, 1, 0.5), (0, 0.5, 0)))
        self.write("scene.glb", scene.glb())
        self.riftmod("bake", "scene.glb", "-o", "baked.glb", "--report", "report.html")
        run = subprocess.run(["node", ROOT / "tests/cli/manual.mjs", shutil.which("chromium"), "site", "big-site", "report.html"],
                             cwd=self.dir, capture_output=True, encoding="utf-8", timeout=300)
        self.assertEqual(run.returncode, 0, run.stderr)
