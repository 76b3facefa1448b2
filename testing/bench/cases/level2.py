from ..case import Numbers, Problem, case


def product(num: Numbers, rows: int, cols: int, flops: int, /, **matrix: object) -> Problem:
    vectors = dict(x=num.general(cols), incx=1, y=num.general(rows), incy=1)
    return Problem(dict(alpha=-1, beta=1, **matrix, **vectors), flops=flops, repeatable=True)


@case("gemv", trans="NT")
def gemv(num: Numbers, m: int, n: int, trans: str) -> Problem:
    rows, cols = (m, n) if trans == "N" else (n, m)
    return product(num, rows, cols, 2 * m * n, trans=trans, m=m, n=n, a=num.general(m, n))


@case("gbmv", trans="NT")
def gbmv(num: Numbers, n: int, k: int, trans: str) -> Problem:
    a = num.general(2 * k + 1, n)
    return product(num, n, n, 2 * a.size, trans=trans, m=n, n=n, kl=k, ku=k, a=a)


@case("hemv", uplo="LU")
def symv(num: Numbers, n: int, uplo: str) -> Problem:
    return product(num, n, n, 2 * n * n, uplo=uplo, n=n, a=num.hermitian(n))


def triangular(num: Numbers, n: int, uplo: str, trans: str) -> Problem:
    operands = dict(n=n, a=num.well_conditioned(n), x=num.general(n), incx=1)
    return Problem(dict(uplo=uplo, trans=trans, diag="N", **operands), flops=n * n)


@case("trsv", uplo="LU", trans="NT")
def trsv(num: Numbers, n: int, uplo: str, trans: str) -> Problem:
    return triangular(num, n, uplo, trans)


@case("trmv", uplo="LU", trans="NT")
def trmv(num: Numbers, n: int, uplo: str, trans: str) -> Problem:
    return triangular(num, n, uplo, trans)


def update(num: Numbers, rows: int, cols: int, /, **options: object) -> Problem:
    operands = dict(x=num.general(rows), y=num.general(cols), a=num.general(rows, cols))
    arguments = dict(alpha=-1, incx=1, incy=1, **operands, **options)
    return Problem(arguments, flops=2 * rows * cols, repeatable=True)


@case("geru")
def ger(num: Numbers, m: int, n: int) -> Problem:
    return update(num, m, n, m=m, n=n)


@case("her2", uplo="LU")
def syr2(num: Numbers, n: int, uplo: str) -> Problem:
    return update(num, n, n, uplo=uplo, n=n)
