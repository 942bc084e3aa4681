"""Scenes, their files, their moves, and find()."""

import pickle
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from command_line import run, said, succeed

import juliascope
from juliascope import Scene

pytestmark = pytest.mark.usefixtures("folder")


def test_every_preset_survives_a_file_and_a_pickle() -> None:
    for name in juliascope.presets():
        scene = Scene(preset=name)
        scene.save("a.toml")
        assert Scene.load("a.toml") == scene == pickle.loads(pickle.dumps(scene)), name


def test_the_command_line_opens_a_saved_scene() -> None:
    scene = Scene(preset="deep-100", palette="ember")
    scene.save("a.toml")
    succeed("render --scene a.toml --size 40x30 --backend cpu -o a.png")
    assert juliascope.render(scene, size=(40, 30))._repr_png_() == Path("a.png").read_bytes()


def test_a_pictures_scene_gives_the_picture_again() -> None:
    picture = juliascope.render(c=-0.8 + 0.156j, size=(40, 30), bits=16)
    picture.save("a.png")
    for scene in (picture.scene, Scene.load("a.png"), "a.png"):
        np.testing.assert_array_equal(juliascope.render(scene).array, picture.array, strict=True)


def test_keywords_change_a_scene_as_flags_change_its_file() -> None:
    scene = juliascope.render(preset="rabbit", size=(40, 30)).scene
    scene.save("a.toml")
    succeed("render --scene a.toml --plane parameter --hue 40 --backend cpu -o a.png")
    assert scene.replace(plane="parameter", hue=40)["hue"] == "40" != scene["hue"]
    picture = juliascope.render(scene, plane="parameter", hue=40)
    assert picture._repr_png_() == Path("a.png").read_bytes()


def test_a_results_scene_has_the_limit_that_was_chosen() -> None:
    result = juliascope.compute_result(
        plane="parameter", center=(-0.75, 0.01), span=0.01, size=(97, 61)
    )
    assert int(result.scene["max_iter"]) == result.limit > 1000
    assert np.array_equal(juliascope.compute(result.scene), result)


def test_a_scene_never_replaces_a_picture() -> None:
    juliascope.render(size=(8, 8)).save("a.png")
    before = Path("a.png").read_bytes()
    with pytest.raises(juliascope.InputError, match=r"End its name in \.toml"):
        Scene.load("a.png").save("a.png")
    assert Path("a.png").read_bytes() == before


def test_what_a_result_cannot_do_is_refused_with_the_way_out() -> None:
    picture: Any = juliascope.render(size=(8, 8))
    with pytest.raises(AttributeError):
        picture.array = 255 - picture.array
    with pytest.raises(TypeError, match="its array and its scene can"):
        pickle.dumps(picture)
    with pytest.raises(TypeError, match=r"picture\.scene"):
        juliascope.render(picture)
    with pytest.raises(TypeError, match="a string or a path"):
        picture.save(3)


def test_a_files_name_need_not_be_utf_8() -> None:
    name = "caf\udce9.toml"
    Scene(c=1j).save(name)
    assert Scene.load(Path(name))["c"] == "0,1"


def test_what_a_file_loses_is_a_warning_once() -> None:
    Path("a.toml").write_text("format = 3\nspam = 1\n")
    (note,) = said(succeed("render --scene a.toml --size 4x4 --backend cpu -o a.png"))
    with pytest.warns(juliascope.JuliascopeWarning) as warnings:
        Scene.load("a.toml").replace(hue=10)
    assert [str(warning.message) for warning in warnings] == [note]


def test_bad_text_is_refused() -> None:
    with pytest.raises(juliascope.InputError, match="span"):
        Scene.from_toml('format = 3\nspan = "0"')


def test_the_repr_makes_the_scene_again() -> None:
    for name in ("burning-ship", "tricorn", "newton", "nova", "vortex"):
        scene = Scene(preset=name)
        assert eval(repr(scene)) == scene
    assert len({scene, Scene(preset="vortex"), Scene()}) == 2


