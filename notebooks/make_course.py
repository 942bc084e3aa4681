"""Writes course.ipynb from the exercises in course/. Run it after changing one of them."""

import re
import textwrap
from itertools import groupby, takewhile
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

NOTEBOOKS = Path(__file__).resolve().parent
COURSE = NOTEBOOKS.parent / "course"

INTRODUCTION = """\
# A first lab in CUDA

**To install**, as on a hosted GPU, get Juliascope's wheel or its source folder from your teacher, \
and upload it beside this notebook. Run one of these lines in a new cell, with your file's name, \
and then restart the notebook's kernel. The second builds Juliascope, which takes some minutes.

    %pip install "./WHEEL_FILE.whl[notebook]"
    %pip install "./SOURCE_FOLDER[notebook]"

Each exercise is a small kernel that compiles, but is not right yet. Edit its cell and run it \
until the grade is **Right**. `%%kernel` runs the kernel on the GPU, compares every result with \
the CPU's, and times it. With no GPU the kernel is simulated, and so has no time.

- A mistake costs only a message, even an endless loop. `printf` works in a kernel.
- A Julia kernel's picture shows under its cell, so you do not need the window.
- Leave the line `// exercise:` as it is, since it tells the check what to expect.
- Messages give the cell's line numbers. In JupyterLab, View → Show Line Numbers shows them.
- For a command that needs a file, write one with `exercise_5.save("05_float_double.cu")`. Then \
run the command in a cell, after a `!`."""

HEADER = """\
## What the lab gives a kernel

Every exercise includes `lab.cuh`. The check has its own copy, so you need no file.

<details><summary>Show lab.cuh</summary>

```cpp
{}```

</details>"""

HANDING_IN = """\
## Handing in

This cell writes a file for each exercise that you have run, with your source and its result."""

HANDING_IN_CODE = """\
for number in range(1, {count} + 1):
    if result := globals().get(f"exercise_{{number}}"):
        result.save(f"exercise_{{number}}.json")
        print(f"exercise_{{number}}.json: {{result.grade}}")"""


def as_markdown(paragraph: str) -> str:
    """Turns a paragraph of an exercise's opening comment into Markdown."""
    if paragraph.startswith("    "):
        return f"```text\n{textwrap.dedent(paragraph)}\n```"
    # Odd pieces are code already. In the others, Markdown must not take C++ for its own marks.
    pieces = re.split(r"(`[^`]*`)", paragraph.replace("\n", " "))
    pieces[::2] = [
        re.sub(r"[\\*_\[\]$]", r"\\\g<0>", piece).replace("&", "&amp;").replace("<", "&lt;")
        for piece in pieces[::2]
    ]
    return re.sub(r"\s*\b(Task|Question):", r"\n\n**\1:**", "".join(pieces)).strip()


def exercise_cells(path: Path) -> list[NotebookNode]:
    """An exercise's opening comment becomes text, and the rest a cell to edit."""
    number = int(path.name.partition("_")[0])
    exercise_line, *lines = path.read_text(encoding="utf-8").splitlines()
    comment = [line[3:] for line in takewhile(lambda line: line.startswith("//"), lines)]
    title, *paragraphs = ["\n".join(run) for has_text, run in groupby(comment, bool) if has_text]
    text = [f"## {number}. {title.removesuffix('.')}", *map(as_markdown, paragraphs)]
    code = [f"%%kernel exercise_{number}", exercise_line, *lines[len(comment) :]]
    return [new_markdown_cell("\n\n".join(text)), new_code_cell("\n".join(code))]


def course_notebook() -> str:
    exercises = sorted(COURSE.glob("[0-9]*.cu"))
    cells = [
        new_markdown_cell(INTRODUCTION),
        new_code_cell("%load_ext juliascope"),
        new_markdown_cell(HEADER.format((COURSE / "lab.cuh").read_text(encoding="utf-8"))),
        *(cell for path in exercises for cell in exercise_cells(path)),
        new_markdown_cell(HANDING_IN),
        new_code_cell(HANDING_IN_CODE.format(count=len(exercises))),
    ]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # In place of a random one, so that each run writes the same.
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return f"{nbformat.writes(new_notebook(cells=cells, metadata={'kernelspec': kernel}))}\n"


if __name__ == "__main__":
    (NOTEBOOKS / "course.ipynb").write_text(course_notebook(), encoding="utf-8")
