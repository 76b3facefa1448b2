import numpy as np
import pytest
from harness.numbers import norm, wide
from harness.singular import assert_decomposes, bidiagonal, extreme_scales, hard_bidiagonals

real_only = pytest.mark.precisions("sd")
TREE = "u vt k difl difr z poles givptr givcol perm givnum c s".split()
MERGE = "perm givptr givcol givnum poles difl difr z k c s".split()


def fields(result, names):
    return {name: getattr(result, name) for name in names}


def readers(lib, netlib, given):
    """What was left unset is NaN; once it is 0 instead, so that the sweeps get a finite call."""
    finite = {name: np.nan_to_num(v) if np.ndim(v) else v for name, v in given.items()}
    return (lib, given), (netlib, given), (lib, finite)


def assert_unsorted(num, b, u, d, vt):
    order = [*np.argsort(-d), *range(len(d), len(vt))]
    assert_decomposes(num, b, u[:, order[: len(d)]], d[order[: len(d)]], vt[order])


@real_only
@pytest.mark.parametrize("uplo", "UL")
def test_explicit_vectors(lib, num, uplo):
    for n in num.sizes(200, 2)[1:]:
        for d, e in hard_bidiagonals(num, n):
            r = lib.bdsdc(uplo=uplo, compq="I", n=n, d=d, e=e)
            assert_decomposes(num, bidiagonal(uplo, d, e), r.u, r.d, r.vt)
            values = lib.bdsdc(uplo=uplo, compq=num.choice("NP"), n=n, d=d, e=e).d
            num.assert_small(np.abs(values - r.d).max(), n * r.d[0])
        d, e, scale = num.real(n), num.real(n), num.choice(extreme_scales(num))
        r = lib.lasd0(n=n, sqre=1, d=d * scale, e=e * scale, smlsiz=25)
        assert_decomposes(num, bidiagonal("U", d, e, 1), r.u, wide(r.d) / scale, r.vt)


def test_compact_vectors(lib, netlib, num, precision):
    real = type(lib)("s" if precision in "sc" else "d", num.random)
    for n, smlsiz in (9, 3), (40, 4), (70, 25):
        for d, e in hard_bidiagonals(num, n):
            r = real.lasda(icompq=1, smlsiz=smlsiz, n=n, sqre=0, d=d, e=e)
            given = dict(smlsiz=smlsiz, n=n, nrhs=n, b=np.eye(n), **fields(r, TREE))
            for reader, tree in readers(lib, netlib, given)[: 2 + (n == 9)]:
                ut, v = (reader.lalsa(icompq=side, **tree).bx for side in (0, 1))
                assert_unsorted(num, bidiagonal("U", d, e), ut.T, r.d, v.T)
            values = real.lasda(icompq=0, ldu=n, ldgcol=n, smlsiz=smlsiz, n=n, sqre=0, d=d, e=e).d
            num.assert_small(np.abs(values - np.sort(r.d)[::-1]).max(), n * values[0])


def expand_compact_form(lib, n, q, iq):
    """U^T and V, from what bdsdc leaves."""
    if n <= 25:
        return q.reshape(2, n, n)
    levels = len(iq) // (3 * n)
    widths = np.cumsum([25, 26, levels, 2 * levels, levels, 2 * levels, 2 * levels])
    *arrays, rest = np.split(q.reshape(-1, n).T, widths, axis=1)
    given = dict(zip("u vt difl difr z poles givnum".split(), arrays))
    given["perm"], given["givcol"] = np.split(iq.reshape(-1, n).T, [levels], axis=1)
    for name, values in zip(["c", "s", "k", "givptr"], np.split(rest[: 4 * 2**levels - 4, 1], 4)):
        given[name] = np.resize(values if name in "cs" else values.astype(int), n)
    ut, v = (lib.lalsa(icompq=i, smlsiz=25, n=n, nrhs=n, b=np.eye(n), **given).bx for i in (0, 1))
    order = rest[:, 0].astype(int) - 1
    return ut[order], v[:, order]


@real_only
@pytest.mark.parametrize("n", [1, 2, 13, 25, 26, 51, 52, 104])
def test_the_compact_form_of_bdsdc_fits_the_promised_sizes(lib, num, n):
    d, e, depth = num.real(n), num.real(n - 1), int(np.log2(n / 26))
    r = lib.bdsdc(uplo=num.choice("UL"), compq="P", n=n, d=d, e=e)
    assert len(r.q) <= n * (61 + 8 * depth) and len(r.iq) <= max(n * (3 + 3 * depth), 0)
    ut, v = expand_compact_form(lib, n, r.q, r.iq)
    assert_decomposes(num, bidiagonal("U", d, e), ut.T, r.d, v.T)


def merges(num):
    """A bidiagonal matrix, and the SVDs of its halves as the arguments of a merge."""
    for nl, nr, sqre in (1, 1, 0), (10, 10, 1), (21, 12, 0):
        n = nl + nr + 1
        for d, e in hard_bidiagonals(num, n + 1)[:8]:
            b = bidiagonal("U", d[:n], e[: n - 1 + sqre], sqre)
            u, s, vt = np.zeros((n, n)), np.zeros(n), np.zeros((n + sqre, n + sqre))
            for rows, cols in (slice(nl), slice(nl + 1)), (slice(nl + 1, None),) * 2:
                u[rows, rows], s[rows], vt[cols, cols] = np.linalg.svd(b[rows, cols])
            yield b, u, vt, dict(nl=nl, nr=nr, sqre=sqre), dict(d=s, alpha=d[nl], beta=e[nl])


