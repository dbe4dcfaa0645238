"""Every command and every call of the runtime on inputs of many shapes, each small, of a usual size and ten times that.

Growth is the processor time at ten times the usual size over that at the usual size, so above 10 it outruns the input.
SHAPES="word|other" picks shapes, or `runtime`, by a regular expression, SCALE multiplies their sizes, and KEEP=1 leaves the largest
inputs in build/bench/sweep.
"""
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

from measure import RIFTMOD, ROOT, WORK, Cost, print_table, run_once

sys.path.append(str(ROOT / "tests" / "support"))
from sweep import items, levels, maps, riftbreaker, runtime  # noqa: E402, F401 (each adds its shapes)
from sweep.shape import SHAPES, Run, Shape  # noqa: E402

FOLDER = WORK / "sweep"
SCALE = float(os.environ.get("SCALE", "1"))
# Caches and fresh pages make ten times the input cost somewhat more than ten times.
STEEP_GROWTH = 20


def costs_at(shape: Shape, count: int) -> list[tuple[str, Cost]]:
    home = FOLDER / re.sub(r"\W+", "_", shape.name)
    shutil.rmtree(home, ignore_errors=True)
    (home / "input").mkdir(parents=True)
    os.environ.update(RIFTMOD_CACHE_DIR=str(home / "cache"), RIFTMOD_SETTINGS_DIR=str(home / "settings"))
    runs = [Run(run) if isinstance(run, str) else run for run in shape.make(home / "input", count)]
    with chdir(home / "input"):
        costs = [(run.arguments, run_once([RIFTMOD, *shlex.split(run.arguments)], run.status)) for run in runs]
    if not os.environ.get("KEEP"):
        shutil.rmtree(home)
    return costs


def user_growth(usual: Cost, large: Cost) -> str:
    """The kernel's part is mostly fresh pages, whose price varies tenfold in a virtual machine. Short runs are split only roughly."""
    return f"{large.user_seconds / usual.user_seconds:.1f}" if usual.user_seconds else ""


def rows_of(shape: Shape) -> list[list[object]]:
    usual = max(1, round(shape.usual * SCALE))
    sizes = [costs_at(shape, count) for count in (max(3, usual // 100), usual, 10 * usual)]
    return [[shape.name, f"{usual:,}", command, *(f"{1000 * cost.seconds:,.0f}" for cost in (small, middle, large)),
             f"{middle.peak_mib:.0f}", f"{large.peak_mib:.0f}", user_growth(middle, large),
             round(large.cpu_seconds / middle.cpu_seconds, 1)]
            for (_, small), (command, middle), (_, large) in zip(*sizes)]


def print_commands(shapes: list[Shape]) -> None:
    rows = [row for shape in shapes for row in rows_of(shape)]
    header = ["Shape", "Usual size", "Command", "Small, ms", "Usual, ms", "Ten times, ms", "Usual, MiB", "Ten times, MiB",
              "Growth outside the kernel", "Growth"]
    print_table("Every command", header, rows)
    print_table(f"Those that grow more than {STEEP_GROWTH} times", header, [row for row in rows if row[-1] > STEEP_GROWTH])


def time_calls(count: int) -> dict[str, float]:
    folder = FOLDER / "runtime"
    shutil.rmtree(folder, ignore_errors=True)
    runtime.make_project(folder, count)
    run_once([RIFTMOD, "build", folder])
    lines = subprocess.check_output([WORK / "calls", folder / "build" / "mod.rift", str(count)], text=True).splitlines()
    if not os.environ.get("KEEP"):
        shutil.rmtree(folder)
    return {name: float(time) for name, time in (line.split("\t") for line in lines)}


def print_calls() -> None:
    counts = [round(count * SCALE) for count in (50, 2000, 20_000)]
    small, usual, large = map(time_calls, counts)
    print_table("Every call of the runtime, in ns, by the number of items, texts, objects and live items. Those marked (whole) go "
                "through all of them, and those marked (list) through a list of a hundredth as many.",
                ["rift_...", *(f"{count:,}" for count in counts), "Growth"],
                [[name, *(f"{times[name]:,.0f}" for times in (small, usual, large)), f"{large[name] / usual[name]:.1f}"] for name in usual])


def main() -> None:
    os.environ.pop("RIFTMOD_PACKS", None)
    wanted = re.compile(os.environ.get("SHAPES", ""))
    if shapes := [shape for shape in SHAPES if wanted.search(shape.name)]:
        print_commands(shapes)
    if wanted.search("runtime"):
        print_calls()


if __name__ == "__main__":
    main()
