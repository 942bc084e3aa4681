"""Julia sets of any formula, at any depth, on a CUDA GPU or the CPU.

    counts = juliascope.compute(c=-0.8+0.156j, span="1e-3", max_iter=2000, size=(1920, 1080))
    picture = juliascope.render(preset="vortex")

The keywords are the flags of `juliascope render`, with "_" for "-". docs/python.md is the manual.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from . import _native
from ._errors import Cancelled, InputError, JuliascopeWarning, NotFound
from ._find import Landmark, find
from ._rendering import compute, compute_result, render
from ._results import GpuArray, Picture, Result
from ._scene import Scene

__version__ = _native.version()

# explore is left out, so that `from juliascope import *` needs none of a notebook's packages.
__all__ = [
    "Cancelled",
    "GpuArray",
    "InputError",
    "JuliascopeWarning",
    "Landmark",
    "NotFound",
    "Picture",
    "Result",
    "Scene",
    "compute",
    "compute_result",
    "find",
    "formulas",
    "looks",
    "palettes",
    "presets",
    "render",
]


def presets() -> list[str]:
    """The names that `preset` takes."""
    return _native.name_tables()["presets"]


def looks() -> list[str]:
    """The built-in names that `look` takes."""
    return _native.name_tables()["looks"]


def palettes() -> list[str]:
    """The built-in names that `palette` takes."""
    return _native.name_tables()["palettes"]


def formulas() -> list[str]:
    """The names that `formula` takes."""
    return _native.name_tables()["formulas"]


if TYPE_CHECKING:
    from .magic import load_ipython_extension as load_ipython_extension
    from .widget import explore as explore
else:

    def __getattr__(name: str) -> object:
        """Imports the notebook's parts when they are first used, as they need more than NumPy."""
        from importlib import import_module

        module = {"explore": ".widget", "load_ipython_extension": ".magic"}.get(name)
        if module is None:
            raise AttributeError(f"module 'juliascope' has no attribute {name!r}")
        try:
            return getattr(import_module(module, __name__), name)
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                f"{name}() needs {error.name}. Install juliascope with its extra [notebook].",
                name=error.name,
            ) from error

    def __dir__() -> list[str]:
        return [*__all__, "explore", "__version__"]


def _register_magic() -> None:
    """Makes %%kernel known if this is IPython, as in any notebook."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        from .magic import load_ipython_extension

        load_ipython_extension(shell)


_register_magic()
