from typing import Any

import numpy as np
from harness.numbers import norm

from ..case import Numbers, Problem, case


@case("orcsd")
def orcsd(num: Numbers, n: int) -> Problem:
    """Of order n, cut in the middle."""
    x, h = num.unitary(n), n // 2
    y = num.general(h)

    def check(r: Any) -> None:
        middle = r.v1t @ y
        num.assert_small(r.u1 @ (np.cos(r.theta) * middle) - x[:h, :h] @ y, n * norm(y))
        num.assert_small(
            r.u2[:, n - 2 * h :] @ (np.sin(r.theta) * middle) - x[h:, :h] @ y, n * norm(y)
        )

    blocks = dict(x11=x[:h, :h], x12=x[:h, h:], x21=x[h:, :h], x22=x[h:, h:])
    jobs = dict(jobu1="Y", jobu2="Y", jobv1t="Y", jobv2t="Y", trans="N", signs="D")
    return Problem(dict(m=n, p=h, q=h, **blocks, **jobs), check)


@case("ggsvd3")
def ggsvd3(num: Numbers, n: int) -> Problem:
    a, b, y = num.general(n, n), num.general(n, n), num.general(n)

    def check(r: Any) -> None:
        middle = np.triu(r.a) @ (r.q.conj().T @ y)
        num.assert_small(r.u @ (r.alpha * middle) - a @ y, n * norm(a) * norm(y))
        num.assert_small(r.v[:, : r.l] @ (r.beta * middle)[r.k :] - b @ y, n * norm(b) * norm(y))

    return Problem(dict(jobu="U", jobv="V", jobq="Q", m=n, n=n, p=n, a=a, b=b), check)
