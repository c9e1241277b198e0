"""Sixteen scores in one vector register, a lane for each number of cards left in the stock.

Numba unrolls so short a loop instead of vectorising it, so the few operations that the search
needs are written here in LLVM's portable vector instructions. They work only inside kernels.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NewType, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic, models, register_model

from apps.solver.kernels import Array

Lanes = NewType("Lanes", object)

LANES = 16
HIGHEST = 2**15 - 1

_VECTOR = ir.VectorType(ir.IntType(16), LANES)
_SELECTION = ir.VectorType(ir.IntType(32), LANES)


class _LanesType(types.Opaque):
    pass


_lanes = _LanesType("Lanes")
register_model(_LanesType)(partial(models.PrimitiveModel, be_type=_VECTOR))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [values[1]])


def _load(typing: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=2)

    return _lanes(array, types.int64), emit


def _store(typing: Any, array: Any, row: Any, scores: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=2)

    return types.void(array, types.int64, _lanes), emit


def _filled(typing: Any, score: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), values[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, _SELECTION([0] * LANES))

    return _lanes(types.int16), emit


def _shifted(typing: Any, scores: Any, by: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        selection = [LANES + lane - by.literal_value for lane in range(LANES)]
        return builder.shuffle_vector(_VECTOR(None), values[0], _SELECTION(selection))

    return _lanes(_lanes, by), emit


def _pairwise(combine: Callable[[Any, Any, Any], Any]) -> Callable[[Lanes, Lanes], Lanes]:
    def define(typing: Any, first: Any, second: Any) -> Any:
        return _lanes(_lanes, _lanes), lambda _, builder, __, values: combine(builder, *values)

    return cast(Callable[[Lanes, Lanes], Lanes], intrinsic(define))


# The array is contiguous int16, of shape (rows, LANES).
load = cast(Callable[[Array, int], Lanes], intrinsic(_load))
store = cast(Callable[[Array, int, Lanes], None], intrinsic(_store))
filled = cast(Callable[[int], Lanes], intrinsic(_filled))
# Moves each score up by a constant number of lanes, and fills in with zeros.
shifted = cast(Callable[[Lanes, int], Lanes], intrinsic(prefer_literal=True)(_shifted))
plus = _pairwise(lambda builder, a, b: builder.add(a, b))
higher = _pairwise(lambda builder, a, b: builder.select(builder.icmp_signed(">", a, b), a, b))
lower = _pairwise(lambda builder, a, b: builder.select(builder.icmp_signed("<", a, b), a, b))
