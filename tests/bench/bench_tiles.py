"""Laying out a tile map and baking it, at the usual size and at ten and a hundred times that area."""
import json
import re
import shutil
import sys
from pathlib import Path

from measure import RIFTMOD, ROOT, WORK, print_table, side_by_side

sys.path.append(str(ROOT / "tests" / "cli"))
import tile_sets  # noqa: E402

FOLDER = WORK / "tiles"
SIDES = (12, 38, 120)


def write_city(side: int) -> Path:
    """The example's tiles, all drawn."""
    project = FOLDER / f"city{side}"
    shutil.copytree(ROOT / "examples" / "tile-city" / "models", project / "models")
    shutil.copytree(ROOT / "examples" / "tile-city" / "tiles", project / "tiles")
    shutil.copy(ROOT / "examples" / "tile-city" / "tiles.ent", project)
    (project / "riftmod.json").write_text(json.dumps({"id": "city", "maps": ["map.json"]}))
    (project / "map.json").write_text(json.dumps({"TileMap": {"use": "tiles.ent", "size": [side, side], "border": "lot"}}))
    return project


def bench_city() -> None:
    rows = []
    for side in SIDES:
        project = write_city(side)
        check, build = side_by_side([[RIFTMOD, "check", project], [RIFTMOD, "build", project]], runs=3)
        rows.append([f"{side} x {side}", f"{1000 * check.seconds:.0f} ms", f"{1000 * build.seconds:.0f} ms",
                     f"{1e6 * build.seconds / side ** 2:.0f} us", f"{build.peak_mib:.0f} MiB"])
    print_table("A drawn city of about 20 objects a tile", ["Tiles", "check", "build", "build, a tile", "Memory"], rows)


def write_hard_map(name: str, side: int) -> Path:
    project = FOLDER / f"{re.sub('[^a-z]', '_', name)}{side}"
    project.mkdir()
    files = {"riftmod.json": json.dumps({"id": "hard", "maps": ["map.json"]}),
             "map.json": json.dumps(tile_sets.hard_maps(side)[name]), **tile_sets.SCENES}
    for file, text in files.items():
        (project / file).write_text(text)
    return project


def bench_search() -> None:
    rows = []
    for name in tile_sets.hard_maps(SIDES[0]):
        costs = side_by_side([[RIFTMOD, "check", write_hard_map(name, side)] for side in SIDES], runs=3)
        rows.append([name, *(f"{1000 * cost.seconds:.0f} ms" for cost in costs)])
    print_table("`check` on sets that need search", ["Set", *(f"{side} x {side}" for side in SIDES)], rows)


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    bench_city()
    bench_search()
    shutil.rmtree(FOLDER)
