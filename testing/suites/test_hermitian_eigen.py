import numpy as np
import pytest
from harness.numbers import SHRUNKEN, adjoint, norm, op, triangle, wide
from harness.spectra import SPECTRA, assert_eigenpairs, dense


def whole(uplo, a):
    kept = triangle(uplo, wide(a))
    return kept + adjoint(kept) - np.diag(kept.diagonal().real)


def assert_diagonalizes(num, a, r):
    assert r.info == 0
    assert_eigenpairs(num, a, r.w, r.a)


def test_known_eigenvalues(lib):
    a = np.array([[1.0, 2, 3], [2, 5, 4], [3, 4, 6]])
    for jobz, uplo in ["NL", "NU", "VL", "VU"]:
        w = lib.syev(jobz=jobz, uplo=uplo, n=3, a=a).w
        assert np.allclose(w, [-0.40973, 1.57715, 10.83258], atol=1e-5)


@pytest.mark.parametrize("uplo", "UL")
def test_eigenvalues_and_vectors(lib, num, uplo):
    for n in num.sizes(200, 12) + [num.integer(60, 70) if SHRUNKEN else num.integer(710, 730)]:
        a = num.hermitian(n)
        r = lib.syev(jobz="V", uplo=uplo, n=n, a=a)
        assert_diagonalizes(num, a, r)
        num.assert_small(lib.syev(jobz="N", uplo=uplo, n=n, a=a).w - r.w, n * norm(a))


@pytest.mark.parametrize("kind", ["clustered", "graded", "rank-deficient"])
def test_hard_spectra_are_as_accurate_as_netlibs(lib, netlib, num, kind):
    """The errors are summed over several matrices, since a single one is a matter of luck."""
    errors = {lib: 0, netlib: 0}
    for n in num.sizes(120, 10)[4:]:
        q = num.unitary(n)
        a = (q * SPECTRA[kind](num, n)) @ adjoint(q)
        a = num.rounded((a + adjoint(a)) / 2)
        problem = dict(uplo=num.choice("UL"), n=n, a=a)
        for library in errors:
            r = library.syev(jobz="V", **problem)
            assert_diagonalizes(num, a, r)
            z, values = r.a.astype(np.clongdouble), library.syev(jobz="N", **problem).w
            image = a @ z
            quotients = np.sort((z.conj() * image).sum(0).real / (abs(z) ** 2).sum(0))
            found = [image - z * r.w, adjoint(z) @ z - np.eye(n), values - quotients]
            errors[library] += np.array([np.linalg.norm(x) for x in found]) / n
    assert np.all(errors[lib] <= 2 * errors[netlib])


def test_special_matrices(lib, num):
    for n in num.sizes(130, 4)[1:]:
        grading = np.geomspace(1, float(num.limits.tiny) ** 0.5, n)
        graded = num.rounded(num.hermitian(n) * np.outer(grading, grading))
        sparse = num.hermitian(n) * whole("L", num.real(n, n) > 0.9)
        for a in [np.zeros((n, n)), np.ones((n, n)), np.diag(num.real(n)), graded, sparse]:
            problem = dict(uplo=num.choice("UL"), n=n, a=a)
            r = lib.syev(jobz="V", **problem)
            assert_diagonalizes(num, a, r)
            num.assert_small(lib.syev(jobz="N", **problem).w - r.w, n * norm(a))


@pytest.mark.parametrize("end", ["tiny", "max"])
def test_ends_of_the_range(lib, num, end):
    for n in [1, 2, 5, 19, 64] + [720] * (not SHRUNKEN):
        a = np.round(num.hermitian(n) * 256) / 256
        scale = 2.0 ** np.round(np.log2(float(getattr(num.limits, end))) - 7 * (end == "max"))
        problem = dict(uplo=num.choice("UL"), n=n, a=a * scale)
        expected = np.linalg.eigvalsh(a)
        for jobz in "NV" if n < 720 else "N":
            r = lib.syev(jobz=jobz, **problem)
            assert r.info == 0
            num.assert_small(wide(r.w) / scale - expected, n * max(norm(a), 1))
        if n < 720:
            r = lib.sytrd(**problem)
            found = np.linalg.eigvalsh(dense(wide(r.d) / scale, wide(r.e) / scale))
            num.assert_small(found - expected, n * max(norm(a), 1))


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_input_that_is_not_finite_is_flagged(lib, num, bad):
    for n in num.sizes(720, 4)[1:]:
        a, i, j = num.hermitian(n), num.integer(0, n - 1), num.integer(0, n - 1)
        a[i, j] = a[j, i] = bad
        jobz = num.choice("NV")
        r = lib.syev(jobz=jobz, uplo=num.choice("UL"), n=n, a=a, via="fortran")
        assert r.info > 0 and np.isnan(r.w).all()
        assert jobz == "N" or np.isnan(r.a).all()


