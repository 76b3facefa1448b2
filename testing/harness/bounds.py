"""Checks on condition estimates and error bounds."""

import numpy as np

from .numbers import wide


def abs1(x):
    return abs(x.real) + abs(x.imag)


def assert_bounds(num, r, a, b, x=None):
    """The bounds hold, and are not absurd."""
    x, exact = wide(r.x if x is None else x), np.linalg.solve(a, b)
    num.assert_solves(a, x, b)
    if x.size:
        limit = 30 * len(a) * num.eps
        assert (abs1(x - exact).max(0) / abs1(x).max(0) <= 3 * r.ferr).all()
        assert r.ferr.max() <= limit * np.linalg.cond(a, np.inf) and r.berr.max() <= limit


def assert_condition(rcond, a, kind=1):
    assert 0.9 <= rcond * (np.linalg.cond(a, kind).real if len(a) else 1) <= 10
