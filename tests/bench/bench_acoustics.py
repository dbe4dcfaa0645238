"""The bake of a map's sound: how it grows with the map, its rays beside Embree's, and the runtime's calls.

SCENES="a.glb b.gltf" measures those files in place of the generated towns.
"""
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

from bench_bake import generated
from bench_map import FOLDER, PROJECT, make_project
from measure import RIFTMOD, WORK, Cost, print_table, run_once

BUNDLE = FOLDER / "sound.rift"
SHARDS = 4


def output_of(*command: str | Path) -> Any:
    return json.loads(subprocess.check_output(command))


def build(scene: Path, has_acoustics: bool, *options: str) -> Cost:
    settings = {"scene": scene.name, "name": "map", "lod": "authored", "colliders": "box", "acoustics": has_acoustics}
    (PROJECT / "riftmod.json").write_text(json.dumps({"id": "bench", "maps": [settings]}))
    return run_once([RIFTMOD, "build", PROJECT, "-o", BUNDLE, *options])


def growth_row(scene: Path) -> list[str]:
    """What the sound adds to a build. The area is that of the cells that hold something."""
    make_project(scene)
    without = build(scene, False)
    shard = build(scene, True, "--shard", f"2/{SHARDS}").cpu_seconds - without.cpu_seconds
    cost = build(scene, True)
    facts = output_of(RIFTMOD, "inspect", BUNDLE, "--format", "json")
    (cells,), (sound,) = facts["maps"], facts["acoustics"]
    area, cpu = cells["cells"] * cells["cell_size"] ** 2 / 1e6, cost.cpu_seconds - without.cpu_seconds
    return [scene.stem, f"{area:.2f}", f"{cost.seconds - without.seconds:.2f} s, {cost.peak_mib:,.0f} MiB", f"{cpu:.2f}",
            f"{cpu / area:.1f}", f"{shard / cpu:.0%}", f"{sound['stored_voxels'] / sound['grid_voxels']:.0%}",
            f"{sound['bytes'] / 1e6:.1f}"]


def calls_row(scene: Path) -> list[str]:
    times = subprocess.check_output([WORK / "sound_calls", BUNDLE], text=True).split()
    return [scene.stem, *(f"{float(time):,.1f}" for time in times)]


def rays_row(scene: Path, colliders: str) -> list[str]:
    race = output_of(WORK / "sound_rays", scene, colliders)
    ours, *embree = race["entrants"]
    best = max(embree, key=lambda entrant: entrant["rate"])
    single = max(entrant["rate"] for entrant in embree if "single" in entrant["name"])
    return [scene.stem, f"{colliders}, {race['triangles']:,}", f"{ours['rate'] / 1e6:.1f}",
            f"{best['rate'] / 1e6:.1f} ({best['name']})", f"{ours['rate'] / best['rate']:.2f}", f"{single / 1e6:.1f}",
            f"{race['hits'] / race['rays']:.0%}", f"{best['differences']:,} of {race['rays']:,}"]


def main() -> None:
    (WORK / "bake").mkdir(parents=True, exist_ok=True)
    given = [Path(name) for name in shlex.split(os.environ.get("SCENES", ""))]
    scenes = given or [generated(2000), generated(20_000)]
    growth, calls = zip(*((growth_row(scene), calls_row(scene)) for scene in scenes))
    shutil.rmtree(FOLDER)
    print_table("What acoustics adds to riftmod build, with box colliders",
                ["Scene", "km²", "Time, and the build's memory", "CPU s", "CPU s a km²", f"One shard of {SHARDS}",
                 "Voxels stored", "MB"], growth)
    races = [(scene, "box") for scene in scenes] + [(scene, "mesh") for scene in given or scenes[:1]]
    print_table("Millions of the sound bake's rays a second, on one thread",
                ["Scene", "Colliders, triangles", "riftmod", "Embree at its best", "Share of Embree",
                 "Embree, single rays", "Rays that hit", "Answers over 1 cm apart"], [rays_row(*race) for race in races])
    print_table("The runtime's calls for sound, in microseconds",
                ["Scene", "Create", "Reverb", "Occlusion of a blocked line: median", "99th percentile"], calls)


if __name__ == "__main__":
    main()
