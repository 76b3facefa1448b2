"""Strided batches. Counts are not multiples of a vector's lanes, and orders lie on both sides of
the limit up to which each lane holds a matrix."""

import numpy as np
import pytest
from harness.numbers import adjoint, norm, op, triangle, wide


def orders_and_counts(num):
    orders = [0, 1, 2, 3, num.integer(4, 6), num.integer(7, 16), num.integer(17, 24), 35]
    return [(n, num.integer(17, 37) if n < 7 else num.integer(1, 9)) for n in orders] + [(4, 0)]


def stack(make, count, *shape):
    return np.array([make(*shape) for _ in range(count)]).reshape(count, *(shape * 2)[:2])


def assert_lu(num, a, factors, pivots):
    k, a = len(pivots), a.copy()
    for i, other in enumerate(pivots - 1):
        assert i <= other
        a[[i, other]] = a[[other, i]]
    low = triangle("L", wide(factors)[:, :k], "U")
    assert np.abs(low).max(initial=0) <= 1.42
    num.assert_small(low @ np.triu(factors[:k]) - a, max(a.shape) * norm(a))


def assert_cholesky(num, uplo, a, factor):
    low = wide(factor) if uplo == "L" else adjoint(wide(factor))
    num.assert_small(low @ adjoint(low) - a, len(a) * norm(a))


def assert_eigen(num, a, w, v=None):
    assert (np.diff(w) >= 0).all()
    num.assert_small(w - np.linalg.eigvalsh(a), len(a) ** 2 * norm(a))
    if v is not None:
        num.assert_orthonormal(v)
        num.assert_small(a @ wide(v) - wide(v) * w, len(a) * norm(a))


def test_gemm(lib, num):
    for largest, count in orders_and_counts(num) * 2:
        m, n, k = num.random.permutation(
            [largest, *num.random.integers(0, largest, 2, endpoint=True)]
        )
        transa, transb, alpha = num.choice("NTC"), num.choice("NTC"), num.general()
        beta = num.choice([0, 1, num.general()])
        a = num.general(count, *((m, k) if transa == "N" else (k, m)))
        b = num.general(count, *((k, n) if transb == "N" else (n, k)))
        c = num.general(count, m, n)
        options = dict(transa=transa, transb=transb, alpha=alpha, beta=beta, batch_size=count)
        out = lib.gemm_batch_strided(
            m=m, n=n, k=k, a=a, b=b, c=c if beta else c * np.nan, **options
        )
        for i in range(count):
            expected = alpha * op(transa, a[i]) @ op(transb, b[i]) + beta * c[i]
            num.assert_small(out.c[i] - expected, m * (k + 1))


@pytest.mark.parametrize("n", [2, 7])
def test_gemm_with_one_shared_operand(lib, num, n):
    a, b = np.broadcast_to(num.general(n, n), (21, n, n)), num.general(21, n, n)
    options = dict(transa="N", transb="N", alpha=1, beta=0, batch_size=21)
    c = lib.gemm_batch_strided(m=n, n=n, k=n, a=a, stridea=0, b=b, c=b, **options).c
    num.assert_small(c - a @ b, 21 * n)


