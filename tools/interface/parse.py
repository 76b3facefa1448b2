"""Reads the entries: functions in src/**/*entries.h that follow a /** comment."""

import re
from pathlib import Path

from .model import PRECISIONS, SHAPES, WORK_ARRAYS, Entry, Parameter, Routine, Use, Work

ROOT = Path(__file__).resolve().parents[2]
ENTRY = re.compile(
    r"/\*\*(.*?)\*/\s*(?:static inline|ALWAYS_INLINE) (\w+)\s+(\w+)\(([^)]*)\)", re.S
)
WORK_ITEM = re.compile(r"(?:(real|complex)\.)?(\w+)(?::(\w+))?(?:->(\w+)(?:\+(\d+))?)?(!?)")


class AnnotationError(Exception):
    pass


def split_parenthesized(text: str) -> tuple[list[str], str]:
    """For "(a, f(b, c)) rest", gives (["a", "f(b, c)"], "rest")."""
    depth, start, items = 0, 1, []
    for i, letter in enumerate(text):
        depth += (letter == "(") - (letter == ")")
        if depth == 0 or (depth == 1 and letter == ","):
            items.append(text[start:i].strip())
            start = i + 1
        if depth == 0:
            return [item for item in items if item], text[start:].strip()
    raise ValueError(f"unbalanced parentheses in {text}")


def parse_parameter(declaration: str) -> Parameter:
    *kind, name = re.findall(r"\w+", declaration)
    return Parameter(name, kind[-1], "*" in declaration, "const" in kind)


def parse_use(direction: str, text: str) -> Use:
    shape, sizes, condition = "", {}, ""
    batch: list[str] = []
    if (match := re.match(r"(\w+)\(", text)) and match[1] in SHAPES:
        shape = match[1]
        given, text = split_parenthesized(text.removeprefix(shape))
        formals = [formal.partition("=") for formal in SHAPES[shape].split()]
        for i, (name, _, default) in enumerate(formals):
            sizes[name] = given[i] if i < len(given) else default
        if len(given) > len(formals) or not all(sizes.values()):
            raise ValueError(f"{shape} takes ({SHAPES[shape]})")
    if text.startswith("batch("):
        batch, text = split_parenthesized(text.removeprefix("batch"))
    if text.startswith("if ("):
        [condition], text = split_parenthesized(text.removeprefix("if "))
    checked = not batch and not text.startswith("unchecked")
    text = text.removeprefix("unchecked").strip()
    return Use(direction, shape, sizes, condition, checked, text, batch)


def parse_names(tag: str, text: str) -> list[Routine]:
    listed, _, bindings = text.partition(" with ")
    bound = dict(binding.split("=") for binding in bindings.split())
    words = listed.split()
    if all("?" in word for word in words):
        rows = [{p: word.replace("?", p) for p in PRECISIONS} for word in words]
    elif len(words) == len(PRECISIONS):
        rows = [{p: word for p, word in zip(PRECISIONS, words) if word != "-"}]
    elif len(words) == 1:
        rows = [{"d": words[0]}]  # no precision of its own, and double is always built
    else:
        raise ValueError(f"@{tag} wants ?names, four names (- for none), or one")
    return [Routine(names, tag != "c", tag != "fortran", bound) for names in rows]


def parse_work(text: str) -> list[Work]:
    listed, _, before = text.partition(" before ")
    items = []
    for word in listed.split():
        match = WORK_ITEM.fullmatch(word)
        if not match:
            raise ValueError(f"cannot read {word} in @work")
        field, name, element, result, offset, tells = match.groups("")
        element = element or (WORK_ARRAYS[name][0] if name in WORK_ARRAYS else "Index")
        precisions = {"real": "sd", "complex": "cz", "": PRECISIONS}[field]
        items.append(Work(name, element, precisions, before, result, int(offset or 0), bool(tells)))
    return items


def apply_tags(entry: Entry, tags: list[str]) -> None:
    by_name = {parameter.name: parameter for parameter in entry.parameters}
    group: list[Routine] = []  # the routines that the next @work line describes
    for line in tags:
        tag, _, text = line.partition(" ")
        if tag in ("names", "fortran", "c"):
            routines = parse_names(tag, text)
            group = routines if group and group[0].work else group + routines
            entry.routines += routines
        elif tag == "work":
            for routine in group:
                routine.work += parse_work(text)
        elif tag in ("in", "out", "inout"):
            name, _, text = text.partition(" ")
            if name not in by_name:
                raise ValueError(f"@{tag} {name} is not a parameter")
            by_name[name].uses.append(parse_use(tag, text))
        elif tag in ("info", "return"):
            entry.has_info, entry.result_text = tag == "info", text
        elif tag == "rowmajor":
            entry.row_major_option = text
        elif tag == "if":
            entry.condition = text
        elif tag == "flops":
            entry.flops = text
        elif tag in ("unfailing", "layout", "nolayout", "keepwork", "workonly"):
            entry.flags.add(tag)
        else:
            raise ValueError(f"unknown tag @{tag}")


def validate(entry: Entry) -> None:
    if not entry.routines:
        raise ValueError("no @names, @fortran or @c line")
    if (entry.returns != "void") != bool(entry.result_text):
        raise ValueError("a result needs an @info or @return line, and the reverse")
    for parameter in entry.parameters:
        if parameter.by_reference and not parameter.uses:
            raise ValueError(f"{parameter.name} needs an @in, @out or @inout line")
        if parameter.type == "Integers":
            parameter.const = not parameter.is_written
        elif parameter.const and parameter.is_written:
            raise ValueError(f"{parameter.name} is const but written")


def parse_entry(path: str, match: re.Match[str]) -> Entry:
    comment, returns, function, declarations = match.groups()
    lines = (line.strip().removeprefix("*") for line in comment.splitlines())
    summary, *tags = " ".join(" ".join(lines).split()).split(" @")
    entry = Entry(path, function, summary, returns)
    try:
        listed = [parse_parameter(d) for d in declarations.split(",") if d.strip() != "void"]
        entry.takes_call = bool(listed) and listed[0].type == "Call"
        entry.parameters = listed[1:] if entry.takes_call else listed
        apply_tags(entry, tags)
        validate(entry)
    except ValueError as error:
        raise AnnotationError(f"src/{path}: {function}: {error}") from error
    return entry


def read_entries() -> list[Entry]:
    entries = []
    for file in sorted((ROOT / "src").rglob("*entries.h")):
        path, text = file.relative_to(ROOT / "src").as_posix(), file.read_text()
        found = [parse_entry(path, match) for match in ENTRY.finditer(text)]
        if len(found) != text.count("/**"):
            raise AnnotationError(f"src/{path}: a /** comment precedes no static inline function")
        entries += found
    return entries
