"""The Python package beside C, two threads beside one, and face_recognition; as Markdown tables.

Usage: figures.py LOOP_LIBRARY PHOTO_TO_ENROL... -- PROBE...
"""

from __future__ import annotations

import ctypes
import importlib.util
import os
import statistics
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

import spectroface
from spectroface._native import c_text, check, ffi, lib
from spectroface.images import Array, view

Job = Callable[[], object]
CORES = os.sched_getaffinity(0)


def race(*jobs: Job, seconds: float = 2) -> list[list[float]]:
    """Each job's times. They take turns, for three rounds at least, after one to warm up."""
    times: list[list[float]] = [[] for _ in jobs]
    end = time.perf_counter() + seconds
    while len(times[0]) < 4 or time.perf_counter() < end:
        for job, own in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            own.append(time.perf_counter() - start)
    return [own[1:] for own in times]


def ratio(slow: list[float], fast: list[float]) -> float:
    return statistics.median(a / b for a, b in zip(slow, fast, strict=True))


def each(times: list[float], count: int) -> str:
    return f"{1000 * statistics.median(times) / count:.3g} ms"


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def identify_all(
    gallery: spectroface.Gallery, images: Sequence[str | Array], cropped: bool = False
) -> None:
    for image in images:
        gallery.identify(image, order="rgb", cropped=cropped)


def in_c(
    loop: str, gallery: spectroface.Gallery, image: str | Array, cropped: bool, count: int
) -> Job:
    """The loop is in C, so its one call from Python is spread over all its searches."""
    address = ctypes.cast(ctypes.CDLL(loop).spf_bench_identify, ctypes.c_void_p).value
    call = ffi.cast("spf_status(*)(void *, char *, void *, void *, int)", address)
    find = gallery._find_options(cropped, "all")
    source = (
        (c_text(image), ffi.NULL) if isinstance(image, str) else (ffi.NULL, view(image, "rgb")[0])
    )
    return lambda: check(call(gallery._handle, *source, find, count))


def beside_c(
    loop: str, gallery: spectroface.Gallery, image: str | Array, cropped: bool
) -> list[str]:
    count = 8
    in_python = partial(identify_all, gallery, [image] * count, cropped)
    c, python = race(in_c(loop, gallery, image, cropped, count), in_python)
    return [each(c, count), each(python, count), f"{ratio(python, c) - 1:+.1%}"]


def two_threads(loop: str, gallery: spectroface.Gallery, probe: str) -> list[str]:
    """From C too, since that is the most which this machine's cores allow."""
    count = 16
    jobs = in_c(loop, gallery, probe, False, count), partial(identify_all, gallery, [probe] * count)
    os.sched_setaffinity(0, CORES)
    with ThreadPoolExecutor(2) as pool:

        def twice(job: Job) -> None:
            for future in pool.submit(job), pool.submit(job):
                future.result()

        times = race(*jobs, *(partial(twice, job) for job in jobs), seconds=4)
    os.sched_setaffinity(0, [min(CORES)])
    return [f"{2 * ratio(times[i], times[i + 2]):.2f}x" for i in range(2)]


def peer_job(enroll: list[str], probes: list[str]) -> Job:
    """As its own examples have it: the HOG detector, and the nearest encoding."""
    with warnings.catch_warnings(action="ignore"):
        import face_recognition as peer

    known = [code for path in enroll for code in peer.face_encodings(peer.load_image_file(path))]
    return lambda: [
        peer.face_distance(known, code).argmin()
        for path in probes
        for code in peer.face_encodings(peer.load_image_file(path))
    ]


def resident_kb() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 1000


def memory_growth(gallery: spectroface.Gallery, crop: Array) -> str:
    identify_all(gallery, [crop] * 1000, cropped=True)
    calls = [crop] * 100_000
    before = resident_kb()
    identify_all(gallery, calls, cropped=True)
    return f"{resident_kb() - before} kB"


def open_galleries(enroll: list[str]) -> dict[str, spectroface.Gallery]:
    methods = ["elastic", "network"] if lib.spf_network_ready() else ["elastic"]
    galleries = {
        m: spectroface.Gallery(f"{m}.db", create=True, method=m, threads=1) for m in methods
    }
    for gallery in galleries.values():
        for number, path in enumerate(enroll):
            gallery.enroll(path, f"p{number}", face="largest", allow_lookalikes=True)
    return galleries


def main(loop: str, enroll: list[str], probes: list[str]) -> None:
    os.sched_setaffinity(0, [min(CORES)])
    galleries = open_galleries(enroll)
    frame = np.asarray(Image.open(probes[0]).convert("RGB").resize((640, 480)))
    crop = spectroface.detect(probes[0])[0].image
    inputs: dict[str, str | Array] = {
        "JPEG file": probes[0],
        "640 x 480 array": frame,
        "cropped face": crop,
    }

    table("Identifying from Python", "Method", "Image", "C", "Python", "Cost")
    for method, gallery in galleries.items():
        for label, image in inputs.items():
            row(f"`{method}`", label, *beside_c(loop, gallery, image, image is crop))

    table("Two threads against one", "Method", "C", "Python")
    for method, gallery in galleries.items():
        row(f"`{method}`", *two_threads(loop, gallery, probes[0]))

    if importlib.util.find_spec("face_recognition"):
        table("File to name in Python", "Method", "face_recognition", "Spectroface", "Ratio")
        few = probes[:4]
        jobs = [partial(identify_all, gallery, few) for gallery in galleries.values()]
        theirs, *ours = race(peer_job(enroll[:4], few), *jobs)
        for method, times in zip(galleries, ours, strict=True):
            row(
                f"`{method}`",
                each(theirs, len(few)),
                each(times, len(few)),
                f"{ratio(theirs, times):.1f}x",
            )
    else:
        print("\nface_recognition was not measured: that needs micromamba.")

    table("Memory over 100,000 calls from Python", "Method", "Growth")
    row("`elastic`", memory_growth(galleries["elastic"], crop))


if __name__ == "__main__":
    split = sys.argv.index("--")
    main(sys.argv[1], sys.argv[2:split], sys.argv[split + 1 :])
