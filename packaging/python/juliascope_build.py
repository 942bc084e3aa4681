"""The build backend that pip calls. It is scikit-build-core, with a step before and one after.

The first gets a compiler and the libraries, with no root. The last puts those libraries into the
wheel, so that the package goes on working when their folder is deleted.
"""

import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import nanobind  # type: ignore[import-untyped]
from scikit_build_core import build
from scikit_build_core.build import build_sdist, get_requires_for_build_sdist

__all__ = [
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_sdist",
    "prepare_metadata_for_build_wheel",
]

Settings = dict[str, list[str] | str]


def set_up(options: list[str]) -> list[str]:
    """Gets the tools, puts them in this process's environment, and returns their CMake options."""
    if sys.platform == "win32":
        sys.exit("The package cannot be built for Windows itself. Install it in WSL.")
    setup = subprocess.run(["bash", "scripts/setup/for-pip", *options], stdout=subprocess.PIPE)
    if setup.returncode != 0:
        sys.exit("The compiler and the libraries could not be set up. The cause is above.")
    variables, _, toolchain = os.fsdecode(setup.stdout).partition("\0\0")
    os.environ.clear()
    os.environ.update(dict(variable.split("=", 1) for variable in variables.split("\0")))
    return [option for option in toolchain.split("\0") if option]


def bundle(wheel: Path, conda: Path, folder: Path) -> Path:
    """Copies the wheel into `folder` with its libraries. It fails if one needs a newer glibc."""
    target = f"manylinux_2_28_{platform.machine()}"
    options = ["--only-plat", f"--plat={target}", f"--wheel-dir={folder}"]
    repair = subprocess.run(
        [conda / "bin/python", "-I", "-m", "auditwheel", "repair", *options, wheel],
        env={**os.environ, "AUDITWHEEL_LD_LIBRARY_PATH": str(conda / "lib")},
    )
    if repair.returncode != 0:
        sys.exit("The libraries could not be put into the wheel. The cause is above.")
    return folder / wheel.name.replace(f"linux_{platform.machine()}", target)


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: Settings | None = None
) -> str:
    """Tells pip the package's name and needs. That takes no CMake, so nothing is downloaded yet."""
    settings = {**(config_settings or {}), "wheel.cmake": "false", "wheel.platlib": "true"}
    return build.prepare_metadata_for_build_wheel(metadata_directory, settings)


def build_wheel(
    wheel_directory: str,
    config_settings: Settings | None = None,
    metadata_directory: str | None = None,
) -> str:
    settings = dict(config_settings or {})
    given = settings.get("cmake.args", [])
    options = given.split(";") if isinstance(given, str) else given
    toolchain = set_up(options)
    settings["cmake.args"] = [*toolchain, f"-Dnanobind_DIR={nanobind.cmake_dir()}", *options]

    conda = dict(option.split("=", 1) for option in toolchain).get("-DJULIASCOPE_CONDA")
    if conda is None:  # The user has chosen the system's libraries, and the package links to them.
        return build.build_wheel(wheel_directory, settings)
    with tempfile.TemporaryDirectory() as scratch:
        wheel = Path(scratch, build.build_wheel(scratch, settings))
        return bundle(wheel, Path(conda), Path(wheel_directory)).name
