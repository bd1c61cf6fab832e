#!/usr/bin/env python3
"""Measure what each kind of file costs, against a plain one of the same format and digits.

    python benches/kinds.py target/release/collide

Runs are interleaved and the median CPU time is reported.
"""

from __future__ import annotations

import sys

from datasets import KINDS, command
from scale import medians

ROWS = 300_000
RUNS = 7


def main() -> int:
    """Print the table and return the exit status."""
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    commands = [command(sys.argv[1], name, ROWS) for name in KINDS]
    samples = dict(zip(KINDS, medians(commands, RUNS), strict=True))
    for name, sample in samples.items():
        reference = KINDS[name].reference()
        ratio = sample.cpu / samples[reference].cpu
        each, memory = sample.cpu / ROWS * 1e6, sample.peak_rss / 2**20
        print(f"{name:<18}{each:6.2f} us a row{memory:4.0f} MiB{ratio:6.2f}x {reference}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
