"""The pieces of divide and conquer, alone and taking turns with Netlib's."""

import numpy as np
import pytest
from harness.numbers import adjoint, norm, wide

real_only = pytest.mark.precisions("sd")


def tridiagonal(num, n):
    """Random, or with repeated eigenvalues in its halves, or split."""
    kinds = [
        (num.real(n), num.real(n - 1)),
        (np.ones(n), -np.ones(n - 1)),
        (num.real(n), np.zeros(n - 1)),
    ]
    d, e = num.choice(kinds + kinds[:2])
    return d, e, np.diag(d) + np.diag(e, 1) + np.diag(e, -1)


def torn(t, cuts):
    """The eigensystems of the pieces of t."""
    t, w, q = t.copy(), np.zeros(len(t)), np.zeros(t.shape)
    for cut in cuts:
        t[[cut - 1, cut], [cut - 1, cut]] -= abs(t[cut, cut - 1])
    for low, high in zip([0, *cuts], [*cuts, len(t)]):
        w[low:high], q[low:high, low:high] = np.linalg.eigh(t[low:high, low:high])
    return w, q


def assert_diagonalizes(num, a, w, q):
    num.assert_orthonormal(q)
    num.assert_small(a @ wide(q) - wide(q) * wide(w), len(a) * norm(a))


def secular(num, n):
    z = num.real(n) * num.eps ** np.abs(num.real(n) / 2)
    d = np.cumsum(1e-4 + num.real(n) ** 2) - 1
    return num.rounded(d), num.rounded(z / np.linalg.norm(z)), 2.0 ** num.integer(-5, 5)


def test_whole_problem(lib, num):
    for n in num.sizes(90)[1:]:
        (d, e, t), q = tridiagonal(num, n), num.rounded(num.unitary(n + 2)[:, :n])
        job = {} if num.is_complex else dict(icompq=1)
        r = lib.laed0(qsiz=n + 2, n=n, d=d, e=e, q=q, **job)
        assert r.info == 0 and np.all(np.diff(r.d) >= 0)
        assert_diagonalizes(num, t, r.d, adjoint(q) @ r.q)
        if not num.is_complex:
            r = lib.laed0(icompq=2, qsiz=n, n=n, d=d, e=e, q=np.eye(n))
            assert_diagonalizes(num, t, r.d, r.q)
            num.assert_small(
                lib.laed0(icompq=0, qsiz=n, n=n, d=d, e=e, q=np.zeros((n, 0))).d - r.d, n * norm(t)
            )


@real_only
def test_one_merge(lib, netlib, num):
    for n in num.sizes(90, 12)[4:]:
        _, e, t = tridiagonal(num, n)
        half = n // 2
        w, q = torn(t, [half])
        problem = dict(n=n, d=w, q=q, rho=e[half - 1], indxq=np.r_[1 : half + 1, 1 : n - half + 1])
        r = lib.laed1(cutpnt=half, **problem)
        assert r.info == 0 and np.all(np.diff(r.d[r.indxq - 1]) >= 0)
        assert_diagonalizes(num, t, r.d, r.q)
        for first, second in [(lib, lib), (lib, netlib), (netlib, lib)]:
            r = first.laed2(n1=half, z=q[half - 1] + q[half], **problem)
            k = r.k
            assert np.all(np.diff(r.d[k:]) * (-1 if k else 1) >= 0)
            if k:
                r = second.laed3(
                    k=k,
                    n=n,
                    n1=half,
                    d=r.d,
                    q=r.q,
                    rho=r.rho,
                    dlamda=r.dlamda[:k],
                    q2=r.q2,
                    indx=r.indxc,
                    ctot=r.coltyp[:4],
                    w=r.w[:k],
                )
            assert_diagonalizes(num, t, r.d, r.q)


@real_only
def test_secular_equation(lib, netlib, num):
    for n in num.sizes(90)[1:] + [2] * 6:
        d, z, rho = secular(num, n)
        a = np.diag(d) + rho * np.outer(z, z)
        r = lib.laed9(k=n, kstart=1, kstop=n, n=n, rho=rho, dlamda=d, w=z)
        assert_diagonalizes(num, a, r.d, r.s)
        for i in {1, n, num.integer(1, n)}:
            problem = dict(i=i, d=d, z=z, rho=rho)
            results = [(lib.laed4(n=n, **problem), netlib.laed4(n=n, **problem))]
            if n == 2:
                results.append((lib.laed5(**problem), netlib.laed5(**problem)))
            for ours, theirs in results:
                num.assert_small(ours.dlam - theirs.dlam, norm(a))
                num.assert_small(np.abs(ours.delta / theirs.delta - 1).max(), 10 * n)


