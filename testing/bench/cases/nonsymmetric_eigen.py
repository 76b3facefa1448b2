from typing import Any

import numpy as np
from harness.numbers import norm
from harness.schur import complex_vectors, schur_form, values_of

from ..case import Numbers, Problem, case


@case("geev", jobvr="NV")
def geev(num: Numbers, n: int, jobvr: str) -> Problem:
    a, x = num.general(n, n), num.general(n)

    def check(r: Any) -> None:
        w = values_of(num, r)
        num.assert_small((w**2).sum() - (a * a.T).sum(), n * norm(a) ** 2)
        if jobvr == "V":
            v = complex_vectors(num, w, r.vr)
            num.assert_small(a @ (v @ x) - v @ (w * x), n * norm(a) * norm(x))

    return Problem(dict(jobvl="N", jobvr=jobvr, n=n, a=a), check)


@case("gees")
def gees(num: Numbers, n: int) -> Problem:
    a, x = num.general(n, n), num.general(n)

    def check(r: Any) -> None:
        num.assert_small(a @ (r.vs @ x) - r.vs @ (r.a @ x), n * norm(a) * norm(x))

    return Problem(dict(jobvs="V", sort="N", n=n, a=a), check)


@case("trsyl")
def trsyl(num: Numbers, n: int) -> Problem:
    a, b, c, x = schur_form(num, n, 1), schur_form(num, n, 1), num.general(n, n), np.ones(n)

    def check(r: Any) -> None:
        num.assert_small(a @ (r.c @ x) + r.c @ (b @ x) - c @ x, n * n * norm(r.c))

    return Problem(dict(trana="N", tranb="N", isgn=1, m=n, n=n, a=a, b=b, c=c), check, 2 * n**3)