def test_moves() -> None:
    scene = Scene(span=2)
    assert scene.panned(0.25, -0.5)["center"] == "0.5,-1"
    closer = scene.zoomed(0.25, 0.5, 0)
    assert (closer["span"], closer["center"]) == ("0.5", "0.75,0")
    assert closer.whole() == Scene()
    assert scene.with_c(0.25j)["c"] == "0,0.25"

    on_map = scene.swapped()
    assert on_map["plane"] == "parameter"
    assert on_map.swapped()["span"] == "2"
    at_c = on_map.panned(*on_map.place_of_c())["center"]
    assert [float(part) for part in at_c.split(",")] == pytest.approx([-0.4, 0.6], abs=1e-6)


def test_a_moved_picture_chooses_its_limit_afresh() -> None:
    scene = juliascope.render(size=(9, 9)).scene
    assert scene["max_iter"] != "auto" == scene.zoomed(0.5)["max_iter"]


@pytest.mark.parametrize("arguments", [(0,), (float("nan"),), (0.5, float("inf"), 0)])
def test_a_zoom_needs_proper_numbers(arguments: tuple[float, ...]) -> None:
    with pytest.raises(juliascope.InputError, match="finite"):
        Scene().zoomed(*arguments)


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"near": -0.12 + 0.75j, "digits": 200}, "--near -0.12,0.75 --digits 200"),
        ({"near": (-0.1, 0.96), "preperiod": "any"}, "--near -0.1,0.96 --preperiod any"),
        ({"angle": "golden", "frame": False}, "--angle golden"),
        ({"external": Fraction(1, 7), "digits": 70}, "--external 1/7 --digits 70"),
        ({"near": -1.76, "formula": "burning-ship"}, "--near -1.76 --formula burning-ship"),
    ],
)
def test_find_gives_the_commands_digits(keywords: dict[str, Any], flags: str) -> None:
    printed = succeed(f"find {flags}").stdout.strip()
    landmark = juliascope.find(**keywords)
    assert landmark.c == tuple(map(Decimal, printed.split(",")))
    assert Scene(c=landmark.c)["c"] == printed


def test_the_rays_that_find_gives_can_be_drawn() -> None:
    rays = juliascope.find(near=-0.12 + 0.75j, rays=True).rays
    assert rays == (Fraction(1, 7), Fraction(2, 7))
    scene = Scene(rays=rays, equipotentials=True)
    assert (scene["rays"], scene["equipotentials"]) == ("1/7,2/7", "on")


def test_find_names_the_point_and_frames_its_copy() -> None:
    landmark = juliascope.find(near=-1.76, formula="burning-ship", frame=True)
    assert (landmark.period, landmark.preperiod) == (3, 0)
    assert landmark.name == "the centre of a component of period 3"
    assert complex(landmark) == pytest.approx(-1.7548776662)
    flags = succeed("find --near -1.76 --formula burning-ship --frame").stdout
    succeed(f"render --formula burning-ship {flags} --size 40x30 --backend cpu -o a.npy")
    np.testing.assert_array_equal(
        juliascope.compute(landmark.scene, size="40x30"), np.load("a.npy")
    )


@pytest.mark.parametrize(
    ("keywords", "flags", "kind"),
    [
        ({}, "", juliascope.InputError),
        ({"near": 0, "period": 0}, "--near 0 --period 0", juliascope.InputError),
        ({"near": 0, "preperiod": 1}, "--near 0 --preperiod 1", juliascope.NotFound),
    ],
)
def test_find_fails_in_the_commands_words(
    keywords: dict[str, Any], flags: str, kind: type[Exception]
) -> None:
    with pytest.raises(kind) as raised:
        juliascope.find(**keywords)
    assert [str(raised.value)] == said(run(f"find {flags}"))
