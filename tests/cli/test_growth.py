"""Inputs so large that work which grew by their square would take many minutes."""
import sys

from harness import ROOT, native_only
from mock_game import GameTest

sys.path.append(str(ROOT / "tests" / "support"))
from scenes import Scene  # noqa: E402


def pile(scene, mesh, count, step):
    scene.uses("EXT_mesh_gpu_instancing")
    places = scene.accessor([value for n in range(count) for value in (n * step, 0, 0)], "VEC3")
    scene.node("DetailObject", mesh=mesh, extensions={"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}})


class Growth(GameTest):
    timeout = 60

    def test_a_report_on_copies_that_all_lie_in_one_place(self):
        scene = Scene()
        pile(scene, scene.box(), 20_000, 0)
        self.write("map.glb", scene.glb())
        self.riftmod("bake", "map.glb", "-o", "out.glb", "--report", "report.html")
        self.assertIn("20,000", (self.dir / "report.html").read_text(encoding="utf-8"))

    def test_a_heap_of_pebbles_among_crates(self):
        scene = Scene()
        for size in 0.2, 2:
            pile(scene, scene.box((size, size, size)), 100_000, 2e-5)
        self.write("maps/map.glb", scene.glb())
        self.write("riftmod.json", {"id": "mod"})
        self.assertIn("200,000", self.riftmod("build", "--instanced").stdout)

    def test_a_match_with_very_many_rules(self):
        names = [f"rule_{n}" for n in range(60_000)]
        self.write("riftmod.json", {"id": "mod"})
        self.write("match.json", {"Item": {"id": "match", "Match": {
            "preset": "all", "Rule": [{"name": name, "value": 1} for name in names],
            "Preset": {"name": "all", "sets": dict.fromkeys([*names, "rule_x1"], 1)}}}})
        self.assertEqual([code for _, _, code in self.findings("check")], ["dangling-reference"])

    @native_only  # Wine has taken over a minute on so many folders.
    def test_many_dependencies_among_many_neighbours(self):
        for n in range(1500):
            self.write(f"mod{n}/riftmod.json", {"id": f"mod{n}"})
        self.write("top/riftmod.json", {"id": "top", "dependencies": {f"mod{n}": "*" if n else "^7" for n in range(250)}})
        self.assertEqual([code for _, _, code in self.findings("check", "top") if code != "nothing-checked"], ["bad-dependency"])

    def test_a_patch_for_each_blueprint_of_a_long_file(self):
        count = 30_000
        self.install_game({"entities/all.ent": "".join(
            f'EntityBlueprint\n{{\n\tname "b{n}"\n\tHealthDesc\n\t{{\n\t\thealth "1"\n\t}}\n}}\n' for n in range(count))})
        self.project({"patches/all.ent": "".join(
            f'Patch\n{{\n\tblueprint "b{n}"\n\tset "HealthDesc.health" "2"\n}}\n' for n in range(count))})
        self.riftmod("build", "mod")
        self.assertEqual(self.built("entities/all.ent").count('health "2"'), count)
