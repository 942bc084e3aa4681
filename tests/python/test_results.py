"""Numbers and pictures equal the command line's."""

import gc
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from command_line import SAMPLES, succeed

import juliascope

pytestmark = pytest.mark.usefixtures("folder")

VIEWS: list[tuple[dict[str, Any], str]] = [
    ({}, ""),
    (
        {"c": -0.8 + 0.156j, "span": "1e-3", "max_iter": 2000},
        "--c -0.8,0.156 --span 1e-3 --max-iter 2000",
    ),
    ({"precision": "float", "rotate": 30.5}, "--precision float --rotate 30.5"),
    ({"preset": "deep-300"}, "--preset deep-300"),
    ({"preset": "rabbit", "plane": "parameter"}, "--preset rabbit --plane parameter"),
    ({"formula": "newton", "shear": (2, 30)}, "--formula newton --shear 2,30"),
    (
        {"formula": "z^3+a*z+c", "param": {"a": 0.25j}, "c": (0, 0.5)},
        "--formula z^3+a*z+c --param a=0.25i --c 0.5i",
    ),
    ({"scene": SAMPLES / "others/place.kfr"}, f"--scene '{SAMPLES}/others/place.kfr'"),
]


@pytest.mark.filterwarnings("ignore::juliascope.JuliascopeWarning")
@pytest.mark.parametrize("field", ["count", "smooth", "distance", "basin"])
@pytest.mark.parametrize(("keywords", "flags"), VIEWS)
def test_numbers_equal_the_npy_file(keywords: dict[str, Any], flags: str, field: str) -> None:
    succeed(f"render {flags} --field {field} --size 61x40 --backend cpu -o a.npy")
    numbers = juliascope.compute(**keywords, field=field, size=(61, 40))
    np.testing.assert_array_equal(numbers, np.load("a.npy"), strict=True)


@pytest.mark.parametrize(
    ("keywords", "flags", "name"),
    [
        ({"preset": "vortex"}, "--preset vortex", "a.png"),
        ({"preset": "petals", "samples": 2}, "--preset petals --samples 2", "a.ppm"),
        ({"colouring": "histogram", "dpi": 150}, "--colouring histogram --dpi 150", "a.jpg"),
        ({"bits": 16, "transparent": "inside"}, "--bits 16 --transparent inside", "a.png"),
        ({"axes": True, "orbit": 0.1j}, "--axes on --orbit 0.1i", "a.png"),
        ({"orbit": (0.1, "0.2")}, "--orbit 0.1,0.2", "a.png"),
        ({"orbit": [0.1j, (0.5, 0), "1,1 #ff0000"]}, "--orbit '0.1i; 0.5; 1,1 #ff0000'", "a.svg"),
        ({"label": ["0,0 z₀; 1", (1j, "β")]}, "--label '0,0 z₀; 1' --label '0,1 β'", "a.pdf"),
        ({"sphere": True, "transparent": "inside"}, "--sphere on --transparent inside", "a.png"),
        ({"palette": ["#000000", "#ff8800"]}, "--palette '#000000,#ff8800'", "a.png"),
        (
            {"palette": SAMPLES / "others/three.gpl"},
            f"--palette '{SAMPLES}/others/three.gpl'",
            "a.png",
        ),
        ({"preset": "vortex", "dpi": 150}, "--preset vortex --dpi 150", "a.exr"),
        ({"bits": 16, "transparent": "inside"}, "--transparent inside", "a.exr"),
        # Several threads compress a picture of this size.
        ({"size": (700, 500)}, "--size 700x500", "a.png"),
        ({"size": None, "paper": "A6", "dpi": 20}, "--paper A6 --dpi 20", "a.png"),
    ],
)
def test_a_saved_picture_has_the_same_bytes(
    keywords: dict[str, Any], flags: str, name: str
) -> None:
    size = "" if "size" in keywords else "--size 90x60"
    succeed(f"render {flags} {size} --backend cpu -o expected-{name}")
    keywords = {"size": (90, 60), **keywords}
    juliascope.render(**keywords).save(name)
    assert Path(name).read_bytes() == Path(f"expected-{name}").read_bytes()


def test_a_jpeg_takes_a_quality() -> None:
    succeed("render --size 90x60 --quality 40 --backend cpu -o expected.jpg")
    juliascope.render(size=(90, 60)).save(Path("a.jpg"), quality=40)
    assert Path("a.jpg").read_bytes() == Path("expected.jpg").read_bytes()


def test_the_array_and_the_notebooks_png_hold_the_files_pixels() -> None:
    picture = juliascope.render(preset="spiral", size=(90, 60))
    picture.save("a.ppm")
    picture.save("a.png")
    assert (picture.array.shape, picture.array.dtype.name) == ((60, 90, 3), "uint8")
    assert Path("a.ppm").read_bytes().endswith(picture.array.tobytes())
    assert picture._repr_png_() == Path("a.png").read_bytes()
    assert np.shares_memory(np.asarray(picture), picture.array)


def test_sixteen_bits_and_transparency_shape_the_array() -> None:
    array = juliascope.render(c=-1, bits=16, transparent="inside", size=(9, 7)).array
    assert (array.shape, array.dtype.name) == ((7, 9, 4), "uint16")
    assert (array[3, 4, 3], array[0, 0, 3]) == (0, 65535)


def test_a_result_tells_the_limit_that_marks_the_inside() -> None:
    result = juliascope.compute_result(c=-1, size=(9, 7), backend="cpu")
    assert result.array[3, 4] == result.limit == int(result.scene["max_iter"])
    assert result.precision == "double"
    assert "CPU" in result.device
    assert 0 < result.kernel_ms <= result.engine_ms


def test_an_array_outlives_later_calls_and_its_result() -> None:
    first = juliascope.compute_result(c=-1, size=(300, 200)).array
    kept = first.copy()
    gc.collect()
    for c in (0.3, 1j, -0.5):
        assert (juliascope.compute(c=c, size=(300, 200)) != kept).any()
    np.testing.assert_array_equal(first, kept)


def test_writing_to_an_array_changes_no_later_result() -> None:
    first = juliascope.compute(size=(30, 20))
    kept = first.copy()
    first[:] = 0
    del first
    np.testing.assert_array_equal(juliascope.compute(size=(30, 20)), kept)


def test_a_new_colouring_of_the_same_view_is_painted() -> None:
    for palette in ("ember", "frost"):
        succeed(f"render --palette {palette} --size 30x20 --backend cpu -o expected.png")
        picture = juliascope.render(palette=palette, size=(30, 20))
        assert picture._repr_png_() == Path("expected.png").read_bytes()


def test_a_field_that_is_kept_is_not_written_over() -> None:
    def smooth(span: int) -> np.ndarray:
        return juliascope.compute(field="smooth", span=span, size=(300, 70))

    kept = [smooth(span)[::2] for span in range(1, 5)]
    for span, view in enumerate(kept, 1):
        assert np.array_equal(smooth(span)[::2], view)
    assert not np.array_equal(kept[0], kept[2])
