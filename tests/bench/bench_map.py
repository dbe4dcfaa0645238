"""A map's bundle: its size beside the scene and the baked GLB, the time to build it, and the runtime's calls on it.

SCENES="a.glb b.gltf" measures those files in place of the generated towns.
"""
import json
import os
import shlex
import shutil
import statistics
import subprocess
from pathlib import Path

from bench_bake import generated
from measure import RIFTMOD, WORK, print_table, run_once, side_by_side

FOLDER = WORK / "map"
PROJECT, BAKED = FOLDER / "project", FOLDER / "baked.glb"
MERGED, INSTANCED = FOLDER / "merged.rift", FOLDER / "instanced.rift"
ROUNDS = 3


def make_project(scene: Path) -> int:
    """Gives the bytes of the source. Any scene but a GLB may name other files, so its folder comes along."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    if scene.suffix == ".glb":
        PROJECT.mkdir(parents=True)
        shutil.copy(scene, PROJECT)
    else:
        shutil.copytree(scene.parent, PROJECT)
    size = sum(path.stat().st_size for path in PROJECT.rglob("*") if path.is_file())
    (PROJECT / "riftmod.json").write_text(json.dumps({"id": "bench", "maps": [{"scene": scene.name, "name": "map"}]}))
    return size


def size_row(scene: Path, source_size: int) -> list[str]:
    run_once([RIFTMOD, "bake", scene, "-o", BAKED])
    baked_size = 0
    for part in FOLDER.glob("baked.*"):
        baked_size += part.stat().st_size
        part.unlink()
    costs = side_by_side([[RIFTMOD, "build", PROJECT, "-o", MERGED],
                          [RIFTMOD, "build", PROJECT, "-o", INSTANCED, "--instanced"]], ROUNDS)
    merged, instanced = MERGED.stat().st_size, INSTANCED.stat().st_size
    return [scene.stem, *(f"{size / 1e6:,.2f}" for size in (source_size, baked_size, merged, instanced)),
            f"{merged / baked_size:.1%}", f"{instanced / source_size:.0%}",
            *(f"{cost.seconds:.3f} s, {cost.peak_mib:,.0f} MiB" for cost in costs)]


def calls_row(scene: Path) -> list[str]:
    rounds = [subprocess.check_output([WORK / "map_calls", MERGED], text=True).split() for _ in range(ROUNDS)]
    return [scene.stem, *(f"{statistics.median(map(float, times)):,.2f}" for times in zip(*rounds))]


def main() -> None:
    (WORK / "bake").mkdir(parents=True, exist_ok=True)
    given = [Path(name) for name in shlex.split(os.environ.get("SCENES", ""))]
    sizes, calls = [], []
    for scene in given or [generated(2000), generated(2000, "unique"), generated(20_000), generated(100_000)]:
        sizes.append(size_row(scene, make_project(scene)))
        calls.append(calls_row(scene))
    shutil.rmtree(FOLDER)
    print_table("riftmod build of one map, with sizes in MB",
                ["Scene", "Source", "Baked GLB", "Bundle", "Instanced", "Bundle / GLB", "Instanced / source", "build",
                 "build --instanced"], sizes)
    print_table("The runtime's map calls, in microseconds",
                ["Scene", "Open", "Load a cell's high layer", "Cross a cell line", "Cast a ray of 200 m", "Cull"],
                calls)


if __name__ == "__main__":
    main()
