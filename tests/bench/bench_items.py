"""Building items beside checking them, and a saved item's way into a running client beside a full build."""
import ctypes
import json
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from measure import RIFTMOD, ROOT, WORK, print_table, side_by_side
from town import make_town

ITEMS_IN_A_FILE = 100
SAVES = 21

BASE = {"id": "gun", "abstract": True, "icon": "icons/ash.png", "tag": "gun", "Projectile": {"speed": 250}, "Magazine": {"size": 30},
        "Slot": {"name": "scope", "accepts": "optic"},
        "Behaviour": {"State": [{"name": "ready", "Transition": {"on": "trigger", "when": "ammo > 0", "do": "fire", "to": "cycling"}},
                                {"name": "cycling", "Transition": {"after": "0.1s", "to": "ready"}}]}}


def item_text(number: int) -> str:
    """Each ten items are a family: the first extends the base, and the others extend the first."""
    base = f"gun_{number - number % 10}" if number % 10 else "gun"
    return (f'Item\n{{\n\tid "gun_{number}"\n\textends "{base}"\n\tname "Gun {number}"\n\ttag "lot_{number % 97}"\n\tweight {1 + number % 40 / 8}\n'
            f'\tProjectile\n\t{{\n\t\tdamage {5 + number % 50}\n\t\tspread {number % 7}\n\t}}\n'
            f'\tRecipe\n\t{{\n\t\tIngredient\n\t\t{{\n\t\t\titem "wood"\n\t\t\tcount {1 + number % 9}\n\t\t}}\n\t}}\n}}\n')


def make_project(name: str, count: int) -> Path:
    folder = WORK / name
    shutil.rmtree(folder, ignore_errors=True)
    subprocess.run([RIFTMOD, "new", "item", folder], check=True, stdout=subprocess.DEVNULL)
    (folder / "items" / "base.json").write_text(json.dumps({"Item": BASE}))
    for first in range(0, count, ITEMS_IN_A_FILE):
        (folder / "items" / f"guns_{first}.ent").write_text("".join(map(item_text, range(first, first + ITEMS_IN_A_FILE))))
    return folder


def bench_building() -> None:
    small, large = make_project("items_small", 10_000), make_project("items_large", 100_000)
    costs = side_by_side([[RIFTMOD, command, folder] for folder in (small, large) for command in ("check", "build")])
    rows = [[f"{count:,}", f"{check.seconds:.3f}", f"{build.seconds:.3f}", f"{build.seconds / check.seconds:.2f}",
             f"{build.seconds / costs[1].seconds:.1f}", f"{build.peak_mib:.0f}"]
            for count, check, build in [(10_000, *costs[:2]), (100_000, *costs[2:])]]
    print_table("Building items (targets: at most 2 times the check, and 12 times 10,000)",
                ["Items", "check, s", "build, s", "build / check", "build / 10,000", "MiB"], rows)
    shutil.rmtree(small)
    shutil.rmtree(large)


class Data(ctypes.Structure):
    _fields_ = [("source", ctypes.c_void_p), ("at", ctypes.c_uint32), ("end", ctypes.c_uint32)]


class OpenOptions(ctypes.Structure):
    _fields_ = [("allocator", ctypes.c_void_p * 3), ("game", ctypes.c_char_p), ("is_live", ctypes.c_bool)]


class Client:
    """The runtime, used as a game uses it for live editing."""

    def __init__(self, bundle: Path) -> None:
        self.runtime = ctypes.CDLL(str(ROOT / "build" / "libriftmod.so"))
        self.runtime.rift_mods_open.restype = self.runtime.rift_mods_reload.restype = ctypes.c_void_p
        self.runtime.rift_definition_find.restype = Data
        self.mods = ctypes.c_void_p(self.runtime.rift_mods_open(bytes(bundle), ctypes.byref(OpenOptions(is_live=True)), None))

    def wait_for(self, item: str) -> None:
        deadline = time.perf_counter() + 60
        while not self.runtime.rift_definition_find(self.mods, item.encode(), None).source:
            if time.perf_counter() > deadline:
                raise TimeoutError(f"{item} never reached the client")
            if fresh := self.runtime.rift_mods_reload(self.mods, None):
                self.runtime.rift_mods_close(self.mods)
                self.mods = ctypes.c_void_p(fresh)
            else:
                time.sleep(0.0002)


def seconds_from_save_to_client(folder: Path) -> float:
    times = []
    with subprocess.Popen([RIFTMOD, "build", folder, "--watch"], stdout=subprocess.PIPE, text=True) as watcher:
        try:
            next(line for line in watcher.stdout or () if line.startswith("Watching"))
            client = Client(folder / "build" / f"{folder.name}.rift")
            for number in range(SAVES):
                time.sleep(0.1)
                start = time.perf_counter()
                (folder / "items" / "edited.ent").write_text(item_text(1000 + 10 * number))
                client.wait_for(f"{folder.name}:gun_{1000 + 10 * number}")
                times.append(time.perf_counter() - start)
        finally:
            watcher.kill()
    return statistics.median(times)


def bench_watching() -> None:
    folder = make_project("items_watched", 100)
    (folder / "maps").mkdir()
    make_town(folder / "maps" / "town.glb", 20_000)
    full, = side_by_side([[RIFTMOD, "build", folder]])
    saved = seconds_from_save_to_client(folder)
    print_table("From saving an item to seeing it in the client (target: under a tenth of a full build)",
                ["Project", "Full build, ms", "Save to client, ms", "Share"],
                [["100 items, a map of 20,000 objects", f"{1000 * full.seconds:.0f}", f"{1000 * saved:.1f}", f"{saved / full.seconds:.3f}"]])
    shutil.rmtree(folder)


if __name__ == "__main__":
    bench_building()
    bench_watching()
