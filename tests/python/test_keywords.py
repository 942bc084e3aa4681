"""Keywords, their values, and what is said of bad ones."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pytest
from command_line import run, said, succeed

import juliascope
from juliascope import Scene, _keywords
from juliascope._calls import collected_notes

pytestmark = pytest.mark.usefixtures("folder")


def flags_of(command: str) -> set[str]:
    flags = re.findall(r"^  (?:-\w,)?--([\w-]+)", succeed(f"{command} --help").stdout, re.MULTILINE)
    return {flag.replace("-", "_") for flag in flags} - {"help"}


def test_the_typed_keywords_are_the_commands_flags() -> None:
    flags = flags_of("render") - {"output", "scene", "shard", "quality", "sidecar"}
    assert set(_keywords.RenderKeywords.__annotations__) == flags - {"field"}
    assert set(_keywords.ComputeKeywords.__annotations__) == flags - {"bits", "transparent"}
    assert set(_keywords.SceneKeywords.__annotations__) == {
        *Scene(),
        "preset",
        "entry",
        "look",
        "layer",
    }
    assert set(_keywords.FindKeywords.__annotations__) == flags_of("find")


def test_the_lists_of_names_are_those_of_info() -> None:
    info = succeed("info").stdout
    for names in (
        juliascope.presets(),
        juliascope.looks(),
        juliascope.palettes(),
        juliascope.formulas(),
    ):
        assert f"  {', '.join(names)}\n" in info


def test_floats_and_complex_numbers_lose_nothing() -> None:
    random = np.random.default_rng(1)
    for re_part, im_part in random.normal(size=(50, 2)) * 10.0 ** random.integers(-300, 3, (50, 2)):
        scene = Scene(c=complex(re_part, im_part), span=abs(re_part))
        assert [float(part) for part in scene["c"].split(",")] == [re_part, im_part]
        assert float(scene["span"]) == abs(re_part)


LONG = "0." + "123456789" * 30


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (f"{LONG},-1", f"{LONG},-1"),
        ((Decimal(LONG), "-1"), f"{LONG},-1"),
        (np.float32(0.1), "0.10000000149011612,0"),
        (np.complex64(0.1j), "0,0.10000000149011612"),
        (np.array([0.5, -0.25]), "0.5,-0.25"),
        (Fraction(1, 8), "0.125,0"),
        ((0, 25), "0,25.0"),
        (-0.0 + 0.5j, "0,0.5"),
        (np.int64(-1), "-1,0"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_point_may_be_any_kind_of_number(value: Any, text: str) -> None:  # noqa: ANN401
    assert Scene(c=value)["c"] == text


def test_a_long_double_keeps_its_digits() -> None:
    third = np.longdouble(1) / 3
    for point in (third, np.array([third, 0])):
        assert np.longdouble(Scene(c=point)["c"].split(",")[0]) == third


def test_switches_none_and_other_spellings() -> None:
    keywords: dict[str, Any] = {"centre": 1j, "outline_color": "ff0000", "axes": np.True_}
    scene = Scene(dither=False, span=None, max_iter=1e6, **keywords)
    assert scene == Scene(
        dither="off", max_iter="1000000", center="0,1", outline_colour="ff0000", axes="on"
    )
    assert scene["dither"] != Scene()["dither"]


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"span": 0}, "--span 0"),
        ({"c": float("nan")}, "--c nan"),
        ({"c": ""}, "--c ''"),
        ({"max_iter": 2.5}, "--max-iter 2.5"),
        ({"size": (0, 10)}, "--size 0x10"),
        ({"size": (9, 9), "paper": "A4"}, "--size 9x9 --paper A4"),
        ({"formula": "z^^2"}, "--formula z^^2"),
        ({"preset": "vortx"}, "--preset vortx"),
        ({"field": "colour"}, "--field colour"),
        ({"param": {"a": 1}}, "--param a=1"),
        ({"scene": "missing.toml"}, "--scene missing.toml"),
        ({"block": (64, 32)}, "--block 64x32"),
        (
            # Only planning finds this fault.
            {"formula": "c*sin(z)", "plane": "parameter", "projection": "1/z", "precision": "deep"},
            "--formula c*sin(z) --plane parameter --projection 1/z --precision deep",
        ),
    ],
)
def test_bad_input_has_the_command_lines_message(keywords: dict[str, Any], flags: str) -> None:
    outcome = run(f"render {flags} -o a.npy")
    assert outcome.returncode == 2
    with pytest.raises(juliascope.InputError) as raised:
        juliascope.compute(**keywords)
    assert [str(raised.value)] == said(outcome)


@pytest.mark.parametrize(
    ("keywords", "kind", "words"),
    [
        ({"max_itr": 5}, TypeError, "render() has no keyword 'max_itr'. Did you mean 'max_iter'?"),
        ({"iterations": 5}, TypeError, "Did you mean 'max_iter'?"),
        ({"field": "count"}, TypeError, "render() has no keyword 'field'."),
        ({"c": object()}, TypeError, "c cannot be of type object"),
        ({"palette": "a\0b"}, ValueError, "palette has a zero byte"),
        ({"scene": Scene(), "preset": "dust"}, juliascope.InputError, "Leave one out"),
        ({"on_gpu": True, "backend": "cpu"}, juliascope.InputError, "on_gpu needs a GPU"),
    ],
)
def test_pythons_own_mistakes_are_named(
    keywords: dict[str, Any], kind: type[Exception], words: str
) -> None:
    with pytest.raises(kind, match=re.escape(words)):
        juliascope.render(**keywords)


@pytest.mark.parametrize(
    ("name", "words"),
    [("a.gif", "must end in .png"), ("a.npy", "numpy.save"), ("no/a.png", "cannot write")],
)
def test_a_picture_refuses_a_bad_name(name: str, words: str) -> None:
    with pytest.raises(juliascope.InputError, match=words):
        juliascope.render(size=(4, 4)).save(name)


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"c": "0,5"}, "--c 0,5"),
        ({"c": 0.3, "field": "distance"}, "--c 0.3 --field distance"),
        ({"formula": "z^2+a*z+c"}, "--formula z^2+a*z+c"),
        ({"preset": "deep-100", "precision": "float"}, "--preset deep-100 --precision float"),
    ],
)
def test_the_command_lines_notes_are_warnings(keywords: dict[str, Any], flags: str) -> None:
    notes = said(succeed(f"render {flags} --size 9x9 --backend cpu -o a.npy"))
    with pytest.warns(juliascope.JuliascopeWarning) as warnings:
        juliascope.compute(**keywords, size=(9, 9), backend="cpu")
    assert [str(warning.message) for warning in warnings] == notes
    assert {warning.filename for warning in warnings} == {__file__}


@pytest.mark.filterwarnings("error")
def test_notes_can_be_collected_in_place_of_warnings() -> None:
    with collected_notes() as notes:
        Scene(c="0,5")
    assert len(notes) == 1
    with pytest.raises(juliascope.JuliascopeWarning, match=re.escape(notes[0])):
        Scene(c="0,5")
