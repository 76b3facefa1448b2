"""Condition estimates, equilibration, refinement and the drivers, for dense and packed systems."""

import itertools

import numpy as np
import pytest
from harness import records
from harness.library import orthant_library, prepared
from harness.numbers import adjoint, norm, op, triangle, wide


def stored(storage, uplo, **matrices):
    """The arguments a and af, or else ap and afp."""
    if storage == "po":
        return matrices
    return {
        name + "p": a if a.ndim == 1 else a.T[triangle(uplo, np.ones(a.shape)).T != 0]
        for name, a in matrices.items()
    }


def uneven(num, n):
    return 2.0 ** num.random.integers(-8, 9, n)


def assert_bounds_hold(num, r, a, b):
    """The backward error is at rounding level, and the forward bound is true and not absurd."""
    x, n = wide(r.x), len(a)
    assert np.all(r.berr <= 4 * (n + 1) * num.eps)
    assert np.all(np.abs(b - a @ x) <= 8 * (n + 1) * num.eps * (abs(a) @ abs(x) + abs(b)))
    if n:
        residual = b - np.asarray(a, np.clongdouble) @ x
        error = np.abs(np.linalg.solve(a, residual.astype(complex))).max(axis=0)
        assert np.all(error <= r.ferr * np.abs(x).max(axis=0))


def assert_agree(ours, theirs, names, rtol):
    for name in names.split():
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), rtol, err_msg=name)


def assert_like_forward_bounds(ours, theirs):
    """Each is an estimate, good to a factor of 3, and from a residual rounded in its own way."""
    assert np.all((ours.ferr <= 3 * theirs.ferr) & (theirs.ferr <= 3 * ours.ferr))


class Unrepeated:
    """lacon remembers each call, so the call cannot be made twice as lib makes it."""

    def __init__(self, lib):
        target = lib.next_interface("lacon", None)[0]
        self.targets = itertools.cycle([target, target.twin])

    def lacon(self, **given):
        if given["kase"] == 0:
            self.target = next(self.targets)
            records.reached.add((self.target.symbol, False))
        return prepared(orthant_library(), self.target, given).run(orthant_library()).outcome()


@pytest.mark.parametrize("name", ["lacn2", "lacon"])
def test_norm_estimate_by_reverse_communication(lib, num, name):
    once = lib if name == "lacn2" else Unrepeated(lib)
    for n in num.sizes(60)[1:]:
        a = num.general(n, n) * uneven(num, n)
        state = dict(v=np.zeros(n), x=np.zeros(n), est=0, kase=0)
        state |= {} if num.is_complex else dict(isgn=np.zeros(n, int))
        state |= dict(isave=np.zeros(3, int)) if name == "lacn2" else {}
        for _ in range(12):
            r = getattr(once, name)(n=n, **state)
            if r.kase == 0:
                break
            state = {key: getattr(r, key) for key in state}
            state["x"] = (a if r.kase == 1 else adjoint(a)) @ r.x
        assert r.kase == 0
        assert norm(a) / 3 <= r.est <= norm(a) * (1 + n * 4 * num.eps)
        assert r.est == pytest.approx(norm(r.v), rel=1e-4)


