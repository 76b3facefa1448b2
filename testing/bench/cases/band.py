from typing import Any

import numpy as np
from harness.compact import from_band

from ..case import Numbers, Problem, case

WIDTHS = [1, 3, 10, 20, 30, 45, 60, 100, 300]


@case("gbsv", width=WIDTHS)
def gbsv(num: Numbers, n: int, width: int) -> Problem | None:
    if width > n // 2:
        return None
    ab = num.general(3 * width + 1, n)
    arguments = dict(n=n, kl=width, ku=width, nrhs=1, ab=ab, b=num.general(n, 1))

    def check(r: Any) -> None:
        a = from_band(ab[width:], n, width, width)
        num.assert_solves(a, r.b, arguments["b"])

    return Problem(arguments, check, 4 * n * width**2)


@case("pbsv", width=WIDTHS, uplo="LU")
def pbsv(num: Numbers, n: int, width: int, uplo: str) -> Problem | None:
    if width > n // 2:
        return None
    ab = num.general(width + 1, n)
    ab[width * (uplo == "U")] = 2 * width + 1
    arguments = dict(uplo=uplo, n=n, kd=width, nrhs=1, ab=ab, b=num.general(n, 1))
    return Problem(arguments, flops=n * width**2)


@case("gtsv", kind=["dominant", "random"])
def gtsv(num: Numbers, n: int, kind: str) -> Problem:
    dl, d, du = num.general(n - 1), num.general(n) + 4 * (kind == "dominant"), num.general(n - 1)
    b = num.general(n, 1)

    def check(r: Any) -> None:
        num.assert_solves(np.diag(dl, -1) + np.diag(d) + np.diag(du, 1), r.b, b)

    return Problem(dict(n=n, nrhs=1, dl=dl, d=d, du=du, b=b), check, 8 * n)


@case("ptsv")
def ptsv(num: Numbers, n: int) -> Problem:
    arguments = dict(n=n, nrhs=1, d=num.real(n) + 4, e=num.general(n - 1), b=num.general(n, 1))
    return Problem(arguments, flops=8 * n)
