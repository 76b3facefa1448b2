"""Makes legal arguments for a routine. Its annotations give the shapes; these tables say what
else its input must be."""

import re
from typing import Any, Callable

import numpy as np
from harness.calls import Invocation
from harness.compact import to_packed, widths
from harness.expressions import evaluate
from harness.library import orthant_library, prepared, routine_named
from harness.numbers import Numbers, triangle
from harness.schur import schur_form
from interface.model import Parameter, Use
from interface.signatures import Signature, signature

Values = dict[str, Any]

# The routine whose results a routine starts from, with any that change their names: new=old.
PRODUCERS = {
    r"(..)(trs2?|tri(2x?)?|con|conv)(?<!^t..{3})": r"\1trf",
    r"t([rbp])rfs": r"t\1trs x=b b=given_b",
    r"(..)rfs": r"\1svx",
    r"or[gm](qr|lq|ql|rq)": r"ge\1f",
    r"ormrz": "tzrzf",
    r"gemqrt": "geqrt v=a",
    r"tpmqrt": "tpqrt v=b",
    r"or[gm]hr": "gehrd",
    r"or[gm]br": "gebrd tau=tauq",
    r"or[gm]tr": "sytrd",
    r"op[gm]tr": "sptrd",
    r"gebak": "gebal",
    r"ggbak": "ggbal",
    r"sygst": "potrf b=a",
    r"spgst": "pptrf bp=ap",
    r"sbgst": "pbstf bb=ab",
    r"stein": "stebz",
    r"hsein": "hseqr h=given_h",
    r"trsna": "trevc",
    r"tgsna": "tgevc a=s b=p",
    r"tgsja": "ggsvp3",
    r"bbcsd": "orbdb",
}

CONSTANTS: Values = dict(alpha=-1, beta=1, anorm=1, tol=-1, rcond=1e-5, abstol=0, vl=0, vu=1)
CONSTANTS |= dict(ilo=1, il=1, isgn=1, itype=1, ijob=0, ifst=1, mv=0, ncc=0, l=0, tryrac=False)
CONSTANTS |= dict(wantq=True, wantz=True, tola=1e-4, tolb=1e-4, c=0.6, s=0.8, equed="N", signs="D")


def lookup(table: dict[str, Any], stem: str) -> Any:
    """The value of the first pattern that matches; text may refer to the pattern's groups."""
    for pattern, value in table.items():
        if match := re.fullmatch(pattern, stem):
            return match.expand(value) if isinstance(value, str) else value
    return None


def fortran_form(stem: str, precision: str) -> Signature:
    entry, routine = next(row for row in routine_named(stem, precision) if row[1].has_fortran)
    return signature(entry, routine, precision, "fortran")


def quasi_triangular(num: Numbers, n: int) -> Any:
    return schur_form(num, n, 1)


def triangular(num: Numbers, n: int) -> Any:
    """Real on the diagonal, and diagonal wherever a Schur form may have a block."""
    return np.triu(num.general(n, n), 2) / n + np.eye(n)


def hessenberg(num: Numbers, n: int) -> Any:
    """With the spectrum of a random matrix."""
    return np.triu(num.general(n, n)) + np.diag(np.arange(n - 1, 0, -1) ** 0.5 / 2, -1)


def identity(_: Numbers, n: int) -> Any:
    return np.eye(n)


# Square inputs with a structure that their shapes do not tell, as "routine.argument".
STRUCTURES: dict[str, Callable[[Numbers, int], Any]] = {
    r"tgsyl\.b": lambda num, n: -quasi_triangular(num, n),
    r"tr(evc|exc|sen|sna)\.t|t[rg]syl\.[ab]|tg(exc|sen)\.a|tgevc\.s": quasi_triangular,
    r"tgsyl\.[de]|(tgexc|tgsen|gghrd)\.b|tgevc\.p|hgeqz\.t": triangular,
    r"h(seqr|sein|geqz)\.h": hessenberg,
    r"\w+\.(q|z|vl|vr|u1|u2|v1t|v2t)|bdsqr\.(u|vt)": identity,
    r"(p\w+|dsposv)\.a\w?|\w+(gv.?|gst)\.b\w?": Numbers.definite,
    r"t[rbpf]\w+\.a\w*": Numbers.well_conditioned,
}


def matrix(num: Numbers, stem: str, name: str, rows: int, cols: int) -> Any:
    make = lookup(STRUCTURES, f"{stem}.{name}") if rows == cols else None
    return make(num, rows) if make else num.general(rows, cols)