@pytest.mark.parametrize("name", ["geequ", "geequb"])
def test_general_equilibration(lib, netlib, num, name):
    for m, n in num.shapes(2, 80):
        a = num.general(m, n) * np.outer(uneven(num, m), uneven(num, n))
        ours, theirs = lib.call(name, m=m, n=n, a=a), getattr(netlib, name)(m=m, n=n, a=a)
        assert ours.info == 0
        assert_agree(ours, theirs, "r c rowcnd colcnd amax", 8 * num.eps)
        if m == 0 or n == 0:
            continue
        for rowcnd, colcnd in itertools.product((0.01, 1), repeat=2):
            given = dict(m=m, n=n, a=a, r=ours.r, c=ours.c, rowcnd=rowcnd, colcnd=colcnd, amax=1)
            scaled, expected = lib.laqge(**given), netlib.laqge(**given)
            assert scaled.equed == expected.equed
            assert_agree(scaled, expected, "a", 8 * num.eps)
        a[:, n // 2] = 0
        assert lib.call(name, m=m, n=n, a=a).info == (m + n // 2 + 1 if n > 1 else 1)


@pytest.mark.parametrize("name", ["poequ", "poequb", "ppequ"])
def test_definite_equilibration(lib, netlib, num, name):
    for n in num.sizes(60):
        s, uplo = uneven(num, n), num.choice("UL")
        a = num.definite(n) * np.outer(s, s)
        options = dict(n=n, uplo=uplo) if name == "ppequ" else dict(n=n)
        given = options | stored(name[:2], uplo, a=a)
        ours = lib.call(name, **given)
        assert_agree(ours, getattr(netlib, name)(**given), "info s scond amax", 8 * num.eps)
        if n:
            a[n // 2, n // 2] = -1
            assert lib.call(name, **options, **stored(name[:2], uplo, a=a)).info == n // 2 + 1


def test_symmetric_scaling(lib, netlib, num):
    names = ["laqsy", "laqsp"] + ["laqhe", "laqhp"] * num.is_complex
    for name, n, uplo, scond in itertools.product(names, (0, 1, 9), "UL", (0.01, 1)):
        matrix = stored("pp" if name[-1] == "p" else "po", uplo, a=num.general(n, n))
        given = dict(uplo=uplo, n=n, s=uneven(num, n), scond=scond, amax=1, **matrix)
        ours, theirs = lib.call(name, **given), getattr(netlib, name)(**given)
        assert ours.equed == theirs.equed
        assert_agree(ours, theirs, *matrix, 0)


def test_condition_estimates_take_the_published_steps(lib, netlib, num):
    """At these orders every one of the estimator's trial vectors decides some case."""
    for n in [2, 2, 3, 4] * 25:
        given = dict(norm=num.choice("1I"), n=n, a=num.general(n, n), anorm=1)
        assert_agree(lib.gecon(**given), netlib.gecon(**given), "rcond", 0.01)


@pytest.mark.parametrize("trans", "NTC")
def test_general_condition_and_refinement(lib, netlib, num, trans):
    for n in num.sizes(200):
        nrhs = num.choice([1, 2, 7, 55]) if n < 100 else 2
        a, b = num.general(n, n), num.general(n, nrhs) * uneven(num, nrhs)
        f = lib.getrf(m=n, n=n, a=a)
        given = dict(norm="1" if trans == "N" else "I", n=n, a=f.a, anorm=norm(op(trans, a)))
        assert_agree(lib.gecon(**given), netlib.gecon(**given), "rcond", 0.05)

        # Solutions that need a correction lie among others that hardly do.
        x = np.linalg.solve(op(trans, a), b) * num.random.integers(0, 2, nrhs)
        given = dict(trans=trans, n=n, nrhs=nrhs, a=a, af=f.a, ipiv=f.ipiv, b=b, x=x)
        r = lib.gerfs(**given)
        assert_bounds_hold(num, r, op(trans, a), b)
        assert_like_forward_bounds(r, netlib.gerfs(**given))


@pytest.mark.parametrize("trans", "NTC")
def test_general_driver(lib, netlib, num, trans):
    for n, fact in itertools.product(num.sizes(150, 4), "NE"):
        a, b = num.well_conditioned(n)[num.random.permutation(n)], num.general(n, 2)
        if fact == "E":
            a *= np.outer(*(uneven(num, n) ** num.integer(0, 1) for _ in "rc"))
        given = dict(trans=trans, n=n, nrhs=2, b=b)
        r, theirs = lib.gesvx(fact=fact, a=a, **given), netlib.gesvx(fact=fact, a=a, **given)
        assert (r.info, r.equed) == (theirs.info, theirs.equed)
        assert_agree(r, theirs, "a b rcond rpivot", 0.02)
        assert_like_forward_bounds(r, theirs)
        assert_bounds_hold(num, r, op(trans, a), b)

        factored = {key: getattr(theirs, key) for key in "a af ipiv equed r c".split()}
        assert_bounds_hold(num, lib.gesvx(fact="F", **factored, **given), op(trans, a), b)


def test_general_driver_reports_singularity(lib, netlib, num):
    for n in num.sizes(60)[2:]:
        a, k = num.general(n, n), num.integer(1, n - 1)
        given = dict(fact="N", trans="N", n=n, nrhs=1, a=a, b=num.general(n, 1))
        a[:, k] *= num.eps**2
        assert lib.gesvx(**given).info == n + 1
        a[:, k] = 0
        r = lib.gesvx(**given)
        assert (r.info, r.rcond) == (k + 1, 0)
        assert_agree(r, netlib.gesvx(**given), "rpivot", 0.01)
        a[:, k] = np.nan
        r = lib.gesvx(via="fortran", **given)
        assert r.info == n + 1 and np.isnan([r.rcond, r.ferr[0], r.berr[0]]).all()


@pytest.mark.parametrize("uplo", "UL")
@pytest.mark.parametrize("storage", ["po", "pp"])
def test_definite_condition_refinement_and_driver(lib, netlib, num, storage, uplo):
    for n, fact in itertools.product(num.sizes(150, 4), "NE"):
        s = uneven(num, n) ** (fact == "E")
        a, b = num.definite(n) * np.outer(s, s), num.general(n, 2)
        given, matrix = dict(uplo=uplo, n=n, nrhs=2, b=b), stored(storage, uplo, a=a)
        r = lib.call(storage + "svx", fact=fact, **matrix, **given)
        theirs = getattr(netlib, storage + "svx")(fact=fact, **matrix, **given)
        assert (r.info, r.equed) == (theirs.info, theirs.equed)
        assert_agree(r, theirs, "b rcond " + min(matrix), 0.02)
        assert_like_forward_bounds(r, theirs)
        assert_bounds_hold(num, r, a, b)

        scaled, factor = (theirs.a, theirs.af) if storage == "po" else (theirs.ap, theirs.afp)
        both = stored(storage, uplo, a=scaled, af=factor)
        again = lib.call(storage + "svx", fact="F", equed=r.equed, s=theirs.s, **both, **given)
        assert_bounds_hold(num, again, a, b)
        if fact == "N":
            refined = lib.call(storage + "rfs", x=num.general(n, 2), **both, **given)
            assert_bounds_hold(num, refined, a, b)
            factored = dict(uplo=uplo, n=n, anorm=norm(a), **stored(storage, uplo, a=factor))
            assert_agree(lib.call(storage + "con", **factored), theirs, "rcond", 0.02)


@pytest.mark.parametrize("uplo", "UL")
def test_packed_cholesky(lib, netlib, num, uplo):
    for n, nrhs in num.shapes(2, 220) + [(n, 1) for n in num.sizes(100)]:
        a, b = num.definite(n), num.general(n, nrhs)
        matrix = dict(uplo=uplo, n=n, **stored("pp", uplo, a=a))
        r, theirs = lib.ppsv(nrhs=nrhs, b=b, **matrix), netlib.pptrf(**matrix)
        assert r.info == 0
        num.assert_solves(a, r.b, b)
        for ours in (r.ap, lib.pptrf(**matrix).ap):
            num.assert_small(ours - theirs.ap, norm(theirs.ap))

        factored = dict(uplo=uplo, n=n, ap=theirs.ap)
        num.assert_solves(a, lib.pptrs(nrhs=nrhs, b=b, **factored).b, b)
        inverse = netlib.pptri(**factored).ap
        num.assert_small(lib.pptri(**factored).ap - inverse, norm(inverse))
        if n:
            a[n // 2, n // 2] = -1
            r = lib.ppsv(uplo=uplo, n=n, nrhs=nrhs, b=b, **stored("pp", uplo, a=a))
            assert r.info == n // 2 + 1 and np.array_equal(r.b, b)
