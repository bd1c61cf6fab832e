#!/usr/bin/env python3
"""Measure `collide` against itself: start-up, growth with input, memory, and its other commands.

    python benches/scale.py target/release/collide

Runs are interleaved and the median is reported. It needs about 2 GB in the cache folder.
"""

from __future__ import annotations

import json
import math
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from datasets import CACHE, dataset
from peers import BenchmarkError, Sample, measure

MILLION = 1_000_000
ROWS = 200_000
ONE_CALCULATION = "resolve --ma 2 --va 5,0 --mb 3 --vb -2,0 --normal 1,0 -e 0.8"
SCENARIO = b'{"ma":2,"va":[5,0],"mb":3,"vb":[-2,0],"normal":[1,0],"e":0.8}'
# What `solve` is given, by what it has to find.
GIVENS = {
    "the restitution": "ma mb va vb va_after vb_after",
    "a velocity afterwards": "ma mb va vb va_after",
    "both velocities before": "ma mb va_after vb_after restitution normal",
    "a mass": "ma va vb va_after restitution",
    "a mass, with a value to spare": "ma va vb va_after vb_after",
    "a crash's speeds": "ma mb va_angle vb_angle va_after vb_after",
    "a ball's speed at a given angle": "ma mb va vb restitution va_after_angle",
}


def medians(commands: Sequence[Sequence[str]], runs: int) -> list[Sample]:
    """Run the commands in turn, and return each one's median times and largest memory."""
    rounds = [[measure(command[0], command) for command in commands] for _ in range(runs)]
    return [
        Sample(
            statistics.median(sample.wall for sample in samples),
            statistics.median(sample.cpu for sample in samples),
            max(sample.peak_rss for sample in samples),
        )
        for samples in zip(*rounds, strict=True)
    ]


def write(path: Path, pieces: Iterable[bytes]) -> str:
    """Write a file without holding it in memory, which a child would inherit."""
    with path.open("wb") as file:
        file.writelines(pieces)
    return str(path)


def start_up(collide: str) -> None:
    """One calculation from flags, against the least that a process can cost."""
    cat, ours = medians([["cat", "/dev/null"], [collide, *ONE_CALCULATION.split()]], 500)
    print(f"one calculation: {ours.wall * 1e3:.2f} ms, {ours.wall / cat.wall:.2f}x cat /dev/null")


def growth(collide: str, scratch: Path) -> None:
    """Ten million rows against one million."""
    small, large = dataset("jsonl", MILLION), scratch / "large.jsonl"
    with large.open("wb") as target:
        for _ in range(10):
            with small.open("rb") as source:
                shutil.copyfileobj(source, target)
    one, ten = medians([[collide, "resolve", "-q", str(path)] for path in (small, large)], 5)
    sizes = f"{ten.peak_rss / 2**20:.0f} MiB against {one.peak_rss / 2**20:.0f} MiB"
    print(f"10M rows: {ten.wall / one.wall:.1f}x the time of 1M, and {sizes}")
    large.unlink()


def memory(collide: str, scratch: Path) -> None:
    """The peak for inputs that would tempt a program to hold them."""
    long_id = b'{"id":"' + b"x" * 1_000_000 + b'",' + SCENARIO[1:] + b"\n"
    inputs = {
        "an array of 3M on one line": [b"[", *[(SCENARIO + b",") * 1000] * 3000, SCENARIO, b"]"],
        "one record of 300 MB": [b'{"id":"', *[b"x" * MILLION] * 300],
        "200 records of 1 MB": [long_id] * 200,
        "3M bad lines": [b"{}\n" * 1000] * 3000,
    }
    for name, pieces in inputs.items():
        path = write(scratch / "hostile.json", pieces)
        # Some of these end with status 2, as they should.
        script = '"$0" resolve --jobs 12 "$1" 2>/dev/null; [ $? -le 2 ]'
        peak = measure(name, ["sh", "-c", script, collide, path]).peak_rss
        print(f"{name}, 12 threads: {peak / 2**20:.0f} MiB")


def measured(row: dict[str, Any], name: str) -> float | list[float]:
    """A field of a row, or the angle of one, rounded to 4 digits."""
    whole = row[name.removesuffix("_angle")]
    value = whole if name in row else math.degrees(math.atan2(whole[1], whole[0]))
    return [float(f"{x:.4g}") for x in value] if isinstance(value, list) else float(f"{value:.4g}")


