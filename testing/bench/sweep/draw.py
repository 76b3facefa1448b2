"""Chooses the heats of the sweep. Each routine runs in each precision at a tiny, a middling and a
large size. Its options, shape, strides, interface and thread count are drawn anew for each."""

import random
import re
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any, Callable, Iterator

import numpy as np
from harness.library import ENTRIES
from harness.numbers import Numbers

from ..case import Problem, Variant
from ..plan import Heat, Plan, drawn
from ..race import target_of
from .problems import Values, arguments, fortran_form, lookup

# Auxiliary and unblocked routines, and the families that no surveyed package imports.
LEFT_OUT = re.compile(
    r"la.*|.*(2|2[lrp]|r3|_.*|qrt3|lqt3?|swapr|rfb|tsqr.*)|gsvj.|rotm?g|syconvf|tzrqf|ggsv[dp]"
    r"|ge(qr|lq|mqr|mlq|lst|lsx|qpf|g[sv]|svd[xq]|tsls)|gg(es|ev|hd)3|tr(evc|syl)3|bdsvdx"
    r"|or(bdb.|csd2by1)"
)
LEFT_IN = re.compile(r"lauum|(sy|he|sp|hp)r2|nrm2|(sy|he)tr[si]2")

# The letters among which an option is drawn, as "routine.option".
LETTERS = {
    r"(her2?k|sfrk|tfsm|gels|or.*|op.*|..mqrt|t[rg]syl)\.tran(s|a|b)|.*\.transr": "NC",
    r"syr2?k\.trans": "NT",
    r"or(bdb|csd)\.trans|bbcsd\.trans": "N",
    r".*\.trans.?": "NNTC",
    r".*\.uplo": "LU",
    r".*\.side": "LR",
    r".*\.diag": "NNU",
    r".*\.norm": "1I",
    r".*\.fact": "N",
    r".*\.range": "AI",
    r".*\.order": "BE",
    r"(g[eg]ba[lk]\.job|.*\.balanc)": "B",
    r"hseqr\.job|hgeqz\.job": "S",
    r"(disna|t[rg]sna|trsen)\.job": "E",
    r"t[rg]evc\.howmny": "AB",
    r".*\.howmny": "A",
    r"gesvd\.job.*|gesdd\.jobz": "NS",
    r"(gesvj|gejsv|ggsv.*|tgsja)\.jobu": "U",
    r"(gesvj|gejsv|ggsv.*|tgsja)\.jobv": "V",
    r"(ggsv.*|tgsja)\.jobq": "Q",
    r"gesvj\.joba": "G",
    r"gejsv\.joba": "C",
    r"(orcsd|bbcsd)\.job.*": "Y",
    r".*\.(sense|sort|initv|eigsrc|job[rtp])": "N",
    r".*\.signs": "D",
    r"syconv\.way": "C",
    r"or[gm]br\.vect": "Q",
    r"gbbrd\.vect": "NB",
    r"(trexc|trsen)\.compq": "NV",
    r".*\.comp[qz]": "NI",
    r".*\.(job.*|vect)": "NV",
}

# The tiny, middling and large orders, by how the work grows.
VECTORS, BANDS = "2-16 50-2000 20000-500000", "3-16 30-300 1000-10000"
SQUARES, CUBES, SLOW = "2-12 20-120 300-1200", "2-12 20-100 150-500", "2-10 16-50 80-200"
ORDERS = {
    r"axpb?y|copy|swap|(zd)?scal|dot.?|dsdot|nrm2|asum|idamax|rotm?|disna": VECTORS,
    r"(gt|pt)(?!eqr).*|.b(mv|sv|svx|tr[fs]|con|rfs|equb?|stf)": BANDS,
    r"..(mv|r2?|rc)|t.sv|.*equb?|t.tt.|syconv|g.bak|gebal": SQUARES,
    r"g(g(?![qr][qr]|glm|lse)|ee|esv[dj]|ejsv|esdd|els[sd]).*|h[sg]e.*|tg.*|.*csd|trs[en].*": SLOW,
    r".*": CUBES,
}