def test_getrf(lib, num):
    for size, count in orders_and_counts(num):
        m, n = num.random.permutation([size, num.integer(size // 2, size)])
        a = num.general(count, m, n)
        out = lib.getrf_batch_strided(m=m, n=n, a=a, batch_size=count)
        assert not out.info.any()
        for each in zip(a, out.a, out.ipiv):
            assert_lu(num, *each)


def test_gesv_and_getrs(lib, num):
    for n, count in orders_and_counts(num):
        nrhs = num.choice([0, 1, 1, 2, 3, 5, 26]) if n != 3 else 2
        a, b = num.general(count, n, n), num.general(count, n, nrhs)
        given = dict(n=n, nrhs=nrhs, b=b, batch_size=count)
        out = lib.gesv_batch_strided(a=a, **given)
        assert not out.info.any()
        for i in range(count):
            assert_lu(num, a[i], out.a[i], out.ipiv[i])
            num.assert_solves(a[i], out.b[i], b[i])
        for trans in "NTC":
            again = lib.getrs_batch_strided(trans=trans, a=out.a, ipiv=out.ipiv, **given)
            assert not again.info.any()
            for i in range(count):
                num.assert_solves(op(trans, a[i]), again.b[i], b[i])


@pytest.mark.parametrize("uplo", "LU")
def test_potrf_and_posv(lib, num, uplo):
    for n, count in orders_and_counts(num):
        nrhs = num.choice([0, 1, 1, 2, 3, 5, 26]) if n != 3 else 2
        a, b = stack(num.definite, count, n), num.general(count, n, nrhs)
        given = dict(uplo=uplo, n=n, a=a, batch_size=count)
        out, solved = lib.potrf_batch_strided(**given), lib.posv_batch_strided(
            nrhs=nrhs, b=b, **given
        )
        assert not out.info.any() and not solved.info.any()
        for i in range(count):
            assert_cholesky(num, uplo, a[i], out.a[i])
            assert_cholesky(num, uplo, a[i], solved.a[i])
            num.assert_solves(a[i], solved.b[i], b[i])


@pytest.mark.parametrize("jobz", "NV")
def test_syev(lib, num, jobz):
    for n, count in orders_and_counts(num):
        a = stack(num.hermitian, count, n)
        if count > 4:  # zero, repeated, graded and diagonal
            grades = np.geomspace(1, num.eps, n)
            a[:4] = 0 * a[0], 1 + 0 * a[1], a[2] * np.outer(grades, grades), a[3] * np.eye(n)
            a = num.rounded(a)
        out = lib.syev_batch_strided(jobz=jobz, uplo=num.choice("LU"), n=n, a=a, batch_size=count)
        assert not out.info.any()
        for i in range(count):
            assert_eigen(num, a[i], out.w[i], out.a[i] if jobz == "V" else None)


CALLS = {
    "getrf": dict(m=4, n=4),
    "gesv": dict(n=4, nrhs=1),
    "potrf": dict(uplo="L", n=4),
    "posv": dict(uplo="U", n=4, nrhs=1),
    "syev": dict(jobz="V", uplo="L", n=4),
}


@pytest.mark.parametrize("stem", CALLS)
def test_an_unusual_member_affects_only_itself(lib, num, stem):
    count, given = 19, CALLS[stem]
    usual, b = stack(num.definite, count, 4), num.general(count, 4, 1)
    a = usual.copy()
    a[1, 2:], a[1, :, 2:] = 0, 0
    a[1] *= stem != "syev"
    a[4, 1, 1] = np.nan
    a[7, 0, 0] = np.inf
    a[10] *= float(num.limits.tiny)
    a[18] *= float(num.limits.max) / 64
    unusual = [1, 4, 7, 10, 18]

    def results(name, a, b, **more):
        arrays = dict(a=a, b=b) if "nrhs" in given else dict(a=a)
        return vars(lib.call(name, via="fortran", **given, **arrays, **more))

    clean, mixed = (results(stem + "_batch_strided", x, b, batch_size=count) for x in (usual, a))
    assert stem == "syev" or mixed["info"][1] == 3
    for i in range(count):
        others = {name: values[i] for name, values in clean.items()}
        expected = results(stem, a[i], b[i]) if i in unusual else others
        for name, value in expected.items():
            np.testing.assert_array_equal(mixed[name][i], value, f"{name} of member {i}")


@pytest.mark.parametrize("bad, position", [(dict(n=-1), 2), (dict(stride_a=8), 5)])
def test_each_info_names_a_bad_argument(lib, num, bad, position):
    given = dict(uplo="L", n=3, a=np.ones((2, 3, 3)), lda=3, batch_size=2) | bad
    assert list(lib.potrf_batch_strided(via="fortran", **given).info) == [-position] * 2
