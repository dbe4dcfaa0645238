"""What the tests of `riftmod bake` share."""
import sys

from harness import ROOT, CliTest

sys.path.append(str(ROOT / "tests" / "support"))
from scenes import Glb, Scene, box_arrays, png  # noqa: E402, F401


def signed_volume(triangles):
    """Positive for closed shapes that face outward."""
    return sum(a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
               a[2] * (b[0] * c[1] - b[1] * c[0]) for a, b, c in triangles) / 6


def extent(triangles, digits=3):
    axes = list(zip(*(point for triangle in triangles for point in triangle)))
    return [round(min(axis), digits) for axis in axes], [round(max(axis), digits) for axis in axes]


class BakeTest(CliTest):
    def bake(self, scene, *options, lod="authored"):
        """Takes a Scene or a file's name. What was reported is left in `self.diagnostics`."""
        if isinstance(scene, Scene):
            scene = self.write("scene.glb", scene.glb()).name
        self.count = getattr(self, "count", 0) + 1
        output = f"baked-{self.count}.glb"
        self.diagnostics = self.json("bake", scene, "-o", output, "--lod", lod, *options)["diagnostics"]
        return self.open(output)

    def open(self, name):
        baked = Glb(self.dir / name)
        self.addCleanup(baked.close)
        return baked

    def messages(self, code):
        return [d["message"] + " " + (d.get("help") or "") for d in self.diagnostics if d["code"] == code]

    def refusal(self, name, code, *words, options=()):
        """The one error of a bake that must fail and leave the last output alone."""
        previous = self.write("kept.glb", b"previous")
        found = self.json("bake", name, "-o", "kept.glb", *options, status=1)["diagnostics"]
        (error,) = (d for d in found if d["severity"] == "error")
        self.assertEqual(error["code"], code, error)
        for word in words:
            self.assertIn(word, error["message"] + " " + (error.get("help") or ""))
        self.assertEqual(previous.read_bytes(), b"previous")
        return error
