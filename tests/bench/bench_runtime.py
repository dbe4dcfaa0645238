"""Opening bundles and looking items up in them, beside SQLite holding the same items."""
import json
import shutil
import sqlite3
import statistics
import subprocess
import sys
from pathlib import Path

from measure import RIFTMOD, WORK, print_table

FOLDER = WORK / "runtime"
ROUNDS = 3
Item = tuple[str, str, str, float, int, str, float, float, int, float]


def item(number: int, mod_count: int) -> Item:
    return (f"mod{number % mod_count:03}:item_{number}", f"Item {number}", f"The {number}th of its kind.",
            number % 64 / 4, 1 + number % 50, "weapon", 1 + number % 97, 100 + number % 400, 1 + number % 8,
            number % 10 / 2)


def source(row: Item) -> str:
    return ('Item\n{{\nid "{}"\nname "{}"\ndescription "{}"\nweight {}\nstack {}\ntag "{}"\n'
            'Projectile\n{{\ndamage {}\nspeed {}\npellets {}\nspread {}\n}}\n}}\n').format(*row)


def build_mods(count: int, mod_count: int) -> Path:
    """One bundle, or a folder of them."""
    mods = FOLDER / f"{count}-in-{mod_count}"
    for mod in range(mod_count):
        project = FOLDER / "project"
        project.mkdir(parents=True, exist_ok=True)
        (project / "riftmod.json").write_text(json.dumps({"id": f"mod{mod:03}", "version": "1.0.0"}))
        (project / "items.ent").write_text("".join(source(item(n, mod_count)) for n in range(mod, count, mod_count)))
        subprocess.run([RIFTMOD, "build", project, "-o", mods / f"{mod}.rift"], check=True, stdout=subprocess.DEVNULL)
    return mods if mod_count > 1 else mods / "0.rift"


def build_database(count: int) -> Path:
    path = FOLDER / f"{count}.db"
    database = sqlite3.connect(path)
    database.execute("CREATE TABLE items (id TEXT PRIMARY KEY, name TEXT, description TEXT, weight REAL, stack INTEGER,"
                     " tag TEXT, damage REAL, speed REAL, pellets INTEGER, spread REAL) WITHOUT ROWID")
    database.executemany("INSERT INTO items VALUES (?,?,?,?,?,?,?,?,?,?)", sorted(item(n, 1) for n in range(count)))
    database.commit()
    database.execute("VACUUM")
    database.close()
    return path


def measure(count: int, stores: list[tuple[int, Path]]) -> list[tuple[float, float]]:
    """Each store's time to open and to look up. They take turns, and must all read the same."""
    rounds = [[subprocess.check_output([WORK / "lookups", str(count), str(mods), path], text=True).split()
               for mods, path in stores] for _ in range(ROUNDS)]
    if len({result[2] for results in rounds for result in results}) != 1:
        sys.exit("the bundles and the database do not hold the same values")
    return [(statistics.median(float(r[0]) for r in results), statistics.median(float(r[1]) for r in results))
            for results in zip(*rounds)]


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    beside, mounted = [], []
    for count in (1_000, 100_000):
        stores = [(1, build_mods(count, 1)), (1, build_database(count)), (200, build_mods(count, 200))]
        ours, theirs, many = measure(count, stores)
        beside.append([f"{count:,}", f"{ours[0]:.1f} µs", f"{theirs[0]:.1f} µs", f"{theirs[0] / ours[0]:.1f}x",
                       f"{ours[1]:.0f} ns", f"{theirs[1]:.0f} ns", f"{theirs[1] / ours[1]:.1f}x"])
        mounted.append([f"{count:,}", f"{ours[1]:.0f} ns", f"{many[1]:.0f} ns", f"{many[1] / ours[1]:.2f}x",
                        f"{many[0] / 1000:.1f} ms"])
    print_table("The runtime beside SQLite: a look-up finds an item by id and reads three values (targets: 2x and 5x)",
                ["Items", "Open and look up", "SQLite", "Faster", "Look up", "SQLite", "Faster"], beside)
    print_table("The same items spread over 200 mounted bundles (target: at most 2x)",
                ["Items", "Look up in one", "In 200", "Cost", "Mount all 200"], mounted)
    shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main()
