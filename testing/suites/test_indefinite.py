"""The diagonal pivoting factorizations, in full and packed storage."""

import numpy as np
import pytest
from harness.numbers import norm, triangle, wide

SOLVERS = {"": "trs", "_rook": "trs_rook", "_rk": "trs_3"}


class Problem:
    """A symmetric or Hermitian matrix, and the names of the routines for it."""

    def __init__(self, num, n, hollow=False):
        self.n, self.uplo = n, num.choice("UL")
        self.kind = num.kind
        self.a = num.hermitian(n) if self.kind == "he" else num.symmetric(n)
        if hollow and n > 1:  # which forces blocks of order 2
            np.fill_diagonal(self.a, 0)

    def run(self, library, name, packed=False, **given):
        prefix = self.kind[0] + "p" if packed else self.kind
        stem = "la" + prefix + name[2:] if name.startswith("la") else prefix + name
        return getattr(library, stem)(uplo=self.uplo, n=self.n, **given)

    def pack(self, a):
        return a.T[triangle(self.uplo, np.ones(a.shape, bool)).T]

    def assert_inverse(self, num, stored):
        mirror = stored.conj().T if self.kind == "he" else stored.T
        x = wide(stored + mirror - np.diag(np.diag(mirror)))
        num.assert_small(self.a @ x - np.eye(self.n), self.n * norm(self.a) * norm(x))


@pytest.fixture(params=["sy", "he"])
def num(num, request):
    """A real matrix is both, and simply has two turns."""
    num.kind = request.param if num.is_complex else "sy"
    return num


def problems(num, largest, count=6):
    """Order 0, at which the oracle writes outside some arrays, is left to test_drivers."""
    small = [1, 2, 3, *(num.integer(4, largest) for _ in range(count))]
    sizes = num.sizes(largest, count)[1:] if largest > 34 else small
    return [Problem(num, n, hollow=i % 2) for i, n in enumerate(sizes)]


def factors(r):
    return {name: getattr(r, name) for name in ("a", "e", "ipiv") if hasattr(r, name)}


def packed_factors(p, r):
    return dict(packed=True, ap=p.pack(r.a), ipiv=r.ipiv)


@pytest.mark.parametrize("scheme", SOLVERS)
def test_each_library_solves_with_the_others_factors(lib, netlib, num, scheme):
    for p in problems(num, 200):
        for nrhs in 1, num.integer(0, 12):
            b = num.general(p.n, nrhs)
            for factorer, solver in (lib, netlib), (netlib, lib):
                r = p.run(factorer, "trf" + scheme, a=p.a)
                assert r.info == 0
                num.assert_solves(
                    p.a, p.run(solver, SOLVERS[scheme], nrhs=nrhs, b=b, **factors(r)).b, b
                )


@pytest.mark.parametrize("scheme", SOLVERS)
def test_drivers(lib, num, scheme):
    for p in [Problem(num, 0), *problems(num, 150 if scheme else 650, 2)]:
        b = num.general(p.n, num.integer(1, 6))
        r = p.run(lib, "sv" + scheme, a=p.a, nrhs=b.shape[1], b=b)
        assert r.info == 0
        num.assert_solves(p.a, r.b, b)
        if not scheme:
            num.assert_solves(p.a, p.run(lib, "trs2", nrhs=b.shape[1], b=b, **factors(r)).b, b)


@pytest.mark.parametrize("scheme", SOLVERS)
def test_pivots_and_factors_are_netlibs(lib, netlib, num, scheme):
    for p in problems(num, 16):
        r, reference = (p.run(library, "tf2" + scheme, a=p.a) for library in (lib, netlib))
        for name, value in factors(reference).items():
            num.assert_small(getattr(r, name) - value, 10 * p.n * norm(value) * (name != "ipiv"))


def test_ties_go_to_the_first_row(lib, netlib, num):
    for p in [Problem(num, n) for n in (3, 4, 9, 20, 21, 40)]:
        p.a = 1 - np.eye(p.n)
        r, reference = (p.run(library, "trf", a=p.a) for library in (lib, netlib))
        first = slice(2) if p.uplo == "L" else slice(-2, None)
        assert np.array_equal(r.ipiv[first], reference.ipiv[first])


@pytest.mark.parametrize("scheme", SOLVERS)
def test_partial_factorization(lib, netlib, num, scheme):
    for p in problems(num, 20):
        nb = num.integer(2, 9)
        r, reference = (p.run(library, "laf" + scheme, nb=nb, a=p.a) for library in (lib, netlib))
        done = slice(r.kb) if p.uplo == "L" else slice(p.n - r.kb, None)
        assert (r.info, r.kb) == (0, reference.kb)
        assert np.array_equal(r.ipiv[done], reference.ipiv[done])
        num.assert_small(r.a - reference.a, 10 * p.n * norm(r.a))
        if scheme == "_rk":
            num.assert_small(r.e[done] - reference.e[done], 10 * p.n * norm(r.a))


