"""Writes include/generated: the prototypes behind the public headers, and their twins' names."""

from collections import defaultdict

from .model import PRECISIONS, Entry
from .signatures import Argument, Signature, signatures
from .symbols import BANNER, declare

COMPLEX_TYPES = ("lapack_complex_float", "lapack_complex_double")
TYPES_BY_PRECISION = {
    "Real": ("float", "double", "float", "double"),
    "Scalar": ("float", "double", *COMPLEX_TYPES),
    "Select": ("LAPACK_S_SELECT2", "LAPACK_D_SELECT2", "LAPACK_C_SELECT1", "LAPACK_Z_SELECT1"),
    "PencilSelect": tuple(f"LAPACK_{p}_SELECT{3 if p in 'SD' else 2}" for p in "SDCZ"),
    "SingleScalar": ("float", "float", COMPLEX_TYPES[0], COMPLEX_TYPES[0]),
    "DoubleScalar": ("double", "double", COMPLEX_TYPES[1], COMPLEX_TYPES[1]),
}


def public_type(kind: str, target: Signature) -> str:
    if kind in TYPES_BY_PRECISION:
        kind = TYPES_BY_PRECISION[kind][PRECISIONS.index(target.precision)]
    if kind == "Int64":
        return "int64_t"
    if "_SELECT" in kind and target.is_twin:
        return kind + "_64"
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
    texts: dict[str, list[str]] = defaultdict(lambda: [BANNER.format("the entries")])
    for target in signatures(entries):
        is_fortran, twin = target.form == "fortran", target.twin
        header = "cblas" if target.entry.is_blas else "lapack" if is_fortran else "lapacke"
        texts[f"{header}_64_names"].append(f"#define {target.symbol} {twin.symbol}\n")
        if not (is_fortran and target.entry.is_blas):  # as in Netlib, programs declare those
            declared = fortran_declaration if is_fortran else prototype
            texts[f"{header}_prototypes"].append(declared(target))
            texts[f"{header}_64_prototypes"].append(prototype(twin))
    return {f"include/generated/{name}.h": "".join(text) for name, text in texts.items()}
