"""Prints the best time of some of numpy.linalg's functions, in milliseconds."""

import sys
import timeit
from functools import partial
from typing import Any

import numpy as np

n = int(sys.argv[1])
random = np.random.default_rng(1)
a, tall = random.standard_normal((n, n)), random.standard_normal((2 * n, n))
definite = a + a.T + n * np.eye(n)
arguments: dict[str, tuple[Any, ...]] = dict(
    solve=(a, a[0]),
    cholesky=(definite,),
    eigh=(definite,),
    lstsq=(tall, tall[:, 0] ** 2, None),
    svd=(a,),
)
for name, given in arguments.items():
    call = partial(getattr(np.linalg, name), *given)
    times = [timeit.timeit(call, number=1)]
    times += timeit.repeat(call, number=1, repeat=min(int(0.6 / times[0]), 200))
    print("time", name, 1e3 * min(times))
