import numpy as np
import pytest
from harness.bounds import abs1, assert_bounds, assert_condition
from harness.compact import banded, from_band, to_band, widths
from harness.numbers import adjoint, norm, op, triangle, wide


def width(num, n):
    return num.choice([0, 1, 2, num.integer(0, 20), num.integer(0, n // 2), num.integer(0, n + 2)])


def general_problems(num, largest=200):
    for n in num.sizes(largest, 8):
        kl, ku = width(num, n), width(num, n)
        a = num.rounded(banded(num.general(n, n), kl, ku) + 3 * np.eye(n))
        for i in range(0, n - 1, 3) if kl and ku else []:  # exchanges, at no cost in condition
            a[i : i + 2, i : i + 2] = a[i : i + 2, i : i + 2][::-1].copy()
        yield a, dict(n=n, kl=kl, ku=ku)


def with_room(a, kl, ku, **_):
    return to_band(a, kl, kl + ku)


def product_of_factors(r, m, kl, ku):
    factors = wide(from_band(r.ab, m, kl, kl + ku))
    a = np.triu(factors)
    for j, pivot in reversed(list(enumerate(r.ipiv - 1))):
        a[j + 1 : j + kl + 1] += np.outer(factors[j + 1 : j + kl + 1, j], a[j])
        a[[j, pivot]] = a[[pivot, j]]
    return a


@pytest.mark.parametrize("name", ["gbtrf", "gbtf2"])
def test_lu_reproduces_the_matrix(lib, num, name):
    shapes = [(m, n, width(num, m), width(num, n)) for m, n in num.shapes(2, 150, 16)]
    wide_bands = [(300, 290, 100, 70), (230, 260, 200, 20), (250, 250, 80, 0)]
    for m, n, kl, ku in shapes + wide_bands * (name == "gbtrf"):
        a = banded(num.general(m, n), kl, ku)
        r = lib.call(name, m=m, n=n, kl=kl, ku=ku, ab=with_room(a, kl, ku))
        num.assert_small(product_of_factors(r, m, kl, ku) - a, n * norm(a))
        assert abs(r.ab[kl + ku + 1 :]).max(initial=0) <= 1.42


def test_lu_chooses_the_first_of_equal_pivots(lib, netlib, num):
    for kl in (1, 3, 9, 20, 70):
        a = np.diag(np.full(90, 0.5)) + np.tril(np.sign(num.real(90, 90)), -1)
        given = dict(m=90, n=2, kl=kl, ku=1, ab=with_room(a[:, :2], kl, 1))
        assert np.array_equal(lib.gbtrf(**given).ipiv, netlib.gbtrf(**given).ipiv)


def test_lu_with_zero_and_tiny_pivots(lib, num):
    for a, sizes in general_problems(num):
        if len(a):
            k, b = num.integer(0, len(a) - 1), num.general(len(a), 1)
            a[:, k] = 0
            r = lib.gbsv(nrhs=1, ab=with_room(a, **sizes), b=b, **sizes)
            assert r.info == k + 1 and np.array_equal(r.b, b)
            num.assert_small(product_of_factors(r, *sizes.values()) - a, len(a) * norm(a))
    tiny = float(num.limits.tiny) / 64
    r = lib.gbtrf(m=3, n=1, kl=2, ku=0, ab=tiny * np.array([0, 0, 1, 4, 2]))
    assert r.ab[2:, 0].tolist() == [4 * tiny, 0.25, 0.5]


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_pivots_stay_in_the_band_whatever_the_values(lib, num, value):
    for n, kl in [(n, width(num, n)) for n in num.sizes(100)[1:]] + [(200, 90)]:
        a, k = num.general(n, n), num.integer(0, n - 1)
        a[k, k:] = value
        r = lib.gbtrf(m=n, n=n, kl=kl, ku=kl, ab=with_room(a, kl, kl), via="fortran")
        moves = r.ipiv - 1 - np.arange(n)
        assert 0 <= moves.min() and moves.max() <= kl and r.ipiv.max() <= n
        assert not np.isfinite(r.ab).all()


@pytest.mark.parametrize("nrhs", [0, 1, 3, 19])
def test_general_solves(lib, netlib, num, nrhs):
    for a, sizes in general_problems(num, 300):
        b, trans = num.general(len(a), nrhs), num.choice("NTC")
        given = dict(nrhs=nrhs, b=b, **sizes)
        r = lib.gbsv(ab=with_room(a, **sizes), **given)
        assert r.info == 0
        num.assert_solves(a, r.b, b)
        theirs = netlib.gbsv(ab=with_room(a, **sizes), **given)
        for solver, factors in [(lib, theirs), (netlib, r)]:
            x = solver.gbtrs(trans=trans, ab=factors.ab, ipiv=factors.ipiv, **given).b
            num.assert_solves(op(trans, a), x, b)


def test_general_condition_and_refinement(lib, num):
    for a, sizes in general_problems(num, 100):
        b, trans = num.general(len(a), 2), num.choice("NTC")
        f = lib.gbsv(nrhs=2, ab=with_room(a, **sizes), b=b, **sizes)
        for letter, kind, anorm in [("1", 1, norm(a)), ("I", np.inf, norm(a.T))]:
            r = lib.gbcon(norm=letter, ab=f.ab, ipiv=f.ipiv, anorm=anorm, **sizes)
            assert_condition(r.rcond, a, kind)
        ab, x = to_band(a, sizes["kl"], sizes["ku"]), 1.01 * np.linalg.solve(op(trans, a), b)
        r = lib.gbrfs(trans=trans, nrhs=2, ab=ab, afb=f.ab, ipiv=f.ipiv, b=b, x=x, **sizes)
        assert_bounds(num, r, op(trans, a), b)


@pytest.mark.parametrize("trans", "NTC")
def test_general_expert_driver(lib, netlib, num, trans):
    for a, sizes in general_problems(num, 100):
        a, b = a * 2.0 ** np.round(4 * num.real(len(a), 1)), num.general(len(a), 2)
        given = dict(trans=trans, nrhs=2, b=b, **sizes)
        start = dict(fact=num.choice("NEE"), ab=to_band(a, sizes["kl"], sizes["ku"]))
        r, theirs = lib.gbsvx(**start, **given), netlib.gbsvx(**start, **given)
        assert (r.info, r.equed) == (0, theirs.equed)
        assert np.allclose(r.rpivot, theirs.rpivot, 0.5) and 0.1 < r.rcond / theirs.rcond < 10
        num.assert_solves(op(trans, a), r.x, b)
        kept = {name: getattr(r, name) for name in "ab afb ipiv equed r c".split()}
        num.assert_solves(op(trans, a), lib.gbsvx(fact="F", **kept, **given).x, b)


def test_general_equilibration(lib, netlib, num):
    for m, n in num.shapes(2, 60):
        kl, ku = width(num, m) + max(m - n, 0), width(num, n) + max(n - m, 0)
        a = num.general(m, n) * 2.0 ** np.round(9 * num.real(m, 1) + 9 * num.real(n))
        given = dict(m=m, n=n, kl=kl, ku=ku, ab=to_band(a, kl, ku))
        if a.size:
            powers = lib.gbequb(**given)
            scaled = abs1(powers.r[:, None] * banded(a, kl, ku) * powers.c).max(0)
            assert (
                (np.frexp(powers.r)[0] == 0.5).all()
                and (0.49 < scaled).all()
                and scaled.max() < 2.1
            )
            r, theirs = vars(lib.gbequ(**given)), vars(netlib.gbequ(**given))
            scales = {name: r[name] for name in "r c rowcnd colcnd amax".split()}
            assert all(np.allclose(r[name], theirs[name], 1e-5, 0) for name in scales)
            r, theirs = lib.laqgb(**given, **scales), netlib.laqgb(**given, **scales)
            assert r.equed == theirs.equed and np.allclose(r.ab, theirs.ab, 1e-5, 0)


def definite_problems(num, uplo, largest=200, extra=()):
    for n, kd in [(n, width(num, n)) for n in num.sizes(largest, 8)] + list(extra):
        a = num.rounded(banded(num.hermitian(n), kd, kd) + (2 + 3 * kd**0.5) * np.eye(n))
        yield a, dict(uplo=uplo, n=n, kd=kd), to_band(a, *widths(uplo, kd))


@pytest.mark.parametrize("uplo", "UL")
@pytest.mark.parametrize("name", ["pbtrf", "pbtf2"])
def test_cholesky_reproduces_the_matrix(lib, num, name, uplo):
    extra = [(90, 23), (130, 60), (260, 100), (300, 200)] * (name == "pbtrf")
    for a, sizes, ab in definite_problems(num, uplo, 150, extra):
        r = lib.call(name, ab=ab, **sizes)
        factor = wide(from_band(r.ab, len(a), *widths(uplo, sizes["kd"])))
        factor = factor if uplo == "L" else adjoint(factor)
        assert r.info == 0
        num.assert_small(factor @ adjoint(factor) - a, len(a) * norm(a))


def test_cholesky_of_a_subnormal_matrix(lib, num):
    root = float(num.limits.tiny) ** 0.5 / 8
    ab = root**2 * np.array([[4, 5, 5], [2, 2, 0]])
    assert (lib.pbtrf(uplo="L", n=3, kd=1, ab=ab).ab / root).tolist() == [[2, 2, 2], [1, 1, 0]]


@pytest.mark.parametrize("pivot", [0, -1, np.nan])
def test_reports_the_first_minor_that_is_not_positive(lib, num, pivot):
    for a, sizes, ab in list(definite_problems(num, "L", 150, [(200, 70)]))[1:]:
        k, b = num.integer(0, len(a) - 1), num.general(len(a), 1)
        ab[0, k] = pivot
        r = lib.pbsv(nrhs=1, ab=ab, b=b, via="fortran", **sizes)
        assert r.info == k + 1 and np.array_equal(r.b, b)


@pytest.mark.parametrize("uplo", "UL")
def test_definite_solves(lib, netlib, num, uplo):
    for a, sizes, ab in definite_problems(num, uplo, 300):
        b = num.general(len(a), num.choice([1, 2, 17]))
        given = dict(nrhs=b.shape[1], b=b, **sizes)
        num.assert_solves(a, lib.pbsv(ab=ab, **given).b, b)
        num.assert_solves(a, lib.pbtrs(ab=netlib.pbtrf(ab=ab, **sizes).ab, **given).b, b)


@pytest.mark.parametrize("uplo", "UL")
def test_definite_experts(lib, num, uplo):
    for a, sizes, ab in definite_problems(num, uplo, 100):
        b = num.general(len(a), 2)
        r = lib.pbsvx(fact="N", nrhs=2, ab=ab, b=b, **sizes)
        assert_bounds(num, r, a, b)
        assert_condition(r.rcond, a)
        assert_condition(lib.pbcon(ab=r.afb, anorm=norm(a), **sizes).rcond, a)
        assert_bounds(num, lib.pbrfs(nrhs=2, ab=ab, afb=r.afb, b=b, x=1.01 * r.x, **sizes), a, b)


@pytest.mark.parametrize("uplo", "UL")
def test_definite_equilibration(lib, num, uplo):
    for a, sizes, _ in list(definite_problems(num, uplo, 60))[2:]:
        spread, b = 2.0 ** np.round(np.linspace(0, 6, len(a))), num.general(len(a), 1)
        a = a * np.outer(spread, spread)
        ab, s = to_band(a, *widths(uplo, sizes["kd"])), np.diag(a).real ** -0.5
        e = lib.pbequ(ab=ab, **sizes)
        assert np.allclose([*e.s, e.scond, e.amax], [*s, s.min() / s.max(), s.min() ** -2])
        driven = lib.pbsvx(fact="E", nrhs=1, ab=ab, b=b, **sizes)
        num.assert_solves(a, driven.x, b)
        scales = dict(ab=ab, s=e.s, scond=e.scond, amax=e.amax, **sizes)
        for r in [driven, lib.laqsb(**scales)] + ([lib.laqhb(**scales)] if num.is_complex else []):
            assert r.equed == "Y"
            assert np.allclose(r.ab, to_band(a * np.outer(s, s), *widths(uplo, sizes["kd"])))


@pytest.mark.parametrize("uplo", "UL")
def test_triangular_bands(lib, num, uplo):
    for n in num.sizes(200, 10):
        kd, trans, diag = width(num, n), num.choice("NTC"), num.choice("NNU")
        a = triangle(uplo, banded(num.well_conditioned(n), kd, kd), diag)
        b = num.general(n, num.choice([1, 2, 9]))
        given = dict(uplo=uplo, diag=diag, n=n, kd=kd, ab=to_band(a, *widths(uplo, kd)))
        system = dict(trans=trans, nrhs=b.shape[1], b=b, **given)
        x = lib.tbtrs(**system).b
        assert_bounds(num, lib.tbrfs(x=x, **system), op(trans, a), b, x)
        assert_condition(lib.tbcon(norm="I", **given).rcond, a, np.inf)
        r = lib.latbs(trans=trans, normin="N", x=b[:, 0], **given)
        num.assert_solves(op(trans, a), r.x, b[:, 0])
        assert r.scale == 1 and np.allclose(r.cnorm, abs1(a - np.diag(np.diag(a))).sum(0))


def test_triangular_band_that_is_singular_or_overflows(lib, num):
    given = dict(uplo="L", trans="N", diag="N", n=4, kd=1)
    assert lib.tbtrs(nrhs=1, ab=[[1, 1, 0, 0], [1] * 4], b=np.ones(4), **given).info == 3
    ab = num.rounded([[float(num.limits.tiny) ** 0.3] * 4, [1] * 4])
    r = lib.latbs(normin="N", ab=ab, x=np.ones(4), **given)
    assert 0 < r.scale < 1
    num.assert_solves(from_band(ab, 4, 1, 0), r.x, np.full(4, r.scale))