SHAPES = {
    r"org(qr|ql)|gesvj|gejsv": "square tall",
    r"org(lq|rq)": "square wide",
    r"tzrzf": "wide",
    r"gb.*|orgbr|ormrz|tpmqrt|gg.*|tgsja|.*csd|orbdb|t[rg]syl|stein|disna": "square",
    r"gemm|.*r2?k|gemmtr": "square tall wide thin",
    r".*": "square square tall wide",
}


def selected(out: Any) -> list[Any]:
    return [np.sort(out.w[: getattr(out, "m", None)])]


# What must match the first peer's results, where some of them are free. The named cases check more.
UNIQUE: dict[str, Callable[[Any], list[Any]]] = {
    r"s[ybp][eg]v.?|ste(v[xr]|[mg]r|bz)": selected,
    r"ste(dc|qr|rf|vd?)|pteqr|bds.*": lambda out: [out.d],
    r"ges[vd]d|gels[sd]": lambda out: [out.s],
    r"s[yp]trd": lambda out: [(out.d**2).sum() + 2 * (out.e**2).sum()],
    r"geqrt|tpqrt": lambda out: [out.a],
    r"gtsv": lambda out: [out.b],
    r"gglse": lambda out: [out.x],
    r".*csd": lambda out: [out.theta],
    r"g[eg]e[sv]x?|h[sg]e.*|tg.*|tr(exc|sen)|orbdb|ggsv.*": lambda out: [],
    r"ge(svj|jsv)|(sy|he|sp|hp)sv|ggqrf|..equb|sb(trd|gst)|gbbrd|stein": lambda out: [],
}


@dataclass
class Drawn(Variant):
    sizes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.routine

    @property
    def label(self) -> str:
        shown = (v if isinstance(v, str) else f"{k}={v}" for k, v in self.options.items())
        return self.routine + ":" * bool(self.options) + ",".join(shown)

    @property
    def dimensions(self) -> list[str]:
        return list(self.sizes)


def stems() -> Iterator[str]:
    for entry in ENTRIES:
        for routine in entry.routines if entry.has_arrays else []:
            name = routine.names.get("d") or list(routine.names.values())[-1]
            stem = name if re.fullmatch("idamax|zdscal|ds(dot|gesv|posv)", name) else name[1:]
            is_wanted = LEFT_IN.fullmatch(stem) or not LEFT_OUT.fullmatch(stem)
            is_typed = len(routine.names) > 1 and routine.has_fortran
            if is_wanted and is_typed and "/auxiliary/" not in entry.path:
                yield stem


