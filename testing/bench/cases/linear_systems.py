from typing import Any

import numpy as np
from harness.numbers import norm

from ..case import Numbers, Problem, case


@case("gesv")
def gesv(num: Numbers, n: int) -> Problem:
    a, b = num.general(n, n), num.general(n, 1)
    arguments = dict(n=n, nrhs=1, a=a, b=b)
    return Problem(arguments, lambda r: num.assert_solves(a, r.b, b), 2 * n**3 / 3 + 2 * n**2)


@case("getrf")
def getrf(num: Numbers, m: int, n: int) -> Problem:
    a, x, k = num.general(m, n), num.general(n), min(m, n)

    def check(r: Any) -> None:
        y, upper_x = a @ x, np.triu(r.a[:k]) @ x
        for i, pivot in enumerate(r.ipiv - 1):
            y[i], y[pivot] = y[pivot], y[i]
        y[:k] -= upper_x
        num.assert_small(np.tril(r.a[:, :k], -1) @ upper_x - y, norm(a) * norm(x))

    return Problem(dict(m=m, n=n, a=a), check, max(m, n) * k**2 - k**3 / 3)


@case("potrf", uplo="LU")
def potrf(num: Numbers, n: int, uplo: str) -> Problem:
    return Problem(dict(uplo=uplo, n=n, a=num.definite(n)), flops=n**3 / 3)


@case("posv", uplo="LU")
def posv(num: Numbers, n: int, uplo: str) -> Problem:
    arguments = dict(uplo=uplo, n=n, nrhs=1, a=num.definite(n), b=num.general(n, 1))
    return Problem(arguments, flops=n**3 / 3 + 2 * n**2)
