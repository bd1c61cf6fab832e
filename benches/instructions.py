#!/usr/bin/env python3
"""Count the instructions of a row of each kind of file, and hold them to `budgets.txt`.

    python benches/instructions.py target/release/collide [NAME...]

It needs valgrind. Exit status: 0 within the budgets, 1 beyond one, 2 on an error.
"""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from datasets import KINDS, command
from scale import ONE_CALCULATION
from scenes import cloud

BUDGETS = Path(__file__).with_name("budgets.txt")
ONE = "one-calculation"
APART = "ball-flying-apart"
FEW_ROWS, MANY_ROWS = 2_000, 12_000
BALLS = 5_000


def count(arguments: Sequence[str]) -> int:
    """Return the instructions of a whole run, whose environment is empty."""
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        tool = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={profile}"]
        subprocess.run([*tool, *arguments], check=True, stdout=subprocess.DEVNULL, env={})
        return int(re.findall(r"^totals: (\d+)", profile.read_text(), re.MULTILINE)[0])


def instructions(collide: str, name: str) -> int:
    """For a kind of file, the difference of two lengths leaves the start-up out."""
    if name == ONE:
        return count([collide, *ONE_CALCULATION.split()])
    if name == APART:
        with tempfile.TemporaryDirectory() as folder:
            return round(count(cloud(collide, Path(folder), BALLS, 1.0, 0.1)) / BALLS)
    few, many = (
        count([*command(collide, name, rows), "--jobs", "1"]) for rows in (FEW_ROWS, MANY_ROWS)
    )
    return round((many - few) / (MANY_ROWS - FEW_ROWS))


def main() -> int:
    """Print the table and return the exit status."""
    if len(sys.argv) < 2:
        print(__doc__, file=sys.stderr)
        return 2
    lines = (line.partition("#")[0].split() for line in BUDGETS.read_text().splitlines())
    budgets = {line[0]: int(line[1]) for line in lines if line}
    is_within = True
    for name in sys.argv[2:] or [ONE, APART, *KINDS]:
        found, budget = instructions(sys.argv[1], name), budgets.get(name, 0)
        print(f"{name:<18}{found:>9} of {budget:>9}{'  over budget' * (found > budget)}")
        is_within &= found <= budget
    return 0 if is_within else 1


if __name__ == "__main__":
    sys.exit(main())
