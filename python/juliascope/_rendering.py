"""From a scene to numbers or to a picture. The keywords are the flags of `juliascope render`."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._calls import run_with_renderer
from ._results import GpuArray, HostArray, Picture, Result
from ._scene import Scene, source_and_keywords
from ._values import File

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import ComputeKeywords, RenderKeywords


def _make(
    product: _native.Product,
    scene: Scene | File | None,
    on_gpu: bool,
    cancel: threading.Event | None,
    keywords: Mapping[str, object],
) -> tuple[_native.Result, Any]:
    base, given = source_and_keywords(scene, keywords)
    result = run_with_renderer(
        lambda call, renderer: renderer.make(call, product, base, given, bool(on_gpu)), cancel
    )
    return result, GpuArray(result.array) if on_gpu else result.array.numpy()


@overload
def compute(
    scene: Scene | File | None = None,
    *,
    on_gpu: Literal[False] = False,
    cancel: threading.Event | None = None,
    **keywords: Unpack[ComputeKeywords],
) -> HostArray: ...
@overload
def compute(
    scene: Scene | File | None = None,
    *,
    on_gpu: Literal[True],
    cancel: threading.Event | None = None,
    **keywords: Unpack[ComputeKeywords],
) -> GpuArray: ...
def compute(
    scene: Scene | File | None = None,
    *,
    on_gpu: bool = False,
    cancel: threading.Event | None = None,
    **keywords: Unpack[ComputeKeywords],
) -> HostArray | GpuArray:
    """A number for each pixel, as `juliascope render` writes them to a .npy file.

    `scene` is a Scene or a file. The keywords are that command's flags, such as c, span, max_iter,
    size and field. With `on_gpu`, the array stays in the GPU's memory. Another thread can stop the
    work by setting `cancel`.
    """
    array: HostArray | GpuArray
    _, array = _make(_native.Product.numbers, scene, on_gpu, cancel, keywords)
    return array


@overload
def compute_result(
    scene: Scene | File | None = None,
    *,
    on_gpu: Literal[False] = False,
    cancel: threading.Event | None = None,
    **keywords: Unpack[ComputeKeywords],
) -> Result[HostArray]: ...
@overload
def compute_result(
    scene: Scene | File | None = None,
    *,
    on_gpu: Literal[True],
    cancel: threading.Event | None = None,
    **keywords: Unpack[ComputeKeywords],
) -> Result[GpuArray]: ...
def compute_result(
    scene: Scene | File | None = None,
    *,
    on_gpu: bool = False,
    cancel: threading.Event | None = None,
    **keywords: Unpack[ComputeKeywords],
) -> Result[Any]:
    """As compute(), but also gives the iteration limit, the precision, the device and the time."""
    return Result(*_make(_native.Product.numbers, scene, on_gpu, cancel, keywords))


@overload
def render(
    scene: Scene | File | None = None,
    *,
    on_gpu: Literal[False] = False,
    cancel: threading.Event | None = None,
    **keywords: Unpack[RenderKeywords],
) -> Picture[HostArray]: ...
@overload
def render(
    scene: Scene | File | None = None,
    *,
    on_gpu: Literal[True],
    cancel: threading.Event | None = None,
    **keywords: Unpack[RenderKeywords],
) -> Picture[GpuArray]: ...
def render(
    scene: Scene | File | None = None,
    *,
    on_gpu: bool = False,
    cancel: threading.Event | None = None,
    **keywords: Unpack[RenderKeywords],
) -> Picture[Any]:
    """The picture that `juliascope render` writes. The arguments are as for compute()."""
    return Picture(*_make(_native.Product.picture, scene, on_gpu, cancel, keywords))
