"""Routines that start from a standard or a generalized Schur form."""

from typing import Any

import numpy as np
from harness.numbers import norm
from harness.schur import pencil_form, schur_form

from ..case import Numbers, Problem, case


@case("trevc3")
def trevc3(num: Numbers, n: int) -> Problem:
    return Problem(dict(side="R", howmny="B", n=n, t=schur_form(num, n), vr=np.eye(n), mm=n))


@case("trsen")
def trsen(num: Numbers, n: int) -> Problem:
    t, x, select = schur_form(num, n), num.general(n), np.arange(n) % 6 >= 3

    def check(r: Any) -> None:
        num.assert_small(t @ (r.q @ x) - r.q @ (r.t @ x), n * norm(t) * norm(x))

    return Problem(dict(job="N", compq="V", select=select, n=n, t=t, q=np.eye(n)), check)


@case("tgevc")
def tgevc(num: Numbers, n: int) -> Problem:
    s, p = pencil_form(num, n)
    alone = np.append(np.diag(s, -1), 0) + np.append(0, np.diag(s, -1)) == 0

    def check(r: Any) -> None:
        v, w = r.vr[:, alone], (np.diag(s) / np.diag(p))[alone]
        num.assert_small(s @ v.sum(axis=1) - p @ (v @ w), n * n * norm(p))

    return Problem(dict(side="R", howmny="B", n=n, s=s, p=p, vr=np.eye(n), mm=n), check)


@case("tgsen")
def tgsen(num: Numbers, n: int) -> Problem:
    (a, b), x, select = pencil_form(num, n), num.general(n), np.arange(n) % 6 >= 3

    def check(r: Any) -> None:
        num.assert_small(a @ (r.z @ x) - r.q @ (r.a @ x), n * norm(a) * norm(x))

    vectors = dict(wantq=True, wantz=True, q=np.eye(n), z=np.eye(n))
    return Problem(dict(ijob=0, select=select, n=n, a=a, b=b, **vectors), check)


@case("tgsyl")
def tgsyl(num: Numbers, n: int) -> Problem:
    (a, d), (b, e), (c, f) = pencil_form(num, n, 1), pencil_form(num, n, -2), num.general(2, n, n)
    x = np.ones(n)

    def check(r: Any) -> None:
        num.assert_small(a @ (r.c @ x) - r.f @ (b @ x) - c @ x, n * n * (norm(r.c) + norm(r.f)))

    given = dict(trans="N", ijob=0, m=n, n=n, a=a, b=b, c=c, d=d, e=e, f=f)
    return Problem(given, check, 4 * n**3)
