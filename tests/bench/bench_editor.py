"""The item editor on large projects: what the user waits for after a keystroke, a search and a trial, beside a check."""
import json
import shutil
import statistics
import subprocess
import time
import urllib.request
from pathlib import Path

from measure import RIFTMOD, ROOT, WORK, print_table, side_by_side

ITEM = 'Item\n{{\n\tid "gun_{0}"\n\textends "rifle"\n\tname "Gun {0}"\n\ticon "icons/{1}.png"\n\tProjectile\n\t{{\n\t\tdamage {0}\n\t}}\n}}\n'
SCENARIO = {"length": 6, "Spawn": {"item": "gun_7"}, "Step": {"at": 0, "every": 0.5, "send": "trigger"}}
RUNS = 7
ICONS = 50


def make_project(folder: Path, items: int, files: int) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "items").mkdir(parents=True)
    (folder / "riftmod.json").write_text(json.dumps({"id": "many", "name": "Many", "version": "1.0.0", "game": "sandbox"}))
    shutil.copy(ROOT / "examples/arsenal/items/rifle.ent", folder)
    (folder / "icons").mkdir()
    for icon in range(ICONS):
        shutil.copy(ROOT / "docs/images/editor-form.png", folder / f"icons/{icon}.png")
    for file in range(files):
        (folder / f"items/{file}.ent").write_text("".join(ITEM.format(index, index % ICONS) for index in range(file, items, files)))


def seconds_for(address: str, name: str, **request: object) -> float:
    start = time.perf_counter()
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address + name, json.dumps(request).encode()) as response:
        reply = json.load(response)
    assert "refusal" not in reply, reply["refusal"]
    return time.perf_counter() - start


def measure(folder: Path) -> list[float]:
    with subprocess.Popen([RIFTMOD, "edit", folder, "--no-browser", "--format", "json"], stdout=subprocess.PIPE) as server:
        try:
            address = json.loads(server.stdout.readline())["address"]
            opening = seconds_for(address, "view", item="gun_7")
            rounds = [[seconds_for(address, "edit", item="gun_7", action="set", path=["weight", 0], value=str(run)),
                       seconds_for(address, "view", item="gun_7", search=f"gun {run}9"),
                       seconds_for(address, "trial", item="gun_7", scenario=SCENARIO)] for run in range(RUNS)]
        finally:
            server.kill()
    return [opening, *map(statistics.median, zip(*rounds))]


def main() -> None:
    folder, rows = WORK / "editor", []
    for items, files in ((500, 500), (5000, 5000), (5000, 1), (50000, 500)):
        make_project(folder, items, files)
        seconds = [side_by_side([[RIFTMOD, "check", folder]], 1)[0].seconds, *measure(folder)]
        rows.append([f"{items:,}", f"{files:,}", *(f"{each * 1000:.0f} ms" for each in seconds)])
    shutil.rmtree(folder)
    print_table(f"The item editor, with {ICONS} large icons", ["Items", "Files", "riftmod check", "Opening", "A keystroke", "A search", "A trial"], rows)


if __name__ == "__main__":
    main()
