"""What an annotated entry says."""

from dataclasses import dataclass, field

PRECISIONS = "sdcz"

# Each storage shape, with the names of its arguments and the defaults of the optional ones.
SHAPES = {
    "scalar": "",
    "vector": "n inc=1",
    "general": "m n ld",
    "triangle": "uplo n ld diag='N'",
    "trapezoid": "uplo m n ld diag='N'",
    "hessenberg": "n ld",
    "band": "m n kl ku ld spare=0",
    "half_band": "uplo n kd ld diag='N'",
    "packed": "uplo n diag='N'",
    "rfp": "transr uplo n diag='N'",
}

# Each work array, with its element type and the argument that gives its length.
WORK_ARRAYS = {
    "work": ("Scalar", "lwork"),
    "cwork": ("Scalar", "lwork"),
    "rwork": ("Real", "lrwork"),
    "iwork": ("Integers", "liwork"),
    "bwork": ("Integers", ""),
    "swork": ("SingleScalar", ""),
}
WORK_LENGTHS = ("lwork", "lrwork", "liwork")
FLOATING_TYPES = ("Real", "Scalar", "SingleScalar", "DoubleScalar", "float", "double")


def is_complex(precision: str) -> bool:
    return precision in "cz"


@dataclass
class Use:
    """One @in, @out or @inout line. Expressions are C, in terms of the entry's parameters."""

    direction: str
    shape: str
    sizes: dict[str, str]
    condition: str
    checked: bool
    text: str
    batch: list[str]  # the count and the stride, if there are many of this shape


@dataclass
class Parameter:
    name: str
    type: str
    pointer: bool = False
    const: bool = False
    uses: list[Use] = field(default_factory=list)

    @property
    def is_read(self) -> bool:
        return any(use.direction != "out" for use in self.uses)

    @property
    def is_written(self) -> bool:
        return any(use.direction != "in" for use in self.uses)

    @property
    def by_reference(self) -> bool:
        return self.pointer or self.type == "Integers"


@dataclass
class Work:
    """An argument that the ABI has and the entry does not: a work array or its length."""

    name: str
    type: str
    precisions: str
    before: str
    result: str  # the entry's parameter that the caller finds in this array, if any
    offset: int
    tells_length: bool = False  # in its first element, though it has no length argument


@dataclass
class Routine:
    """One line of names: up to four precisions of one public routine."""

    names: dict[str, str]
    has_fortran: bool
    has_c: bool
    bound: dict[str, str]
    work: list[Work] = field(default_factory=list)


@dataclass
class Entry:
    path: str  # under src/
    function: str = ""
    summary: str = ""
    returns: str = "void"
    result_text: str = ""
    has_info: bool = False
    takes_call: bool = False
    parameters: list[Parameter] = field(default_factory=list)
    routines: list[Routine] = field(default_factory=list)
    flags: set[str] = field(default_factory=set)
    condition: str = ""  # of the preprocessor, for entries that need a second precision
    row_major_option: str = ""  # the parameter whose letter T makes a call row-major
    flops: str = ""  # in real arithmetic

    @property
    def is_blas(self) -> bool:
        return self.path.startswith("blas/")

    @property
    def shapes(self) -> set[str]:
        return {use.shape for parameter in self.parameters for use in parameter.uses if use.shape}

    @property
    def has_layout(self) -> bool:
        if "nolayout" in self.flags:
            return False
        return "layout" in self.flags or bool(self.shapes - {"scalar", "vector"})

    @property
    def has_arrays(self) -> bool:
        return bool(self.shapes - {"scalar"})

    @property
    def can_run_out_of_memory(self) -> bool:
        is_unfailing = self.is_blas or "unfailing" in self.flags
        return self.has_arrays and not is_unfailing
