"""An index and a thread's scratch space, as one argument.

numba checks and unpacks each array that a kernel is given, on every call. For the twenty arrays of
these two, that takes longer than a small search. So a kernel unpacks them once, into a workspace,
and later kernels read them from there.
"""

from typing import Any

import numba
from numba import types
from numba.extending import intrinsic

from .arrays import INDEX, SCRATCH

WORKSPACE = numba.int64[::1]
WORKSPACE_CELLS = 256

_BOTH = types.Tuple((INDEX, SCRATCH))


def _place(context: Any, builder: Any, workspace: Any) -> Any:
    both = context.get_value_type(_BOTH)
    if context.get_abi_sizeof(both) > 8 * WORKSPACE_CELLS:
        raise TypeError("the index and the scratch space have outgrown WORKSPACE_CELLS")
    cells = context.make_array(WORKSPACE)(context, builder, workspace).data
    return builder.bitcast(cells, both.as_pointer())


def _store_workspace(_: Any, workspace_type: Any, index_type: Any, scratch_type: Any) -> Any:
    """Keep the arrays' addresses. The caller must keep the arrays themselves alive."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        workspace, *both = args
        builder.store(context.make_tuple(builder, _BOTH, both), _place(context, builder, workspace))

    return types.void(WORKSPACE, INDEX, SCRATCH), emit


def _load_workspace(_: Any, workspace_type: Any) -> Any:
    """The index and the scratch space."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        [workspace] = args
        return builder.load(_place(context, builder, workspace), typ=context.get_value_type(_BOTH))

    return _BOTH(WORKSPACE), emit


store_workspace = intrinsic(_store_workspace)
load_workspace = intrinsic(_load_workspace)
