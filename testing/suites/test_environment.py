"""The routines that describe the machine, do arithmetic on single numbers, or give advice."""

import ctypes
import time
from itertools import product

import numpy as np
import pytest
from harness.library import orthant_library


def assert_same(lib, netlib, routine, **given):
    found, wanted = lib.call(routine, **given), getattr(netlib, routine)(**given)
    for key, value in vars(wanted).items():
        assert np.array_equal(getattr(found, key), value), (key, given)


@pytest.mark.precisions("sd")
def test_machine_properties(lib, netlib):
    for letter in "ESBPNRMULOeX":
        assert_same(lib, netlib, "lamch", cmach=letter)
    assert_same(lib, netlib, "labad", small=1e-30, large=1e30)
    assert_same(lib, netlib, "lamc3", a=1, b=1e-3)
    for x in (1, np.inf, np.nan):
        assert lib.isnan(din=x).result == lib.laisnan(din1=x, din2=x).result == np.isnan(x)
    for lwork in (0, 5, 2**24 + 1, 2**30 + 3):
        assert lwork <= lib.roundup_lwork(lwork=lwork).result <= lwork * (1 + 2**-23)


@pytest.mark.precisions("sd")
def test_lengths_and_scales(lib, netlib, num):
    for unit in (0, float(num.limits.tiny), 1, float(num.limits.max) / 16):
        x, y, z = num.rounded(np.array([3, -4, 12]) * unit)
        num.assert_small(lib.lapy2(x=x, y=y).result - 5 * unit, unit * 5)
        num.assert_small(lib.lapy3(x=x, y=y, z=z).result - 13 * unit, unit * 13)
    assert np.isnan(lib.lapy2(via="fortran", x=np.inf, y=np.nan).result)
    for a, b, c in product([0.5, 8, float(num.limits.max) / 16], repeat=3):
        assert_same(lib, netlib, "larmm", anorm=a, bnorm=b, cnorm=c)


def test_complex_division(lib, netlib, num):
    for sizes in product([float(num.limits.tiny), 1, float(num.limits.max)], repeat=4):
        a, b, c, d = num.rounded(num.real(4) * sizes)
        if num.is_complex:
            assert_same(lib, netlib, "ladiv", x=complex(a, b), y=complex(c, d))
        else:
            assert_same(lib, netlib, "ladiv", a=a, b=b, c=c, d=d)
    if not num.is_complex:
        assert_same(lib, netlib, "ladiv1", a=1, b=2, c=4, d=-3)
        assert_same(lib, netlib, "ladiv2", a=1, b=2, c=4, d=-3, r=-0.75, t=0.16)


def test_random_numbers_are_netlibs(lib, netlib, num):
    seeds = [[*num.random.integers(0, 4096, 3), 2 * num.integer(0, 2047) + 1]]
    for position in (1, 70):  # here single precision meets a number that rounds to 1
        seed = -pow(33952834046453, -position, 2**48) % 2**48
        seeds.append([seed >> shift & 4095 for shift in (36, 24, 12, 0)])
    for iseed, n in product(seeds, (1, 64, 65, 300)):
        for idist in range(1, 6 if num.is_complex else 4):
            assert_same(lib, netlib, "larnv", idist=idist, iseed=iseed, n=n)
        if not num.is_complex:
            assert_same(lib, netlib, "laruv", iseed=iseed, n=n)


@pytest.mark.precisions("d")
def test_advice(lib, netlib):
    blocked = "DGETRF zgeqrf SSYTRF DSYTRD DORGQR DGBTRF DPBTRF DSTEBZ DGGHD3".split()
    for name in blocked + ["ZHSEQR", "DLAQR0", "DTGEXC", "D"]:
        for ispec, n in product(range(19), (10, 40, 100, 400, 550, 4000, 7000)):
            sizes = dict(n1=n, n2=n if name == "DPBTRF" else 1, n3=n, n4=n)
            if ispec == 1 and name not in blocked:
                assert lib.ilaenv(ispec=ispec, name=name, opts=" ", **sizes).result == 32
            else:
                assert_same(lib, netlib, "ilaenv", ispec=ispec, name=name, opts=" ", **sizes)
    for ispec in range(11, 19):
        given = dict(name="DLAQR0", opts="SV", n=300, ilo=20, ihi=280, lwork=1)
        assert_same(lib, netlib, "iparmq", ispec=ispec, **given)


@pytest.mark.precisions("d")
def test_two_stage_advice(lib, netlib):
    names = "DSYTRD_2STAGE DSYTRD_SY2SB DSYTRD_SB2ST ZHETRD_2STAGE CHETRD_HE2HB ZHETRD_HB2ST"
    names += " SGEBRD_2STAGE SGEBRD_GE2GB SGEBRD_GB2BD"
    for name, ispec, opts, kd in product(names.split(), range(7), "NV", (4, 50)):
        given = dict(name=name, opts=opts)
        assert_same(lib, netlib, "ilaenv2stage", ispec=ispec, n1=90, n2=kd, n3=16, n4=3, **given)
        given.update(ispec=16 + ispec, ni=0, nbi=kd, ibi=8, nxi=5)
        assert_same(lib, netlib, "iparam2stage", **given)


@pytest.mark.precisions("d")
def test_letters_and_versions(lib, netlib):
    for option, letter in product(["trans", "uplo", "diag", "prec"], "NtCULsDIXEQ"):
        assert_same(lib, netlib, "ila" + option, **{option: letter})
    for n, other in product(range(5), ["dge", "DGb", "DGE2", "D"]):
        assert_same(lib, netlib, "lsamen", n=n, ca="DGE", cb=other)
    for ispec in (0, 1):
        assert_same(lib, netlib, "ieeeck", ispec=ispec, zero=0, one=1)
    assert_same(lib, netlib, "ilaver")

    version, letter = [ctypes.c_int() for _ in range(3)], ctypes.create_string_buffer(1)
    orthant_library().LAPACKE_ilaver(*map(ctypes.byref, version))
    assert [part.value for part in version] == [3, 11, 0]
    for code, wanted in zip(range(110, 115), b"XNTCX"):
        code = ctypes.byref(ctypes.c_int(code))
        orthant_library().chla_transtype_(letter, ctypes.c_size_t(1), code)
        assert letter.raw[0] == wanted


@pytest.mark.precisions("sd")
def test_processor_time(precision):
    clock = orthant_library()["second_" if precision == "s" else "dsecnd_"]
    clock.restype = ctypes.c_float if precision == "s" else ctypes.c_double
    assert time.process_time() - 1e-3 <= clock() <= time.process_time() + 1e-3
