from typing import Any

import numpy as np
from harness.numbers import norm

from ..case import Numbers, Problem, case
from .least_squares import qr_flops


@case("sysv", uplo="LU")
def sysv(num: Numbers, n: int, uplo: str) -> Problem:
    a, b = num.symmetric(n), num.general(n, 1)
    arguments = dict(uplo=uplo, n=n, nrhs=1, a=a, b=b)
    return Problem(arguments, lambda r: num.assert_solves(a, r.b, b), n**3 / 3 + 2 * n**2)


@case("geqp3", spectrum="RG")
def geqp3(num: Numbers, m: int, n: int, spectrum: str) -> Problem:
    """Random, or graded: all the norms then fall together, and old ones say little."""
    a, x, k = num.general(m, n), num.general(n), min(m, n)
    if spectrum == "G":
        a = num.rounded(a[:, :k] * np.geomspace(1, num.eps**0.75, k) @ num.general(k, n))

    def check(r: Any) -> None:
        lengths = np.linalg.norm(np.triu(r.a[:n]) @ x[r.jpvt - 1]), np.linalg.norm(a @ x)
        num.assert_small(lengths[0] - lengths[1], max(m, n) * lengths[1])

    return Problem(dict(m=m, n=n, a=a, jpvt=np.zeros(n)), check, qr_flops(m, n))


@case("gelsy")
def gelsy(num: Numbers, m: int, n: int) -> Problem:
    a, b = num.general(m, n), num.general(max(m, n), 1)

    def check(r: Any) -> None:
        residual, size = a @ r.b[:n] - b[:m], norm(a)
        num.assert_small(residual.conj().T @ a, n * size * (size * norm(r.b[:n]) + norm(b)))

    arguments = dict(m=m, n=n, nrhs=1, a=a, b=b, jpvt=np.zeros(n), rcond=num.eps)
    return Problem(arguments, check, qr_flops(m, n))
