"""Ticking 100,000 behaviours, beside the same machines written by hand in Lua 5.4. The target is 5 times as fast."""
import json
import statistics
import subprocess
import sys
from pathlib import Path

from measure import RIFTMOD, ROOT, WORK, print_table

COUNT, TICKS, RUNS = 100_000, 300, 3
RIFLE = {"id": "rifle", "Magazine": {"size": 5}, "Heat": {"per_shot": 0.9}, "Behaviour": {"State": [
    {"name": "ready", "Transition": [{"on": "trigger", "when": "ammo > 0 and heat < 1", "do": "fire", "to": "cycling"},
                                     {"on": "trigger", "when": "ammo == 0", "to": "reloading"}]},
    {"name": "cycling", "Transition": {"after": "0.4s", "to": "ready"}},
    {"name": "reloading", "Transition": {"after": "2s", "do": "reload", "to": "ready"}}]}}
ENGINE = {"id": "engine", "Behaviour": {"Variable": [{"name": "fuel", "min": "0"}, {"name": "work"}], "State": [
    {"name": "idle", "Transition": {"on": "trigger", "do": "fuel = 2", "to": "running"}},
    {"name": "running", "during": ["fuel -= dt", "work += 10 * dt"],
     "Transition": {"when": "fuel == 0", "do": "noise work", "to": "idle"}}]}}
LOADS = [("Rifles, each triggered every 10 s", "rifle", 300), ("Rifles, each triggered every second", "rifle", 30),
         ("Engines that do sums in every tick", "engine", 30)]


def run(source: Path, item: str, period: int) -> list[str]:
    command = [WORK / "behaviours", source, f"bench:{item}", str(COUNT), str(TICKS), str(period)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()


def main() -> None:
    project = WORK / "behaviour"
    project.mkdir(parents=True, exist_ok=True)
    (project / "riftmod.json").write_text('{"id": "bench"}')
    (project / "items.json").write_text(json.dumps({"Item": [RIFLE, ENGINE]}))
    subprocess.run([RIFTMOD, "build", project], check=True, stdout=subprocess.DEVNULL)
    sources = [project / "build" / "bench.rift", ROOT / "tests" / "bench" / "behaviours.lua"]
    rows = []
    for title, item, period in LOADS:
        ours, theirs = zip(*([run(source, item, period) for source in sources] for _ in range(RUNS)))
        if ours[0][1] != theirs[0][1]:
            sys.exit(f"{title}: {ours[0][1]} events, but {theirs[0][1]} in Lua")
        runtime, lua = (statistics.median(float(result[0]) for result in side) * 1000 / TICKS for side in (ours, theirs))
        rows.append([title, f"{runtime:.3f}", f"{lua:.3f}", f"{lua / runtime:.1f}", ours[0][1], ours[0][2]])
    print_table(f"A tick of {COUNT:,} behaviours", ["Load", "riftmod, ms", "Lua 5.4, ms", "Times as fast", "Events", "Allocations"], rows)


if __name__ == "__main__":
    main()
