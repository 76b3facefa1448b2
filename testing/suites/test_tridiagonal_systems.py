import numpy as np
import pytest
from harness.bounds import assert_bounds, assert_condition
from harness.compact import banded
from harness.numbers import adjoint, norm, op

FACTORS = ["dl", "d", "du", "du2", "ipiv"]


def diagonals(a):
    return dict(n=len(a), dl=np.diag(a, -1), d=np.diag(a), du=np.diag(a, 1))


def general_problems(num, largest=300):
    """Well conditioned, and in need of some exchanges."""
    for n in num.sizes(largest, 8):
        a = num.rounded(banded(num.general(n, n), 1, 1) + 4 * np.eye(n))
        for i in range(num.integer(0, 1), n - 1, 3):
            a[i : i + 2, i : i + 2] = a[i : i + 2, i : i + 2][::-1].copy()
        yield a, num.general(n, num.choice([0, 1, 1, 2, 30]))


def test_factors_are_netlibs(lib, netlib, num):
    for a, _ in general_problems(num):
        r, theirs = vars(lib.gttrf(**diagonals(a))), vars(netlib.gttrf(**diagonals(a)))
        assert r["info"] == 0
        for name in FACTORS:
            num.assert_small(r[name] - theirs[name], norm(theirs[name]))


def test_general_solves(lib, num):
    for a, b in general_problems(num):
        given, f = dict(nrhs=b.shape[1], b=b), vars(lib.gttrf(**diagonals(a)))
        r = lib.gtsv(**diagonals(a), **given)
        num.assert_solves(a, r.b, b)
        assert np.array_equal([*r.d, *r.du, *r.dl[:-1]], [*f["d"], *f["du"], *f["du2"]])
        given.update({name: f[name] for name in FACTORS}, n=len(a))
        for itrans, trans in enumerate("NTC"):
            num.assert_solves(op(trans, a), lib.gttrs(trans=trans, **given).b, b)
            num.assert_solves(op(trans, a), lib.gtts2(itrans=itrans, **given).b, b)


@pytest.mark.parametrize("nrhs", [1, 2])
def test_reports_the_first_zero_pivot(lib, num, nrhs):
    for a, _ in list(general_problems(num, 40))[1:]:
        k, given = num.integer(0, len(a) - 1), dict(nrhs=nrhs, b=num.general(len(a), nrhs))
        a[:, [k, -1]] = 0
        assert lib.gtsv(**diagonals(a), **given).info == k + 1
        r = lib.gtsvx(fact="N", trans="N", **diagonals(a), **given)
        assert (r.info, r.rcond) == (k + 1, 0)
        f = vars(lib.gttrf(**diagonals(a)))
        assert lib.gtcon(norm="1", n=len(a), anorm=1, **{v: f[v] for v in FACTORS}).rcond == 0


def test_extreme_scales(lib, num):
    a, x = np.array([[1, 2, 0], [4, 2, 1], [0, 1, 4]]), np.array([[1], [0.5], [-1]])
    for scale in (float(num.limits.tiny) / 64, 2.0 ** (num.limits.maxexp - 3)):
        for nrhs in 1, 3:
            r = lib.gtsv(nrhs=nrhs, b=scale * (a @ x).repeat(nrhs, 1), **diagonals(scale * a))
            num.assert_small(r.b - x, 64)


@pytest.mark.parametrize("trans", "NTC")
def test_general_experts(lib, num, trans):
    for a, b in general_problems(num, 80):
        given = dict(trans=trans, nrhs=b.shape[1], b=b, **diagonals(a))
        r = lib.gtsvx(fact="N", **given)
        assert_bounds(num, r, op(trans, a), b)
        assert_condition(r.rcond, op(trans, a))
        f = dict(dlf=r.dlf, df=r.df, duf=r.duf, du2=r.du2, ipiv=r.ipiv)
        assert_bounds(num, lib.gtsvx(fact="F", **f, **given), op(trans, a), b)
        assert_bounds(num, lib.gtrfs(x=1.01 * r.x, **f, **given), op(trans, a), b)
        estimate = lib.gtcon(norm="I", n=len(a), anorm=norm(a.T), **dict(zip(FACTORS, f.values())))
        assert_condition(estimate.rcond, a, np.inf)


def definite_problems(num, largest=300):
    for n in num.sizes(largest, 8):
        a = num.rounded(banded(num.hermitian(n), 1, 1) + 4 * np.eye(n))
        b = num.general(n, num.choice([0, 1, 2, 30]))
        yield a, b, dict(n=n, d=np.diag(a).real, e=np.diag(a, -1))


def test_definite_solves(lib, num):
    for a, b, matrix in definite_problems(num):
        f = lib.pttrf(**matrix)
        lower = np.eye(len(a)) + np.diag(f.e, -1)[: len(a), : len(a)]
        num.assert_small(lower * f.d @ adjoint(lower) - a, norm(a))
        num.assert_solves(a, lib.ptsv(nrhs=b.shape[1], b=b, **matrix).b, b)
        given = dict(n=len(a), nrhs=b.shape[1], d=f.d, e=f.e, b=b)
        for iuplo, (uplo, meant) in enumerate([("L", a), ("U", a.T)]):
            num.assert_solves(meant, lib.pttrs(uplo=uplo, **given).b, b)
            num.assert_solves(meant, lib.ptts2(iuplo=iuplo, **given).b, b)


@pytest.mark.parametrize("pivot", [0, -1, np.nan])
def test_reports_the_first_minor_that_is_not_positive(lib, num, pivot):
    for a, b, matrix in list(definite_problems(num, 40))[1:]:
        k = num.integer(0, len(a) - 1)
        matrix["d"] = np.where(np.arange(len(a)) == k, pivot, matrix["d"])
        r = lib.ptsv(nrhs=b.shape[1], b=b, via="fortran", **matrix)
        assert r.info == k + 1 and np.array_equal(r.b, b)


def test_definite_experts(lib, num):
    for a, b, matrix in definite_problems(num, 80):
        given = dict(nrhs=b.shape[1], b=b, **matrix)
        r = lib.ptsvx(fact="N", **given)
        assert_bounds(num, r, a, b)
        given.update(df=r.df, ef=r.ef)
        assert_bounds(num, lib.ptsvx(fact="F", **given), a, b)
        for uplo, meant in [("L", a), ("U", a.T)]:
            x = 1.01 * np.linalg.solve(meant, b)
            assert_bounds(num, lib.ptrfs(uplo=uplo, x=x, **given), meant, b)
        rcond = lib.ptcon(n=len(a), d=r.df, e=r.ef, anorm=norm(a)).rcond
        assert np.allclose([rcond, r.rcond], 1 / np.linalg.cond(a, 1).real if len(a) else 1)
