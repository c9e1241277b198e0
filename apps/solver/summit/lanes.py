"""Sixteen scores handled as one vector, a lane for each number of cards left in the stock.

Numba unrolls so short a loop instead of vectorising it, so these two emit the vector code.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from apps.solver.kernels import Array

LANES = 16
_VECTOR = ir.VectorType(ir.IntType(16), LANES)


def _address(context: Any, builder: Any, row_type: Any, row: Any) -> Any:
    data = context.make_array(row_type)(context, builder, row).data
    return builder.bitcast(data, _VECTOR.as_pointer())


def _copy_lanes(typing: Any, target: Any, source: Any) -> Any:
    """target[:16] = source[:16]"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        scores = builder.load(_address(context, builder, source, values[1]), align=2)
        builder.store(scores, _address(context, builder, target, values[0]), align=2)

    return types.void(target, source), emit


def _raise_lanes(typing: Any, target: Any, source: Any, points: Any) -> Any:
    """target[:16] = maximum(target[:16], source[:16] + points)"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        spread = _VECTOR(None)
        for lane in range(LANES):
            spread = builder.insert_element(spread, values[2], ir.IntType(32)(lane))
        address = _address(context, builder, target, values[0])
        old = builder.load(address, align=2)
        new = builder.load(_address(context, builder, source, values[1]), align=2)
        new = builder.add(new, spread)
        higher = builder.select(builder.icmp_signed(">", new, old), new, old)
        builder.store(higher, address, align=2)

    return types.void(target, source, types.int16), emit


copy_lanes = cast(Callable[[Array, Array], None], intrinsic(_copy_lanes))
raise_lanes = cast(Callable[[Array, Array, int], None], intrinsic(_raise_lanes))
