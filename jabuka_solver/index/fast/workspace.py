"""The index and a thread's scratch space as one argument of a kernel.

numba checks each array of a named tuple on every call from Python, and passes each as seven
numbers from part to part. For twenty arrays that takes longer than a small search, and much of a
compile. A workspace lists their addresses and shapes, and a part is given only a pointer into it.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model

from .arrays import INDEX_TYPES, SCRATCH_TYPES, Array, IndexArrays, Scratch

WORKSPACE = numba.int64[::1]

_CELL = ir.IntType(64)
_FIELD_CELLS = 3  # a number, or an array's address and its one or two lengths


def new_workspace(index: IndexArrays, scratch: Scratch) -> Array:
    """The caller must keep the arrays alive."""
    workspace = np.zeros((len(index) + len(scratch), _FIELD_CELLS), np.int64)
    fields: list[Any] = [*index, *scratch]
    types = [*INDEX_TYPES, *SCRATCH_TYPES]
    for cells, field, field_type in zip(workspace, fields, types, strict=True):
        if numba.typeof(field) != field_type:
            raise TypeError(f"a workspace needs {field_type}, not {numba.typeof(field)}")
        if isinstance(field, np.ndarray):
            cells[: 1 + field.ndim] = field.ctypes.data, *field.shape
        else:
            cells[0] = field
    return workspace.ravel()


class _Fields(numba.types.Type):  # type: ignore[misc]
    """What a kernel has in place of a named tuple: a pointer to its fields in a workspace."""

    def __init__(self, types: IndexArrays | Scratch) -> None:
        super().__init__(type(types).__name__)
        self.types = types


class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = _Fields

    def generic_resolve(self, fields: _Fields, name: str) -> Any:
        return fields.types._asdict().get(name)


def _read_field(context: Any, builder: Any, fields: _Fields, pointer: Any, name: str) -> Any:
    first = _FIELD_CELLS * fields.types._fields.index(name)

    def cell(place: int, cell_type: Any = _CELL) -> Any:
        address = builder.gep(pointer, [_CELL(first + place)])
        value = builder.load(builder.bitcast(address, cell_type.as_pointer()), typ=cell_type)
        # No kernel writes to a workspace, so a field need not be read again after each store.
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    field_type = getattr(fields.types, name)
    if not isinstance(field_type, numba.types.Array):
        return cell(0)
    item = context.get_data_type(field_type.dtype)
    shape = [cell(1 + axis) for axis in range(field_type.ndim)]
    size = _CELL(context.get_abi_sizeof(item))
    strides = [*(builder.mul(size, length) for length in shape[1:]), size]
    array = context.make_array(field_type)(context, builder)
    data = cell(0, item.as_pointer())
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None
    )
    return array._getvalue()


register_model(_Fields)(lambda all_, type_: models.PrimitiveModel(all_, type_, _CELL.as_pointer()))
infer_getattr(_FieldTypes)
lower_getattr_generic(_Fields)(_read_field)


def _load_workspace(_: Any, workspace_type: Any) -> Any:
    """The index and the scratch space."""
    both = numba.types.Tuple((_Fields(INDEX_TYPES), _Fields(SCRATCH_TYPES)))

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        [workspace] = args
        index = context.make_array(WORKSPACE)(context, builder, workspace).data
        scratch = builder.gep(index, [_CELL(_FIELD_CELLS * len(INDEX_TYPES))])
        return context.make_tuple(builder, both, (index, scratch))

    return both(WORKSPACE), emit


load_workspace = intrinsic(_load_workspace)
