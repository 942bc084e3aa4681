"""The package as a whole: its command, its imports and its types."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from command_line import succeed

import juliascope
from juliascope import _native
from juliascope._command import program

pytestmark = pytest.mark.usefixtures("folder")


def python(*arguments: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=120)


def test_the_command_has_no_window_and_the_packages_version() -> None:
    info = python("-m", "juliascope", "info").stdout.splitlines()
    assert info[0].split() == ["Juliascope", juliascope.__version__]
    assert info[1].split(maxsplit=1) == ["Window", "not in this build"]
    assert os.access(program(), os.X_OK)


def test_the_command_renders_and_passes_on_its_exit_status() -> None:
    flags = "render --size 30x20 --backend cpu -o"
    succeed(f"{flags} expected.png")
    assert python("-m", "juliascope", *flags.split(), "a.png").returncode == 0
    assert Path("a.png").read_bytes() == Path("expected.png").read_bytes()
    assert python("-m", "juliascope", *flags.split(), "a.gif").returncode == 2


def test_the_lab_starts_the_command_again_to_compile() -> None:
    if "\nNVRTC             none" in python("-m", "juliascope", "info").stdout:
        pytest.skip("There is no NVRTC.")
    assert python("-m", "juliascope", "lab", "start", "course").returncode == 0
    kernel = min(Path("course").glob("*julia.cu"))
    assert ".entry" in python("-m", "juliascope", "lab", "ptx", str(kernel)).stdout


def test_the_lab_takes_the_nvrtc_that_lies_beside_the_package() -> None:
    def nvrtc_of(command: Path) -> Path:
        info = subprocess.run([command, "info"], capture_output=True, text=True, timeout=120).stdout
        line = next(line for line in info.splitlines() if line.startswith("NVRTC"))
        if "/" not in line:
            pytest.skip("There is no NVRTC.")
        return Path(line[line.index("/") :].rstrip(")"))

    site = Path("site-packages").resolve()
    (site / "nvidia/cuda_nvrtc").mkdir(parents=True)
    (site / "nvidia/cuda_nvrtc/lib").symlink_to(nvrtc_of(program()).parent)
    shutil.copytree(program().parents[1], site / "juliascope")
    for bundled in program().parents[2].glob("juliascope.libs"):
        (site / bundled.name).symlink_to(bundled)
    assert site in nvrtc_of(site / "juliascope/bin/juliascope").parents


def test_plain_use_imports_nothing_of_a_notebook() -> None:
    script = "from juliascope import *; import sys; render(size=(4, 4)); print(*sys.modules)"
    modules = python("-c", script).stdout.split()
    assert "numpy" in modules
    assert not {"IPython", "anywidget", "matplotlib"} & set(modules)


def test_explore_says_what_to_install() -> None:
    script = "import sys; sys.modules['anywidget'] = None; import juliascope; juliascope.explore()"
    assert "explore() needs anywidget. Install juliascope with" in python("-c", script).stderr


def test_the_stub_names_all_that_the_module_has() -> None:
    stub = (Path(juliascope.__file__).parent / "_native.pyi").read_text()
    for name, value in vars(_native).items():
        if not name.startswith("_"):
            assert f"class {name}" in stub or f"def {name}(" in stub
            for member in vars(value) if isinstance(value, type) else ():
                assert member.startswith("_") or any(
                    form in stub for form in (f" {member}:", f" {member} =", f"def {member}(")
                ), f"{name}.{member}"
