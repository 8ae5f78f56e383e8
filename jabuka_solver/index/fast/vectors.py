"""A vector type for the kernels: a lane is 512 rows of one plane.

LLVM maps `|`, `&`, `^` and `~` on lanes to the widest vector registers that the processor has.
Spelling the vectors out keeps a running result in registers across a loop over planes, which
LLVM's own vectoriser does not do.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from ..format import LANE

_CELL = ir.IntType(64)
_VECTOR = ir.VectorType(_CELL, LANE)
_TEXT = ir.VectorType(ir.IntType(8), 64)
_IDS = ir.VectorType(ir.IntType(32), 8)


class LaneType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lane")


lane = LaneType()
register_model(LaneType)(lambda models_, type_: models.PrimitiveModel(models_, type_, _VECTOR))


def _operator(function: Callable[..., Any], instruction: str, arity: int = 2) -> None:
    def binary(a: Any, b: Any) -> Any:
        return lane if a == b == lane else None

    def unary(a: Any) -> Any:
        return lane if a == lane else None

    type_callable(function)(lambda _: binary if arity == 2 else unary)
    lower_builtin(function, *[LaneType] * arity)(
        lambda _, builder, __, args: getattr(builder, instruction)(*args)
    )


_operator(operator.or_, "or_")
_operator(operator.ior, "or_")
_operator(operator.and_, "and_")
_operator(operator.iand, "and_")
_operator(operator.xor, "xor")
_operator(operator.invert, "not_", arity=1)


def _address(
    context: Any, builder: Any, type_: Any, array: Any, at: Any, vector: Any = _VECTOR
) -> Any:
    data = context.make_array(type_)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), vector.as_pointer())


def _repeated(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), builder.trunc(value, vector.element), _CELL(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.count)(None))


def _load(_: Any, cells: Any, at: Any) -> Any:
    """The lane that begins at `cells[at]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(
            _address(context, builder, signature.args[0], *args[:2]), align=8, typ=_VECTOR
        )

    return lane(cells, types.int64), emit


def _store(_: Any, cells: Any, at: Any, value: Any) -> Any:
    """Write a lane from `cells[at]` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature.args[0], *args[:2]), align=8)

    return types.void(cells, types.int64, lane), emit


def _prefetch(_: Any, cells: Any, at: Any) -> Any:
    """Ask for `cells[at]` to be brought into the cache. It may lie past the end."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature.args[0], args[0], args[1], ir.IntType(8))
        flag = ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        hint = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=shape)
        builder.call(hint, [address, flag(0), flag(3), flag(1)])  # read, keep, data

    return types.void(cells, types.int64), emit


def _filled(_: Any, bit: Any) -> Any:
    """A lane with this bit, 0 or 1, in every row."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        ones, zeros = ir.Constant(_VECTOR, [-1] * LANE), ir.Constant(_VECTOR, [0] * LANE)
        return builder.select(builder.trunc(args[0], ir.IntType(1)), ones, zeros)

    return lane(types.int64), emit


def _store_eight(_: Any, ids: Any, at: Any, table: Any, start: Any, base: Any) -> Any:
    """`ids[at : at + 8] = table[start : start + 8] + base`, as one vector of 32-bit numbers."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        source = _address(context, builder, signature.args[2], args[2], args[3], _IDS)
        bases = _repeated(builder, args[4], _IDS)
        eight = builder.add(builder.load(source, align=4, typ=_IDS), bases)
        builder.store(
            eight, _address(context, builder, signature.args[0], args[0], args[1], _IDS), align=4
        )

    return types.void(ids, types.int64, table, types.int64, types.int64), emit


def _nonzero(_: Any, value: Any) -> Any:
    """A bit for each cell of a lane that has any row set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.icmp_unsigned("!=", args[0], _VECTOR(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(LANE)), _CELL)

    return types.int64(lane), emit


def _places_of(_: Any, text: Any, at: Any, letter: Any) -> Any:
    """A bit for each of the 64 bytes from `text[at]` on that is this letter."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature.args[0], args[0], args[1], _TEXT)
        letters = _repeated(builder, args[2], _TEXT)
        same = builder.icmp_unsigned("==", builder.load(address, align=1, typ=_TEXT), letters)
        return builder.bitcast(same, _CELL)

    return types.int64(text, types.int64, types.int64), emit


def _read_only(_: Any, array: Any) -> Any:
    """The same array as a read-only type, so that a part is not compiled a second time."""
    return array.copy(readonly=True)(array), lambda _, builder, __, args: args[0]


def _popcount(_: Any, cell: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _lowest(_: Any, cell: Any) -> Any:
    """The place of the lowest one, or 64 if there is none."""
    defined = ir.Constant(ir.IntType(1), 0)
    return types.int64(types.int64), lambda _, builder, __, args: builder.cttz(args[0], defined)


store_eight, nonzero, places_of = (
    intrinsic(_store_eight),
    intrinsic(_nonzero),
    intrinsic(_places_of),
)
load, store, filled = intrinsic(_load), intrinsic(_store), intrinsic(_filled)
prefetch, read_only = intrinsic(_prefetch), intrinsic(_read_only)
popcount, lowest = intrinsic(_popcount), intrinsic(_lowest)
