"""explore(), driven by the messages that its half in the browser sends."""

import io
import queue
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy
import pytest
from PIL import Image

import juliascope
from juliascope import widget

SIZE = (96, 64)
Frame = dict[str, Any]


class Browser:
    """Stands in for widget.js."""

    def __init__(self, **keywords: object) -> None:
        arguments: dict[str, Any] = {"size": SIZE, **keywords}
        self.explorer = juliascope.explore(**arguments)
        self.frames: queue.Queue[Frame] = queue.Queue()
        self.explorer.observe(lambda change: self.frames.put(change.new), "_frame")
        self.count = 0

    def send(self, *steps: dict[str, object]) -> None:
        self.count += len(steps)
        content = {"sender": "test", "count": self.count, "steps": list(steps)}
        data = {"method": "custom", "content": content}
        self.explorer.comm.handle_msg({"content": {"data": data}, "buffers": []})

    def frames_until_settled(self) -> Iterator[Frame]:
        while True:
            yield (frame := self.frames.get(timeout=60))
            if frame["steps_done"] == {"test": self.count} and not frame["is_preview"]:
                return

    def do(self, *steps: dict[str, object]) -> Frame:
        self.send(*steps)
        return list(self.frames_until_settled())[-1]

    def shows_its_scene(self, frame: Frame) -> bool:
        expected = juliascope.render(self.explorer.scene, size=SIZE).array
        return numpy.array_equal(numpy.asarray(Image.open(io.BytesIO(frame["png"]))), expected)


def pan(x: float, y: float) -> dict[str, object]:
    return {"kind": "pan", "x": x, "y": y}


def zoom(factor: float, x: float = 0, y: float = 0) -> dict[str, object]:
    return {"kind": "zoom", "factor": factor, "x": x, "y": y}


def point(text: str) -> list[Fraction]:
    return [Fraction(part) for part in text.split(",")]


def test_it_starts_with_the_scenes_picture() -> None:
    browser = Browser(preset="rabbit", span=2)
    assert browser.explorer.scene == juliascope.Scene(preset="rabbit", span=2)
    assert browser.shows_its_scene(browser.explorer.get_state()["_frame"])


def test_bad_keywords_raise_at_once() -> None:
    with pytest.raises(juliascope.InputError, match="span"):
        juliascope.explore(span="wide")
    with pytest.raises(juliascope.InputError, match="size"):
        juliascope.explore(size=(0, 10))


def test_it_pans_and_zooms_at_the_pointer_and_goes_back_to_the_whole_set() -> None:
    browser = Browser(span=2)
    frame = browser.do(pan(0.25, -0.5), zoom(0.5, 0.5, 0.25))
    assert frame["place"] == "Span 1 at 1, -0.75"
    assert browser.shows_its_scene(frame)
    assert frame["jumps"] == 0

    frame = browser.do({"kind": "whole"})
    assert (frame["place"], frame["jumps"]) == ("Span 3.2 at 0, 0", 1)


def test_a_deep_zoom_keeps_every_digit() -> None:
    browser = Browser(preset="deep-1000")
    before = browser.explorer.scene
    frame = browser.do(pan(0.25, 0), zoom(0.5, 0, 0.5))
    span = Fraction(before["span"])
    moves = zip(point(before["center"]), point(browser.explorer.scene["center"]), strict=True)
    assert [float((new - old) / span) for old, new in moves] == pytest.approx([0.25, 0.25])
    assert browser.shows_its_scene(frame)


def test_the_map_chooses_the_c_under_the_pointer() -> None:
    browser = Browser()
    frame = browser.do({"kind": "pick", "x": 0.2, "y": -0.1})
    # The whole Mandelbrot set has the centre -0.7 and the span 2.5.
    assert browser.explorer.scene["c"] == "-0.2,-0.25"
    assert frame["marker"] == pytest.approx({"x": 0.2, "y": -0.1})
    assert browser.shows_its_scene(frame)


def test_the_map_varies_the_formulas_own_letter() -> None:
    browser = Browser(formula="z^2+a", param="a=0.3")
    frame = browser.do({"kind": "c", "text": "0.25+0.5i"})
    assert (frame["letter"], frame["c"]) == ("a", "0.25, 0.5")
    assert browser.explorer.scene["param"] == "a=0.25,0.5"


@pytest.mark.parametrize("keywords", [{"plane": "parameter"}, {"formula": "z^2-1"}])
def test_there_is_no_map_where_c_changes_nothing(keywords: dict[str, str]) -> None:
    assert Browser(**keywords).explorer.get_state()["_map"] is None


def test_a_bad_c_is_told_and_a_long_one_is_kept() -> None:
    browser = Browser()
    before = browser.explorer.scene
    assert "'0.3+*'" in browser.do({"kind": "c", "text": "0.3+*"})["error"]
    assert browser.explorer.scene == before

    digits = "-0." + "123456789" * 5
    assert browser.do({"kind": "c", "text": f"{digits}, 0.5"})["error"] == ""
    assert browser.explorer.scene["c"] == f"{digits},0.5"


def test_a_view_that_cannot_be_drawn_is_told_and_taken_back() -> None:
    browser = Browser(formula="z^2+sqrt(c)", plane="parameter", center=-1, span="1e-3")
    before = browser.explorer.scene
    frame = browser.do(zoom(1e-27))
    assert "cut" in frame["error"]
    assert browser.explorer.scene == before
    assert browser.shows_its_scene(frame)

    assert browser.do(zoom(0.5))["error"] == ""
    assert Fraction(browser.explorer.scene["span"]) == Fraction("5e-4")


def test_a_warning_shows_in_the_widget() -> None:
    browser = Browser(precision="float", c=1j, center=1j)
    assert "too fine for float" in browser.do(zoom(1e-9))["note"]


def test_a_slow_picture_has_a_preview_before_it(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(widget, "_SLOW_SECONDS", -1)
    browser = Browser()
    browser.send(zoom(0.5))
    frames = browser.frames_until_settled()
    sizes = [(one["is_preview"], Image.open(io.BytesIO(one["png"])).size) for one in frames]
    assert sizes == [(True, (24, 16)), (False, SIZE)]


def test_a_newer_step_cancels_a_picture_that_would_take_hours(
    request: pytest.FixtureRequest,
) -> None:
    # Orbits near 0 run to the limit. The sine keeps the engine from seeing that they never escape.
    browser = Browser(formula="z^2+c+0*sin(z)", c=0.25, center=50, span=0.25, max_iter="4e9")
    request.addfinalizer(browser.explorer.close)
    browser.send(pan(-200, 0))
    with pytest.raises(queue.Empty):
        browser.frames.get(timeout=0.2)
    browser.send(pan(400, 0))
    assert {frame["place"] for frame in browser.frames_until_settled()} == {"Span 0.25 at 100, 0"}


def test_nothing_is_loaded_from_the_network() -> None:
    state = Browser().explorer.get_state()
    assert "export default" in state["_esm"] and ".juliascope-explorer" in state["_css"]
    assert not re.search(r"https?:|\bimport\b|url\(|fetch\(", state["_esm"] + state["_css"])
