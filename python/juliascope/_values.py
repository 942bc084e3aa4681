"""Turns Python's values into the text that the command line's flags take, with every digit."""

import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import SupportsComplex, SupportsFloat, TypeAlias

Switch: TypeAlias = bool | str
Real: TypeAlias = SupportsFloat | str
Numbers: TypeAlias = Sequence[Real] | Real
Point: TypeAlias = complex | SupportsComplex | Numbers
Points: TypeAlias = Point | Sequence[Point]
Labels: TypeAlias = str | Sequence[str | tuple[Point, str]]
Letters: TypeAlias = Mapping[str, Point] | str
File: TypeAlias = str | os.PathLike[str]
Colours: TypeAlias = File | Sequence[str]

_SIZES = ("size", "block")  # Their flags join two numbers with "x", and not with a comma.


def _real_text(value: numbers.Real) -> str:
    if isinstance(value, numbers.Rational):
        return str(value)  # A point may be a fraction, such as 1/3.
    nearest = float(value)
    # repr() gives the fewest digits that read back as the same double. A longer number, such as
    # NumPy's longdouble, prints its own.
    return repr(nearest) if nearest == value else str(value)


def _is_real(value: object) -> bool:
    if isinstance(value, str):
        return not any(sign in value for sign in ",#;j") and not value.endswith("i")
    return isinstance(value, numbers.Real | Decimal)


def _label_text(label: object) -> str:
    if isinstance(label, str):
        return label
    if isinstance(label, Sequence) and len(label) == 2 and isinstance(label[1], str):
        return f"{text_of('a point', label[0])} {label[1]}"
    raise TypeError(f"a label is a string or a pair (point, text), and {label!r} is neither.")


def text_of(name: str, value: object) -> str:
    """The value of the keyword `name`, as its flag would be typed."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, numbers.Real):
        return _real_text(value)
    if isinstance(value, numbers.Complex):
        return text_of(name, (value.real, value.imag))
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, os.PathLike | bytes):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return " ".join(f"{letter}={text_of(name, point)}" for letter, point in value.items())
    if hasattr(value, "tolist"):  # An array, or NumPy's bool.
        return text_of(name, value.tolist())
    if isinstance(value, Sequence):
        if name in {"layer", "layers"}:
            return "; ".join(text_of(name, part) for part in value)
        if name == "label":
            return "\n".join(_label_text(label) for label in value) or "none"
        # Two real numbers are one point, as they are for any keyword.
        if name == "orbit" and not (len(value) == 2 and all(map(_is_real, value))):
            return "; ".join(text_of("an orbit", start) for start in value) or "none"
        # The space keeps (0, 25) from being taken for 0,25 with a decimal comma.
        return ("x" if name in _SIZES else ", ").join(text_of(name, part) for part in value)
    wanted = "its attribute c" if hasattr(value, "c") else "a number, a string or a tuple"
    raise TypeError(f"{name} cannot be of type {type(value).__name__}. Give {wanted}.")


def bytes_of(name: str, value: object) -> bytes:
    text = text_of(name, value)
    if "\0" in text:
        raise ValueError(f"{name} has a zero byte in it.")
    return os.fsencode(text)


def path_bytes(path: object) -> bytes:
    if not isinstance(path, str | bytes | os.PathLike):
        raise TypeError(f"a file's name must be a string or a path, not {type(path).__name__}.")
    return bytes_of("path", path)


def encoded(keywords: Iterable[tuple[str, object]]) -> list[tuple[str, bytes]]:
    """The keywords for _native. One whose value is None counts as not given."""
    return [(name, bytes_of(name, value)) for name, value in keywords if value is not None]
