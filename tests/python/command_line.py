"""Runs the command line, whose results and messages the package must equal."""

import os
import shlex
import subprocess
from pathlib import Path

from juliascope._command import program

SAMPLES = Path(__file__).parents[1] / "samples"


def run(arguments: str) -> "subprocess.CompletedProcess[str]":
    """Uses the program that JULIASCOPE_PROGRAM names, or else the package's own."""
    command = [os.environ.get("JULIASCOPE_PROGRAM", str(program())), *shlex.split(arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def succeed(arguments: str) -> "subprocess.CompletedProcess[str]":
    outcome = run(arguments)
    assert outcome.returncode == 0, outcome.stderr
    return outcome


def said(outcome: "subprocess.CompletedProcess[str]") -> list[str]:
    """The lines on standard error, without the program's name."""
    return [line.removeprefix("juliascope: ") for line in outcome.stderr.splitlines()]
