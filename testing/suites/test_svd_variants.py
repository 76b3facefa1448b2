import itertools

import numpy as np
import pytest
from harness.numbers import adjoint, norm, wide
from harness.singular import KINDS, assert_decomposes, bidiagonal, extreme_scales, hard_matrix


def ranges(num, a):
    """Each way to choose some singular values, and those values."""
    s = np.linalg.svd(a, compute_uv=False)
    il = num.integer(1, len(s))
    iu = num.integer(il, len(s))
    bounds = np.convolve([2 * s[0], *s, 0], [0.5, 0.5], "valid")
    given = dict(vl=bounds[iu], vu=bounds[il - 1], il=il, iu=iu)
    return [({**given, "range": r}, s if r == "A" else s[il - 1 : iu]) for r in "AVI"]


def assert_triplets(num, a, r, u, v, wanted):
    assert (r.info, r.ns) == (0, len(wanted))
    u, s, v = wide(u[:, : r.ns]), r.s[: r.ns], wide(v[:, : r.ns])
    num.assert_orthonormal(u)
    num.assert_orthonormal(v)
    num.assert_small(np.abs(s - wanted).max(), max(a.shape) * norm(a))
    num.assert_small(a @ v - u * s, max(a.shape) * norm(a))


def test_selected_triplets(lib, num):
    for m, n in (1, 1), (9, 5), (5, 9), (40, 40), (90, 36), (36, 90):
        a = num.general(m, n)
        for given, wanted in ranges(num, a):
            r = lib.gesvdx(jobu="V", jobvt="V", m=m, n=n, a=a, **given)
            assert_triplets(num, a, r, r.u, adjoint(r.vt), wanted)
            assert lib.gesvdx(jobu="N", jobvt="N", m=m, n=n, a=a, **given).ns == r.ns


@pytest.mark.precisions("sd")
@pytest.mark.parametrize("uplo", "UL")
def test_selected_triplets_of_a_bidiagonal_matrix(lib, num, uplo):
    for n in 1, 2, 7, 45:
        d, e = 2 + num.real(n), num.real(n - 1)
        b = bidiagonal(uplo, d, e)
        for given, wanted in ranges(num, b):
            r = lib.bdsvdx(uplo=uplo, jobz="V", n=n, d=d, e=e, **given)
            assert_triplets(num, b, r, r.z[:n], r.z[n:], wanted)
            assert lib.bdsvdx(uplo=uplo, jobz="N", n=n, d=d, e=e, **given).ns == r.ns


@pytest.mark.parametrize("kind", KINDS)
def test_jacobi(lib, num, kind):
    for m, n in (1, 1), (2, 2), (9, 5), (30, 30), (70, 33):
        a, scale = hard_matrix(num, kind, m, n), num.choice([1, *extreme_scales(num)])
        r = lib.gesvj(joba="G", jobu="U", jobv="V", m=m, n=n, mv=0, a=a * scale)
        assert r.info == 0
        assert_decomposes(num, a, r.a, wide(r.sva) / scale * r.stat[0], adjoint(r.v))


