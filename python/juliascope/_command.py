"""The `juliascope` command, which is a program inside the package."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn


def program() -> Path:
    """The command's executable."""
    return Path(__file__).parent / "bin" / "juliascope"


def main() -> NoReturn:
    """Puts the program in this process's place, so that signals and the exit status are its own."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would too.
    os.execv(program(), ["juliascope", *sys.argv[1:]])
