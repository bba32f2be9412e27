#!/usr/bin/env python3
"""Prints the tables of docs/accuracy.md that `spectroface eval` measures.

Usage: tools/accuracy.py PROGRAM DATA_FOLDER [METHOD...]
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

# Each protocol's people and options.
PROTOCOLS = {
    "orl": (40, ["--cropped"]),
    "yale": (15, []),
    "caltech": (14, []),
    "london": (102, []),
    "webcam": (8, ["--face", "largest"]),
    "lfw487": (487, ["--face", "center"]),
    "yaleb": (19, ["--cropped"]),
}
DRAWS = 100

Result = dict[str, Any]


def evaluate(
    program: str, data: Path, name: str, method: str, half: bool, probes: Path | None = None
) -> Result:
    people, options = PROTOCOLS[name]
    command = [program, "eval", "--method", method, "--no-pairs", "--format", "jsonl", *options]
    command += ["--enroll", f"{data}/protocols/{name}-enroll.csv"]
    command += ["--probe", str(probes or data / f"protocols/{name}-probe.csv")]
    if half:
        command += ["--people", str(people // 2), "--splits", str(DRAWS)]
    done = subprocess.run(command, check=True, capture_output=True)
    result: Result = json.loads(done.stdout)
    return result


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_protocols(program: str, data: Path, method: str) -> None:
    print_row(f"`{method}`", "Rank 1", "Members named", "Misnamed", "Strangers named")
    print_row(*["---"] * 5)
    for name in PROTOCOLS:
        everybody = evaluate(program, data, name, method, half=False)
        half = evaluate(program, data, name, method, half=True)
        rates = [everybody[field] for field in ("rank1", "matched", "misnamed")]
        print_row(f"`{name}`", *(f"{100 * x:.2f}" for x in [*rates, half["strangers_named"]]))


def london_groups(data: Path) -> dict[str, list[str]]:
    """The people of each group, as the publisher records them."""
    groups: dict[str, list[str]] = {}
    with open(data / "london/groups.txt") as file:
        for row in csv.DictReader(file):
            names = [row["face_gender"], *row["face_eth"].split("/")]
            if row["face_age"] != "NA":
                names.append("under 30" if int(row["face_age"]) < 30 else "30 and over")
            for name in names:
                groups.setdefault(name.replace("_", " "), []).append(row["face_id"])
    return dict(sorted(groups.items()))


def with_interval(result: Result, field: str) -> str:
    value, low, high = (100 * result[field + end] for end in ("", "_low", "_high"))
    return f"{value:.1f} ({low:.0f} to {high:.0f})"


def print_groups(program: str, data: Path, method: str) -> None:
    print_row(f"`{method}`", "People", "Members named", "Misnamed", "Strangers named")
    print_row(*["---"] * 5)
    for group, people in london_groups(data).items():
        with tempfile.NamedTemporaryFile("w", suffix=".csv") as probes:
            csv.writer(probes).writerows([f"{data}/london/{p}/smiling.jpg", p] for p in people)
            probes.flush()
            result = evaluate(program, data, "london", method, True, Path(probes.name))
        fields = ("matched", "misnamed", "strangers_named")
        print_row(group, len(people), *(with_interval(result, field) for field in fields))


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    program, data = sys.argv[1], Path(sys.argv[2]).resolve()
    for method in sys.argv[3:] or ["network", "elastic"]:
        for table in print_protocols, print_groups:
            table(program, data, method)
            print()


if __name__ == "__main__":
    main()
