"""What the benchmarks share: timing whole commands side by side, and printing a table."""
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RIFTMOD = ROOT / "build" / "riftmod"
WORK = ROOT / "build" / "bench"

Command = Sequence[str | Path]


@dataclass
class Cost:
    seconds: float
    peak_mib: float
    # User and system time, which other work on the machine changes little.
    cpu_seconds: float = 0
    # The part of that which is not the kernel's.
    user_seconds: float = 0


def run_once(command: Command, status: int = 0) -> Cost:
    """GNU time starts the command, since a child of Python would count Python's memory as its own."""
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    run = subprocess.run(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    seconds = time.perf_counter() - start
    if run.returncode != status:
        sys.exit(f"{' '.join(map(str, command))} exited with {run.returncode} in {Path.cwd()}:\n{run.stderr.decode(errors='replace')[-2000:]}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    user, system = after.ru_utime - before.ru_utime, after.ru_stime - before.ru_stime
    return Cost(seconds, int(run.stderr.split()[-1]) / 1024, user + system, user)


def side_by_side(commands: Sequence[Command], runs: int = 5, before: Callable[[], object] = lambda: None) -> list[Cost]:
    """Each command's median time and largest peak. They take turns, so that a busy spell costs them alike."""
    rounds = []
    for _ in range(runs):
        before()
        rounds.append([run_once(command) for command in commands])
    return [Cost(statistics.median(c.seconds for c in costs), max(c.peak_mib for c in costs)) for costs in zip(*rounds)]


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """As Markdown, ready for the docs."""
    cells = [[str(cell) for cell in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells)]
    lines = ["| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |" for row in cells]
    lines.insert(1, "|" + "|".join("-" * (width + 2) for width in widths) + "|")
    print(f"\n{title}\n", *lines, sep="\n", flush=True)