@pytest.mark.parametrize("scheme", SOLVERS)
@pytest.mark.parametrize("extreme", ["tiny", "max"])
def test_extreme_scales(lib, num, scheme, extreme):
    scale = float(num.limits.tiny) if extreme == "tiny" else 2.0 ** (num.limits.maxexp - 9)
    for p in problems(num, 12, 3) + [Problem(num, 24, hollow=True)]:
        for nrhs in 1, 5:
            a, b = num.rounded(p.a * scale), num.rounded(p.a @ num.general(p.n, nrhs) * scale)
            r = p.run(lib, "sv" + scheme, a=a, nrhs=nrhs, b=b)
            assert r.info == 0
            num.assert_solves(a * (1 / scale), r.b, b * (1 / scale))


@pytest.mark.parametrize("scheme", SOLVERS)
def test_zero_pivots_are_reported(lib, netlib, num, scheme):
    for p in problems(num, 30):
        k, b = num.integer(0, p.n - 1), num.general(p.n, 1)
        p.a += np.eye(p.n) / 8
        p.a[k] = p.a[:, k] = 0
        r = p.run(lib, "sv" + scheme, a=p.a, nrhs=1, b=b)
        assert r.info == p.run(netlib, "trf" + scheme, a=p.a).info > 0
        assert np.array_equal(r.b, b)
        suffix = scheme.replace("rk", "3")
        inverse = p.run(lib, "tri" + suffix, **factors(r))
        assert inverse.info == r.info and np.array_equal(inverse.a, r.a)
        assert p.run(lib, "con" + suffix, anorm=1, **factors(r)).rcond == 0


@pytest.mark.parametrize("scheme", SOLVERS)
def test_nan_is_not_lost(lib, num, scheme):
    for p in problems(num, 140, 2):
        i, j = num.integer(0, p.n - 1), num.integer(0, p.n - 1)
        p.a[i, j] = p.a[j, i] = np.nan
        r = p.run(lib, "sv" + scheme, a=p.a, nrhs=1, b=num.general(p.n, 1), via="fortran")
        assert r.info > 0 or np.isnan(r.b).any()
        assert np.all((1 <= abs(r.ipiv)) & (abs(r.ipiv) <= p.n))


@pytest.mark.parametrize("name", ["tri", "tri2", "tri2x", "tri_rook", "tri_3", "tri_3x"])
def test_inverse(lib, netlib, num, name):
    scheme = "_rook" if "rook" in name else "_rk" if "3" in name else ""
    for p in problems(num, 130, 2):
        block = dict(nb=2) if name.endswith("x") else {}
        r = p.run(lib, name, **factors(p.run(netlib, "trf" + scheme, a=p.a)), **block)
        assert r.info == 0
        p.assert_inverse(num, r.a)


def assert_estimates_condition(num, p, rcond):
    exact = 1 / np.linalg.cond(p.a, 1).real if p.n else 1
    assert exact - 30 * p.n * num.eps <= rcond <= 10 * exact


@pytest.mark.parametrize("scheme", SOLVERS)
def test_condition(lib, netlib, num, scheme):
    for p in problems(num, 80, 2):
        r = p.run(netlib, "trf" + scheme, a=p.a)
        estimate = p.run(lib, "con" + scheme.replace("rk", "3"), anorm=norm(p.a), **factors(r))
        assert_estimates_condition(num, p, estimate.rcond)
        if not scheme:
            estimate = p.run(lib, "con", anorm=norm(p.a), **packed_factors(p, r))
            assert_estimates_condition(num, p, estimate.rcond)


def assert_refined(num, p, r, b):
    num.assert_solves(p.a, r.x, b)
    assert r.info == 0 and np.all(r.berr <= (p.n + 3) * num.eps)
    if p.n:
        error = np.abs(r.x - np.linalg.solve(p.a, b)).max(0) / np.abs(r.x).max(0)
        assert np.all(error <= r.ferr)


@pytest.mark.parametrize("packed", [False, True])
def test_refinement_and_expert_driver(lib, num, packed):
    for p in problems(num, 70, 2):
        b = num.general(p.n, 2)
        given = dict(packed=packed, nrhs=2, b=b, **({"ap": p.pack(p.a)} if packed else {"a": p.a}))
        r = p.run(lib, "svx", fact="N", **given)
        assert_refined(num, p, r, b)
        assert_estimates_condition(num, p, r.rcond)
        given.update(ipiv=r.ipiv, **({"afp": r.afp} if packed else {"af": r.af}))
        assert_refined(num, p, p.run(lib, "svx", fact="F", **given), b)
        assert_refined(num, p, p.run(lib, "rfs", x=r.x * 1.001, **given), b)


def test_packed(lib, netlib, num):
    for p in problems(num, 150, 4):
        b = num.general(p.n, 3)
        system = dict(packed=True, nrhs=3, b=b)
        r, reference = p.run(lib, "trf", packed=True, ap=p.pack(p.a)), p.run(netlib, "trf", a=p.a)
        num.assert_solves(p.a, p.run(netlib, "trs", ap=r.ap, ipiv=r.ipiv, **system).b, b)
        num.assert_solves(p.a, p.run(lib, "trs", nrhs=3, b=b, **packed_factors(p, reference)).b, b)
        num.assert_solves(p.a, p.run(lib, "sv", ap=p.pack(p.a), **system).b, b)
        inverse = np.zeros_like(p.a)
        kept = triangle(p.uplo, np.ones(p.a.shape, bool))
        inverse.T[kept.T] = p.run(lib, "tri", **packed_factors(p, reference)).ap
        p.assert_inverse(num, inverse)


