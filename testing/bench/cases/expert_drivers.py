import numpy as np
from harness.numbers import triangle

from ..case import Numbers, Problem, case


@case("gesvx", fact="NE")
def gesvx(num: Numbers, n: int, fact: str) -> Problem:
    a, b = num.general(n, n), num.general(n, 1)
    arguments = dict(fact=fact, trans="N", n=n, nrhs=1, a=a, b=b)
    return Problem(arguments, lambda r: num.assert_solves(a, r.x, b), 2 * n**3 / 3)


@case("ppsv", uplo="LU")
def ppsv(num: Numbers, n: int, uplo: str) -> Problem:
    a, b = num.definite(n), num.general(n, 1)
    ap = a.T[triangle(uplo, np.ones((n, n))).T != 0]
    arguments = dict(uplo=uplo, n=n, nrhs=1, ap=ap, b=b)
    return Problem(arguments, lambda r: num.assert_solves(a, r.b, b), n**3 / 3)


@case("dsgesv")
def dsgesv(num: Numbers, n: int) -> Problem | None:
    if num.limits.bits != 64:
        return None
    a, b = num.general(n, n), num.general(n, 1)
    arguments = dict(n=n, nrhs=1, a=a, b=b)
    return Problem(arguments, lambda r: num.assert_solves(a, r.x, b), 2 * n**3 / 3)
