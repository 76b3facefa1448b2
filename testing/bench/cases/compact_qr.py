from typing import Any

import numpy as np

from ..case import Numbers, Problem, case
from .least_squares import qr_flops

BLOCK = 32


@case("geqrt")
def geqrt(num: Numbers, m: int, n: int) -> Problem:
    given = dict(m=m, n=n, nb=min(m, n, BLOCK), a=num.general(m, n))
    return Problem(given, flops=qr_flops(m, n))


@case("tpqrt")
def tpqrt(num: Numbers, m: int, n: int) -> Problem:
    a, b = np.triu(num.general(n, n)), num.general(m, n)

    def check(r: Any) -> None:
        size = np.linalg.norm(np.vstack([a, b]))
        num.assert_small(np.linalg.norm(np.triu(r.a)) - size, (m + n) * size)

    return Problem(dict(m=m, n=n, l=0, nb=min(n, BLOCK), a=a, b=b), check, 2 * m * n * n)
