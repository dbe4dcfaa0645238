"""The summary, the audit, the report and budgets, and the low layer as the command gives it."""
import base64
import math
import re
from html.parser import HTMLParser

from baking import BakeTest, Scene

HOSTILE = "wall <script>alert(1)</script> & \"'"


def street(lod_size=(8, 3, 0.5)):
    """Five walls of 12 triangles in the cells 0, 0, 1, 2 and 9 of one row. The last has an authored LOD."""
    scene = Scene()
    wall = scene.box((8, 3, 0.5), (0, 1.5, 0))
    for i, x in enumerate((6, 20, 48, 80)):
        scene.node(f"wall {i}", mesh=wall, translation=[x, 0, 16])
    last = scene.node(HOSTILE, mesh=wall, translation=[304, 0, 16])
    scene.node("DetailLOD", last, mesh=scene.box(lod_size, (0, lod_size[1] / 2, 0)))
    return scene


def bent_columns():
    """Twelve copies of one column, each a mesh of its own, at several scales and in as many cells."""
    scene = Scene()
    quads = [(24 * row + i, 24 * row + (i + 1) % 24) for row in range(8) for i in range(24)]
    indices = [index for a, b in quads for index in (a, b, b + 24, a, b + 24, a + 24)]
    for copy in range(12):
        positions = [value for row in range(9) for i in range(24)
                     for value in (math.sin(i * math.pi / 12) + copy * row / 200, row / 2, math.cos(i * math.pi / 12))]
        mesh = scene.add("meshes", primitives=[scene.primitive(positions, indices)])
        scene.node(f"column {copy}", mesh=mesh, translation=[32 * copy + 16, 0, 16], scale=[1 + copy / 2] * 3)
    return scene


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


class ReportTest(BakeTest):
    def run_bake(self, scene, *options):
        return self.json("bake", self.write("scene.glb", scene.glb()).name, "-o", "out.glb", *options)

    def test_the_low_layer_is_the_same_in_any_shard_and_with_any_jobs(self):
        def low(*options):
            return self.bake(bent_columns(), *options, lod="auto").triangles("low")

        whole = low("--jobs", 1)
        self.assertTrue(0 < len(whole) <= 12 * 384 / 4, len(whole))
        self.assertTrue(low("--jobs", 4) == whole)
        self.assertTrue(sorted(t for i in (1, 2, 3) for t in low("--shard", f"{i}/3")) == sorted(whole))

    def test_the_summary_counts_before_and_after(self):
        summary = self.run_bake(street(), "--lod", "authored")["summary"]
        self.assertEqual(summary, {
            "objects": 5, "cells": 4, "authored": 1, "derived": 0, "left_out": 4,
            "before": {"draw_calls": 5, "triangles": 60}, "high": {"draw_calls": 4, "triangles": 60},
            "low": {"draw_calls": 1, "triangles": 12}, "collider": {"draw_calls": 0, "triangles": 0},
            "worst_view": {"draw_calls": 4, "triangles": 60, "cell": 1, "radius": 1}})
        text = self.riftmod("bake", "scene.glb", "-o", "out.glb").stdout
        self.assertIn("5 objects in 4 cells of 32 m", text)
        self.assertIn("1 authored, 4 derived, 0 left out", text)

    def test_the_audit_names_only_the_object_at_fault(self):
        self.assertEqual(self.run_bake(street(), "--audit")["summary"]["exposures"], [])
        result = self.run_bake(street(lod_size=(4, 3, 0.5)), "--audit")
        self.assertEqual([(e["object"], e["cell"]) for e in result["summary"]["exposures"]], [(HOSTILE, 9)])
        (warning,) = (d for d in result["diagnostics"] if d["code"] == "low-layer-exposes")
        self.assertIn("DetailLOD that does not cover it", warning["message"])

    def test_the_audit_finds_objects_with_no_lod(self):
        exposures = self.run_bake(street(), "--audit", "--lod", "authored")["summary"]["exposures"]
        self.assertEqual(sorted(e["object"] for e in exposures), [f"wall {i}" for i in range(4)])

    def test_the_report_stands_alone_and_keeps_names_as_text(self):
        pages = []
        for jobs in (1, 3):
            self.run_bake(street(lod_size=(4, 3, 0.5)), "--report", "report.html", "--jobs", jobs)
            pages.append((self.dir / "report.html").read_text(encoding="utf-8"))
        self.assertTrue(pages[0] == pages[1])
        page = Tags(pages[0])
        self.assertIn(HOSTILE, page.text)
        names = [tag for tag, _ in page.tags]
        self.assertEqual([names.count(tag) for tag in ("script", "link", "rect", "circle", "image")], [0, 0, 16, 1, 4])
        for link in (value for _, attributes in page.tags for key, value in attributes.items() if key in ("href", "src")):
            picture = base64.b64decode(re.fullmatch("data:image/jpeg;base64,(.*)", link)[1], validate=True)
            self.assertEqual((picture[:2], picture[-2:]), (b"\xff\xd8", b"\xff\xd9"))

    def test_a_scene_with_nothing_to_merge_has_a_report_too(self):
        scene = Scene()
        scene.node("Spawn")
        self.assertEqual(self.run_bake(scene, "--report", "report.html")["summary"]["objects"], 0)
        self.assertIn("Objects: 0.", (self.dir / "report.html").read_text(encoding="utf-8"))

    def test_a_budget_names_the_cell_and_its_heaviest_objects(self):
        self.write("mod/street.glb", street().glb())

        def errors(status, **budgets):
            self.write("mod/riftmod.json", {"id": "mod", "maps": [{"scene": "street.glb"}], "budgets": budgets})
            return [d["message"] for d in self.json("build", "mod", status=status)["diagnostics"] if d["severity"] == "error"]

        self.assertEqual(errors(0, cell_triangles=24, cell_draw_calls=1, view_triangles=60, view_draw_calls=4), [])
        self.assertEqual(errors(1, cell_triangles=23), [
            "cell_0_0 (x 16, z 16) has 24 triangles, and `cell_triangles` allows 23; "
            "the heaviest are `wall 0` and 1 like it (24)"])
        self.assertEqual(len(errors(1, view_draw_calls=3)), 4)

    def test_a_projects_budget_fails_a_bake_and_the_report_outlines_the_cells(self):
        self.write("mod/street.glb", street().glb())
        self.write("mod/riftmod.json", {"id": "mod", "budgets": {"cell_triangles": 1},
                                        "maps": [{"scene": "street.glb", "budgets": {"cell_triangles": 23}}]})
        self.refusal("mod/street.glb", "over-budget", "cell_0_0", "allows 23")
        self.riftmod("bake", "mod/street.glb", "-o", "out.glb", "--report", "report.html", status=1)
        page = Tags((self.dir / "report.html").read_text(encoding="utf-8"))
        self.assertEqual([attributes["x"] for _, attributes in page.tags if attributes.get("class") == "over"], ["0"])