@real_only
def test_three_poles(lib, netlib, num):
    for orgati in [False, True] * 10:
        gaps = num.eps ** np.abs(num.real(3) / 3)
        d = num.rounded(
            np.cumsum([-gaps[0], gaps[0] + gaps[1], 1])
            if not orgati
            else [-gaps[0] - 1, -gaps[0], gaps[1]]
        )
        z, finit = num.rounded(0.1 + np.abs(num.real(3))), 10 * num.real()
        problem = dict(kniter=1, orgati=orgati, rho=finit - np.sum(z / d), d=d, z=z, finit=finit)
        r = lib.laed6(**problem)
        assert r.info == 0
        num.assert_small(r.tau / netlib.laed6(**problem).tau - 1, 4)


def test_recorded_deflation(lib, num):
    for n in num.sizes(60)[4:]:
        _, e, t = tridiagonal(num, n)
        half, u = n // 2, num.unitary(n)
        w, q = torn(t, [half])
        job = {} if num.is_complex else dict(icompq=1)
        r = lib.laed8(
            n=n,
            qsiz=n,
            d=w,
            q=u @ q,
            indxq=np.arange(n) % half + 1,
            rho=e[half - 1],
            cutpnt=half,
            z=q[half - 1] + q[half],
            **job
        )
        k = r.k
        basis, z = np.hstack([r.q2[:, :k], r.q[:, k:]]), np.r_[r.w[:k], np.zeros(n - k)]
        reduced = np.diag(np.r_[r.dlamda[:k], r.d[k:]]) + r.rho * np.outer(z, z)
        num.assert_small(u @ t @ adjoint(u) @ basis - basis @ reduced, n * norm(t))
        for (a, b), (c, s) in zip(r.givcol.reshape(-1, 2)[: r.givptr] - 1, r.givnum.reshape(-1, 2)):
            q[:, [a, b]] = q[:, [a, b]] @ [[c, -s], [s, c]]
        num.assert_small(u @ q[:, r.perm - 1] - basis, n)


def test_recorded_merges(lib, netlib, num):
    for levels, leaf in [(1, 5), (2, 7), (3, 4), (3, 6), (3, 9)]:
        n, job = leaf << levels, {} if num.is_complex else dict(icompq=1)
        (_, e, t), u = tridiagonal(num, n), num.unitary(n)
        w, q = torn(t, range(leaf, n, leaf))
        leaves = [q[i:, i:][:leaf, :leaf].ravel("F") for i in range(0, n, leaf)]
        record = {name: np.ones(2 << levels, int) for name in ("prmptr", "givptr")}
        record.update(
            qptr=1 + leaf**2 * np.arange(2 << levels), qstore=np.resize(leaves, n * n + 1)
        )
        record.update(perm=np.zeros(n * levels, int), givcol=np.zeros(2 * n * levels, int))
        record.update(givnum=np.zeros(2 * n * levels))
        q, order = u @ q, np.arange(n) % leaf + 1
        for level in range(1, levels + 1):
            size = leaf << level
            for place in range(n // size):
                part, cut = slice(place * size, (place + 1) * size), place * size + size // 2
                node = dict(n=size, tlvls=levels, curlvl=level, curpbm=place)
                if not num.is_complex:
                    given = {"q" if name == "qstore" else name: x for name, x in record.items()}
                    rows = u.T[cut - 1 : cut + 1] @ q[:, part]
                    num.assert_small(lib.laeda(**node, **given).z - rows.sum(0), n)
                library = netlib if place % 2 and not num.is_complex else lib
                r = library.laed7(
                    qsiz=n,
                    d=w[part],
                    q=q[:, part],
                    rho=e[cut - 1],
                    cutpnt=size // 2,
                    indxq=order[part],
                    **node,
                    **record,
                    **job
                )
                w[part], q[:, part], order[part] = r.d, r.q, r.indxq
                record = {name: getattr(r, name) for name in record}
        assert np.all(np.diff(w[order - 1]) >= 0)
        assert_diagonalizes(num, t, w, adjoint(u) @ q)
