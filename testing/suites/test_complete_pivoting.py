import numpy as np
import pytest
from harness.numbers import adjoint, norm, wide


@pytest.mark.parametrize("uplo", "UL")
@pytest.mark.parametrize("name", ["pstrf", "pstf2"])
def test_pivoted_cholesky_finds_the_rank(lib, num, name, uplo):
    for n in num.sizes(250 if name == "pstrf" else 40):
        for rank in {n, num.integer(0, n)}:
            q = num.unitary(n)[:, :rank] * num.random.uniform(1, 3, rank)
            a = num.rounded(q @ adjoint(q))
            r = lib.call(name, uplo=uplo, n=n, a=a, tol=-1 if rank == n else 500 * num.eps)
            assert (r.rank, r.info) == (rank, rank < n)
            factor = wide(r.a if uplo == "L" else adjoint(r.a))[:, :rank]
            assert sorted(r.piv) == list(range(1, n + 1))
            assert np.all(np.diff(factor.diagonal().real) <= 8 * num.eps)
            permuted = a[np.ix_(r.piv - 1, r.piv - 1)]
            num.assert_small(factor @ adjoint(factor) - permuted, n * norm(a))


def test_complete_lu(lib, netlib, num):
    for n in num.sizes(40)[1:]:
        a, b = num.general(n, n), num.general(n)
        ours, theirs = lib.getc2(n=n, a=a), netlib.getc2(n=n, a=a)
        assert ours.info == 0
        assert list(ours.ipiv) == list(theirs.ipiv) and list(ours.jpiv) == list(theirs.jpiv)
        for f, solver in ((ours, netlib), (theirs, lib)):
            r = solver.gesc2(n=n, a=f.a, rhs=b, ipiv=f.ipiv, jpiv=f.jpiv)
            assert r.scale == 1
            num.assert_solves(a, r.rhs, b)


def test_complete_lu_survives_a_singular_matrix(lib, netlib, num):
    for n, entry in ((1, 0), (2, 0), (2, 1), (5, 1), (4, 0)):
        a, b = np.full((n, n), entry), num.general(n) * 1000
        f, theirs = lib.getc2(n=n, a=a), netlib.getc2(n=n, a=a)
        assert f.info == theirs.info == n and np.array_equal(f.a, theirs.a)
        given = dict(n=n, a=f.a, rhs=b, ipiv=f.ipiv, jpiv=f.jpiv)
        r, expected = lib.gesc2(**given), netlib.gesc2(**given)
        assert r.scale == pytest.approx(expected.scale, rel=8 * num.eps)
        np.testing.assert_allclose(r.rhs, expected.rhs, rtol=1e-3)
