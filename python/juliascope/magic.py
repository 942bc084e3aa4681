"""The cell magic `%%kernel`, which checks a cell of CUDA as an exercise of the lab."""

from __future__ import annotations

import keyword
from typing import TYPE_CHECKING

from IPython.core.error import UsageError
from IPython.core.magic import Magics, cell_magic, magics_class
from IPython.core.magic_arguments import MagicArgumentParser

if TYPE_CHECKING:
    from IPython.core.interactiveshell import ExecutionInfo, InteractiveShell

    from ._kernel_check import KernelResult


class CheckInterrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would be no help to a student."""
        return ["Interrupted. The check has been stopped."]


@magics_class
class JuliascopeMagics(Magics):
    def __init__(self, shell: InteractiveShell) -> None:
        super().__init__(shell)
        self._variables = shell.user_ns
        self._lines_above_source = 1
        shell.events.register("pre_run_cell", self._count_lines_above_source)

    def _count_lines_above_source(self, info: ExecutionInfo) -> None:
        """IPython drops `%%kernel` and any blank lines above it before the magic sees the cell."""
        cell = info.raw_cell or ""
        self._lines_above_source = 1 + cell.removesuffix(cell.lstrip()).count("\n")

    @cell_magic
    def kernel(self, line: str, cell: str) -> KernelResult:
        """Compiles the cell as a CUDA kernel, runs it, checks its results and times it.

        A line such as `// exercise: vector-add` says which exercise the cell answers. With no
        such line it is a Julia kernel. With no GPU it is simulated on the CPU, and is not timed.

            %%kernel [NAME] [--simulate] [--time-limit SECONDS] [--device N]

        The variable NAME gets the result. The options are those of `juliascope lab check`.
        """
        # Imported late, since `import juliascope` loads this module in every IPython session.
        from ._kernel_check import CheckError, check

        name, options = _parse(line)
        try:
            # With these blank lines, the checker numbers the lines as the notebook does.
            result = check("\n" * self._lines_above_source + cell, options)
        except CheckError as error:
            raise UsageError(str(error)) from None
        except KeyboardInterrupt:
            raise CheckInterrupted from None
        if name is not None:
            self._variables[name] = result
        return result


def _parse(line: str) -> tuple[str | None, list[str]]:
    """The variable's name and the checker's options, from the words after `%%kernel`."""
    parser = MagicArgumentParser(prog="%%kernel")
    parser.add_argument("name", nargs="?")
    parser.add_argument("--simulate", action="store_true")
    parser.add_argument("--time-limit")
    parser.add_argument("--device")
    arguments = parser.parse_args(line.split())

    name = arguments.name
    if name is not None and (not name.isidentifier() or keyword.iskeyword(name)):
        raise UsageError(f"{name!r} cannot name a Python variable. Try `%%kernel result`.")
    options = ["--simulate"] if arguments.simulate else []
    for flag, value in ("--time-limit", arguments.time_limit), ("--device", arguments.device):
        if value is not None:
            options += [flag, value]
    return name, options


def load_ipython_extension(shell: InteractiveShell) -> None:
    """Registers `%%kernel`. Both `import juliascope` and `%load_ext juliascope` call this."""
    if JuliascopeMagics.__name__ not in shell.magics_manager.registry:
        shell.register_magics(JuliascopeMagics(shell))
