from ..case import Numbers, Problem, case


@case("gemm", transa="NTC", transb="NTC")
def gemm(num: Numbers, m: int, n: int, k: int, transa: str, transb: str) -> Problem | None:
    if "C" in (transa, transb) and not num.is_complex:
        return None
    a = num.general(m, k) if transa == "N" else num.general(k, m)
    b = num.general(k, n) if transb == "N" else num.general(n, k)
    sizes = dict(transa=transa, transb=transb, m=m, n=n, k=k)
    operands = dict(alpha=-1, a=a, b=b, beta=1, c=num.general(m, n))
    return Problem({**sizes, **operands}, flops=2 * m * n * k, repeatable=True)


@case("syrk", uplo="LU", trans="NT")
def syrk(num: Numbers, n: int, k: int, uplo: str, trans: str) -> Problem:
    a = num.general(n, k) if trans == "N" else num.general(k, n)
    arguments = dict(uplo=uplo, trans=trans, n=n, k=k, alpha=-1, a=a, beta=1, c=num.general(n, n))
    return Problem(arguments, flops=n * n * k, repeatable=True)


@case("trsm", side="LR", uplo="LU", transa="NT")
def trsm(num: Numbers, m: int, n: int, side: str, uplo: str, transa: str) -> Problem:
    order = m if side == "L" else n
    options = dict(side=side, uplo=uplo, transa=transa, diag="N")
    operands = dict(m=m, n=n, alpha=1, a=num.well_conditioned(order), b=num.general(m, n))
    return Problem({**options, **operands}, flops=m * n * order)
