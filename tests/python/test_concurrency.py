"""Threads, processes, signals and the lives of objects."""

import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import spectroface


def test_a_call_releases_the_gil():
    """This thread can only unblock the pipe while the other is inside the library."""
    os.mkfifo("pipe.y4m")
    with ThreadPoolExecutor(1) as pool:
        events = pool.submit(lambda: list(spectroface.Gallery().watch("pipe.y4m")))
        Path("pipe.y4m").write_bytes(b"YUV4MPEG2 W16 H16 F25:1 Cmono\nFRAME\n" + bytes(256))
        assert events.result() == []


def test_threads_share_a_gallery_until_it_is_closed_under_them(gallery, door):
    expected, working = gallery.identify(door[0]), threading.Semaphore(0)

    def search():
        with pytest.raises(spectroface.ClosedError, match="Gallery is closed"):
            while True:
                assert gallery.identify(door[0]) == expected
                working.release()

    with ThreadPoolExecutor(3) as pool:
        searches = [pool.submit(search) for _ in range(3)]
        assert all(working.acquire(timeout=60) for _ in range(20))
        gallery.close()
        for each in searches:
            each.result()
    gallery.close()


@pytest.fixture
def ctrl_c_soon():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    yield timer.start
    timer.cancel()
    signal.signal(signal.SIGINT, previous)


def test_ctrl_c_stops_an_evaluation(crops, ctrl_c_soon):
    samples, steps = spectroface.load(crops, cropped=True), []
    with pytest.raises(KeyboardInterrupt):
        ctrl_c_soon()
        spectroface.evaluate(
            samples, method="vote", splits=100_000, progress=lambda *n: steps.append(n)
        )
    assert (100_000, 100_000) not in steps


def test_ctrl_c_stops_waiting_for_a_camera(gallery, ctrl_c_soon):
    os.mkfifo("camera")
    with pytest.raises(KeyboardInterrupt):
        ctrl_c_soon()
        next(gallery.watch("camera"))


def test_an_exception_in_progress_reaches_the_caller_and_changes_nothing(gallery, door):
    def progress(done, total):
        raise InterruptedError("mine")

    with pytest.raises(InterruptedError, match="mine"):
        gallery.rebuild("vote", progress=progress)
    assert gallery.info().method == "elastic" and gallery.identify(door[0])[0]


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_gallery_goes_to_workers_and_results_come_back(gallery, door, start):
    expected = [gallery.identify(photo) for photo in door]
    with multiprocessing.get_context(start).Pool(2) as pool:
        assert pool.map(gallery.identify, door) == expected
        with pytest.raises(spectroface.NotFoundError, match=r"gone\.jpg"):
            pool.apply(gallery.identify, ["gone.jpg"])
        (face,) = pool.apply(spectroface.detect, [door[0]])
    assert face.box == expected[0][0].box
    with pytest.raises(spectroface.ClosedError, match="another process"):
        gallery.identify(face)


def test_a_forked_child_may_use_the_gallery_that_it_inherits(gallery, door):
    def child():
        gallery.enroll(door[-1], "Dee")
        gallery.rebuild()
        assert gallery.identify(door[0])[0]
        gallery.close()

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode == 0 and gallery.identify(door[-1])[0].name == "Dee"
    gallery.check()


def test_a_gallery_in_memory_refuses_to_be_pickled():
    with pytest.raises(TypeError, match="copy"):
        pickle.dumps(spectroface.Gallery())
