"""A scene: what the picture is, with every digit."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from . import _native
from ._calls import run
from ._values import File, Point, encoded, path_bytes, text_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import SceneKeywords


def source_and_keywords(
    scene: Scene | File | None, keywords: Mapping[str, object]
) -> tuple[_native.SharedScene | None, list[tuple[str, bytes]]]:
    """The first argument and the keywords of a call, as _native takes them."""
    if isinstance(scene, Scene):
        return scene._shared, encoded(keywords.items())
    if not isinstance(scene, str | bytes | os.PathLike | None):
        raise TypeError(
            f"the first argument must be a Scene or a file's name, not {type(scene).__name__}. "
            "Give c as c=..., and a picture as picture.scene."
        )
    return None, encoded([("scene", scene), *keywords.items()])


class Scene(Mapping[str, str]):
    """A formula, c, a view and a colouring. It never changes: its methods give new scenes.

    It starts from `scene`, which is another Scene or any file that `--scene` takes, or from
    `preset`. The other keywords then change single fields. As a mapping, it gives the text of each
    field, as in scene["span"].
    """

    _shared: _native.SharedScene

    def __init__(self, scene: Scene | File | None = None, **fields: Unpack[SceneKeywords]) -> None:
        base, keywords = source_and_keywords(scene, fields)
        self._shared = run(lambda call: _native.make_scene(call, base, keywords))

    @staticmethod
    def _holding(shared: _native.SharedScene) -> Scene:
        scene = Scene.__new__(Scene)
        scene._shared = shared
        return scene

    @staticmethod
    def _made_by(work: Callable[[_native.Call], _native.SharedScene | None]) -> Scene:
        return Scene._holding(run(work))

    @staticmethod
    def load(path: File, entry: str | None = None) -> Scene:
        """Opens a scene file, an exported picture or another program's file."""
        return Scene(path, entry=entry)

    def save(self, path: File) -> None:
        """Writes a scene file, which the window and the command line open too."""
        name = path_bytes(path)
        run(lambda call: _native.save_scene(call, self._shared, name))

    @staticmethod
    def from_toml(text: str) -> Scene:
        """Reads the text of a scene file."""
        return Scene._made_by(lambda call: _native.scene_from_text(call, text))

    def to_toml(self) -> str:
        """The text of a scene file."""
        return self._shared.text()

    def replace(self, **fields: Unpack[SceneKeywords]) -> Scene:
        """This scene with other values for those fields."""
        return Scene(self, **fields)

    def panned(self, x: float, y: float) -> Scene:
        """Makes the place (x, y) the centre.

        A place is counted from the picture's centre, in units of its shorter side, with y upwards.
        """
        return Scene._made_by(lambda call: _native.panned(call, self._shared, x, y))

    def zoomed(self, factor: float, x: float = 0, y: float = 0) -> Scene:
        """Multiplies the span by `factor`. The point at the place (x, y) stays where it is."""
        return Scene._made_by(lambda call: _native.zoomed(call, self._shared, factor, x, y))

    def whole(self) -> Scene:
        """The view that shows the whole set."""
        return Scene._made_by(lambda call: _native.whole(call, self._shared))

    def swapped(self) -> Scene:
        """The other plane: the map of c for a Julia set, and the Julia set for a map."""
        return Scene._made_by(lambda call: _native.swapped(call, self._shared))

    def with_c(self, c: Point) -> Scene:
        """Moves c as a drag on the map does. A close view widens, so that the set stays in it."""
        text = text_of("c", c)
        return Scene._made_by(lambda call: _native.with_c(call, self._shared, text))

    def place_of_c(self) -> tuple[float, float]:
        """The place (x, y) at which this scene's view shows c. That is of use on a map."""
        return self._shared.place_of_c()

    @cached_property
    def _fields(self) -> dict[str, str]:
        return dict(self._shared.fields())

    def __getitem__(self, name: str) -> str:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __hash__(self) -> int:
        return hash(tuple(self.items()))

    def __reduce__(self) -> tuple[Callable[[str], Scene], tuple[str]]:
        return Scene.from_toml, (self.to_toml(),)

    def __repr__(self) -> str:
        usual = Scene()
        shown = [name for name, text in self.items() if text != usual[name]]
        if "formula" in shown:  # A formula brings defaults of its own.
            brought = Scene(formula=self["formula"])
            shown += [name for name in self if name not in shown and self[name] != brought[name]]
        return f"Scene({', '.join(f'{name}={self[name]!r}' for name in shown)})"
