"""Evaluates the C expressions of the annotations."""

import re
from functools import cache

from interface.parse import split_parenthesized

FUNCTIONS = {
    "is_": lambda option, capital: option.upper() == capital,
    "is_one_of": lambda option, capitals: option.upper() in capitals,
    "min": min,
    "max": max,
    "labs": abs,
    "ceil_div": lambda a, b: -(-a // b),
    "rows_exchanged": lambda k1, k2, ipiv, incx: max(k2, *ipiv),
    "tree_levels": lambda n, leaf: max((n // (leaf + 1)).bit_length(), 1),
    "true": True,
    "false": False,
}


def translate(text):
    """Python for a C expression; only the conditional operator needs more than a new spelling."""
    groups, flat = [], ""
    while "(" in text:
        start = text.index("(")
        items, rest = split_parenthesized(text[start:])
        flat, text = f"{flat}{text[:start]}@{len(groups)}@ ", rest
        groups.append("(" + ", ".join(map(translate, items)) + ")")
    *branches, otherwise = (flat + text).split(":")
    flat = "".join("({1}) if ({0}) else ".format(*branch.split("?")) for branch in branches)
    flat = re.sub(r"\b(is|lambda|in|from)\b", r"\1_", flat + otherwise)
    flat = re.sub(r"!(?!=)", " not ", flat).replace("&&", " and ").replace("||", " or ")
    flat = re.sub(r"(^\s*|[^\w@\s]\s*)\*(?=\w)", r"\1", flat).replace("/", "//")  # *m is just m
    return re.sub(r"@(\d+)@", lambda match: groups[int(match[1])], flat).strip()


@cache
def compiled(text):
    return compile(translate(text), text, "eval")


def evaluate(text, values):
    return eval(compiled(text), FUNCTIONS, values)
