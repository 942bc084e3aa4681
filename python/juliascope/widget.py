"""explore(): a notebook widget to pan, zoom and choose c. widget.js is its half in the browser.

The browser sends steps, such as a pan. Each is applied to the scene at once, with every digit. A
background thread draws the result, so the notebook stays usable, and a newer step cancels it.
"""

from __future__ import annotations

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from ._calls import collected_notes
from ._errors import Cancelled, InputError
from ._rendering import render
from ._scene import Scene
from ._values import File

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import SceneKeywords

_MAP_SIZE = (256, 256)
_SLOW_SECONDS = 0.1  # After a picture that took longer, the next has a preview before it.
_PREVIEW_SHRINK = 4


@dataclass(frozen=True)
class _Request:
    """A scene to draw, and what the browser must be told with its picture."""

    scene: Scene
    # How many steps each view of the widget has sent so far.
    steps_done: dict[str, int] = field(default_factory=dict)
    # How many steps were neither a pan nor a zoom. After one, the old picture no longer lines up.
    jumps: int = 0
    error: str = ""
    stale: threading.Event = field(default_factory=threading.Event)


class Explorer(anywidget.AnyWidget):
    """The widget that explore() makes. `scene` is what it shows now."""

    _esm = Path(__file__).with_name("widget.js")
    _css = Path(__file__).with_name("widget.css")
    _size = traitlets.List(traitlets.Int()).tag(sync=True)
    _map = traitlets.Bytes(None, allow_none=True).tag(sync=True)
    # The picture and all that goes with it are one value, so that they always arrive together.
    _frame = traitlets.Dict().tag(sync=True)

    def __init__(self, scene: Scene, size: tuple[int, int]) -> None:
        self._request = _Request(scene)
        self._request_lock = threading.Lock()
        self._drawing_thread = ThreadPoolExecutor(1, "juliascope-explore")

        start = time.perf_counter()
        with collected_notes() as notes:
            picture = render(scene, size=size)
        self._last_drawn = scene, picture._repr_png_()
        self._is_slow = time.perf_counter() - start > _SLOW_SECONDS
        height, width = picture.array.shape[:2]

        with collected_notes():  # Notes on the map would read as if they were about the picture.
            self._map_scene = _map_of(scene) if _depends_on_variable(scene) else None
            map_png = self._map_scene and render(self._map_scene, size=_MAP_SIZE)._repr_png_()
        super().__init__(_size=[width, height], _map=map_png)
        self._send_frame(self._request, self._last_drawn[1], note="\n".join(notes))
        self.on_msg(self._take_steps)

    @property
    def scene(self) -> Scene:
        """The present scene, with every digit, to render or to save."""
        return self._request.scene

    def close(self) -> None:
        """Removes the widget from the notebook, and stops its drawing."""
        self._request.stale.set()
        self._drawing_thread.shutdown(wait=False)
        super().close()

    def __repr__(self) -> str:
        return f"<Explorer of {self.scene!r}>"

    def _take_steps(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        with self._request_lock, collected_notes() as notes:
            scene, jumps = self._request.scene, self._request.jumps
            for step in message["steps"]:
                try:
                    scene = self._after(step, scene)
                except (ValueError, RuntimeError) as error:
                    notes.append(str(error))
                else:
                    jumps += step["kind"] not in ("pan", "zoom")
            steps_done = self._request.steps_done | {message["sender"]: message["count"]}
            self._request.stale.set()
            self._request = _Request(scene, steps_done, jumps, "\n".join(dict.fromkeys(notes)))
            self._drawing_thread.submit(self._answer, self._request)

    def _after(self, step: dict[str, Any], scene: Scene) -> Scene:
        match step:
            case {"kind": "pan", "x": x, "y": y}:
                return scene.panned(x, y)
            case {"kind": "zoom", "factor": factor, "x": x, "y": y}:
                return scene.zoomed(factor, x, y)
            case {"kind": "whole"}:
                return scene.whole()
            case {"kind": "c", "text": text}:
                return scene.with_c(text)
            case {"kind": "pick", "x": x, "y": y} if self._map_scene is not None:
                return scene.with_c(_point_on_map(self._map_scene, x, y))
        raise ValueError(f"the widget cannot take the step {step}.")

    def _answer(self, request: _Request) -> None:
        try:
            if self._is_slow:
                self._draw_preview(request)
            self._draw(request)
        except Cancelled:
            pass
        except Exception as error:  # Nothing else would report a failure on this thread.
            self._go_back(request, str(error) or type(error).__name__)

    def _draw_preview(self, request: _Request) -> None:
        size = [max(1, side // _PREVIEW_SHRINK) for side in self._size]
        with collected_notes():
            picture = render(request.scene, size=size, samples=1, cancel=request.stale)
        self._send_frame(request, picture._repr_png_(), is_preview=True)

    def _draw(self, request: _Request) -> None:
        start = time.perf_counter()
        try:
            with collected_notes() as notes:
                png = render(request.scene, size=self._size, cancel=request.stale)._repr_png_()
            self._is_slow = False
        finally:  # A picture that was cancelled late was slow too.
            self._is_slow |= time.perf_counter() - start > _SLOW_SECONDS
        self._last_drawn = request.scene, png
        self._send_frame(request, png, note="\n".join(notes))

    def _go_back(self, failed: _Request, error: str) -> None:
        """Returns to the last scene that could be drawn, so that `scene` is the one on show."""
        scene, png = self._last_drawn
        with self._request_lock:
            if self._request is failed:
                self._request = replace(failed, scene=scene, error=error)
                self._send_frame(self._request, png)

    def _send_frame(
        self, request: _Request, png: bytes, *, is_preview: bool = False, note: str = ""
    ) -> None:
        scene = request.scene
        self._frame = {
            "png": png,
            "is_preview": is_preview,
            "steps_done": request.steps_done,
            "jumps": request.jumps,
            "letter": scene["variable"],
            "c": _value_of_variable(scene).replace(",", ", "),
            "marker": self._marker(scene),
            "place": f"Span {scene['span']} at {scene['center'].replace(',', ', ')}",
            "note": note,
            "error": request.error,
        }

    def _marker(self, scene: Scene) -> dict[str, float] | None:
        if self._map_scene is None:
            return None
        x, y = self._map_scene.with_c(_value_of_variable(scene).split(",")).place_of_c()
        return {"x": x, "y": y}


def _map_of(scene: Scene) -> Scene:
    """The formula's whole Mandelbrot set, in plain colours that stand out from the picture."""
    coloured = scene.swapped().whole()
    shape = ("formula", "variable", "c", "k", "param", "plane", "start", "ending", "center", "span")
    fields: dict[str, Any] = {name: coloured[name] for name in shape}
    return Scene(**fields, palette="silver", max_iter=300, samples=2)


def _point_on_map(map_scene: Scene, x: float, y: float) -> list[Decimal]:
    """The point at that place, rounded to somewhat under a pixel so that it is short to read."""
    places = 3 - Decimal(map_scene["span"]).adjusted()
    return [round(Decimal(part), places) for part in map_scene.panned(x, y)["center"].split(",")]


def _depends_on_variable(scene: Scene) -> bool:
    """False for a formula such as z^2-1, and for the parameter plane, which holds every c."""
    try:
        scene.replace(param={scene["variable"]: 0})
    except InputError:
        return False
    return scene["plane"] == "dynamic"


def _value_of_variable(scene: Scene) -> str:
    """The letter that the map varies is c, unless the formula has another in its place."""
    letters = dict(word.split("=") for word in scene["param"].split() if "=" in word)
    return {"c": scene["c"], "k": scene["k"], **letters}[scene["variable"]]


def explore(
    scene: Scene | File | None = None,
    *,
    size: tuple[int, int] = (720, 450),
    **keywords: Unpack[SceneKeywords],
) -> Explorer:
    """A widget in which to drag, scroll to zoom, and choose c on a small map.

    It starts from Scene(scene, **keywords), and its picture has `size` pixels. Its `scene` is the
    present one, as in `juliascope.render(explorer.scene, size=(3840, 2160))`.
    """
    return Explorer(Scene(scene, **keywords), size)
