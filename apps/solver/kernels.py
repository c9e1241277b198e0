"""How the hot loops are compiled.

Kernels allocate nothing: the caller passes in every array. So threads share no state, and Numba
can leave out reference counting, which makes the code faster both to compile and to run.
"""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Any, TypeVar, cast

import numpy as np
from numba import config, njit
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from apps.solver.cache import cache_folder

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

lowest_bit = cast(Callable[[int], int], trailing_zeros)

# Numba compiles a kernel afresh for an argument that it can see is constant. These hide that.
plain_int = cast(Callable[[int], int], np.int64)
plain_bool = cast(Callable[[bool], bool], np.bool_)

_compile: Any = partial(njit, nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False)
_config: Any = config
_config_lock = Lock()
_folder = cache_folder(_config.CACHE_DIR)


def kernel(function: Function) -> Function:
    compiled = _compile(function)
    if _folder:
        # Numba reads this setting once for each function. Other code in the process keeps its own.
        with _config_lock:
            usual, _config.CACHE_DIR = _config.CACHE_DIR, str(_folder)
            try:
                compiled.enable_caching()
            finally:
                _config.CACHE_DIR = usual
    return cast(Function, compiled)


@kernel
def next_random(previous: int) -> int:
    """Park and Miller's generator. Its state is one positive number, which the caller keeps."""
    return previous * 48_271 % 2_147_483_647
