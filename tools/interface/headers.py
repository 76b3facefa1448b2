"""Writes include/generated: the prototypes behind cblas.h, lapack.h and lapacke.h."""

from .model import PRECISIONS, Entry
from .signatures import Argument, Signature, signatures
from .symbols import BANNER, declare

COMPLEX_TYPES = ("lapack_complex_float", "lapack_complex_double")
TYPES_BY_PRECISION = {
    "Real": ("float", "double", "float", "double"),
    "Scalar": ("float", "double", *COMPLEX_TYPES),
    "Select": ("LAPACK_S_SELECT2", "LAPACK_D_SELECT2", "LAPACK_C_SELECT1", "LAPACK_Z_SELECT1"),
    "SingleScalar": ("float", "float", COMPLEX_TYPES[0], COMPLEX_TYPES[0]),
    "DoubleScalar": ("double", "double", COMPLEX_TYPES[1], COMPLEX_TYPES[1]),
}


def public_type(kind: str, target: Signature) -> str:
    if kind in TYPES_BY_PRECISION:
        kind = TYPES_BY_PRECISION[kind][PRECISIONS.index(target.precision)]
    if target.form == "cblas":
        renamed = {"Int": "CBLAS_INT", "size_t": "CBLAS_INDEX"}
        return "void" if kind in COMPLEX_TYPES else renamed.get(kind, kind)
    return "lapack_int" if kind == "Int" else kind


def prototype(target: Signature) -> str:
    def declared(argument: Argument) -> str:
        kind = public_type(argument.type, target)
        return declare(kind, argument.name, argument.pointer, argument.const)

    listed = ", ".join(map(declared, target.arguments)) or "void"
    return f"{public_type(target.returns, target)} {target.symbol}({listed});\n"


def fortran_declaration(target: Signature) -> str:
    macro = "LAPACK_" + target.symbol[:-1]
    lengths = sum(argument.role == "length" for argument in target.arguments)
    if not lengths or any(parameter.type == "Text" for parameter in target.entry.parameters):
        return f"#define {macro} {target.symbol}\n" + prototype(target)
    return (
        f"#define {macro}_base {target.symbol}\n"
        f"#define {macro}(...) {target.symbol}(__VA_ARGS__{', 1' * lengths})\n" + prototype(target)
    )


def files(entries: list[Entry]) -> dict[str, str]:
    texts = {name: [BANNER.format("the entries")] for name in ("cblas", "lapack", "lapacke")}
    for target in signatures(entries):
        if target.form != "fortran":
            texts[target.form.removesuffix("_work")].append(prototype(target))
        elif not target.entry.is_blas:
            texts["lapack"].append(fortran_declaration(target))
    return {f"include/generated/{name}_prototypes.h": "".join(text) for name, text in texts.items()}
