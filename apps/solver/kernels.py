"""How the hot loops are compiled.

Kernels allocate nothing: the caller passes in every array. So threads share no state, and Numba
can leave out reference counting, which makes the code faster both to compile and to run.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

lowest_bit = cast(Callable[[int], int], trailing_zeros)

# Numba compiles a kernel afresh for an argument that it can see is constant. These hide that.
plain_int = cast(Callable[[int], int], np.int64)
plain_bool = cast(Callable[[bool], bool], np.bool_)

_compile: Any = partial(
    njit, cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False
)


def kernel(function: Function) -> Function:
    return cast(Function, _compile(function))


@kernel
def roll(previous: int) -> int:
    """Park and Miller's generator. Its state is one positive number, which the caller keeps."""
    return previous * 48_271 % 2_147_483_647
