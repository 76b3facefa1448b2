from typing import Any

from harness.numbers import norm

from ..case import Numbers, Problem, case
from .symmetric_eigen import eigenproblem


@case("syevd", jobz="V", uplo="LU")
def syevd(num: Numbers, n: int, jobz: str, uplo: str) -> Problem:
    return eigenproblem(num, num.hermitian(n), jobz, uplo)


@case("syevr", part=["all", "tenth"])
def syevr(num: Numbers, n: int, part: str) -> Problem:
    m = n if part == "all" else max(n // 10, 1)
    a, x = num.hermitian(n), num.general(m)

    def check(r: Any) -> None:
        z = r.z[:, :m]
        y = z @ x
        num.assert_small(a @ y - z @ (r.w[:m] * x), n * norm(a) * norm(x))
        num.assert_small(y.conj() @ z - x.conj(), n * norm(x))

    selection = dict(range="A" if part == "all" else "I", vl=0, vu=0, il=1, iu=m, abstol=0)
    return Problem(dict(jobz="V", uplo="L", n=n, a=a, **selection), check)


def pencil(num: Numbers, n: int) -> Problem:
    a, b, x = num.hermitian(n), num.definite(n), num.general(n)

    def check(r: Any) -> None:
        y = r.a @ x
        num.assert_small(a @ y - b @ (r.a @ (r.w * x)), n * norm(a) * norm(y))
        num.assert_small((b @ y).conj() @ r.a - x.conj(), n * norm(x))

    return Problem(dict(itype=1, jobz="V", uplo="L", n=n, a=a, b=b), check)


@case("sygv")
def sygv(num: Numbers, n: int) -> Problem:
    return pencil(num, n)


@case("sygvd")
def sygvd(num: Numbers, n: int) -> Problem:
    return pencil(num, n)