@pytest.mark.parametrize("joba", "GLU")
def test_jacobi_is_accurate_however_the_columns_are_scaled(lib, num, joba):
    n, c = 12, num.general(3, 12)
    b = {"G": np.array, "L": np.tril, "U": np.triu}[joba](num.well_conditioned(n))
    exponents = num.random.permutation(np.arange(-6, 6)) * (num.limits.maxexp // 8)
    given = dict(joba=joba, m=n, n=n, mv=3, a=b * 2.0**exponents)
    r = lib.gesvj(jobu="N", jobv="A", v=c, **given)
    fractions, powers = np.frexp(wide(r.sva))
    product = np.prod(fractions) * 2.0 ** (powers.sum() - exponents.sum())
    num.assert_small(product / abs(np.linalg.det(b)) - 1, n)
    num.assert_orthonormal(wide(r.a) / r.sva)
    num.assert_small(r.v - c @ lib.gesvj(jobu="U", jobv="V", **given).v, n * norm(c))


def test_jacobi_converges_on_columns_that_underflow(lib, num):
    a = num.rounded(np.tril(np.ones((33, 33))) * num.eps ** np.minimum(np.arange(33), 20))
    r = lib.gesvj(joba="L", jobu="U", jobv="V", m=33, n=33, mv=0, a=a)
    assert r.info == 0
    assert_decomposes(num, a, r.a, r.sva * r.stat[0], adjoint(r.v))


def preconditioned(lib, a, joba="F", jobu="U", jobv="V"):
    jobs = dict(joba=joba, jobu=jobu, jobv=jobv, jobr="R", jobt="N", jobp="N")
    return lib.gejsv(m=a.shape[0], n=a.shape[1], a=a, **jobs)


@pytest.mark.parametrize("kind", KINDS)
def test_preconditioned_jacobi(lib, num, kind):
    for m, n in (1, 1), (2, 2), (9, 5), (30, 30), (70, 33):
        a, scale = hard_matrix(num, kind, m, n), num.choice([1, *extreme_scales(num)])
        r = preconditioned(lib, a * scale, jobu=num.choice("UF"), jobv=num.choice("VJ"))
        assert r.info == 0 and r.istat[0] == np.count_nonzero(r.sva)
        assert_decomposes(num, a, r.u, wide(r.sva) / scale * r.stat[0] / r.stat[1], adjoint(r.v))


def test_preconditioned_jacobi_is_accurate_however_the_rows_are_scaled(lib, num):
    n, b = 11, num.well_conditioned(11)
    scales = 2.0 ** (num.random.permutation(np.arange(-5, 6)) * 6)
    r = preconditioned(lib, scales[:, None] * b, jobu="N", jobv="N")
    num.assert_small(np.prod(wide(r.sva)) / abs(np.linalg.det(b)) - 1, n)
    unit = b / np.linalg.norm(b, axis=0)
    condition = preconditioned(lib, b * scales, "E", "N", "N").stat[2]
    num.assert_small(condition**2 / norm(np.linalg.inv(adjoint(unit) @ unit)) - 1, n)


def some_sweeps(lib, num, name, a, d, nsweep, **more):
    (m, n), limits = a.shape, dict(eps=num.eps, sfmin=num.limits.tiny, tol=len(a) * num.eps)
    lengths = np.linalg.norm(a * d, axis=0)
    given = dict(m=m, n=n, a=a, d=d, sva=lengths, nsweep=nsweep, **limits, **more)
    r = lib.call(name, jobv="V", mv=0, v=np.diag(1 / d), **given)
    rotated, v = wide(r.a) * r.d, wide(r.v) * r.d
    assert r.info == 0
    num.assert_orthonormal(v)
    num.assert_small(rotated - a * d @ v, m * norm(a * d))
    num.assert_small(np.linalg.norm(rotated, axis=0) / r.sva - 1, m * n)
    c = num.general(3, n)
    num.assert_small(lib.call(name, jobv="A", mv=3, v=c / d, **given).v * r.d - c @ v, n * norm(c))
    assert np.array_equal(lib.call(name, jobv="N", mv=0, **given).a, r.a)
    return adjoint(rotated / r.sva) @ (rotated / r.sva) - np.eye(n)


def test_jacobi_sweeps(lib, num):
    for m, n in (2, 2), (9, 5), (30, 21):
        a, d = num.general(m, n), 2.0 ** num.random.integers(-2, 3, n)
        num.assert_small(some_sweeps(lib, num, "gsvj0", a, d, 20), m * n)
        assert n == 2 or norm(some_sweeps(lib, num, "gsvj0", a, d, 1)) > 0.01
        d[: n // 2] *= 256  # or these sweeps would converge slowly
        cosines = some_sweeps(lib, num, "gsvj1", a, d, 500, n1=n // 2)
        num.assert_small(cosines[: n // 2, n // 2 :], m * n)
        assert n < 21 or norm(cosines) > 0.01


def by_qr(lib, a, jobs, **more):
    named = dict(zip(["joba", "jobp", "jobr", "jobu", "jobv"], jobs))
    return lib.gesvdq(m=a.shape[0], n=a.shape[1], a=a, **named, **more)


@pytest.mark.parametrize("kind", KINDS)
def test_preconditioned_iteration(lib, num, kind):
    for (m, n), joba in itertools.product([(1, 1), (9, 5), (30, 30), (70, 33)], "AMHE"):
        a, scale = hard_matrix(num, kind, m, n), num.choice([1, *extreme_scales(num)])
        jobs = joba + num.choice("PN") + num.choice("TN")
        r = by_qr(lib, a * scale, jobs + num.choice(["AA", "SV", "UV", "RR"]))
        assert r.info == 0 and r.numrank == np.count_nonzero(r.s)
        assert_decomposes(num, a, r.u, wide(r.s) / scale, r.v)
        other = by_qr(lib, a * scale, jobs + num.choice(["NN", "NV", "SN"]))
        num.assert_small(np.abs(wide(other.s) - r.s).max() / scale, m * norm(a))


def test_preconditioned_iteration_leaves_the_factors_of_u(lib, num):
    m, n = 13, 6
    a = num.general(m, n) * 2.0 ** num.random.integers(-3, 3, (m, 1))
    r = by_qr(lib, a, "HPNFV", via="fortran")
    u = wide(lib.orgqr(m=m, n=n, k=n, a=r.a, tau=r.tau).a) @ r.u
    for i, j in reversed(list(enumerate(r.pivots[n:] - 1))):
        u[[i, j]] = u[[j, i]]
    assert_decomposes(num, a, u, r.s, r.v)
    assert sorted(r.pivots[:n]) == list(range(1, n + 1)) and list(r.stat) == [-1, 0]


def test_preconditioned_iteration_finds_the_rank(lib, netlib, num):
    for powers, ranks in ([0, 0.6, 1.2, 1.8], [2, 4, 4]), ([0, 0.1, 1.2, 1.3], [2, 2, 4]):
        a = np.diag(num.eps ** np.array(powers))[::-1]
        for reader in lib, netlib:
            assert [by_qr(reader, a, joba + "PNRR").numrank for joba in "AMH"] == ranks
    assert list(by_qr(lib, np.zeros((3, 2)), "ENNNN", via="fortran").stat) == [-1, -1]


@pytest.mark.parametrize("jobr", "NT")
def test_preconditioned_iteration_is_accurate_however_the_matrix_is_scaled(lib, num, jobr):
    n, b = 11, num.well_conditioned(11)
    scales = 2.0 ** (num.random.permutation(np.arange(-5, 6)) * 6)
    for a, vectors in itertools.product([scales[:, None] * b, b * scales], ["NN", "SV"]):
        r = by_qr(lib, a, "EP" + jobr + vectors, via="fortran")
        num.assert_small(np.prod(wide(r.s)) / abs(np.linalg.det(b)) - 1, n)
    unit = b / np.linalg.norm(b, axis=0)
    num.assert_small(r.stat[0] ** 2 / norm(np.linalg.inv(adjoint(unit) @ unit)) - 1, n)
