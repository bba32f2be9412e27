"""Finds the compiled parts, and starts the program.

It stands outside the package, which takes several times longer to import than a command to run.
"""

import importlib.util
import os
import signal
import sys

NATIVE = os.path.join(os.path.dirname(__file__), "spectroface", "native")


def announce_runtime() -> None:
    """Tells the library where the onnxruntime package keeps its runtime, without loading that."""
    package = importlib.util.find_spec("onnxruntime")
    folder = os.path.join(os.path.dirname(package.origin or ""), "capi") if package else ""
    for name in os.listdir(folder) if os.path.isdir(folder) else ():
        if name.startswith("libonnxruntime.so"):
            os.environ.setdefault("SPECTROFACE_ONNXRUNTIME", os.path.join(folder, name))


def main() -> None:
    announce_runtime()
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(os.path.join(NATIVE, "spectroface"), ["spectroface", *sys.argv[1:]])
