"""The cell magic %%kernel, in a real Jupyter kernel, and the reports that it shows."""

import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
import pytest
from jupyter_client.manager import start_new_kernel

from juliascope._kernel_check import KernelResult

COURSE = Path(__file__).parents[2] / "course"
SUMS = """\
// exercise: vector-add
#include "lab.cuh"
__global__ void add(const float* a, const float* b, float* sum, unsigned n) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    BODY
}
__host__ __device__ Launch launch(Work work) { return {(work.n + 255) / 256, 256}; }
"""


class Notebook:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        environment = {**os.environ, "IPYTHONDIR": str(folder / "ipython")}
        self.manager, self.client = start_new_kernel(cwd=folder, env=environment)

    def run(self, cell: str) -> dict[str, str]:
        """The cell's result in each format, and what it printed under "stdout" and "stderr"."""
        outputs: dict[str, str] = {}

        def keep(message: dict[str, Any]) -> None:
            content = message["content"]
            if message["msg_type"] == "execute_result":
                outputs.update(content["data"])
            elif message["msg_type"] == "stream":
                outputs[content["name"]] = outputs.get(content["name"], "") + content["text"]

        self.client.execute_interactive(cell, output_hook=keep, timeout=120)
        return outputs


@pytest.fixture(scope="module")
def notebook(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Notebook]:
    notebook = Notebook(tmp_path_factory.mktemp("notebook"))
    notebook.run("import juliascope")
    yield notebook
    notebook.client.stop_channels()
    notebook.manager.shutdown_kernel(now=True)


def result_with(**fields: object) -> KernelResult:
    usual = {"grade": "right", "exercise": "julia", "diagnostics": [], "cases": []}
    texts = dict.fromkeys(["problem", "hint", "gpu", "printed", "source"], "")
    return KernelResult(json.dumps(usual | texts | fields), None)


def test_a_right_kernel_is_shown_as_simulated_and_can_be_handed_in(notebook: Notebook) -> None:
    source = (COURSE / "solutions/03_julia.cu").read_text(encoding="utf-8")
    outputs = notebook.run(f"%%kernel mine --simulate\n{source}")
    assert outputs["text/plain"].startswith("Right. Exercise julia, simulated on the CPU")
    assert "data:image/png;base64,iVBOR" in outputs["text/html"]
    assert " ms" not in outputs["text/plain"] and "pink" not in outputs["text/html"]

    assert notebook.run("mine.save('a.json'); mine.save('a.cu'); mine.grade") == {
        "text/plain": "'right'"
    }
    handed_in = json.loads((notebook.folder / "a.json").read_text(encoding="utf-8"))
    assert (handed_in["grade"], handed_in["source"]) == ("right", f"\n{source}")
    assert (notebook.folder / "a.cu").read_text(encoding="utf-8") == f"\n{source}"


def test_the_compilers_messages_have_the_cells_line_numbers(notebook: Notebook) -> None:
    outputs = notebook.run("\n\n%%kernel\n" + SUMS.replace("BODY", "if (i<n) sum[i] = oops;"))
    assert outputs["text/plain"].startswith("Does not compile.")
    assert 'Line 8, error: identifier "oops" is undefined' in outputs["text/plain"]
    assert "if (i&lt;n) sum[i] = oops;" in outputs["text/html"]


def test_the_simulators_findings_have_the_cells_line_numbers(notebook: Notebook) -> None:
    outputs = notebook.run(
        "%%kernel --simulate\n" + SUMS.replace("BODY", "if (i <= n) sum[i] = 0;")
    )
    assert not outputs["text/plain"].startswith("Right")
    assert "Line 6, simulator: " in outputs["text/plain"]
    assert "<img" not in outputs["text/html"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("%%kernel 03.cu", "'03.cu' cannot name a Python variable"),
        ("%%kernel --fast", "unrecognized arguments: --fast"),
        ("%%kernel --time-limit soon", "--time-limit 'soon'"),
    ],
)
def test_a_bad_first_line_is_named(notebook: Notebook, line: str, cause: str) -> None:
    assert cause in notebook.run(f"{line}\n{SUMS}")["stderr"]


def test_an_interrupt_ends_every_process_of_the_check(notebook: Notebook) -> None:
    kernel = psutil.Process(int(notebook.run("import os; os.getpid()")["text/plain"]))
    endless = SUMS.replace("BODY", "for (volatile unsigned j = 0; j != 1; j = j + 2) {}")
    notebook.client.execute(f"%%kernel --simulate --time-limit 600\n{endless}")

    def has_run_long(process: psutil.Process) -> bool:
        try:
            return process.cpu_times().user > 2
        except psutil.NoSuchProcess:
            return False

    for _ in range(1200):
        if any(map(has_run_long, processes := kernel.children(recursive=True))):
            break
        time.sleep(0.05)
    assert len(processes) >= 2
    notebook.manager.interrupt_kernel()
    assert notebook.client.get_shell_msg(timeout=60)["content"]["ename"] == "CheckInterrupted"
    _, left = psutil.wait_procs(processes, timeout=1)
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []


def test_a_gpus_times_are_shown() -> None:
    case = {"name": "a large view", "width": 2048, "height": 1024, "precision": "float"}
    case |= {"wrong": 0, "never_written": 0, "written_outside": 0, "registers": 18}
    case |= {"median_ms": 0.1854, "naive_ms": 0.2, "tuned_ms": 0.06, "occupancy": 0.75}
    case |= {"lane_use": 0.5, "coalescing": 0.125, "bank_ways": 32, "differs_from_double": 0.031}
    result = result_with(gpu="NVIDIA H100", simulated=False, cases=[case])
    for text in repr(result), result._repr_html_():
        assert "Exercise julia, on NVIDIA H100." in text and "simulated" not in text
        assert "a large view, 2048×1024, float" in text
        assert "0.185 ms (built in: naive 0.2 ms, tuned 0.06 ms)" in text
        assert "18 registers a thread, occupancy 75%" in text and "50.0% of lanes at work" in text
        assert "coalescing 12.5%" in text and "32-way bank conflicts" in text
        assert "3.10% of counts differ from double" in text


def test_a_kernel_that_never_ran_is_not_called_simulated() -> None:
    result = result_with(grade="not run", simulated=True, problem="there is no NVRTC.")
    assert repr(result) == "Not run. Exercise julia.\nThere is no NVRTC."


def test_a_students_text_stays_text() -> None:
    mark = "<mark>&"
    case = {"name": mark, "width": 5, "height": 1}
    html = result_with(
        **dict.fromkeys(["exercise", "problem", "hint", "gpu", "printed", "source"], mark),
        diagnostics=[{"kind": "error", "line": 1, "message": mark}],
        findings=[{"line": 0, "message": mark}],
        cases=[case | {"wrong": 1200, "never_written": 3, "written_outside": 0}],
    )._repr_html_()
    assert "<mark>" not in html and html.count("&lt;mark&gt;&amp;") == 9
    assert "1,200 wrong, 3 never written<" in html


def test_saving_needs_a_known_ending(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match=r"a\.txt' must end in \.json"):
        result_with().save(tmp_path / "a.txt")
