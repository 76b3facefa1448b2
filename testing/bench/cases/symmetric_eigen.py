from typing import Any, Callable

import numpy as np
from harness.numbers import norm, wide
from harness.spectra import mixed

from ..case import Numbers, Problem, case

SPECTRA: dict[str, Callable[[Numbers, int], Any]] = {
    "clustered": lambda num, n: 1 + np.arange(n) % 5 + num.eps**0.5 * num.real(n),
    "graded": lambda num, n: np.geomspace(1, num.eps, n),
    "deficient": lambda num, n: num.real(n) * (np.arange(n) % 4 == 0),
}


def eigenproblem(num: Numbers, a: Any, jobz: str, uplo: str) -> Problem:
    n, x = len(a), num.general(len(a))

    def check(r: Any) -> None:
        size = np.linalg.norm(a)
        num.assert_small(np.linalg.norm(wide(r.w)) - size, n * size)
        num.assert_small(wide(r.w).sum() - np.trace(a), n * size)
        if jobz == "V":
            y = r.a @ x
            num.assert_small(a @ y - r.a @ (r.w * x), n * norm(a) * norm(x))
            num.assert_small(y.conj() @ r.a - x.conj(), n * norm(x))

    return Problem(dict(jobz=jobz, uplo=uplo, n=n, a=a), check)


@case("syev", jobz="NV", uplo="LU")
def syev(num: Numbers, n: int, jobz: str, uplo: str) -> Problem:
    return eigenproblem(num, num.hermitian(n), jobz, uplo)


@case("syev", jobz="NV", spectrum=list(SPECTRA))
def syev_spectra(num: Numbers, n: int, jobz: str, spectrum: str) -> Problem:
    a = num.rounded(mixed(num, np.diag(SPECTRA[spectrum](num, n))))
    return eigenproblem(num, a, jobz, "L")


@case("sytrd", uplo="LU")
def sytrd(num: Numbers, n: int, uplo: str) -> Problem:
    a = num.hermitian(n)

    def check(r: Any) -> None:
        size = np.linalg.norm(a)
        num.assert_small(np.linalg.norm(wide(np.concatenate([r.d, r.e, r.e]))) - size, n * size)
        num.assert_small(wide(r.d).sum() - np.trace(a), n * size)

    return Problem(dict(uplo=uplo, n=n, a=a), check, 4 * n**3 / 3)


@case("orgtr", uplo="LU")
def orgtr(num: Numbers, n: int, uplo: str) -> Problem:
    a = num.rounded(num.general(n, n) / n**0.5)
    tails = np.tril(a, -2)[:, :-1] if uplo == "L" else np.triu(a, 2)[:, 1:]
    tau = 2 / (1 + np.linalg.norm(tails, axis=0) ** 2)
    return Problem(dict(uplo=uplo, n=n, a=a, tau=tau), flops=4 * n**3 / 3)


def tridiagonal(num: Numbers, n: int) -> dict[str, Any]:
    """Distributed like the reduction of a random dense matrix (Dumitriu and Edelman)."""
    e = np.sqrt(num.random.chisquare(np.arange(n - 1, 0, -1)))
    return dict(n=n, d=num.rounded(num.random.normal(0, 2**0.5, n)), e=num.rounded(e))


@case("steqr", compz="V")
def steqr(num: Numbers, n: int, compz: str) -> Problem:
    t, x = tridiagonal(num, n), num.general(n)

    def check(r: Any) -> None:
        y = r.z @ x
        product = t["d"] * y + np.append(t["e"] * y[1:], 0) + np.append(0, t["e"] * y[:-1])
        num.assert_small(product - r.z @ (r.d * x), n * np.abs(r.d).max() * norm(y))

    return Problem(dict(compz=compz, z=np.eye(n), **t), check)


@case("sterf")
def sterf(num: Numbers, n: int) -> Problem | None:
    t = tridiagonal(num, n)

    def check(r: Any) -> None:
        size = np.linalg.norm(np.concatenate([t["d"], t["e"], t["e"]]))
        num.assert_small(np.linalg.norm(wide(r.d)) - size, n * size)
        num.assert_small(wide(r.d).sum() - t["d"].sum(), n * size)

    return None if num.is_complex else Problem(t, check)
