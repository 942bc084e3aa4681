"""Falling back to the CPU, and results that stay on a GPU. Those tests skip where there is none."""

import gc
import os
import subprocess
import sys
from typing import Any

import numpy as np
import pytest
from command_line import succeed

import juliascope

needs_gpu = pytest.mark.skipif("\nGPU 0 " not in succeed("info").stdout, reason="There is no GPU.")
SPIRAL: dict[str, Any] = {"c": -0.8 + 0.156j, "max_iter": 2000, "size": (1001, 700)}


def without_a_gpu(script: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        [sys.executable, "-W", "always", "-c", f"import juliascope\n{script}"],
        env={**os.environ, "CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_the_fall_back_to_the_cpu_is_announced_once() -> None:
    outcome = without_a_gpu("for _ in 1, 2: print(juliascope.render(size=(4, 4)).device)")
    assert outcome.stdout.count("the CPU") == 2
    assert outcome.stderr.count("JuliascopeWarning: using the CPU: ") == 1


def test_a_cpu_that_was_asked_for_is_no_news() -> None:
    outcome = without_a_gpu("juliascope.compute(size=(4, 4), backend='cpu')")
    assert (outcome.returncode, outcome.stderr) == (0, "")


@pytest.mark.parametrize("keyword", ["on_gpu=True", "backend='cuda'"])
def test_a_gpu_that_was_asked_for_is_never_swapped(keyword: str) -> None:
    outcome = without_a_gpu(f"juliascope.compute(size=(4, 4), {keyword})")
    assert "RuntimeError: cannot use --backend cuda: " in outcome.stderr


@needs_gpu
@pytest.mark.filterwarnings("ignore:The (distance|basin)")
@pytest.mark.parametrize("field", ["count", "smooth", "distance", "basin"])
@pytest.mark.parametrize(
    "view", [SPIRAL, {"preset": "deep-300"}, {"preset": "newton"}, {"c": 0.3, "size": (9, 9)}]
)
def test_numbers_on_a_gpu_equal_the_cpus(view: dict[str, Any], field: str) -> None:
    view = {"size": (333, 200), **view}
    result = juliascope.compute_result(**view, field=field, on_gpu=True)
    expected = juliascope.compute(**view, field=field, backend="cpu")
    assert "CUDA" in result.device
    assert (result.array.shape, result.array.dtype) == (expected.shape, expected.dtype)
    np.testing.assert_array_equal(result.array.to_numpy(), expected, strict=True)


@needs_gpu
def test_unknown_distances_are_counted_on_a_gpu() -> None:
    with pytest.warns(juliascope.JuliascopeWarning, match="NaN at 1 of the pixels"):
        juliascope.compute(c=0.3, size=(9, 9), field="distance", on_gpu=True)


@needs_gpu
@pytest.mark.parametrize("more", [{}, {"axes": True}, {"bits": 16, "transparent": "inside"}])
def test_a_picture_on_a_gpu_equals_the_cpus(more: dict[str, Any]) -> None:
    picture = juliascope.render(**SPIRAL, **more, light=0.5, samples=2, on_gpu=True)
    expected = juliascope.render(**SPIRAL, **more, light=0.5, samples=2, backend="cpu")
    np.testing.assert_array_equal(picture.array.to_numpy(), expected.array, strict=True)
    assert picture._repr_png_() == expected._repr_png_()
    with pytest.raises(TypeError, match="to_numpy"):
        np.asarray(picture)


@needs_gpu
def test_cupy_and_pytorch_share_the_memory_and_keep_it_alive() -> None:
    cupy, torch = pytest.importorskip("cupy"), pytest.importorskip("torch")
    array = juliascope.compute(**SPIRAL, on_gpu=True)
    in_cupy, in_torch = cupy.from_dlpack(array), torch.from_dlpack(array)
    assert in_torch.is_cuda
    assert in_cupy.data.ptr == in_torch.data_ptr()

    del array
    gc.collect()
    for _ in range(3):
        juliascope.compute(c=-1, size=SPIRAL["size"], on_gpu=True)
    expected = juliascope.compute(**SPIRAL, backend="cpu")
    np.testing.assert_array_equal(in_cupy.get(), expected)
    del in_cupy
    assert in_torch.view(torch.int32).sum().item() == expected.sum()


@needs_gpu
def test_the_memory_belongs_to_the_primary_context_and_is_given_back() -> None:
    cupy = pytest.importorskip("cupy")
    driver = pytest.importorskip("cuda.bindings.driver")

    def context_of(address: int) -> int | None:
        attribute = driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_CONTEXT
        status, context = driver.cuPointerGetAttribute(attribute, address)
        return int(context) if status == driver.CUresult.CUDA_SUCCESS else None

    cupys_own = cupy.zeros(1)
    ours = cupy.from_dlpack(juliascope.compute(size=(4096, 4096), on_gpu=True))
    address = ours.data.ptr
    assert context_of(address) == context_of(cupys_own.data.ptr) is not None
    del ours
    gc.collect()
    assert context_of(address) is None


@needs_gpu
def test_work_that_waits_on_another_stream_still_reads_the_right_values() -> None:
    torch = pytest.importorskip("torch")
    expected = juliascope.compute(**SPIRAL, field="smooth", backend="cpu")
    with torch.cuda.stream(torch.cuda.Stream()):
        at_once = torch.from_dlpack(
            juliascope.compute(**SPIRAL, field="smooth", on_gpu=True)
        ).clone()
        tensor = torch.from_dlpack(juliascope.compute(**SPIRAL, field="smooth", on_gpu=True))
        torch.cuda._sleep(500_000_000)  # The copy waits behind this, while its source is dropped.
        late = tensor.clone()
        del tensor
    juliascope.compute(c=-1, size=SPIRAL["size"], field="smooth", on_gpu=True)
    torch.cuda.synchronize()
    np.testing.assert_array_equal(at_once.cpu().numpy(), expected)
    np.testing.assert_array_equal(late.cpu().numpy(), expected)


@needs_gpu
def test_a_gpu_works_again_after_a_result_that_it_had_no_room_for() -> None:
    with pytest.raises(RuntimeError, match="memory"):
        juliascope.render(size=(500_000, 500_000), precision="float", max_iter=9, on_gpu=True)
    assert juliascope.render(size=(4, 3), on_gpu=True).array.shape == (3, 4, 3)
