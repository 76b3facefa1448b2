"""A random problem for each routine that can go to the GPU, with its error bound.

Each function takes the sizes m, n and k, of which a routine ignores those that it lacks, and then
the options that OPTIONS lists."""

from dataclasses import dataclass
from itertools import product
from typing import Callable

import numpy as np
from harness.library import orthant_library, prepared, routine_named
from harness.numbers import adjoint, norm, op, triangle, wide
from interface.signatures import forms, signature
from suites.test_lu import assert_factors


@dataclass
class Problem:
    routine: str
    arguments: dict
    check: Callable

    def prepare(self, precision, row_major):
        """Through CBLAS or LAPACKE_x_work if it is row-major, and otherwise through Fortran."""
        entry, routine = routine_named(self.routine, precision)[0]
        form = forms(entry, routine)[-1] if row_major else "fortran"
        target = signature(entry, routine, precision, form)
        return prepared(orthant_library(), target, self.arguments, row_major=row_major, padding=3)

    def solve(self, precision, row_major=False):
        return self.prepare(precision, row_major).run(orthant_library()).outcome()

    def verify(self, precision, row_major=False):
        result = self.solve(precision, row_major)
        assert not getattr(result, "info", 0)
        self.check(result)


def gemm(num, m, n, k, transa, transb, beta):
    a, b, c, alpha = num.general(m, k), num.general(k, n), num.general(m, n), num.general()
    expected, scale = alpha * a @ b + beta * c, norm(a) * norm(b) + norm(c)
    arrays = dict(a=op(transa, a), b=op(transb, b), c=c if beta else c * np.nan)
    arguments = dict(transa=transa, transb=transb, m=m, n=n, k=k, alpha=alpha, beta=beta, **arrays)
    return Problem("gemm", arguments, lambda r: num.assert_small(r.c - expected, scale))


def update(name, prime, num, n, k, uplo, transposes, beta):
    a, c, trans = num.general(n, k), num.general(n, n), prime if transposes else "N"
    alpha = num.real() if name == "herk" else num.general()
    expected = triangle(uplo, alpha * a @ op(prime, a) + beta * c)
    if name == "herk":
        np.fill_diagonal(expected, expected.diagonal().real)

    def check(r):
        num.assert_small(r.c - expected, n * k + norm(c))
        assert name == "syrk" or not r.c.diagonal().imag.any()

    arrays = dict(a=op(trans, a), c=c if beta else c * np.nan)
    arguments = dict(uplo=uplo, trans=trans, n=n, k=k, alpha=alpha, beta=beta, **arrays)
    return Problem(name, arguments, check)


def syrk(num, m, n, k, *options):
    return update("syrk", "T", num, n, k, *options)


def herk(num, m, n, k, *options):
    return update("herk", "C", num, n, k, *options)


def trsm(num, m, n, k, side, uplo, transa, diag):
    a, b, alpha = num.well_conditioned(m if side == "L" else n), num.general(m, n), num.general()
    t = op(transa, triangle(uplo, a, diag))

    def check(r):
        num.assert_small((t @ r.b if side == "L" else r.b @ t) - alpha * b, norm(t) * norm(r.b))

    options = dict(side=side, uplo=uplo, transa=transa, diag=diag)
    return Problem("trsm", dict(m=m, n=n, alpha=alpha, a=a, b=b, **options), check)


def getrf(num, m, n, k, is_turned):
    m, n = (n, m) if is_turned else (m, n)
    a = num.general(m, n)
    return Problem("getrf", dict(m=m, n=n, a=a), lambda r: assert_factors(num, a, r))


def gesv(num, m, n, k):
    a, b = num.general(n, n), num.general(n, k)

    def check(r):
        assert_factors(num, a, r)
        num.assert_solves(a, r.b, b)

    return Problem("gesv", dict(n=n, nrhs=k, a=a, b=b), check)


def with_spoiled_diagonal(num, a):
    """The imaginary parts on the diagonal of a Hermitian matrix are to be ignored."""
    return a + 1j * np.eye(len(a)) if num.is_complex else a


def potrf(num, m, n, k, uplo):
    a = num.definite(n)

    def check(r):
        factor = wide(r.a if uplo == "L" else adjoint(r.a))
        num.assert_small(factor @ adjoint(factor) - a, n * norm(a))

    return Problem("potrf", dict(uplo=uplo, n=n, a=with_spoiled_diagonal(num, a)), check)


def posv(num, m, n, k, uplo):
    a, b = num.definite(n), num.general(n, k)
    arguments = dict(uplo=uplo, n=n, nrhs=k, a=a, b=b)
    return Problem("posv", arguments, lambda r: num.assert_solves(a, r.b, b))


def syevd(num, m, n, k, jobz, uplo):
    a = num.hermitian(n)
    values = np.linalg.eigvalsh(a)

    def check(r):
        num.assert_small(np.abs(r.w - values).max(), n * norm(a))
        if jobz == "V":
            num.assert_orthonormal(r.a)
            num.assert_small(a @ r.a - wide(r.a) * r.w, n * norm(a))

    arguments = dict(jobz=jobz, uplo=uplo, n=n, a=with_spoiled_diagonal(num, a))
    return Problem("syevd", arguments, check)


OPTIONS = {
    gemm: ("NTC", "NTC", (0, 0.5)),
    syrk: ("UL", (False, True), (0, 0.5)),
    herk: ("UL", (False, True), (0, 0.5)),
    trsm: ("LR", "UL", "NTC", "NU"),
    getrf: ((False, True),),
    gesv: (),
    potrf: ("UL",),
    posv: ("UL",),
    syevd: ("NV", "UL"),
}


def variants(routine):
    """Every choice of its options, in both layouts."""
    return list(product(product(*OPTIONS[routine]), (False, True)))
