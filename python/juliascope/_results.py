"""What compute() and render() give: arrays on the host or on a GPU, and how they were made."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeAlias, TypeVar

from . import _native
from ._calls import run
from ._scene import Scene
from ._values import File, Real, encoded, path_bytes

if TYPE_CHECKING:
    import numpy

HostArray: TypeAlias = "numpy.ndarray[Any, numpy.dtype[Any]]"


class GpuArray:
    """An array in a GPU's memory. cupy.from_dlpack() and torch.from_dlpack() take it with no copy.

    Its values are final, so any stream may use them at once. The memory is freed when the last
    array that shares it has gone.
    """

    def __init__(self, array: _native.Array) -> None:
        self._array = array

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self._array.shape)

    @property
    def dtype(self) -> numpy.dtype[Any]:
        import numpy  # Not at the top, so that the `juliascope` command starts without it.

        return numpy.dtype(self._array.element.name)

    def to_numpy(self) -> HostArray:
        """A copy in host memory."""
        return run(lambda call: _native.on_host(call, self._array)).numpy()

    def __dlpack__(self, **options: object) -> object:
        return self._array.dlpack().__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return self._array.dlpack().__dlpack_device__()

    def __array__(self, dtype: object = None, copy: object = None) -> HostArray:
        raise TypeError("this array is on a GPU. Its to_numpy() copies it to the host.")

    def __repr__(self) -> str:
        return f"<GpuArray {self.shape} of {self.dtype} on GPU {self._array.gpu}>"


ArrayT = TypeVar("ArrayT", HostArray, GpuArray)


class Result(Generic[ArrayT]):
    """An array, and how it was made."""

    scene: Scene
    """With the iteration limit that was chosen, and the size. It gives the same array again."""
    limit: int
    """The iteration limit. A point with this count is inside the set."""
    precision: str
    """The one that was used, such as "double"."""
    device: str
    """What did the work, in words."""
    kernel_ms: float
    """The time of iterating and colouring."""
    engine_ms: float
    """That time, with planning and copying."""

    def __init__(self, result: _native.Result, array: ArrayT) -> None:
        self._result = result
        self._array: ArrayT = array
        self.scene = Scene._holding(result.scene)
        self.limit = result.limit
        self.precision = result.precision
        self.device = result.device
        self.kernel_ms = result.kernel_ms
        self.engine_ms = result.engine_ms

    @property
    def array(self) -> ArrayT:
        """Its rows go from the top down. It can be changed in place, as by `array[:] = ...`."""
        return self._array

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> HostArray:  # noqa: ANN401
        import numpy

        return (numpy.array if copy else numpy.asarray)(self.array, dtype)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a result cannot be pickled or copied, but its array and its scene can.")

    def __repr__(self) -> str:
        height, width = self.array.shape[:2]
        return (
            f"<{type(self).__name__} {width}x{height} in {self.precision}, "
            f"iteration limit {self.limit:,}, on {self.device}>"
        )


class Picture(Result[ArrayT]):
    """Colours, which show in a notebook. The array is height × width × 3, or × 4 with alpha."""

    def save(self, path: File, *, quality: Real | None = None) -> None:
        """Writes a .png, .jpg, .ppm, .exr, .svg or .pdf with its scene. `quality` is a JPEG's.

        An .exr has linear colour and data, and an .svg or a .pdf has the marks as vectors. The
        array lacks those, so the scene is rendered again, and changes to the array are not in it.
        """
        name, keywords = path_bytes(path), encoded([("quality", quality)])
        run(lambda call: _native.save_picture(call, self._result, name, keywords))

    def _repr_png_(self) -> bytes:
        return run(lambda call: _native.png_of(call, self._result))
