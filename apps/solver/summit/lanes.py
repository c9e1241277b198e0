"""Sixteen scores in one vector register, each in a lane of its own.

Numba unrolls so short a loop instead of vectorising it, so the few operations that the search
needs are written here in LLVM's portable vector instructions. They work only inside kernels.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NewType, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic, models, register_model

from apps.solver.kernels import Array

Lanes = NewType("Lanes", object)
Totals = NewType("Totals", object)  # The same in floating point, for sums that must not round.

LANES = 16
HIGHEST = 2**15 - 1
WHOLE = 2**16 - 1

_VECTOR = ir.VectorType(ir.IntType(16), LANES)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_WIDE = ir.VectorType(ir.IntType(32), LANES)


class _LanesType(types.Opaque):
    pass


class _TotalsType(types.Opaque):
    pass


_lanes, _totals = _LanesType("Lanes"), _TotalsType("Totals")
register_model(_LanesType)(partial(models.PrimitiveModel, be_type=_VECTOR))
register_model(_TotalsType)(partial(models.PrimitiveModel, be_type=_FLOATS))


def aligned_zeros(blocks: int, width: int) -> Array:
    """NumPy's own would put every other row of lanes across two lines of the cache."""
    spare = np.zeros(blocks * width + LANES, np.int16)
    skipped = -spare.ctypes.data // spare.itemsize % LANES
    return spare[skipped : skipped + blocks * width].reshape(blocks, width)


def _data(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return context.make_array(signature.args[0])(context, builder, values[0]).data


def _address(context: Any, builder: Any, signature: Any, values: Any, row: Any = _VECTOR) -> Any:
    data = _data(context, builder, signature, values)
    return builder.gep(builder.bitcast(data, row.as_pointer()), [values[1]])


def _load(typing: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=2)

    return _lanes(array, types.int64), emit


def _load_from(typing: Any, array: Any, lane: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = builder.gep(_data(context, builder, signature, values), [values[1]])
        return builder.load(builder.bitcast(first, _VECTOR.as_pointer()), align=2)

    return _lanes(array, types.int64), emit


def _store(typing: Any, array: Any, row: Any, scores: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=2)

    return types.void(array, types.int64, _lanes), emit


def _filled(typing: Any, score: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), values[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, _WIDE([0] * LANES))

    return _lanes(types.int16), emit


def _shifted(typing: Any, scores: Any, by: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        selection = [LANES + lane - by.literal_value for lane in range(LANES)]
        return builder.shuffle_vector(_VECTOR(None), values[0], _WIDE(selection))

    return _lanes(_lanes, by), emit


def _no_totals(typing: Any) -> Any:
    return _totals(), lambda *_: _FLOATS([0.0] * LANES)


def _add_weighted(typing: Any, weights: Any, row: Any, scores: Any, totals: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        weight = builder.load(_address(context, builder, signature, values, _FLOATS), align=4)
        return builder.fadd(values[3], builder.fmul(weight, builder.sitofp(values[2], _FLOATS)))

    return _totals(weights, types.int64, _lanes, _totals), emit


def _rounded(typing: Any, totals: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.fptosi(builder.fadd(values[0], _FLOATS([0.5] * LANES)), _VECTOR)

    return _lanes(_totals), emit


def _part_of(builder: Any, scores: Any, parts: Any) -> Any:
    product = builder.mul(builder.zext(scores, _WIDE), builder.zext(parts, _WIDE))
    return builder.trunc(builder.lshr(product, _WIDE([16] * LANES)), _VECTOR)


def _pairwise(combine: Callable[[Any, Any, Any], Any]) -> Callable[[Lanes, Lanes], Lanes]:
    def define(typing: Any, first: Any, second: Any) -> Any:
        return _lanes(_lanes, _lanes), lambda _, builder, __, values: combine(builder, *values)

    return cast(Callable[[Lanes, Lanes], Lanes], intrinsic(define))


# The array is contiguous int16, of shape (rows, LANES).
load = cast(Callable[[Array, int], Lanes], intrinsic(_load))
# Begins at any lane, counted through all the rows.
load_from = cast(Callable[[Array, int], Lanes], intrinsic(_load_from))
store = cast(Callable[[Array, int, Lanes], None], intrinsic(_store))
filled = cast(Callable[[int], Lanes], intrinsic(_filled))
# Moves each score up by a constant number of lanes, and fills in with zeros.
shifted = cast(Callable[[Lanes, int], Lanes], intrinsic(prefer_literal=True)(_shifted))
plus = _pairwise(lambda builder, a, b: builder.add(a, b))
minus = _pairwise(lambda builder, a, b: builder.sub(a, b))
# Scales scores of 0 or more by parts out of WHOLE, and rounds down.
part_of = _pairwise(_part_of)
higher = _pairwise(lambda builder, a, b: builder.select(builder.icmp_signed(">", a, b), a, b))
lower = _pairwise(lambda builder, a, b: builder.select(builder.icmp_signed("<", a, b), a, b))
no_totals = cast(Callable[[], Totals], intrinsic(_no_totals))
# Multiplies the scores by a row of a float32 array, and adds them to the totals.
add_weighted = cast(Callable[[Array, int, Lanes, Totals], Totals], intrinsic(_add_weighted))
rounded = cast(Callable[[Totals], Lanes], intrinsic(_rounded))