@real_only
def test_explicit_merges(lib, netlib, num):
    for b, u, vt, sizes, row in merges(num):
        r = lib.lasd1(u=u, vt=vt, **sizes, **row)
        assert_unsorted(num, b, r.u, r.d, r.vt)
        assert np.all(np.diff(r.d[r.idxq - 1]) >= 0)

        r = lib.lasd2(u=u, vt=vt, idxq=[], **sizes, **row)
        k, n = r.k, len(b)
        assert r.coltyp[:3].sum() == k - 1 and r.coltyp[3] == n - k
        vectors = dict(u2=r.u2[:, :k], vt2=r.vt2[:k], idxc=r.idxc[:k], ctot=[])
        leading = dict(ldvt=n + 1, ldvt2=n + 1)
        t = lib.lasd3(k=k, dsigma=r.dsigma[:k], z=r.z[:k], **vectors, **sizes, **leading)
        r.u[:, :k], r.d[:k], r.vt[:k] = t.u, t.d, t.vt
        assert_unsorted(num, b, r.u, r.d, r.vt)


def test_compact_merges(lib, netlib, num, precision):
    real = type(lib)("s" if precision in "sc" else "d", num.random)
    for b, u, vt, sizes, row in merges(num):
        nl, (n, m) = sizes["nl"], b.shape
        u[nl, nl] = 1
        ends = dict(vf=vt[:, 0] + vt[:, nl + 1], vl=vt[:, nl] + vt[:, -1])
        r = real.lasd6(icompq=1, **ends, **sizes, **row)
        factors = {**fields(r, MERGE), "z": r.z[: r.k], "difl": r.difl[: r.k]}
        for reader, merge in readers(lib, netlib, factors):
            ut, v = (
                reader.lals0(icompq=i, nrhs=m, b=np.eye(m), **sizes, **merge).b for i in (0, 1)
            )
            assert_unsorted(num, b, u @ ut[:n, :n].T, r.d, v.T @ vt)
        num.assert_small(np.array([r.vf, r.vl]) - (vt.T @ v)[[0, -1]], m)

        unused = dict(zw=[], vfw=[], vlw=[], idxq=[])
        first = real.lasd7(icompq=0, ldgcol=n, ldgnum=n, **unused, **ends, **sizes, **row)
        k = first.k
        kept = {name: getattr(first, name)[:k] for name in ("z", "vf", "vl", "dsigma")}
        second = real.lasd8(icompq=1, k=k, **kept)
        values = np.sort([*second.d, *first.d[k:]])
        num.assert_small(np.abs(values - np.sort(r.d)).max(), n * values[-1])
        num.assert_small(np.linalg.norm([*second.vf, *first.vf[k:]]) - 1, n)


@real_only
def test_roots_and_trees_match_the_oracle(lib, netlib, num):
    for n in 1, 2, 2, 2, 3, 37:
        d, z = num.rounded(np.cumsum(1.1 + num.real(n)) / n), 2 + num.real(n)
        for i in range(1, n + 1):
            given = dict(i=i, d=d, z=num.rounded(z / np.linalg.norm(z)), rho=0.75)
            ours, theirs = lib.lasd4(n=n, **given), netlib.lasd4(n=n, **given)
            for name in "sigma", "delta", "sums":
                ratio = getattr(ours, name) / getattr(theirs, name)
                num.assert_small(np.abs(ratio - 1).max(), 10 * n)
            assert n != 2 or lib.lasd5(**given).dsigma == ours.sigma
    for n, msub in (26, 25), (51, 25), (53, 25), (100, 3), (1000, 25):
        ours, theirs = lib.lasdt(n=n, msub=msub), netlib.lasdt(n=n, msub=msub)
        assert (ours.lvl, ours.nd) == (theirs.lvl, theirs.nd)
        for name in "inode", "ndiml", "ndimr":
            assert np.array_equal(getattr(ours, name)[: ours.nd], getattr(theirs, name)[: ours.nd])


@pytest.mark.parametrize("uplo", "UL")
def test_least_squares(lib, num, uplo):
    for n in num.sizes(90)[1:]:
        d, e, b = 2 + num.real(n), num.real(n - 1) / 2, num.general(n, 2)
        d[n // 2] *= num.integer(0, 1)
        r = lib.lalsd(uplo=uplo, smlsiz=25, n=n, nrhs=2, d=d, e=e, b=b, rcond=1e-3)
        x, _, rank, _ = np.linalg.lstsq(bidiagonal(uplo, d, e), b, rcond=1e-3)
        assert r.rank == rank
        num.assert_small(r.b - x, n * norm(b))


@pytest.mark.parametrize("n", [5, 64])
def test_least_squares_cuts_an_exact_zero_at_any_threshold(lib, num, n):
    d, e, b = 2 + num.real(n), num.real(n - 1) / 2, num.general(n, 1)
    d[n // 2] = 0
    for rcond in -1, num.eps**2, 64 * num.eps:
        r = lib.lalsd(uplo="U", smlsiz=25, n=n, nrhs=1, d=d, e=e, b=b, rcond=rcond)
        assert (r.info, r.rank) == (0, n - 1)
        num.assert_small(r.b - np.linalg.pinv(bidiagonal("U", d, e), 1e-3) @ b, n * norm(b))
