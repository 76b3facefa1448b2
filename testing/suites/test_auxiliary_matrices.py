import numpy as np
import pytest
from harness.numbers import op


def part(uplo, a):
    return {"U": np.triu, "L": np.tril}.get(uplo, np.array)(a)


@pytest.mark.parametrize("uplo", "ULA")
def test_copying_and_setting(lib, num, uplo):
    for m, n in num.shapes(2, 100):
        a, given, (alpha, beta) = num.general(m, n), dict(uplo=uplo, m=m, n=n), num.general(2)
        assert np.array_equal(lib.lacpy(a=a, **given).b, part(uplo, a))
        wanted = part(uplo, np.where(np.eye(m, n), beta, alpha))
        assert np.array_equal(lib.laset(alpha=alpha, beta=beta, **given).a, wanted)
        if num.is_complex:
            assert np.array_equal(lib.lacp2(a=a.real, **given).b, part(uplo, a.real))


@pytest.mark.parametrize("kind", "GLUHBQZ")
def test_scaling(lib, netlib, num, kind):
    tiny, huge = float(num.limits.tiny), float(num.limits.max)
    for cfrom, cto in [(3, -2), (tiny / 8, huge / 2), (-huge, tiny * 4), (2, 0), (np.inf, 1)]:
        m, n = num.integer(1, 20), num.integer(1, 20)
        kl, ku = num.integer(0, m - 1), num.integer(0, n - 1)
        n, ku = (m, kl) if kind in "BQ" else (n, ku)
        a = num.rounded(num.general(3 * max(m, n), n) * min(abs(cfrom), huge))
        given = dict(type=kind, kl=kl, ku=ku, cfrom=cfrom, cto=cto, m=m, n=n, a=a)
        found, wanted = lib.lascl(**given), netlib.lascl(**given)
        assert found.info == 0
        assert np.allclose(found.a, wanted.a, 8 * num.eps, tiny * 8 * num.eps)


def test_division_by_a_number_with_no_reciprocal(lib, num):
    for sa in (3, float(num.limits.tiny) / 64, -float(num.limits.max)):
        x = num.rounded(num.general(9) * sa)
        wanted = x.real / sa + (1j * (x.imag / sa) if num.is_complex else 0)
        num.assert_small(lib.drscl(n=9, sa=sa, sx=x, incx=2).sx - wanted, 9)


@pytest.mark.precisions("cz")
def test_conjugation_and_products_with_real_matrices(lib, num):
    for m, n in num.shapes(2, 150):
        a, right, left, x = num.general(m, n), num.real(n, n), num.real(m, m), num.general(n)
        num.assert_small(lib.lacrm(m=m, n=n, a=a, b=right).c - a @ right, m * n)
        num.assert_small(lib.larcm(m=m, n=n, a=left, b=a).c - left @ a, m * m)
        assert np.array_equal(lib.lacgv(n=n, x=x, incx=num.choice([1, -2])).x, x.conj())


@pytest.mark.precisions("dz")
def test_rounding_to_single(lib, num):
    for m, n in num.shapes(2, 40):
        a, uplo, k = num.general(m, n), num.choice("UL"), min(m, n)
        single = a.astype(np.complex64 if num.is_complex else np.float32)
        whole, half = lib.lag2s(m=m, n=n, a=a), lib.lat2s(uplo=uplo, n=k, a=a)
        assert whole.info == half.info == 0
        assert np.array_equal(whole.sa, single)
        assert np.array_equal(half.sa, part(uplo, single[:k, :k]))
        if k:
            a[k - 1, k - 1] = -4e38j if num.is_complex else -4e38
            assert lib.lag2s(m=m, n=n, a=a).info == lib.lat2s(uplo=uplo, n=k, a=a).info == 1


@pytest.mark.precisions("sc")
def test_widening_to_double(lib, num):
    for m, n in num.shapes(2, 40):
        a = num.general(m, n)
        assert np.array_equal(lib.lag2d(m=m, n=n, sa=a).a, a)


@pytest.mark.parametrize("trans", "NTC")
def test_tridiagonal_product(lib, num, trans):
    for n, nrhs in num.shapes(2, 40):
        a, x, b = np.triu(np.tril(num.general(n, n), 1), -1), *num.general(2, n, nrhs)
        alpha, beta = num.integer(-1, 1), num.integer(-1, 1)
        given = dict(dl=np.diag(a, -1), d=np.diag(a), du=np.diag(a, 1), x=x, b=b)
        r = lib.lagtm(trans=trans, n=n, nrhs=nrhs, alpha=alpha, beta=beta, **given)
        num.assert_small(r.b - (alpha * op(trans, a) @ x + beta * b), n)


def test_last_nonzero_row_and_column(lib, num):
    for i, j in [(0, 0), (1, 7), (5, 1), (3, 4), (5, 7)]:
        a = np.zeros((5, 7))
        a[i - 1, j - 1] = i
        assert lib.iladlr(m=5, n=7, a=a).result == i
        assert lib.iladlc(m=5, n=7, a=a).result == j


@pytest.mark.parametrize("forward", [True, False])
def test_permutations(lib, num, forward):
    for m, n in num.shapes(2, 100):
        x, k = num.general(m, n), num.random.permutation(n)
        wanted = x[:, k if forward else np.argsort(k)]
        r = lib.lapmt(forwrd=forward, m=m, n=n, x=x, k=k + 1)
        assert np.array_equal(r.x, wanted) and np.array_equal(r.k, k + 1)
        assert np.array_equal(lib.lapmr(forwrd=forward, m=n, n=m, x=x.T, k=k + 1).x, wanted.T)


@pytest.mark.precisions("sd")
def test_sorting_and_merging(lib, netlib, num):
    for n in num.sizes(3000):
        d = num.random.integers(-n, n + 1, n).astype(float)
        assert np.array_equal(lib.lasrt(id="I", n=n, d=d).d, np.sort(d))
        steps, k = (num.choice([1, -1]), num.choice([1, -1])), num.integer(0, n)
        a = np.concatenate([np.sort(d[:k])[:: steps[0]], np.sort(d[k:])[:: steps[1]]])
        given = dict(n1=k, n2=n - k, a=a, dtrd1=steps[0], dtrd2=steps[1])
        assert np.array_equal(lib.lamrg(**given).index, netlib.lamrg(**given).index)
        d[::5] = np.nan
        assert np.array_equal(lib.lasrt(via="fortran", id="D", n=n, d=d).d, -np.sort(-d), True)
