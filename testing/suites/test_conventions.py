"""What LAPACK does not promise but Netlib does, and real programs have come to depend on."""

import numpy as np
import pytest
from harness.library import library_under_test, prepared, routine_named
from harness.schur import schur_form, values_of
from interface.signatures import signature


@pytest.mark.parametrize("name", ["ormqr", "orm2r", "ormlq", "ormql", "ormrq"])
@pytest.mark.parametrize("side", "LR")
def test_lines_that_no_reflector_reaches_are_left_alone(lib, netlib, num, name, side):
    """ARPACK passes a C that does not have them."""
    kind, order, k, reach = name[3:].replace("2r", "qr"), 20, 4, 5
    turn = slice(None, None, -1 if kind in ("ql", "rq") else 1)
    a, c = num.general(order, k), num.general(order, 9)
    a[reach:], c[reach:] = 0, np.nan
    a, c = a[turn, turn], c[turn]
    a, c = a.T if kind in ("lq", "rq") else a, c.T if side == "R" else c
    r = getattr(netlib, f"ge{kind}2")(m=a.shape[0], n=a.shape[1], a=a)
    given = dict(side=side, trans="N", m=c.shape[0], n=c.shape[1], k=k, a=r.a, tau=r.tau)
    product = lib.call(name, via="fortran", c=c, **given).c
    expected = getattr(netlib, name)(c=np.nan_to_num(c), **given).c
    assert np.array_equal(np.isnan(product), np.isnan(c))
    num.assert_small(np.nan_to_num(product) - expected, order)


def test_larf_stops_at_the_last_nonzero(lib, num):
    c = np.array([[1, 2], [3, 4], [np.nan, np.nan]])
    r = lib.larf(side="L", m=3, n=2, v=[1, 1, 0], incv=1, tau=1, c=c)
    assert np.array_equal(r.c[:2], [[-3, -4], [-1, -2]])


def test_queries_pass_scipys_own_checks(precision, num):
    def answer(stem, **given):
        target = signature(*routine_named(stem, precision)[0], precision, "fortran")
        return prepared(library_under_test(), target, given).values["lwork"]

    a = num.general(9, 9)
    for stem in "sytrf", "hetrf":
        assert answer(stem, uplo="L", n=9, a=a) >= 9
    documented = 9 + 2 * 9 if num.is_complex else 9 + 3 * 9 + 1
    given = dict(m=9, n=9, nrhs=1, a=a, b=a[:, :1], jpvt=np.zeros(9), rcond=0)
    assert answer("gelsy", **given) >= documented


@pytest.mark.parametrize(
    "a, values",
    [([[1, 1], [1, 1]], [2, 0]), ([[1, 2], [3, 6]], [0, 7]), ([[0, 0], [1, 0]], [0, 0])],
)
def test_a_singular_matrix_of_order_two_has_an_exact_zero(lib, num, a, values):
    r = lib.hseqr(job="S", compz="I", n=2, ilo=1, ihi=2, h=np.array(a))
    assert np.allclose(values_of(num, r), values, rtol=2 * num.eps, atol=0)
    num.assert_small(r.z @ r.h @ r.z.conj().T - a, 7)


def test_reordering_gives_netlibs_signs(lib, netlib, num):
    for _ in range(12):
        n = num.integer(3, 6)
        given = dict(compq="V", n=n, t=schur_form(num, n), q=np.eye(n), ifst=n, ilst=1)
        assert np.allclose(lib.trexc(**given).q, netlib.trexc(**given).q, atol=1e-3)


def test_infinite_eigenvalues_come_last(lib, num):
    a, b = num.well_conditioned(8), num.well_conditioned(8)
    b[:, [1, 4]] = 0
    beta = lib.ggev(jobvl="N", jobvr="N", n=8, a=a, b=b).beta
    assert list(np.flatnonzero(beta == 0)) == [6, 7]


@pytest.mark.parametrize("alpha, beta", [(1, 0.5), (1, 0), (0, 1)])
def test_an_eigenvalue_passes_the_zero_of_a_singular_pencil(lib, alpha, beta):
    a, b = np.diag([0, alpha]), np.diag([0, beta])
    given = dict(wantq=True, wantz=True, n=2, q=np.eye(2), z=np.eye(2), ifst=2, ilst=1)
    r = lib.tgexc(a=a, b=b, **given)
    assert r.info == 0
    assert np.array_equal(abs(r.a), a[::-1, ::-1]) and np.array_equal(abs(r.b), b[::-1, ::-1])


def test_equal_singular_values_keep_their_basis(lib, num):
    given = dict(uplo="U", n=2, ncvt=2, nru=2, ncc=0, vt=np.eye(2), u=np.eye(2), c=np.zeros((2, 0)))
    assert np.array_equal(lib.bdsqr(d=[1, 1], e=[num.eps / 2], **given).u, np.eye(2))


@pytest.mark.precisions("sd")
def test_preconditioned_jacobi_gives_netlibs_signs(lib, netlib, num):
    a = num.general(7, 4) * [1, 30, 0.03, 1000]
    given = dict(joba="A", jobu="U", jobv="V", jobr="R", jobt="N", jobp="N", m=7, n=4, a=a)
    assert np.allclose(lib.gejsv(**given).v, netlib.gejsv(lwork=500, **given).v, atol=1e-3)


def test_symmetric_equilibration_gives_netlibs_factors(lib):
    a = np.eye(10) + np.rot90(np.diag(2.0 ** np.arange(-5, 5)))
    s = lib.syequb(uplo="U", n=10, a=a).s
    assert list(np.log2(s)) == [0, 0, 0, 0, 0, 0, -1, -1, -2, -3]


@pytest.mark.precisions("sd")
def test_of_two_opposite_eigenvalues_the_negative_comes_first(lib):
    r = lib.ggev(jobvl="N", jobvr="N", n=2, a=np.array([[0, 1], [1, 0]]), b=np.eye(2))
    assert np.allclose(r.alphar / r.beta, [-1, 1])
