from typing import Any

import numpy as np
from harness.numbers import norm
from harness.qz import ratios_of
from harness.schur import complex_vectors

from ..case import Numbers, Problem, case


@case("ggev", jobvr="NV")
def ggev(num: Numbers, n: int, jobvr: str) -> Problem:
    a, b, x = num.general(n, n), num.general(n, n), num.general(n)
    logarithms = [np.linalg.slogdet(matrix)[1] for matrix in (a, b, a - b)]

    def check(r: Any) -> None:
        alpha, beta = ratios_of(num, r)
        for factors, expected in zip((alpha, alpha - beta), logarithms[::2]):
            found = np.log(abs(factors / beta)).sum()
            assert abs(found - (expected - logarithms[1])) < n * num.eps**0.5
        if jobvr == "V":
            v = complex_vectors(num, alpha, r.vr)
            residual = a @ (v @ (beta * x)) - b @ (v @ (alpha * x))
            num.assert_small(residual, n * norm(a) * norm(b) * norm(x))

    return Problem(dict(jobvl="N", jobvr=jobvr, n=n, a=a, b=b), check)


@case("gges")
def gges(num: Numbers, n: int) -> Problem:
    a, b, x = num.general(n, n), num.general(n, n), num.general(n)

    def check(r: Any) -> None:
        for given, form in (a, r.a), (b, r.b):
            num.assert_small(given @ (r.vsr @ x) - r.vsl @ (form @ x), n * norm(given) * norm(x))

    return Problem(dict(jobvsl="V", jobvsr="V", sort="N", n=n, a=a, b=b), check)
