#!/usr/bin/env python3
"""Checks that a room uses only rooms below it, and that no files depend on each other in a circle.

There are two kinds of circle: a.c includes b.h while b.c includes a.h, and a.c calls into b.c while
b.c calls into a.c, which a shared header would hide. docs/architecture.md draws the rooms.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# From the bottom up. The rooms of one level do not use each other.
LEVELS = [
    "core",
    "simd",
    "image",
    "face models",
    "detect",
    "methods io",
    "search",
    "store",
    "gallery",
    "track attendance eval",
]
LEVEL = {room: level for level, rooms in enumerate(LEVELS) for room in rooms.split()}
FRONT_ENDS = ("cli", "server")  # these use src/ through the public headers only

Sources = dict[Path, str]
Graph = dict[Path, set[Path]]


def read_sources() -> Sources:
    files = sorted(file for top in ("src", *FRONT_ENDS) for file in Path(top).rglob("*.[ch]"))
    return {file: re.sub(r"(?s)/\*.*?\*/", "", file.read_text()) for file in files}


def includes(sources: Sources) -> Graph:
    """Each file's own headers, looked for in every folder where the build may find them."""
    graph: Graph = {file: set() for file in sources}
    for file, text in sources.items():
        folders = [file.parent, *map(Path, (file.parts[0], "cli", "src", "."))]
        for name in re.findall(r'(?m)^#include "(.+?)"', text):
            graph[file].update(
                [folder / name for folder in folders if folder / name in sources][:1]
            )
    return graph


def by_module(headers: Graph) -> Graph:
    """Takes a .c file and the header of the same name as one."""
    graph: Graph = {}
    for file, used in headers.items():
        graph.setdefault(file.with_suffix(""), set()).update(h.with_suffix("") for h in used)
    return graph


def calls(sources: Sources) -> Graph:
    definition = re.compile(r"(?m)^(static )?\w[\w *]*?(\w+)\([^;{]*\)\n\{")
    defined = {file: definition.findall(text) for file, text in sources.items()}
    home = {name: file for file in sources for static, name in defined[file] if not static}
    graph: Graph = {}
    for file, text in sources.items():
        called = set(re.findall(r"(?<![.>\w])(\w+)\(", text)) - {name for _, name in defined[file]}
        if file.suffix == ".c":
            graph[file] = {home[name] for name in called if name in home}
    return graph


def may_include(file: Path, header: Path) -> bool:
    if file.parts[0] in FRONT_ENDS or header.parts[0] in FRONT_ENDS:
        return file.parts[0] in FRONT_ENDS and header.parts[0] in FRONT_ENDS
    room, used = file.parts[1], header.parts[1]
    return room == used or LEVEL.get(used, len(LEVELS)) < LEVEL.get(room, 0)


def circles(graph: Graph) -> Iterator[str]:
    rest = {node: used - {node} for node, used in graph.items()}
    while True:
        try:
            graphlib.TopologicalSorter(rest).prepare()
            return
        except graphlib.CycleError as error:
            circle: list[Path] = error.args[1][::-1]
            rest[circle[0]].remove(circle[1])
            yield " -> ".join(map(str, circle))


def faults(sources: Sources) -> Iterator[str]:
    headers = includes(sources)
    for file, used in headers.items():
        for header in sorted(used):
            if not may_include(file, header):
                yield f"{file} includes {header}, which is not in a room below its own"
    yield from (f"includes run in a circle: {circle}" for circle in circles(by_module(headers)))
    yield from (f"calls run in a circle: {circle}" for circle in circles(calls(sources)))


if __name__ == "__main__":
    sys.exit("\n".join(faults(read_sources())) or None)
