from typing import Any

from numba import types
from numba.extending import intrinsic

from ...index.fast.vectors import _CELLS, _NUMBA_VECTOR, _repeated
from ...index.format import VECTOR


def _every_cell(_: Any, cell_type: Any) -> Any:
    """A vector with this in each of its cells."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        [cell] = args
        return _repeated(builder, cell, _CELLS)

    return _NUMBA_VECTOR(types.int64), emit


def _without_lowest(_: Any, value_type: Any) -> Any:
    """Each cell less its lowest one."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        [value] = args
        return builder.and_(value, builder.sub(value, _CELLS([1] * VECTOR)))

    return _NUMBA_VECTOR(_NUMBA_VECTOR), emit


every_cell = intrinsic(_every_cell)
without_lowest = intrinsic(_without_lowest)
