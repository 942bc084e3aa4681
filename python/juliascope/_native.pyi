"""The types of python/module.cpp. python/library/library.h explains them.

A function that takes a Call gives None if it fails, and the Call then has the cause.
"""

import enum
from typing import Any, Protocol, TypeAlias, type_check_only

import numpy

_Keywords: TypeAlias = list[tuple[str, bytes]]

class Failure(enum.Enum):
    none = 0
    keyword = 1
    input = 2
    not_found = 3
    cancelled = 4
    memory = 5
    other = 6

class Element(enum.Enum):
    uint8 = 0
    uint16 = 1
    uint32 = 2
    float64 = 3

class Product(enum.Enum):
    numbers = 0
    picture = 1

class Call:
    notes: list[str]
    failure: Failure
    cause: str
    def cancel(self) -> None: ...

class SharedScene:
    def text(self) -> str: ...
    def fields(self) -> list[tuple[str, str]]: ...
    def place_of_c(self) -> tuple[float, float]: ...

@type_check_only
class _Exporter(Protocol):
    def __dlpack__(self, **options: object) -> object: ...
    def __dlpack_device__(self) -> tuple[int, int]: ...

class Array:
    element: Element
    shape: list[int]
    gpu: int | None
    def dlpack(self) -> _Exporter: ...
    def numpy(self) -> numpy.ndarray[Any, numpy.dtype[Any]]: ...

class Result:
    array: Array
    scene: SharedScene
    limit: int
    precision: str
    device: str
    kernel_ms: float
    engine_ms: float

class Found:
    re: str
    im: str
    name: str
    period: int | None
    preperiod: int | None
    copy: SharedScene | None
    rays: str

class Renderer:
    def make(
        self,
        call: Call,
        product: Product,
        scene: SharedScene | None,
        keywords: _Keywords,
        on_gpu: bool,
    ) -> Result | None: ...

def make_scene(call: Call, base: SharedScene | None, keywords: _Keywords) -> SharedScene | None: ...
def scene_from_text(call: Call, text: str, /) -> SharedScene | None: ...
def save_scene(call: Call, scene: SharedScene, path: bytes, /) -> bool | None: ...
def panned(call: Call, scene: SharedScene, x: float, y: float, /) -> SharedScene | None: ...
def zoomed(
    call: Call, scene: SharedScene, factor: float, x: float, y: float, /
) -> SharedScene | None: ...
def swapped(call: Call, scene: SharedScene, /) -> SharedScene | None: ...
def whole(call: Call, scene: SharedScene, /) -> SharedScene | None: ...
def with_c(call: Call, scene: SharedScene, c: str, /) -> SharedScene | None: ...
def on_host(call: Call, array: Array, /) -> Array | None: ...
def save_picture(
    call: Call, picture: Result, path: bytes, keywords: _Keywords, /
) -> bool | None: ...
def png_of(call: Call, picture: Result, /) -> bytes | None: ...
def find(call: Call, keywords: _Keywords, /) -> Found | None: ...
def name_tables() -> dict[str, list[str]]: ...
def version() -> str: ...