def derived(stem: str, m: int, n: int, k: int, options: Values) -> Values:
    """The sizes that follow from those that were drawn."""
    side = m if options.get("side", "L") == "L" else n
    width, p = min(options.get("kd", 1), n - 1), max(n // 2, 1)
    sizes = dict(m=m, n=n, k=k, p=n, ihi=n, mm=n, nzc=n, ncvt=n, nru=n, ilst=n, ldwork=n)
    sizes |= dict(iu=max(n // 10, 1), nb=min(m, n, 32), kl=width, ku=width, ka=width, kb=width)
    special = {
        r".b[ms]v": dict(k=width),
        r"org.*": dict(k=min(m, n)),
        r"ormrz": dict(k=p, l=n - p),
        r"orm.*|..mqrt": dict(k=side, ihi=side),
        r"gglse": dict(p=p),
        r"ggglm": dict(m=p),
        r".*csd|orbdb": dict(p=p, q=p),
    }
    return sizes | dict(kd=width) | (lookup(special, stem) or {})


def variant(stem: str, names: list[str], options: Values) -> Drawn:
    def build(num: Numbers, m: int = 0, n: int = 0, k: int = 0, **_: Any) -> Problem:
        n = n or m
        defaults = dict(uplo="L", trans="N", fact="N", range="A", job="B", nrhs=1)
        chosen = defaults | options | derived(stem, m or n, n, k, options)
        given = arguments(stem, num, chosen)
        if stem in ("gesvj", "gejsv") and not num.is_complex:  # they take no query
            given["lwork"] = 8 * (m + n + 8) ** 2
        return Problem(given, unique=lookup(UNIQUE, stem))

    is_drawn = lookup(SHAPES, stem) != "square"
    sizes = [s for s in "mn" if s in names] + ["k"] * (is_drawn and "thin" in lookup(SHAPES, stem))
    return Drawn(stem, build, options, tuple(sizes if is_drawn else sizes[-1:]))


def draw_options(stem: str, precision: str, order: int, draw: random.Random) -> Values:
    target = fortran_form(stem, precision)
    names = {argument.name: argument for argument in target.arguments}
    options: Values = {}
    for name in (name for name in names if names[name].type == "char" and names[name].const):
        letter = draw.choice(lookup(LETTERS, f"{stem}.{name}"))
        options[name] = "T" if letter == "C" and "tran" in name and precision in "sd" else letter
    if "nrhs" in names:
        options["nrhs"] = draw.choice(
            [1, 1, 4, min(order, 8 if "rfs" in stem or "svx" in stem else 64)]
        )
    if {"kd", "kl", "ka"} & set(names) or re.fullmatch(".b[ms]v", stem):
        options["kd"] = drawn(f"1-{min(max(order // 4, 1), 60)}", 1, draw)[0]
    stride = draw.choice([1, 1, 1, 3])
    return options | {name: stride for name in ("incx", "incy") if name in names}


def draw_heat(stem: str, precision: str, span: str, plan: Plan, draw: random.Random) -> Heat:
    [order] = drawn(span, 1, draw)
    long, short = 3 * order, max(order // 3, 1)
    m, n, k = {
        "square": (order, order, order),
        "tall": (long, short, order),
        "wide": (short, long, order),
        "thin": (order, order, min(order, draw.randint(1, 8))),
    }[draw.choice(lookup(SHAPES, stem).split())]
    names = [a.name for a in fortran_form(stem, precision).arguments if a.const]
    chosen = variant(stem, names, draw_options(stem, precision, order, draw))
    size = dict(m=m, n=n if "m" in chosen.sizes else order, k=k)
    threads, padding = int(draw.choice(plan.threads.split(","))), draw.choice([0, 0, 0, 3])
    interface = draw.choice(plan.interface.split(","))
    if stem.startswith("dot") and precision in "cz":  # MKL's Fortran symbols have another ABI
        interface = "column"
    heat = Heat(
        chosen, precision, tuple(map(size.__getitem__, chosen.sizes)), padding, threads, interface
    )
    return heat if target_of(heat) else replace(heat, interface="fortran")


def exists(stem: str, precision: str) -> bool:
    """Under this very name, or as the complex counterpart of a real routine that has no other."""
    try:
        name = fortran_form(stem, precision).routine.names[precision]
    except AttributeError:
        return False
    return not (precision in "sd" and name[1:] != stem and re.match(r"h[ep]|dotc|gerc", stem))


def heats(plan: Plan, seed: int) -> list[Heat]:
    """The plan's sizes are some of tiny, middling and large."""
    chosen = [
        s for s in dict.fromkeys(stems()) if any(fnmatchcase(s, p) for p in plan.patterns.split())
    ]
    return [
        draw_heat(stem, precision, span, plan, random.Random(f"{seed} {stem} {precision} {span}"))
        for stem in chosen
        for precision in plan.precisions
        if exists(stem, precision)
        for tier, span in zip(("tiny", "middling", "large"), lookup(ORDERS, stem).split())
        if tier in plan.sizes
    ]
