from typing import Any

import numpy as np
from harness.numbers import norm

from ..case import Numbers, Problem, case


def qr_flops(m: int, n: int) -> float:
    return 2 * min(m, n) ** 2 * (max(m, n) - min(m, n) / 3)


@case("gels")
def gels(num: Numbers, m: int, n: int) -> Problem:
    a, b = num.general(m, n), num.general(max(m, n), 1)

    def check(r: Any) -> None:
        residual, size = a @ r.b[:n] - b[:m], norm(a)
        num.assert_small(residual.conj().T @ a, n * size * (size * norm(r.b[:n]) + norm(b)))

    return Problem(dict(trans="N", m=m, n=n, nrhs=1, a=a, b=b), check, qr_flops(m, n))


@case("geqrf")
def geqrf(num: Numbers, m: int, n: int) -> Problem:
    a, x = num.general(m, n), num.general(n)

    def check(r: Any) -> None:
        lengths = np.linalg.norm(np.triu(r.a[:n]) @ x), np.linalg.norm(a @ x)
        num.assert_small(lengths[0] - lengths[1], max(m, n) * lengths[1])

    return Problem(dict(m=m, n=n, a=a), check, qr_flops(m, n))


def reflectors(num: Numbers, m: int, k: int) -> dict[str, Any]:
    a = num.rounded(num.general(m, k) / m**0.5)
    return dict(k=k, a=a, tau=2 / (1 + np.linalg.norm(np.tril(a, -1), axis=0) ** 2))


@case("orgqr")
def orgqr(num: Numbers, m: int, n: int) -> Problem | None:
    return (
        Problem(dict(m=m, n=n, **reflectors(num, m, n)), None, qr_flops(m, n)) if m >= n else None
    )


@case("ormqr", side="LR", trans="NC")
def ormqr(num: Numbers, m: int, n: int, side: str, trans: str) -> Problem:
    order = m if side == "L" else n
    trans = "T" if trans == "C" and not num.is_complex else trans
    product = dict(side=side, trans=trans, m=m, n=n, c=num.general(m, n))
    return Problem({**product, **reflectors(num, order, order)}, flops=2 * m * n * order)


@case("gelqf")
def gelqf(num: Numbers, m: int, n: int) -> Problem:
    return Problem(dict(m=m, n=n, a=num.general(m, n)), flops=qr_flops(m, n))


@case("geqlf")
def geqlf(num: Numbers, m: int, n: int) -> Problem:
    return Problem(dict(m=m, n=n, a=num.general(m, n)), flops=qr_flops(m, n))
