"""Finds the points of a map that can be named, as `juliascope find` does."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from . import _native
from ._calls import run
from ._scene import Scene
from ._values import encoded

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import FindKeywords


@dataclass(frozen=True)
class Landmark:
    """A value of c. Only a centre or a Misiurewicz point has a period and a preperiod."""

    c: tuple[Decimal, Decimal]
    """Its real and imaginary part, with every digit. The keywords c and center take it as it is."""
    name: str | None
    """Such as "the centre of a component of period 3"."""
    period: int | None
    preperiod: int | None
    scene: Scene | None
    """With frame=True, the map with the point's small copy in view."""
    rays: tuple[Fraction, ...] = ()
    """With rays=True, the angles of the external rays that land there, or at a centre's root."""

    def __complex__(self) -> complex:
        return complex(*map(float, self.c))


def find(*, cancel: threading.Event | None = None, **keywords: Unpack[FindKeywords]) -> Landmark:
    """The centre of a component, or a Misiurewicz point. The keywords are the command's flags.

    For example: find(near=-0.12+0.75j, period=3, digits=50). Raises NotFound if there is none.
    """
    given = encoded(keywords.items())
    found = run(lambda call: _native.find(call, given), cancel)
    return Landmark(
        (Decimal(found.re), Decimal(found.im)),
        found.name or None,
        found.period,
        found.preperiod,
        None if found.copy is None else Scene._holding(found.copy),
        tuple(map(Fraction, found.rays.split())),
    )
