from typing import Any

import numpy as np
from harness.numbers import norm

from ..case import Numbers, Problem, case


def decomposition(num: Numbers, m: int, n: int, **jobs: str) -> Problem:
    a, x = num.general(m, n), num.general(n)

    def check(r: Any) -> None:
        if "N" in jobs.values():
            num.assert_small(np.linalg.norm(r.s) - np.linalg.norm(a), max(m, n) * norm(a))
        else:
            num.assert_small(r.u @ (r.s * (r.vt @ x)) - a @ x, max(m, n) * norm(a) * norm(x))

    return Problem(dict(m=m, n=n, a=a, **jobs), check)


@case("gesdd", jobz="SN")
def gesdd(num: Numbers, m: int, n: int, jobz: str) -> Problem:
    return decomposition(num, m, n, jobz=jobz)


@case("gesvd")
def gesvd(num: Numbers, m: int, n: int) -> Problem:
    return decomposition(num, m, n, jobu="S", jobvt="S")


@case("gelsd", rank="FD")
def gelsd(num: Numbers, m: int, n: int, rank: str) -> Problem:
    """The rank is full, or deficient by a quarter."""
    a, b, lost = num.general(m, n), num.general(max(m, n), 1), min(m, n) // 4
    if rank == "D":
        lines = a if m < n else a.T
        lines[:lost] = lines[lost : 2 * lost]

    def check(r: Any) -> None:
        residual, size = a @ r.b[:n] - b[:m], norm(a)
        num.assert_small(residual.conj().T @ a, n * size * (size * norm(r.b[:n]) + norm(b)))

    return Problem(dict(m=m, n=n, nrhs=1, a=a, b=b, rcond=max(m, n) * 8 * num.eps), check)
