from ..case import Numbers, Problem, case


def one(num: Numbers, n: int, **others: object) -> Problem:
    return Problem(dict(n=n, x=num.general(n), incx=1, **others), flops=2 * n, repeatable=True)


def two(num: Numbers, n: int, **others: object) -> Problem:
    return one(num, n, y=num.general(n), incy=1, **others)


@case("axpy")
def axpy(num: Numbers, n: int) -> Problem:
    return two(num, n, alpha=0.5)


@case("dotu")
def dot(num: Numbers, n: int) -> Problem:
    return two(num, n)


@case("zdrot")
def rot(num: Numbers, n: int) -> Problem:
    return two(num, n, c=0.6, s=0.8)


@case("scal")
def scal(num: Numbers, n: int) -> Problem:
    return one(num, n, alpha=-1)


@case("dnrm2")
def nrm2(num: Numbers, n: int) -> Problem:
    return one(num, n)


@case("idamax")
def iamax(num: Numbers, n: int) -> Problem:
    return one(num, n)
