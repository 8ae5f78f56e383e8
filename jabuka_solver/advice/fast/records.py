"""Teaches numba to follow pointers to ctypes records, so that a kernel reads them as Python does.

Every integer is read as 64 bits, and an index is never counted from the end. No address or size of
this machine gets into the compiled code, so it can be compiled for a browser too.
"""

import ctypes
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)
from numba.np.arrayobj import populate_array

_BYTE, _WHOLE = ir.IntType(8), ir.IntType(64)
_ADDRESS = _BYTE.as_pointer()


class _Pointer(types.Type):  # type: ignore[misc]
    """To a record, or to the first of many records or numbers."""

    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"{item.__name__}*")


register_model(_Pointer)(lambda models_, type_: models.PrimitiveModel(models_, type_, _ADDRESS))


def _is_number(ctype: Any) -> bool:
    return isinstance(getattr(ctype, "_type_", None), str)


def _type_of(ctype: Any) -> Any:
    """What reading a field or an item gives."""
    if _is_number(ctype):
        return types.float64 if ctype is ctypes.c_double else types.int64
    return _Pointer(getattr(ctype, "_type_", ctype))


def _stored_as(ctype: Any) -> Any:
    """None for a record or an array, which is read where it lies."""
    if ctype is ctypes.c_double:
        return ir.DoubleType()
    if _is_number(ctype):
        return ir.IntType(8 * ctypes.sizeof(ctype))
    return None if issubclass(ctype, ctypes.Structure | ctypes.Array) else _ADDRESS


def _tag(builder: Any, instruction: Any, name: str) -> None:
    """LLVM may keep a field in a register, since only a write to that very field can change it."""
    add = builder.module.add_metadata
    group = add([name, add(["records"])])
    instruction.set_metadata("tbaa", add([group, group, _WHOLE(0)]))


def _read(builder: Any, address: Any, ctype: Any, name: str) -> Any:
    if (stored := _stored_as(ctype)) is None:
        return address
    value = builder.load(builder.bitcast(address, stored.as_pointer()))
    _tag(builder, value, name)
    return builder.sext(value, _WHOLE) if isinstance(stored, ir.IntType) else value


def _write(builder: Any, address: Any, ctype: Any, name: str, value: Any) -> None:
    if (stored := _stored_as(ctype)) is None:
        cgutils.raw_memmove(builder, address, value, _WHOLE(ctypes.sizeof(ctype)), 1)
        return
    if isinstance(stored, ir.IntType):
        value = builder.trunc(value, stored)
    _tag(builder, builder.store(value, builder.bitcast(address, stored.as_pointer())), name)


def _field(builder: Any, pointer: _Pointer, address: Any, name: str) -> tuple[Any, Any, str]:
    record = pointer.item
    at = builder.gep(address, [_WHOLE(getattr(record, name).offset)], inbounds=True)
    return at, dict(record._fields_)[name], f"{record.__name__}.{name}"


def _item(builder: Any, pointer: _Pointer, address: Any, index: Any) -> tuple[Any, Any, str]:
    offset = builder.mul(index, _WHOLE(ctypes.sizeof(pointer.item)))
    return builder.gep(address, [offset], inbounds=True), pointer.item, pointer.name


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _Pointer

    def generic_resolve(self, pointer: _Pointer, name: str) -> Any:
        return _type_of(dict(pointer.item._fields_)[name])


def _get_field(_: Any, builder: Any, pointer: _Pointer, address: Any, name: str) -> Any:
    return _read(builder, *_field(builder, pointer, address, name))


def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    at, ctype, tag = _field(builder, signature.args[0], args[0], name)
    value = context.cast(builder, args[1], signature.args[1], _type_of(ctype))
    _write(builder, at, ctype, tag, value)


def _type_item(pointer: Any, index: Any) -> Any:
    return _type_of(pointer.item) if isinstance(pointer, _Pointer) else None


def _type_set_item(pointer: Any, index: Any, value: Any) -> Any:
    return types.none if isinstance(pointer, _Pointer) else None


def _get_item(_: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _read(builder, *_item(builder, signature.args[0], *args))


def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    at, ctype, tag = _item(builder, signature.args[0], *args[:2])
    value = context.cast(builder, args[2], signature.args[2], _type_of(ctype))
    _write(builder, at, ctype, tag, value)
    return context.get_dummy_value()


lower_getattr_generic(_Pointer)(_get_field)
lower_setattr_generic(_Pointer)(_set_field)
type_callable(operator.getitem)(lambda _: _type_item)
type_callable(operator.setitem)(lambda _: _type_set_item)
lower_builtin(operator.getitem, _Pointer, types.Integer)(_get_item)
lower_builtin(operator.setitem, _Pointer, types.Integer, types.Any)(_set_item)


def _span(_: Any, pointer: Any, start_type: Any, count_type: Any) -> Any:
    """So many integers from `start` on, as an array for the parts that the search has too."""
    number = types.Integer.from_bitwidth(8 * ctypes.sizeof(pointer.item))
    array_type = types.Array(number, 1, "C")

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        address, start, count = args
        array, size = context.make_array(array_type)(context, builder), _WHOLE(number.bitwidth // 8)
        data = builder.bitcast(_item(builder, pointer, address, start)[0], array.data.type)
        populate_array(array, data, [count], [size], size, meminfo=None)
        return array._getvalue()

    return array_type(pointer, types.int64, types.int64), emit


span = intrinsic(_span)


def reader_of(record: Any) -> Callable[[int], Any]:
    """A function for kernels, from an address to the record that lies there."""

    def at_address(_: Any, address_type: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
            return builder.inttoptr(args[0], _ADDRESS)

        return _Pointer(record)(types.int64), emit

    reader: Callable[[int], Any] = intrinsic(at_address)
    return reader
