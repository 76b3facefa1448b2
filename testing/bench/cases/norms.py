from ..case import Numbers, Problem, case


@case("lange", norm="M1IF")
def lange(num: Numbers, m: int, n: int, norm: str) -> Problem:
    return Problem(dict(norm=norm, m=m, n=n, a=num.general(m, n)), flops=m * n)