def band(num: Numbers, stem: str, name: str, size: Values) -> Any:
    """Made line by line, since a long band's dense form would not fit."""
    ab = num.general(size["kd"] + 1, size["n"])
    is_dominant = lookup(STRUCTURES, f"{stem}.{name}") is not None
    middle = widths(size["uplo"], size["kd"])[1]
    ab /= 3 * size["kd"] + 2 if is_dominant else 1
    ab[middle] = ab[middle].real + is_dominant
    return ab


def array(num: Numbers, stem: str, parameter: Parameter, use: Use, values: Values) -> Any:
    name = parameter.name
    size = {k: evaluate(text, values) for k, text in use.sizes.items() if k not in ("ld", "inc")}
    n = size["n"]
    if parameter.type == "Integers":
        return np.arange(n) % 2 if name == "select" else np.zeros(n, int)
    if use.shape == "vector":
        is_real = parameter.type == "Real" or (stem == "rotm" and name == "param")
        x = num.real(n) if is_real else num.general(n)
        return np.sort(x) if stem == "disna" else x + 4 * (stem[0] == "p" and name == "d")
    if use.shape == "band":
        return num.general(size["spare"] + size["kl"] + size["ku"] + 1, n)
    if use.shape == "half_band":
        return band(num, stem, name, size)
    a = matrix(num, stem, name, size.get("m", n), n)
    if use.shape in ("triangle", "packed", "rfp"):
        a = triangle(size["uplo"], a - 1j * np.diag(a.diagonal().imag) if num.is_complex else a)
    if use.shape == "rfp":
        return results("trttf", num, dict(a=a, **size))["arf"]
    return to_packed(size["uplo"], a) if use.shape == "packed" else a


def results(stem: str, num: Numbers, values: Values) -> Values:
    """A routine's arguments after it has run, and as `given_a` and so on before."""
    given = arguments(stem, num, values)
    call: Invocation = prepared(orthant_library(), fortran_form(stem, num.precision), given)
    outcome = vars(call.run(orthant_library()).outcome())
    before = {"given_" + name: value for name, value in given.items()}
    return given | before | {k: v for k, v in outcome.items() if np.size(v) or k not in given}


def inherited(stem: str, num: Numbers, values: Values) -> Values:
    """What the routine's producer leaves."""
    if not (line := lookup(PRODUCERS, stem)):
        return {}
    producer, *renamings = line.split()
    own = dict(values)
    if "side" in values and stem[2] == "m":  # the reflectors act on one side of C
        order = values["m" if values["side"] == "L" else "n"]
        own |= dict(m=order, n=order, ihi=order)
    own |= dict(m=values["k"]) if producer == "tzrzf" else {}
    own |= dict(kd=values["kb"]) if producer == "pbstf" else {}
    own |= dict(job="E", compz="N") if producer == "hseqr" else {}
    if producer == "stebz":
        own["order"], num = "B", Numbers(
            {"c": "s", "z": "d"}.get(num.precision, num.precision), num.random
        )
    own |= dict(side="B", howmny="A") if producer.endswith("evc") else {}
    left = results(producer, num, own)
    renamed = {new: left.pop(old) for new, old in (pair.split("=") for pair in renamings)}
    found = {"stebz": ["m"], "ggsvp3": ["k", "l"]}.get(producer, [])
    is_result = [k for k in left if np.ndim(left[k]) or k not in own] + found
    return {k: left[k] for k in is_result} | renamed


def arguments(stem: str, num: Numbers, chosen: Values) -> Values:
    """`chosen` has the sizes and options, of this routine and of its producer."""
    target = fortran_form(stem, num.precision)
    values = {"IS_COMPLEX": num.is_complex, **CONSTANTS, **chosen}
    values |= {k: {"true": 1, "false": 0}.get(v, v) for k, v in target.routine.bound.items()}
    values |= inherited(
        stem, num, {k: v for k, v in values.items() if k not in target.routine.bound}
    )
    leading = {use.sizes.get("ld") for p in target.entry.parameters for use in p.uses}
    given = {}
    for parameter in target.entry.parameters:
        name = parameter.name
        if name in leading or name in target.routine.bound or "Selector" in parameter.type:
            continue
        uses = [u for u in parameter.uses if u.direction != "out"]
        uses = [u for u in uses if not u.condition or evaluate(u.condition, values)]
        if uses and uses[0].shape not in ("", "scalar") and np.ndim(values.get(name, 0)) == 0:
            values[name] = array(num, stem, parameter, uses[0], values)
        if uses or not parameter.by_reference:
            given[name] = values[name]
    return given