def other_commands(collide: str, scratch: Path) -> None:
    """`check` and `solve` against `resolve`, on one thread."""
    scenarios, results = str(scratch / "scenarios.jsonl"), str(scratch / "results.jsonl")
    subprocess.run([collide, "generate", "--count", str(ROWS), "-o", scenarios], check=True)
    fields = ["--echo", "--fields", "va_after,vb_after"]
    subprocess.run([collide, "resolve", scenarios, *fields, "-o", results], check=True)
    quietly = ["sh", "-c", '"$0" "$1" "$2" --jobs 1 2>/dev/null', collide]
    resolve, check = medians([[*quietly, "resolve", scenarios], [*quietly, "check", results]], 9)
    print(f"check: {resolve.wall / check.wall:.2f}x the speed of resolve")

    for unknown, givens in GIVENS.items():
        with open(results) as lines:
            rows = (row for row in map(json.loads, lines) if row["va_after"] != row["va"])
            knowns = ({name: measured(row, name) for name in givens.split()} for row in rows)
            path = write(scratch / "knowns.jsonl", (f"{json.dumps(k)}\n".encode() for k in knowns))
        with open(path) as lines:
            count = sum(1 for _ in lines)
        command = ["sh", "-c", '"$0" solve "$1" --jobs 1 2>/dev/null; [ $? -le 2 ]', collide, path]
        each = medians([command], 3)[0].wall / count
        ratio = each / (resolve.wall / ROWS)
        print(f"solve for {unknown}: {each * 1e6:.1f} us a row, {ratio:.0f}x resolve")


def uncertainty(collide: str, scratch: Path) -> None:
    """Rows with three uncertain numbers against exact ones, on one thread."""
    count, header = 50_000, b"ma,va,mb,vb,e\n"
    rows = {"exact": b"2,5,3,-2,0.8\n", "measured": b"2+-0.1,5+-0.2,3,-2,0.8+-0.05\n"}
    paths = [write(scratch / f"{name}.csv", [header, row * count]) for name, row in rows.items()]
    exact, rough = medians([[collide, "resolve", path, "--jobs", "1"] for path in paths], 5)
    each, ratio = rough.wall / count * 1e6, rough.wall / exact.wall
    print(f"three uncertain numbers: {each:.0f} us a row, {ratio:.0f}x an exact row")


def shared(collide: str, scratch: Path) -> None:
    """Restitution and friction from noisy drops of a spinning ball, and from four times as many."""
    noise = random.Random(3)

    def drop() -> bytes:
        """A solid ball of 1 kg and 0.1 m, with e = 0.6 and a friction of 0.2."""
        vx, vy, spin = noise.uniform(-3, 3), noise.uniform(-4, -1), noise.uniform(-20, 20)
        limit = 0.2 * 1.6 * -vy
        impulse = max(-limit, min(limit, -(vx + 0.1 * spin) * 2 / 7))
        speeds = [noise.gauss(v, 0.02) for v in (vx, vy, vx + impulse, -0.6 * vy)]
        spins = [noise.gauss(w, 0.2) for w in (spin, spin + 25 * impulse)]
        return (",".join(f"{value:.4f}" for value in speeds + spins) + "\n").encode()

    header = b"va_x,va_y,va_after_x,va_after_y,wa,wa_after\n"
    rig = "--ma 1 --ra 0.1 --ia sphere --mb inf -n 0,-1 --shared restitution,friction"
    files = {count: [header, *(drop() for _ in range(count))] for count in (2000, 8000)}
    paths = [write(scratch / f"{count}.csv", rows) for count, rows in files.items()]
    small, large = medians([[collide, "solve", "-q", path, *rig.split()] for path in paths], 3)
    print(f"2,000 shared trials: {small.wall:.1f} s; 8,000 take {large.wall / small.wall:.1f}x")


def carts(count: int) -> Iterable[bytes]:
    """Two carts that meet once, with 1 mm of noise."""
    noise = random.Random(1)
    yield b"t,pa,pb\n"
    for index in range(count):
        time = 2 * index / count - 1
        before, after = min(time, 0), max(time, 0)
        a, b = 0.6 * before - 0.12 * after, 0.1 + 0.36 * after
        yield f"{time:.7f},{noise.gauss(a, 1e-3):.5f},{noise.gauss(b, 1e-3):.5f}\n".encode()


def bounces(count: int) -> Iterable[bytes]:
    """A ball that bounces once in every 100 samples."""
    noise = random.Random(2)
    yield b"t,pa\n"
    for index in range(count):
        since = (index / 100 + 0.5) % 1.003
        yield f"{index / 100},{noise.gauss(4.9 * since * (1.003 - since), 1e-3):.5f}\n".encode()


def tracks(collide: str, scratch: Path) -> None:
    """A million samples against a tenth of that."""
    for make in (carts, bounces):
        paths = [write(scratch / f"{count}.csv", make(count)) for count in (MILLION // 10, MILLION)]
        small, large = medians([[collide, "track", "-q", path] for path in paths], 3)
        cost = f"{large.wall:.1f} s and {large.peak_rss / 2**20:.0f} MiB"
        print(f"track of 1M, {make.__name__}: {cost}, {large.wall / small.wall:.1f}x that of 100k")


def main() -> int:
    """Run every measurement and return the exit status."""
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    collide = sys.argv[1]
    CACHE.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            start_up(collide)
            for part in (growth, memory, other_commands, uncertainty, shared, tracks):
                part(collide, Path(folder))
    except (BenchmarkError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    inherited = measure("true", ["true"]).peak_rss / 2**20
    print(
        f"Memory may read as high as {inherited:.0f} MiB from what a child inherits of this script."
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
