"""Batches of 10,000 different matrices."""

from typing import Any

import numpy as np

from ..case import Numbers, Problem, case

COUNT = 10_000


def hermitian(num: Numbers, n: int, shift: float = 0) -> Any:
    a = num.general(COUNT, n, n)
    return (a + a.conj().swapaxes(1, 2)) / 2 + shift * np.eye(n)


def shuffled(num: Numbers, n: int) -> Any:
    """Well conditioned, so that answers can be compared, but with rows in random order."""
    rows = num.random.random((COUNT, n, 1)).argsort(axis=1)
    return np.take_along_axis(num.general(COUNT, n, n) + 2 * n * np.eye(n), rows, axis=1)


def batch(flops: float, **arguments: Any) -> Problem:
    return Problem(dict(arguments, batch_size=COUNT), flops=flops * COUNT)


@case("gemm_batch_strided", transa="NT")
def gemm_batch(num: Numbers, n: int, transa: str) -> Problem:
    a, b, c = num.general(3, COUNT, n, n)
    options = dict(transa=transa, transb="N", alpha=1, beta=0)
    return batch(2 * n**3, m=n, n=n, k=n, a=a, b=b, c=c, **options)


@case("getrf_batch_strided")
def getrf_batch(num: Numbers, n: int) -> Problem:
    return batch(2 * n**3 / 3, m=n, n=n, a=shuffled(num, n))


@case("getrs_batch_strided")
def getrs_batch(num: Numbers, n: int) -> Problem:
    factors, b = num.general(COUNT, n, n) / n + np.eye(n), num.general(COUNT, n, 1)
    ipiv = num.random.integers(np.arange(n), n, (COUNT, n)) + 1
    return batch(2 * n**2, trans="N", n=n, nrhs=1, a=factors, ipiv=ipiv, b=b)


@case("gesv_batch_strided")
def gesv_batch(num: Numbers, n: int) -> Problem:
    return batch(2 * n**3 / 3, n=n, nrhs=1, a=shuffled(num, n), b=num.general(COUNT, n, 1))


@case("potrf_batch_strided")
def potrf_batch(num: Numbers, n: int) -> Problem:
    return batch(n**3 / 3, uplo="L", n=n, a=hermitian(num, n, 2 * n))


@case("posv_batch_strided")
def posv_batch(num: Numbers, n: int) -> Problem:
    a, b = hermitian(num, n, 2 * n), num.general(COUNT, n, 1)
    return batch(n**3 / 3, uplo="U", n=n, nrhs=1, a=a, b=b)


@case("syev_batch_strided", jobz="NV")
def syev_batch(num: Numbers, n: int, jobz: str) -> Problem:
    a = hermitian(num, n)

    def check(out: Any) -> None:
        for i in range(0, COUNT, 499):
            num.assert_small(out.w[i] - np.linalg.eigvalsh(a[i]), n * n)
            if jobz == "V":
                num.assert_small(a[i] @ out.a[i] - out.a[i] * out.w[i], n * n)

    return Problem(dict(jobz=jobz, uplo="L", n=n, a=a, batch_size=COUNT), check)
