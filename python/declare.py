"""Writes the cffi module that declares the C API, from the public headers themselves.

Usage: declare.py COMPILER INCLUDE_FOLDER OUTPUT
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import cffi


def preprocess(compiler: str, include: Path) -> str:
    source = "".join(f'#include "{header}"\n' for header in sorted(include.rglob("*.h")))
    command = [compiler, "-std=c11", "-E", "-dD", f"-I{include}", "-"]
    return subprocess.check_output(command, input=source, text=True)


def own_lines(text: str, include: Path) -> Iterator[str]:
    """Leaves out the system's headers, and the macros that are not plain integers."""
    ours = False
    for line in text.splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            ours = Path(marker[1]).is_relative_to(include)
        elif ours and (not line.startswith("#") or re.fullmatch(r"#define \w+ \d+", line)):
            yield re.sub(r"__attribute__\(\(\w+\(.*?\)\)\)", "", line)


def main(compiler: str, include: str, output: str) -> None:
    ffi = cffi.FFI()
    ffi.cdef("\n".join(own_lines(preprocess(compiler, Path(include)), Path(include))))
    ffi.set_source("spectroface._ffi", None)
    Path(output).unlink(missing_ok=True)  # cffi would leave an equal file's date as it is
    ffi.emit_python_code(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