@pytest.mark.parametrize("name", ["syconv", "syconvf", "syconvf_rook"])
def test_conversions(lib, netlib, num, name):
    for p in problems(num, 40, 2):
        r = p.run(netlib, "trf_rook" if "rook" in name else "trf", a=p.a)
        shape = dict(uplo=p.uplo, n=p.n)
        converted = lib.call(name, way="C", **shape, **factors(r))
        reference = getattr(netlib, name)(way="C", **shape, **factors(r))
        assert np.array_equal(converted.a, reference.a) and np.array_equal(converted.e, reference.e)
        for source in converted, reference:
            back = lib.call(name, way="R", **shape, **factors(source))
            assert np.array_equal(back.a, r.a) and np.array_equal(back.ipiv, r.ipiv)
        if name != "syconv":
            b = num.general(p.n, 1)
            num.assert_solves(p.a, p.run(netlib, "trs_3", nrhs=1, b=b, **factors(converted)).b, b)


def test_symmetric_interchange(lib, num):
    for p in problems(num, 30):
        i, j, order = num.integer(0, p.n - 1), num.integer(0, p.n - 1), np.arange(p.n)
        order[[i, j]] = j, i
        r = p.run(lib, "swapr", a=p.a, i1=i + 1, i2=j + 1)
        assert np.array_equal(r.a, triangle(p.uplo, p.a[order][:, order]))


def test_equilibration(lib, num):
    for p in problems(num, 60):
        grades = 2.0 ** num.random.integers(-20, 20, p.n)
        a = p.a * np.outer(grades, grades)
        r, sizes = p.run(lib, "equb", a=a), abs(a.real) + abs(a.imag)
        sums = r.s * (sizes @ r.s)
        assert r.info == 0 and np.all(np.frexp(r.s)[0] == 0.5)
        assert np.all((1 / 16 < sums) & (sums < 8))
        assert r.scond == r.s.min() / r.s.max() and r.amax == pytest.approx(sizes.max())
        a[-1] = a[:, -1] = 0
        assert p.run(lib, "equb", a=a).info == 1 + np.flatnonzero(~a.any(0))[0]


def test_aasen(lib, netlib, num):
    for p in problems(num, 200):
        b = num.general(p.n, num.integer(1, 5))
        system = dict(nrhs=b.shape[1], b=b)
        for factorer, solver in (lib, netlib), (netlib, lib):
            r = p.run(factorer, "trf_aa", a=p.a)
            num.assert_solves(p.a, p.run(solver, "trs_aa", **system, **factors(r)).b, b)
        r = p.run(lib, "sv_aa", a=p.a, **system)
        assert r.info == 0
        num.assert_solves(p.a, r.b, b)
        assert p.run(lib, "sv_aa", a=0 * p.a, **system).info == 1


@pytest.mark.parametrize("j1", [1, 2])
def test_aasen_panel_is_netlibs(lib, netlib, num, j1):
    for p in problems(num, 16):
        a, nb = np.hstack([num.general(p.n, j1 - 1), p.a]), num.integer(1, p.n)
        given = dict(uplo=p.uplo, j1=j1, m=p.n, nb=nb, a=a if p.uplo == "L" else a.T, h=p.a)
        name = f"la{p.kind}f_aa"
        r, reference = lib.call(name, **given), getattr(netlib, name)(**given)
        assert np.array_equal(r.ipiv, reference.ipiv)
        done = slice(nb + j1 - 1)
        panel = (slice(None), done) if p.uplo == "L" else done
        num.assert_small((r.a - reference.a)[panel], 10 * p.n * norm(r.a))
        num.assert_small(np.tril(r.h - reference.h), 10 * p.n * norm(r.a))


def test_two_stage_aasen(lib, netlib, num):
    for p in problems(num, 170):
        b = num.general(p.n, num.integer(1, 5))
        best = int(p.run(lib, "trf_aa_2stage", a=p.a, ltb=-1).tb[0].real)
        system = dict(nrhs=b.shape[1], b=b, ltb=num.choice([best, best, 4 * p.n, 17 * p.n + 3]))
        for factorer, solver in (lib, netlib), (netlib, lib):
            r = p.run(factorer, "trf_aa_2stage", a=p.a, ltb=system["ltb"])
            given = dict(tb=np.nan_to_num(r.tb), ipiv2=r.ipiv2, **system, **factors(r))
            num.assert_solves(p.a, p.run(solver, "trs_aa_2stage", **given).b, b)
        r = p.run(lib, "sv_aa_2stage", a=p.a, **system)
        assert r.info == 0
        num.assert_solves(p.a, r.b, b)
        assert p.run(lib, "sv_aa_2stage", a=0 * p.a, **system).info == 1
