"""Ctrl-C, cancelling, and calls from other threads and processes."""

import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest

import juliascope

# Left alone, this would take days on a CPU and minutes on a GPU.
ENDLESS: dict[str, Any] = {"c": -1, "max_iter": 4e9, "shortcuts": False, "precision": "double"}


def output_of(script: str) -> str:
    """Python waits for the package's threads before it ends, so this hangs if work goes on."""
    command = [sys.executable, "-W", "ignore", "-c", textwrap.dedent(script)]
    outcome = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (outcome.returncode, outcome.stderr) == (0, "")
    return outcome.stdout


@pytest.mark.parametrize(
    "call",
    [
        f"juliascope.compute(**{ENDLESS})",
        f"juliascope.render(**{ENDLESS})",
        "juliascope.find(external='1/1019', rays=True)",
    ],
    ids=["compute", "render", "find"],
)
def test_ctrl_c_stops_the_work_and_the_next_call_is_right(call: str) -> None:
    script = f"""
        import os, signal, threading, time
        import juliascope

        def interrupt_the_work():
            start = time.process_time()
            while time.process_time() < start + 0.2:
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        before = juliascope.compute(size=(30, 20))
        threading.Thread(target=interrupt_the_work).start()
        try:
            {call}
        except KeyboardInterrupt:
            print("interrupted", (juliascope.compute(size=(30, 20)) == before).all())
    """
    assert output_of(script) == "interrupted True\n"


def test_python_and_other_calls_run_during_a_call_until_it_is_cancelled() -> None:
    cancel = threading.Event()
    expected = juliascope.compute(size=(30, 20))
    with ThreadPoolExecutor() as pool:
        start = time.process_time()
        endless = pool.submit(lambda: juliascope.compute(**ENDLESS, cancel=cancel))
        try:
            while time.process_time() < start + 0.2 and not endless.done():
                time.sleep(0.01)
            np.testing.assert_array_equal(juliascope.compute(size=(30, 20)), expected)
            assert not endless.done()
        finally:
            cancel.set()
        assert isinstance(endless.exception(), juliascope.Cancelled)


def test_an_event_that_is_set_already_cancels() -> None:
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(juliascope.Cancelled):
        juliascope.render(size=(4, 4), cancel=cancel)


def test_many_threads_each_get_their_own_picture() -> None:
    def png_of(preset: str) -> bytes:
        return juliascope.render(preset=preset, size=(48, 32))._repr_png_()

    presets = ["dust", "rabbit", "deep-100", "newton", "sine", "burning-ship", "cubic", "vortex"]
    alone = [png_of(preset) for preset in presets]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(png_of, presets * 4)) == alone * 4


def test_a_forked_process_computes_too() -> None:
    script = """
        import multiprocessing
        import juliascope

        def total(scene):
            return int(juliascope.compute(scene, size=(300, 200)).sum())

        scenes = [juliascope.Scene(c=c) for c in (-1, 0.3j)]
        here = [total(scene) for scene in scenes]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(total, scenes) == here)
    """
    assert output_of(script) == "True\n"


def test_a_thread_goes_on_after_the_main_one_has_ended() -> None:
    script = """
        import threading
        import numpy
        import juliascope

        def late():
            threading.main_thread().join()
            print(juliascope.compute(size=(3, 2)).shape)

        threading.Thread(target=late).start()
    """
    assert output_of(script) == "(2, 3)\n"


def test_python_may_end_while_the_driver_compiles_a_kernel() -> None:
    """On a GPU, a new look has its paint kernel compiled in the background."""
    script = """
        import atexit
        import os
        import sys

        os.environ["CUDA_CACHE_DISABLE"] = "1"
        # This runs after the package's own handler. Only `used` and the argument may be left.
        atexit.register(lambda: print(sys.getrefcount(used)))
        import juliascope

        juliascope.compute(c=-0.8 + 0.156j, size=(320, 200))
        juliascope.render(preset="vortex", size=(320, 200))
        used = juliascope._calls._idle[-1].renderer
    """
    assert output_of(script) == "2\n"
