#!/usr/bin/env python3
"""Time a collision in a gas at packing 0.3: `collide simulate` beside the package billiards.

    pip install billiards
    python benches/scenes.py target/release/collide

Both get the same elastic discs in the same box. Set-up is left out of both times: for `collide`,
a run with no collisions is subtracted. Runs are interleaved and the median is reported.
"""

from __future__ import annotations

import json
import math
import random
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from peers import BenchmarkError, Sample, measure
from scale import medians

PACKING = 0.3
RADIUS = 0.5
RUNS = 5
COLLISIONS = 2_000_000
# The number of bodies, their dimensions, and how many collisions billiards is timed for.
GASES = [(100, 2, 1_000), (1_000, 2, 200), (10_000, 2, 0), (100_000, 2, 0), (10_000, 3, 0)]


@dataclass
class Gas:
    """Balls on a lattice in a box, with Maxwell's velocities."""

    size: float
    positions: list[list[float]]
    velocities: list[list[float]]

    @staticmethod
    def of(count: int, dimensions: int) -> Gas:
        """The same for the same arguments."""
        volume = math.pi * RADIUS**2 if dimensions == 2 else 4 / 3 * math.pi * RADIUS**3
        size = (count * volume / PACKING) ** (1 / dimensions)
        side = math.ceil(count ** (1 / dimensions) - 1e-9)
        generator, axes = random.Random(1), range(dimensions)
        sites = generator.sample(range(side**dimensions), count)
        positions = [[(site // side**i % side + 0.5) * size / side for i in axes] for site in sites]
        return Gas(size, positions, [[generator.gauss(0, 1) for _ in axes] for _ in sites])

    def save(self, path: Path) -> str:
        """Write it as a scene."""
        states = zip(self.positions, self.velocities, strict=True)
        bodies = [{"mass": 1, "radius": RADIUS, "position": p, "velocity": v} for p, v in states]
        box = [self.size] * len(self.positions[0])
        path.write_text(json.dumps({"bodies": bodies, "box": box, "restitution": 1}))
        return str(path)

    def table(self) -> Any:
        """Build it in billiards. An earlier import would swell the readings of memory."""
        import billiards  # type: ignore[import-untyped]

        corners = [(0, 0), (self.size, 0), (self.size, self.size), (0, self.size)]
        walls = [billiards.InfiniteWall(corners[i - 1], corners[i]) for i in range(4)]
        table = billiards.Billiard(obstacles=walls)
        for position, velocity in zip(self.positions, self.velocities, strict=True):
            table.add_ball(position, velocity, RADIUS)
        return table


def simulate(collide: str, scene: str, collisions: int, *options: str) -> Sample:
    """Run a scene for this many collisions."""
    limit = ["--max-collisions", str(collisions)]
    return measure("collide", [collide, "simulate", scene, "--quiet", *limit, *options])


def ours(collide: str, scene: str) -> float:
    """Seconds of CPU for one collision."""
    whole, set_up = (simulate(collide, scene, n, "--fields", "end") for n in (COLLISIONS, 0))
    return (whole.cpu - set_up.cpu) / COLLISIONS


def theirs(table: Any, collisions: int) -> float:
    """Seconds of CPU for one of the next collisions."""
    start, count = time.process_time(), 0
    while count < collisions:
        count += len(table.evolve(min(table.toi_next[0], table.obstacles_next[0])))
    return (time.process_time() - start) / count


def compare(collide: str, scratch: Path) -> None:
    """Print each gas's time, and its ratios."""
    gases = [Gas.of(count, dimensions) for count, dimensions, _ in GASES]
    scenes = [gas.save(scratch / f"{index}.json") for index, gas in enumerate(gases)]
    tables = {index: gas.table() for index, gas in enumerate(gases) if GASES[index][2]}
    own: list[list[float]] = [[] for _ in gases]
    peer: list[list[float]] = [[] for _ in gases]
    for _ in range(RUNS):
        for index, scene in enumerate(scenes):
            own[index].append(ours(collide, scene))
            if index in tables:
                peer[index].append(theirs(tables[index], GASES[index][2]))
    first = statistics.median(own[0])
    for (count, dimensions, _), times, others in zip(GASES, own, peer, strict=True):
        median = statistics.median(times)
        line = f"{count} in {dimensions}D: {median * 1e6:.2f} µs, {median / first:.2f}x the first"
        if others:
            other = statistics.median(others)
            line += f"; billiards {other * 1e3:.2f} ms, {other / median:.0f}x as long"
        print(line)


def memory(collide: str, scratch: Path) -> None:
    """The peak with few and with many events. It runs first, while this script is still small."""
    scene = Gas.of(1_000, 2).save(scratch / "small.json")
    for collisions in (100_000, 10_000_000):
        sample = simulate(collide, scene, collisions, "--events")
        each = sample.cpu / collisions * 1e6
        print(f"{collisions} events written: {each:.1f} µs each, {sample.peak_rss / 2**20:.0f} MiB")
    inherited = measure("true", ["true"]).peak_rss / 2**20
    print(f"A child inherits {inherited:.0f} MiB of this script, and cannot read lower.")


def cloud(collide: str, scratch: Path, count: int, outward: float, scatter: float) -> list[str]:
    """Write a scene with no box, and return the command that runs it to its end."""
    gas, path = Gas.of(count, 2), scratch / f"cloud-{count}.json"
    bodies = []
    for place, chance in zip(gas.positions, gas.velocities, strict=True):
        parts = zip(place, chance, strict=True)
        velocity = [outward * (x - gas.size / 2) + scatter * v for x, v in parts]
        bodies.append({"mass": 1, "radius": 1e-4, "position": place, "velocity": velocity})
    path.write_text(json.dumps({"bodies": bodies, "restitution": 1}))
    return [collide, "simulate", str(path), "--quiet", "--fields", "end"]


def flying_apart(collide: str, scratch: Path) -> None:
    """A cloud with no box, run to its end, against one with ten times the balls."""
    for name, outward, scatter in (("outward", 1.0, 0.1), ("at random", 0.0, 1.0)):
        counts = (1_000, 10_000, 100_000)
        commands = [cloud(collide, scratch, count, outward, scatter) for count in counts]
        few, more, most = (sample.cpu for sample in medians(commands, 3))
        ratios = f"{more / few:.0f}x and {most / more:.0f}x"
        print(f"flying apart, {name}: {most:.2f} s for 100,000; ten times the balls take {ratios}")


def main() -> int:
    """Run every measurement and return the exit status."""
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    try:
        with tempfile.TemporaryDirectory() as folder:
            memory(sys.argv[1], Path(folder))
            compare(sys.argv[1], Path(folder))
            flying_apart(sys.argv[1], Path(folder))
    except (BenchmarkError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
