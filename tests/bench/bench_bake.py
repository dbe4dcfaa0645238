"""`riftmod bake` beside gltfpack and beside merely writing as many bytes.

SCENES="a.glb b.gltf" measures those files in place of the generated towns and scans.
"""
import os
import shlex
import statistics
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import RIFTMOD, WORK, Command, Cost, print_table, run_once
from scan import ROUGH, make_kit, make_scan, make_sculpts, make_textured_scan
from town import make_town

from scenes import Glb  # isort: skip (town puts it on the path)

FOLDER = WORK / "bake"
OUTPUT = FOLDER / "out.glb"
CACHE_SIZE = 16
SAMPLED_TRIANGLES = 300_000
# gltfpack holds the merged world in memory, at about this many times the size of its output.
GLTFPACK_MEMORY_FACTOR = 6


@dataclass
class Result:
    cost: Cost
    size: int
    misses_per_triangle: float


def cache_misses_per_triangle(path: Path) -> float:
    """For a first-in, first-out cache, on runs of 1,000 triangles spread evenly over all that is drawn."""
    glb = Glb(path)
    lists = [primitive["indices"] for node in glb.json["nodes"] if "mesh" in node
             for primitive in glb.json["meshes"][node["mesh"]]["primitives"] if "indices" in primitive]
    runs = [(index, first, min(3000, glb.json["accessors"][index]["count"] - first))
            for index in lists for first in range(0, glb.json["accessors"][index]["count"], 3000)]
    misses = corners = 0
    for index, first, count in runs[::max(1, len(runs) * 1000 // SAMPLED_TRIANGLES)]:
        cache: deque[int] = deque(maxlen=CACHE_SIZE)
        corners += count
        for vertex in glb.values(index, first, count):
            if vertex not in cache:
                cache.append(vertex)
                misses += 1
    glb.close()
    return 3 * misses / max(corners, 1)


def measure(commands: list[Command], analyse: Callable[[Path], float] = lambda _: 0) -> list[Result]:
    """Medians of up to five turns each; a command stops taking turns after ten seconds in all.

    Each output is deleted at once, so that no command pays for flushing or evicting another's.
    """
    costs: list[list[Cost]] = [[] for _ in commands]
    facts = []
    for turn in range(5):
        for command, own in zip(commands, costs):
            if turn and sum(cost.seconds for cost in own) > 10:
                continue
            own.append(run_once(command))
            if not turn:
                facts.append((OUTPUT.stat().st_size, analyse(OUTPUT) if command[0] != "dd" else 0))
            for output in FOLDER.glob("out.*"):
                output.unlink()
    return [Result(Cost(statistics.median(c.seconds for c in own), max(c.peak_mib for c in own)), *fact)
            for own, fact in zip(costs, facts)]


def bake(scene: Path, *options: str) -> Command:
    return [RIFTMOD, "bake", scene, "-o", OUTPUT, *options]


def gltfpack(scene: Path, *options: str) -> Command:
    return ["gltfpack", "-mm", "-noq", *options, "-i", scene, "-o", OUTPUT]


def write(size: int) -> Command:
    return ["dd", "if=/dev/zero", f"of={OUTPUT}", "bs=1M", f"count={size}", "iflag=count_bytes"]


def baked_size(scene: Path, lod: str = "authored") -> int:
    run_once(bake(scene, "--lod", lod))
    size = OUTPUT.stat().st_size
    OUTPUT.unlink()
    return size


def shown(result: Result) -> str:
    return f"{result.cost.seconds:.3f} s, {result.cost.peak_mib:,.0f} MiB"


def ratio(slower: Result, faster: Result) -> str:
    return f"{slower.cost.seconds / faster.cost.seconds:.1f}"


def authored_row(scene: Path, size: int, has_peer: bool) -> list[str]:
    ours, floor, *peers = measure([bake(scene, "--lod", "authored"), write(size)] + [gltfpack(scene)] * has_peer,
                                  cache_misses_per_triangle)
    row = [scene.name, shown(ours), f"{floor.cost.seconds:.3f} s", ratio(ours, floor)]
    if not peers:
        return row + ["too little memory", "", f"{ours.misses_per_triangle:.2f}", f"{ours.size / 1e6:,.0f}"]
    (peer,) = peers
    return row + [shown(peer), ratio(peer, ours), f"{ours.misses_per_triangle:.2f} / {peer.misses_per_triangle:.2f}",
                  f"{ours.size / 1e6:,.0f} / {peer.size / 1e6:,.0f}"]


def default_row(scene: Path) -> list[str]:
    ours, floor, peer = measure([bake(scene), write(baked_size(scene, "auto")), gltfpack(scene, "-si", "0.25")])
    return [scene.name, shown(ours), f"{floor.cost.seconds:.3f} s", ratio(ours, floor), shown(peer), ratio(peer, ours)]


def generated(count: int, kind: str = "town") -> Path:
    path = FOLDER / f"{kind}-{count}.glb"
    if not path.exists() or path.stat().st_mtime < Path(__file__).with_name("town.py").stat().st_mtime:
        make_town(path, count, is_unique=kind == "unique", is_light=kind == "light")
    return path


def unrelated() -> list[Path]:
    """Scenes in which no mesh is placed twice."""
    return [*(make_scan(FOLDER / f"scan-500000.{kind}", 500_000) for kind in ("glb", "obj")),
            make_scan(FOLDER / "rough-scan-500000.glb", 500_000, ROUGH),
            make_textured_scan(FOLDER / "textured-scan-500000.glb", 500_000),
            make_scan(FOLDER / "flat-shaded-scan-200000.glb", 200_000, is_flat_shaded=True),
            make_sculpts(FOLDER / "sculpts-60.glb", 60), make_kit(FOLDER / "kit.glb")]


def print_growth() -> None:
    bakes = measure([bake(generated(count, "light")) for count in (100_000, 1_000_000)])
    floors = measure([write(result.size) for result in bakes])
    print_table("The default bake of light objects", ["", "100,000", "1,000,000", "Times as long"],
                [[label, shown(small), shown(large), ratio(large, small)]
                 for label, (small, large) in [("riftmod", bakes), ("Writing as many bytes", floors)]])


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    given = [Path(name) for name in shlex.split(os.environ.get("SCENES", ""))]
    scenes = given or [generated(2000), generated(2000, "unique"), generated(20_000), generated(100_000), *unrelated()]
    sizes = {scene: baked_size(scene) for scene in scenes}
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    fitting = [scene for scene in scenes if sizes[scene] * GLTFPACK_MEMORY_FACTOR < memory]
    print_table("bake --lod authored, beside writing as many bytes and gltfpack -mm -noq",
                ["Scene", "riftmod", "Floor", "Times the floor", "gltfpack", "Times as fast", "Cache misses a triangle",
                 "MB"], [authored_row(scene, sizes[scene], scene in fitting) for scene in scenes])
    print_table("The default bake, beside writing as many bytes and gltfpack -mm -noq -si 0.25",
                ["Scene", "riftmod", "Floor", "Times the floor", "gltfpack", "Times as fast"], [default_row(scene) for scene in fitting])
    if not given:
        print_growth()


if __name__ == "__main__":
    main()