@pytest.mark.parametrize("uplo", "UL")
@pytest.mark.parametrize("name", ["sytrd", "sytd2"])
def test_reduction_and_its_factor(lib, netlib, num, name, uplo):
    for n in num.sizes(180 if name == "sytrd" else 40):
        a = num.hermitian(n)
        r = lib.call(name, uplo=uplo, n=n, a=a)
        assert np.array_equal(r.a.diagonal(), r.d)
        assert np.array_equal(r.a.diagonal(1 if uplo == "U" else -1), r.e)
        q = wide(lib.orgtr(uplo=uplo, n=n, a=r.a, tau=r.tau).a)
        num.assert_orthonormal(q)
        if n:
            num.assert_small(q @ dense(r.d, r.e) @ adjoint(q) - a, n * norm(a))
        num.assert_small(q - netlib.orgtr(uplo=uplo, n=n, a=r.a, tau=r.tau).a, n)


@pytest.mark.parametrize("uplo", "UL")
def test_reduction_of_a_matrix_too_large_to_copy(lib, num, uplo):
    n = num.integer(60, 70) if SHRUNKEN else num.integer(710, 750)
    a, x = num.hermitian(n), num.general(n, 2)
    r = lib.sytrd(uplo=uplo, n=n, a=a)
    c = np.hstack([x, num.rounded(dense(r.d, r.e) @ x)])
    c = wide(lib.ormtr(side="L", uplo=uplo, trans="N", m=n, n=4, a=r.a, tau=r.tau, c=c).c)
    num.assert_small(a @ c[:, :2] - c[:, 2:], norm(a) * norm(x))


def test_a_tridiagonal_matrix_keeps_its_diagonal(lib, num):
    for n in range(1, 14):
        a = np.triu(np.tril(num.hermitian(n), 1), -1)
        r = lib.sytrd(uplo=num.choice("UL"), n=n, a=a)
        assert np.array_equal(r.d, a.diagonal())
        num.assert_small(abs(r.e) - abs(a.diagonal(1)), n)


@pytest.mark.parametrize("uplo", "UL")
@pytest.mark.parametrize("side", "LR")
def test_multiplying_by_the_factor(lib, netlib, num, side, uplo):
    for m, n in num.shapes(2, 150):
        order, trans = m if side == "L" else n, num.choice("NC" if num.is_complex else "NT")
        r, c = lib.sytrd(uplo=uplo, n=order, a=num.hermitian(order)), num.general(m, n)
        q = op(trans, wide(netlib.orgtr(uplo=uplo, n=order, a=r.a, tau=r.tau).a))
        found = lib.ormtr(side=side, uplo=uplo, trans=trans, m=m, n=n, a=r.a, tau=r.tau, c=c).c
        num.assert_small(found - (q @ c if side == "L" else c @ q), order * norm(c))


@pytest.mark.parametrize("uplo", "UL")
def test_panel_matches_netlibs(lib, netlib, num, uplo):
    for n in num.sizes(90)[1:]:
        nb = num.integer(1, min(n, 6))
        problem = dict(uplo=uplo, n=n, nb=nb, a=num.hermitian(n))
        r, reference = lib.latrd(**problem), netlib.latrd(**problem)
        turn = (lambda x: np.flip(x)) if uplo == "U" else (lambda x: x)
        for part in [
            lambda x: x.a,
            lambda x: turn(x.e)[:nb],
            lambda x: turn(x.tau)[:nb],
            lambda x: np.tril(turn(x.w), -1),
        ]:
            num.assert_small(part(r) - part(reference), 10 * n * norm(problem["a"]))


@pytest.mark.parametrize("uplo", "UL")
def test_two_sided_reflection(lib, num, uplo):
    for n in num.sizes(90):
        c, v, tau = num.hermitian(n), num.general(n), num.general()
        h = np.eye(n) - tau * np.outer(v, v.conj())
        r = lib.larfy(uplo=uplo, n=n, v=v, incv=num.choice([1, 2, -1]), tau=tau, c=c)
        num.assert_small(whole(uplo, r.c) - h @ c @ adjoint(h), n * norm(h) ** 2 * norm(c))
