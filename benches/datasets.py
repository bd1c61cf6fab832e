"""The seeded scenarios of the benchmarks, in each kind of file that people send."""

from __future__ import annotations

import gzip
import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

SEED = 1
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "collide-bench"

INPUT_FIELDS = (
    "id", "ma", "va", "pa", "mb", "vb", "pb", "normal", "restitution", "penetration",
)  # fmt: skip
OUTPUT_FIELDS = (
    "id", "closing_speed", "impulse", "va_after", "vb_after", "pa_after", "pb_after",
)  # fmt: skip
VECTORS = frozenset(("va", "pa", "vb", "pb", "normal", *OUTPUT_FIELDS[3:]))


def columns(fields: Sequence[str]) -> list[str]:
    """Return the CSV columns for `fields`: each vector becomes `_x` and `_y`."""
    return [f + s for f in fields for s in (("_x", "_y") if f in VECTORS else ("",))]


def scenarios(rows: int, digits: int) -> Iterator[list[str]]:
    """Yield seeded rows as text in CSV column order, with `digits` significant digits."""
    uniform = random.Random(SEED).uniform
    body = [(0.1, 100.0), (-50.0, 50.0), (-50.0, 50.0), (-10.0, 10.0), (-10.0, 10.0)]
    ranges = [*body, *body, (-1.0, 1.0), (-1.0, 1.0), (0.0, 1.0), (0.0, 0.1)]
    for number in range(1, rows + 1):
        cells = [f"{uniform(low, high):.{digits}g}" for low, high in ranges]
        pax, pay, pbx, pby, nx, ny = (float(cells[index]) for index in (3, 4, 8, 9, 10, 11))
        # A normal points from A to B.
        if (pbx - pax) * nx + (pby - pay) * ny < 0:
            cells[10:12] = [f"{-nx:.{digits}g}", f"{-ny:.{digits}g}"]
        yield [str(number), *cells]


Row = Sequence[str]
HEADER = ",".join(columns(INPUT_FIELDS))
CHOSEN = ("--fields", ",".join(OUTPUT_FIELDS))

VECTORS_ROW = '{},{},"{},{}","{},{}",{},"{},{}","{},{}","{},{}",{},{}'
UNITS_ROW = "{},{} kg,{} m/s,{} m/s,{} m,{} m,{} kg,{} m/s,{} m/s,{} m,{} m,{},{},{},{} m"
UNITS_HEADER = (
    "id,ma (g),va_x (km/h),va_y (km/h),pa_x (cm),pa_y (cm),mb (g),vb_x (km/h),vb_y (km/h),"
    "pb_x (cm),pb_y (cm),normal_x,normal_y,restitution,penetration (cm)"
)
JSON_MEMBERS = (
    '"id":{0}', '"ma":{1}', '"va":[{2},{3}]', '"pa":[{4},{5}]', '"mb":{6}', '"vb":[{7},{8}]',
    '"pb":[{9},{10}]', '"normal":[{11},{12}]', '"restitution":{13}', '"penetration":{14}',
)  # fmt: skip
JSON_ROW = "{{" + ",".join(JSON_MEMBERS) + "}}"
NESTED_ROW = (
    '{{"id": {}, "a": {{"mass": {}, "velocity": {{"x": {}, "y": {}}}, '
    '"position": {{"x": {}, "y": {}}}}}, "b": {{"mass": {}, "velocity": {{"x": {}, "y": {}}}, '
    '"position": {{"x": {}, "y": {}}}}}, "normal": {{"x": {}, "y": {}}}, '
    '"restitution": {}, "penetration": {}}}'
)


def filled(template: str) -> Callable[[Row], str]:
    """Return the function that puts a row's cells into `template`."""
    return lambda row: template.format(*row)


def shuffled(row: Row) -> str:
    """A JSON object whose keys are in an order of its own, as a hash map writes them."""
    members = random.Random(row[0]).sample(JSON_MEMBERS, len(JSON_MEMBERS))
    return "{" + ",".join(members).format(*row) + "}"


def numpy_row(row: Row) -> str:
    """As `numpy.savetxt` writes by default."""
    return ",".join(f"{float(cell):.18e}" for cell in row)


def own_columns(row: Row) -> str:
    """With a label and a time that are only copied."""
    return f"{','.join(row)},run {int(row[0]) // 100},2024-05-01T12:00:{int(row[0]) % 60:02}"


@dataclass(frozen=True)
class Kind:
    """How a file is written, and the flags that it is resolved with."""

    line: Callable[[Row], str] = ",".join
    header: str | None = HEADER
    digits: int = 6
    flags: Sequence[str] = CHOSEN
    is_gzip: bool = False

    def reference(self) -> str:
        """The plain kind of the same format and digits."""
        return ("csv" if self.header else "jsonl") + ("-17" if self.digits == 17 else "")


def quoted(row: Row) -> str:
    """With every cell in quotes."""
    return ",".join(f'"{cell}"' for cell in row)


KINDS = {
    "csv": Kind(),
    "csv-17": Kind(digits=17),
    "csv-quoted": Kind(quoted, quoted(columns(INPUT_FIELDS))),
    "csv-vectors": Kind(filled(VECTORS_ROW), ",".join(INPUT_FIELDS)),
    "csv-numpy": Kind(numpy_row, digits=17),
    "csv-spaces": Kind(", ".join, HEADER.replace(",", ", ")),
    "csv-commas": Kind(lambda row: ";".join(row).replace(".", ","), HEADER.replace(",", ";")),
    "csv-precision": Kind(flags=(*CHOSEN, "--precision", "6")),
    "csv-to": Kind(flags=(*CHOSEN, "--units", "SI", "--to", "mph")),
    "csv-header-units": Kind(header=UNITS_HEADER),
    "csv-cell-units": Kind(filled(UNITS_ROW)),
    "csv-own-columns": Kind(own_columns, HEADER + ",label,recorded", flags=()),
    "csv-all-results": Kind(flags=()),
    "csv-gzip": Kind(is_gzip=True),
    "jsonl": Kind(filled(JSON_ROW), None),
    "jsonl-17": Kind(filled(JSON_ROW), None, digits=17),
    "jsonl-nested": Kind(filled(NESTED_ROW), None),
    "jsonl-shuffled": Kind(shuffled, None),
    "jsonl-all-results": Kind(filled(JSON_ROW), None, flags=()),
}


def dataset(name: str, rows: int, cache: Path = CACHE) -> Path:
    """Return the cached file of this kind, first generating it if needed."""
    kind = KINDS[name]
    extension = ("csv" if kind.header else "jsonl") + ".gz" * kind.is_gzip
    wanted = cache / f"{name}-seed{SEED}-{rows}.{extension}"
    if not wanted.exists():
        print(f"generating {wanted}", file=sys.stderr)
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            path = Path(scratch, extension)
            with gzip.open(path, "wt", 6) if kind.is_gzip else path.open("w") as file:
                if kind.header:
                    file.write(kind.header + "\n")
                file.writelines(kind.line(row) + "\n" for row in scenarios(rows, kind.digits))
            path.replace(wanted)
    return wanted


def command(collide: str, name: str, rows: int) -> list[str]:
    """Return the command that resolves a file of this kind."""
    return [collide, "resolve", "--quiet", str(dataset(name, rows)), *KINDS[name].flags]
