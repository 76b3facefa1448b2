from typing import Any

import numpy as np
from harness.numbers import adjoint, norm, triangle

from ..case import Numbers, Problem, case


@case("getri")
def getri(num: Numbers, n: int) -> Problem:
    a, x = num.well_conditioned(n), num.general(n)
    pivots = num.random.integers(np.arange(n), n)

    def check(r: Any) -> None:
        y = triangle("L", a, "U") @ (np.triu(a) @ x)
        for i, pivot in reversed(list(enumerate(pivots))):
            y[i], y[pivot] = y[pivot], y[i]
        num.assert_small(r.a @ y - x, norm(r.a) * norm(y))

    return Problem(dict(n=n, a=a, ipiv=pivots + 1), check, 4 * n**3 / 3)


@case("trtri", uplo="LU")
def trtri(num: Numbers, n: int, uplo: str) -> Problem:
    return Problem(dict(uplo=uplo, diag="N", n=n, a=num.well_conditioned(n)), flops=n**3 / 3)


@case("potri", uplo="LU")
def potri(num: Numbers, n: int, uplo: str) -> Problem:
    factor = np.linalg.cholesky(num.definite(n))
    a = factor if uplo == "L" else adjoint(factor)
    return Problem(dict(uplo=uplo, n=n, a=a), flops=2 * n**3 / 3)
