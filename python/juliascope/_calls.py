"""Runs the library's functions, and turns their outcome into warnings and exceptions.

Python handles Ctrl-C only while its main thread runs Python code. So the work goes to another
thread, and the caller waits where it can be interrupted. Each such thread has its own devices, so
calls from several Python threads run side by side.
"""

import atexit
import os
import sys
import threading
import warnings
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, TimeoutError
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import TypeVar

from ._errors import Cancelled, InputError, JuliascopeWarning, NotFound
from ._native import Call, Failure, Renderer

T = TypeVar("T")

_EXCEPTIONS: dict[Failure, type[Exception]] = {
    Failure.keyword: TypeError,
    Failure.input: InputError,
    Failure.not_found: NotFound,
    Failure.cancelled: Cancelled,
    Failure.memory: MemoryError,
    Failure.other: RuntimeError,
}
_POLL_SECONDS = 0.02
_MOST_IDLE_WORKERS = 4


class _Worker:
    """A thread that lasts, since OpenMP's threads and a warm GPU belong to it."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "juliascope")
        self.renderer = Renderer()
        self.process = os.getpid()
        _living.add(self)

    def start(self, work: Callable[[], T]) -> Future[T]:
        try:
            return self.thread.submit(work)
        except RuntimeError:
            # Once the main thread has ended, an executor takes no work from those that go on.
            done: Future[T] = Future()
            done.set_result(work())
            return done


_idle: list[_Worker] = []  # The last one was used last, and so is the warmest.
# A forked process lacks its parent's threads, so it can neither use nor destroy their workers.
_inherited: list[_Worker] = []
_living: weakref.WeakSet[_Worker] = weakref.WeakSet()
_exiting = threading.Event()


@atexit.register
def _close_devices() -> None:
    """Destroys every renderer, which waits for the kernels that it is having compiled.

    Python need not destroy them before the process exits. The driver's compiler would then be torn
    down while it runs, and crash.
    """
    _exiting.set()
    for worker in list(_living):
        if worker.process == os.getpid():
            worker.renderer = Renderer()  # It opens no device until it is used.


def _take_worker() -> _Worker:
    try:
        while (worker := _idle.pop()).process != os.getpid():
            _inherited.append(worker)
        return worker
    except IndexError:
        return _Worker()


def _wait(running: Future[T], call: Call, cancel: threading.Event | None) -> T:
    while True:
        try:
            return running.result(_POLL_SECONDS)
        except TimeoutError:
            if cancel is not None and cancel.is_set():
                call.cancel()


_collected: ContextVar[list[str] | None] = ContextVar("collected", default=None)


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    """Puts this thread's notes in a list, in place of warnings, as the widget needs them."""
    notes: list[str] = []
    token = _collected.set(notes)
    try:
        yield notes
    finally:
        _collected.reset(token)


def _warn(note: str) -> None:
    """Blames the first line up the stack that is not this package's."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level += 1
        frame = frame.f_back
    warnings.warn(note, JuliascopeWarning, stacklevel=level)


def _outcome(call: Call, result: T | None) -> T:
    if result is None:
        raise _EXCEPTIONS[call.failure](call.cause)
    collected = _collected.get()
    tell = _warn if collected is None else collected.append
    for note in call.notes:
        tell(note)
    return result


def run_with_renderer(
    work: Callable[[Call, Renderer], T | None], cancel: threading.Event | None = None
) -> T:
    call = Call()
    if cancel is not None and cancel.is_set():
        raise Cancelled("cancelled.")
    worker = _take_worker()
    try:
        result = _wait(worker.start(lambda: work(call, worker.renderer)), call, cancel)
    except BaseException:
        # As after Ctrl-C. The work stops by itself, and its thread then ends.
        call.cancel()
        worker.thread.shutdown(wait=False)
        raise
    if _exiting.is_set():  # This call came from a later exit handler than _close_devices().
        worker.renderer = Renderer()
    if len(_idle) < _MOST_IDLE_WORKERS:
        _idle.append(worker)
    return _outcome(call, result)


def run(work: Callable[[Call], T | None], cancel: threading.Event | None = None) -> T:
    return run_with_renderer(lambda call, _: work(call), cancel)
