"""Runs the notebooks from top to bottom, as Jupyter does."""

import json
import re
import runpy
from pathlib import Path

import nbclient
import nbformat
import pytest
from nbformat import NotebookNode

import juliascope

ROOT = Path(__file__).parents[2]
EXERCISES = sorted((ROOT / "course").glob("[0-9]*.cu"))


def read(name: str) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(ROOT / "notebooks" / name, as_version=4)
    return notebook


def outputs_of(name: str, folder: Path) -> list[NotebookNode]:
    client = nbclient.NotebookClient(read(name), timeout=120)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IPYTHONDIR", str(folder / "ipython"))
        cells = client.execute(cwd=folder).cells
    return [output for cell in cells for output in cell.get("outputs", [])]


def shown(outputs: list[NotebookNode], kind: str) -> list[str]:
    return [output.data[kind] for output in outputs if kind in output.get("data", {})]


@pytest.mark.parametrize("name", ["course.ipynb", "tour.ipynb"])
def test_a_notebook_says_how_to_install_and_has_no_outputs(name: str) -> None:
    notebook = read(name)
    nbformat.validate(notebook)
    assert "%pip install" in notebook.cells[0].source
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


def test_the_course_is_what_its_script_writes() -> None:
    script = runpy.run_path(str(ROOT / "notebooks/make_course.py"))
    stored = (ROOT / "notebooks/course.ipynb").read_text(encoding="utf-8")
    assert stored == script["course_notebook"](), "Run `python notebooks/make_course.py`."


def test_the_course_has_every_word_of_each_exercise() -> None:
    cells = read("course.ipynb").cells
    places = [i for i, cell in enumerate(cells) if cell.source.startswith("%%kernel")]
    for place, path in zip(places, EXERCISES, strict=True):
        text = cells[place - 1].source + cells[place].source
        assert "**Task:**" in text and "**Question:**" in text
        words = set(re.findall(r"[^\W_]+", path.read_text(encoding="utf-8")))
        assert words <= set(re.findall(r"[^\W_]+", text)), path.name


def test_each_exercise_of_the_course_runs_and_is_not_right_yet(folder: Path) -> None:
    reports = shown(outputs_of("course.ipynb", folder), "text/html")
    assert len(reports) == len(EXERCISES) == 13
    for number, (path, html) in enumerate(zip(EXERCISES, reports, strict=True), start=1):
        result = json.loads((folder / f"exercise_{number}.json").read_text(encoding="utf-8"))
        assert path.read_text(encoding="utf-8").startswith(f"// exercise: {result['exercise']}\n")
        assert result["grade"] in ("wrong", "crashed"), path.name
        assert f">{result['grade'].capitalize()}<" in html
        assert ("simulated on the CPU" in html) == result["simulated"]
    assert "<img" in reports[2] and "Wrong pixels are pink" in reports[2]


def test_the_tour_measures_float_against_double(folder: Path) -> None:
    outputs = outputs_of("tour.ipynb", folder)
    printed = "".join(output.text for output in outputs if output.get("name") == "stdout")
    times = re.findall(r"^(float|double): (\S+) ms on (.+)$", printed, re.MULTILINE)
    assert [name for name, time_ms, _ in times if float(time_ms) > 0] == ["float", "double"]
    assert times[0][2] == times[1][2], "Both must be timed on one device."
    assert "In float, most counts differ from a span of 1e-7 on." in printed
    assert "In double, most counts differ from a span of 1e-16 on." in printed

    assert len(shown(outputs, "image/png")) == 2  # The first picture, and the chart.
    assert any("with 2 Axes" in text for text in shown(outputs, "text/plain"))
    assert len(shown(outputs, "application/vnd.jupyter.widget-view+json")) == 1
    for name in "my-view.toml", "my-view.png":
        assert juliascope.Scene.load(folder / name)["c"] == "-0.8,0.156"
