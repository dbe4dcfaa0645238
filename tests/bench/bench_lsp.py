"""From a keystroke to its diagnostics in `riftmod lsp`, beside a full `riftmod check` of the same 5,000 files."""
import json
import random
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from bench_check import as_ent, blueprint
from bench_items import BASE, item_text
from measure import RIFTMOD, ROOT, WORK, print_table, side_by_side

sys.path.append(str(ROOT / "tests" / "support"))
from lsp_client import Client  # noqa: E402

FILES = 5000
QUICK_ROUNDS = 20
# The server waits up to a second before a whole check, which must then end too.
QUIET_SECONDS = 1.5


@dataclass
class Edit:
    """`typed` goes in after `after` a letter at a time, and is then rubbed out. Each letter leaves the finding `code`."""
    title: str
    file: str
    after: str
    typed: str
    code: str


def make_items(folder: Path) -> list[Edit]:
    subprocess.run([RIFTMOD, "new", "item", folder], check=True, stdout=subprocess.DEVNULL)
    (folder / "items" / "base.json").write_text(json.dumps({"Item": BASE}))
    for number in range(FILES):
        (folder / "items" / f"gun_{number}.ent").write_text(item_text(number))
    return [Edit("a field", "items/gun_2501.ent", "\t\tdamage", "qx", "unknown-field"),
            Edit("a reference", "items/gun_2501.ent", 'extends "gun_2500', "qx", "dangling-reference"),
            Edit("the base of all", "items/base.json", '"speed', "qx", "unknown-field")]


def make_blueprints(folder: Path) -> list[Edit]:
    chance = random.Random(1)
    (folder / "entities").mkdir(parents=True)
    for number in range(FILES):
        (folder / "entities" / f"{number}.ent").write_text(as_ent({"EntityBlueprint": blueprint("mod", number, chance)}))
    return [Edit("a field", "entities/4321.ent", "max_health", "q", "unknown-field"),
            Edit("a value", "entities/4321.ent", 'max_health "', "qx", "wrong-value")]


def type_in(client: Client, uri: str, edit: Edit, rounds: int, pause: float) -> list[float]:
    at = client.texts[uri].index(edit.after) + len(edit.after)
    strokes = [(at + n, at + n, letter) for n, letter in enumerate(edit.typed)]
    strokes += [(at + n, at + n + 1, "") for n in reversed(range(len(edit.typed)))]
    times = []
    for stroke in strokes * rounds:
        client.wait_until(lambda: False, pause)
        start = time.perf_counter()
        client.change(uri, *stroke)
        codes = [found["code"] for found in client.diagnostics(uri)]
        times.append(time.perf_counter() - start)
        if (edit.code in codes) == (stroke == strokes[-1]):
            sys.exit(f"typing in {edit.title} gave {codes}")
    return times


def processor_seconds(client: Client) -> float:
    """Linux numbers the clock of all a process's threads after its id."""
    return time.clock_gettime(~client.process.pid << 3 | 2)


def bench(title: str, folder: Path, edits: list[Edit]) -> list[list[str]]:
    full, = side_by_side([[RIFTMOD, "check", folder]])
    client = Client([RIFTMOD, "lsp"])
    client.start(folder.as_uri())
    rows = []
    for edit in edits:
        uri = (folder / edit.file).as_uri()
        client.open(uri, (folder / edit.file).read_text())
        client.diagnostics(uri)
        slow = type_in(client, uri, edit, 1, QUIET_SECONDS)
        quick = type_in(client, uri, edit, QUICK_ROUNDS, 0)
        before = processor_seconds(client)
        client.wait_until(lambda: False, QUIET_SECONDS)
        medians = [statistics.median(times) for times in (quick, slow)]
        rows.append([title, edit.title, f"{1000 * full.seconds:.0f}", *(f"{1000 * median:.2f} (1/{full.seconds / median:.0f})" for median in medians),
                     f"{1000 * max(quick + slow):.1f}", f"{1000 * (processor_seconds(client) - before):.0f}"])
    client.stop()
    return rows


if __name__ == "__main__":
    table = []
    for name, make in (("Items", make_items), ("Riftbreaker", make_blueprints)):
        top = WORK / "lsp"
        shutil.rmtree(top, ignore_errors=True)
        table += bench(name, top, make(top))
        shutil.rmtree(top)
    print_table(f"From a keystroke to its diagnostics, among {FILES:,} files, in ms (target: at most 1/20 of a full check)",
                ["Mod", "Typing in", "Full check", "Steadily", "After a pause", "Slowest", "Background CPU once typing pauses"], table)
