"""Runs `juliascope lab check` on a kernel's source, and holds what it found."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from ._command import program
from ._kernel_report import as_html, as_text


class CheckError(RuntimeError):
    """The checker gave no result, as when one of its options is wrong."""


@dataclass(frozen=True, repr=False)
class KernelResult:
    """The outcome of a `%%kernel` cell. A notebook shows it as a report."""

    json: str
    """The text to hand in, as `juliascope lab check --json` prints it."""
    picture: bytes | None
    """The kernel's own output as a PNG, if the kernel draws."""

    @property
    def report(self) -> dict[str, Any]:
        """The fields of `json`, such as `cases`, `hint` and `simulated`."""
        fields: dict[str, Any] = json.loads(self.json)
        return fields

    @property
    def grade(self) -> str:
        """One of right, wrong, crashed, timed out, not run and does not compile."""
        return str(self.report["grade"])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the result to hand in as a `.json` file, or the kernel's source as a `.cu`."""
        file = Path(path)
        texts = {".json": self.json, ".cu": self.report["source"]}
        if file.suffix.lower() not in texts:
            raise ValueError(
                f"{str(file)!r} must end in .json for the result, or in .cu for the source."
            )
        file.write_text(texts[file.suffix.lower()], encoding="utf-8")

    def __repr__(self) -> str:
        return as_text(self.report)

    def _repr_html_(self) -> str:
        return as_html(self.report, self.picture)


def check(source: str, options: Sequence[str] = ()) -> KernelResult:
    """Checks a kernel. `options` are further words for `juliascope lab check`."""
    with tempfile.TemporaryDirectory(prefix="juliascope-cell-") as folder:
        Path(folder, "cell.cu").write_text(source, encoding="utf-8")
        picture = Path(folder, "picture.png")
        words = ["lab", "check", "--json", "--picture", picture.name, *options, "cell.cu"]
        done = _run([os.fspath(program()), *words], folder)
        try:
            json.loads(done.stdout)
        except json.JSONDecodeError:
            silent = f"the checker ended with status {done.returncode}, and gave no result."
            raise CheckError(done.stderr.strip() or silent) from None
        return KernelResult(done.stdout, picture.read_bytes() if picture.exists() else None)


def _run(command: list[str], folder: str) -> subprocess.CompletedProcess[str]:
    # Jupyter interrupts a whole process group. In a session of its own the checker is spared, so
    # that its children can still be found through it.
    with subprocess.Popen(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            output, errors = process.communicate()
        except BaseException:
            _kill_with_children(process.pid)
            process.wait()
            raise
    return subprocess.CompletedProcess(command, process.returncode, output, errors)


def _kill_with_children(pid: int) -> None:
    """The checker runs the compiler and the kernel in process groups of their own."""
    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        process.suspend()  # So that it starts no child after they have been listed.
        for child in process.children():
            _kill_with_children(child.pid)
        process.kill()
