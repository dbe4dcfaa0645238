"""Runs the cmocka programs and the command-line tests side by side, and prints one total.

usage: run.py BUILD_FOLDER [WORD...]    picks the test files whose names hold one of the words
"""
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass
class Outcome:
    passed: int
    failed: int
    skipped: int


def count(pattern: str, text: str) -> int:
    return sum(map(int, re.findall(pattern, text, re.MULTILINE)))


def cmocka_outcome(text: str) -> Outcome:
    return Outcome(*(len(re.findall(rf"^\[ +{word} +\] \D", text.split("test(s) run.")[0], re.MULTILINE))
                     for word in ("OK", "FAILED", "SKIPPED")))


def unittest_outcome(text: str) -> Outcome:
    closing = text.rpartition("\nRan ")[2]
    ran, failed, skipped = (count(p, closing) for p in (r"\A(\d+) test", r"(?:failures|errors)=(\d+)", r"skipped=(\d+)"))
    return Outcome(max(ran - failed - skipped, 0), failed, skipped)


def run_file(source: Path, build: Path) -> Outcome:
    is_c = source.suffix == ".c"
    command = [str(build / "tests" / source.stem)] if is_c else [sys.executable, "-B", "-m", "unittest", source.stem]
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        # The sanitizers' own exit code is 1, which riftmod uses for errors in content.
        env = {**os.environ, "RIFTMOD_BUILD": str(build), "TEST_SCRATCH": scratch, "PYTHONPATH": str(source.parent),
               "RIFTMOD_STEAM_DIR": scratch,
               "ASAN_OPTIONS": "exitcode=99:allocator_may_return_null=1", "UBSAN_OPTIONS": "exitcode=99:print_stacktrace=1"}
        run = subprocess.run(command, cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
    outcome = (cmocka_outcome if is_c else unittest_outcome)(run.stdout)
    if run.returncode != 0 or outcome.passed + outcome.skipped == 0:
        outcome.failed = max(outcome.failed, 1)
    verdict = f"FAILED\n{run.stdout}" if outcome.failed else "ok"
    print(f"{source.relative_to(ROOT)} ({time.monotonic() - start:.1f} s): {verdict}", flush=True)
    return outcome


def main() -> int:
    build, words = Path(sys.argv[1]).resolve(), sys.argv[2:] or [""]
    sources = sorted(ROOT.glob("tests/cli/test_*.py"))
    if not (build / "riftmod.exe").exists():
        sources += sorted(ROOT.glob("tests/unit/test_*.c"))
    picked = [source for source in sources if any(word in source.stem[5:] for word in words)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda source: run_file(source, build), picked))
    passed, failed, skipped = (sum(getattr(o, name) for o in outcomes) for name in ("passed", "failed", "skipped"))
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return int(failed > 0 or not outcomes)


if __name__ == "__main__":
    sys.exit(main())
