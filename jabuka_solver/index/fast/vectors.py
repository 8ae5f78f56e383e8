"""A vector type for the kernels, which holds 512 rows of one plane.

LLVM maps `|`, `&`, `^` and `~` on vectors to the widest vector registers that the processor has.
Spelling the vectors out keeps a running result in registers across a loop over planes, which
LLVM's own vectoriser does not do.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from ..format import VECTOR

_CELL = ir.IntType(64)
_CELLS = ir.VectorType(_CELL, VECTOR)
_TEXT = ir.VectorType(ir.IntType(8), 64)
_IDS = ir.VectorType(ir.IntType(32), 8)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Vector")


_NUMBA_VECTOR = _VectorType()
register_model(_VectorType)(lambda models_, type_: models.PrimitiveModel(models_, type_, _CELLS))


def _operator(function: Callable[..., Any], instruction: str, arity: int = 2) -> None:
    def binary(a: Any, b: Any) -> Any:
        return _NUMBA_VECTOR if a == b == _NUMBA_VECTOR else None

    def unary(a: Any) -> Any:
        return _NUMBA_VECTOR if a == _NUMBA_VECTOR else None

    type_callable(function)(lambda _: binary if arity == 2 else unary)
    lower_builtin(function, *[_VectorType] * arity)(
        lambda _, builder, __, args: getattr(builder, instruction)(*args)
    )


_operator(operator.or_, "or_")
_operator(operator.ior, "or_")
_operator(operator.and_, "and_")
_operator(operator.iand, "and_")
_operator(operator.xor, "xor")
_operator(operator.invert, "not_", arity=1)


def _address(
    context: Any, builder: Any, array_type: Any, array: Any, at: Any, pointee: Any = _CELLS
) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), pointee.as_pointer())


def _repeated(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), builder.trunc(value, vector.element), _CELL(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.count)(None))


# Each function below is given the types of its arguments, and returns its signature and `emit`.
# That is given their values, and writes the instructions.


def _load(_: Any, cells_type: Any, at_type: Any) -> Any:
    """The vector that begins at `cells[at]`."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        cells, at = args
        return builder.load(_address(context, builder, cells_type, cells, at), align=8, typ=_CELLS)

    return _NUMBA_VECTOR(cells_type, types.int64), emit


def _store(_: Any, cells_type: Any, at_type: Any, value_type: Any) -> Any:
    """Write a vector from `cells[at]` on."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        cells, at, value = args
        builder.store(value, _address(context, builder, cells_type, cells, at), align=8)

    return types.void(cells_type, types.int64, _NUMBA_VECTOR), emit


def _prefetch(_: Any, cells_type: Any, at_type: Any) -> Any:
    """Ask for `cells[at]` to be brought into the cache. It may lie past the end."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        cells, at = args
        address = _address(context, builder, cells_type, cells, at, ir.IntType(8))
        flag = ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        hint = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=shape)
        builder.call(hint, [address, flag(0), flag(3), flag(1)])  # read, keep, data

    return types.void(cells_type, types.int64), emit


def _filled(_: Any, bit_type: Any) -> Any:
    """A vector with this bit, 0 or 1, in every row."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        [bit] = args
        ones, zeros = ir.Constant(_CELLS, [-1] * VECTOR), ir.Constant(_CELLS, [0] * VECTOR)
        return builder.select(builder.trunc(bit, ir.IntType(1)), ones, zeros)

    return _NUMBA_VECTOR(types.int64), emit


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


def _store_eight(
    _: Any, ids_type: Any, at_type: Any, places_type: Any, start_type: Any, base_type: Any
) -> Any:
    """`ids[at : at + 8] = places[start : start + 8] + base`, as one vector of 32-bit numbers."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        ids, at, places, start, base = args
        source = _address(context, builder, places_type, places, start, _IDS)
        eight = builder.add(builder.load(source, align=4, typ=_IDS), _repeated(builder, base, _IDS))
        builder.store(eight, _address(context, builder, ids_type, ids, at, _IDS), align=4)

    return types.void(ids_type, types.int64, places_type, types.int64, types.int64), emit


def _nonzero(_: Any, value_type: Any) -> Any:
    """A bit for each cell of a vector that has any row set."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        [value] = args
        flags = builder.icmp_unsigned("!=", value, _CELLS(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(VECTOR)), _CELL)

    return types.int64(_NUMBA_VECTOR), emit


def _places_of(_: Any, text_type: Any, at_type: Any, letter_type: Any) -> Any:
    """A bit for each of the 64 bytes from `text[at]` on that is this letter."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        text, at, letter = args
        address = _address(context, builder, text_type, text, at, _TEXT)
        letters = _repeated(builder, letter, _TEXT)
        same = builder.icmp_unsigned("==", builder.load(address, align=1, typ=_TEXT), letters)
        return builder.bitcast(same, _CELL)

    return types.int64(text_type, types.int64, types.int64), emit


def _read_only(_: Any, array_type: Any) -> Any:
    """The same array as a read-only type, so that a part is not compiled a second time."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        [array] = args
        return array

    return array_type.copy(readonly=True)(array_type), emit


def _popcount(_: Any, cell_type: Any) -> Any:
    """How many ones there are."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        [cell] = args
        return builder.ctpop(cell)

    return types.int64(types.int64), emit


def _lowest(_: Any, cell_type: Any) -> Any:
    """The place of the lowest one, or 64 if there is none."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        [cell] = args
        zero_is_undefined = ir.Constant(ir.IntType(1), 0)
        return builder.cttz(cell, zero_is_undefined)

    return types.int64(types.int64), emit


# As decorators, these would make a type checker hold callers to the signatures above.
load = intrinsic(_load)
store = intrinsic(_store)
prefetch = intrinsic(_prefetch)
filled = intrinsic(_filled)
every_cell = intrinsic(_every_cell)
without_lowest = intrinsic(_without_lowest)
store_eight = intrinsic(_store_eight)
nonzero = intrinsic(_nonzero)
places_of = intrinsic(_places_of)
read_only = intrinsic(_read_only)
popcount = intrinsic(_popcount)
lowest = intrinsic(_lowest)
