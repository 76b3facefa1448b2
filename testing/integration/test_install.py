import re

import pytest
from harness.library import ENTRIES, NETLIB_FOLDER
from interface.signatures import signatures

STATIC = "-I$PREFIX/include/orthant $PREFIX/lib/liborthant.a -lm -pthread"
DROP_IN = "LD_LIBRARY_PATH=$PREFIX/lib/orthant"
OWN_HANDLERS_SAY = "own DPOTRF 4\nown LAPACKE_dpotrf -2\nown cblas_dsyrk 4\n"
UNTOUCHED = "-4 -2: 4 2 2 5\n"


def test_pkg_config(user):
    user.build("drivers.c")
    assert user.run("./a.out").stdout == "right\n"


def test_cmake_package(user):
    user.run("cmake -S cmake_user -B built -DCMAKE_PREFIX_PATH=$PREFIX && cmake --build built")
    assert user.run("built/shared_user && built/static_user").stdout == "right\nright\n"
    assert "orthant" not in user.run("ldd built/static_user").stdout


@pytest.mark.parametrize(
    "options",
    [
        "-DBLA_VENDOR=Generic -DCMAKE_LIBRARY_PATH=$PREFIX/lib/orthant",
        "-DBLAS_LIBRARIES=$PREFIX/lib/liborthant.so -DLAPACK_LIBRARIES=$PREFIX/lib/liborthant.so",
    ],
)
@pytest.mark.precisions("c")  # FindLAPACK looks for cheev
def test_find_blas_and_find_lapack(user, options, precision):
    user.run(f"rm -rf found && cmake -S find_lapack -B found {options} && cmake --build found")
    done = user.run("found/user", ORTHANT_VERBOSE="1")
    assert done.stdout == "x =  1.00  2.00  3.00\n" and "orthant: DPOSV " in done.stderr


def test_default_handlers_print_one_line_and_return(user):
    user.build("bad_arguments.c")
    done = user.run("./a.out")
    assert done.stdout == UNTOUCHED
    assert done.stderr.splitlines() == [
        "orthant: DPOTRF: argument 4 (lda) has an illegal value",
        "orthant: LAPACKE_dpotrf: argument 2 (uplo) has an illegal value",
        "orthant: cblas_dsyrk: argument 4 (n) has an illegal value",
    ]


@pytest.mark.parametrize(
    "link", ["$(pkg-config --cflags --libs orthant)", STATIC, STATIC + " -static"]
)
def test_a_program_can_replace_the_handlers(user, link):
    done = user.run(f"cc -DOWN_HANDLERS bad_arguments.c {link} && ./a.out")
    assert (done.stdout, done.stderr) == (OWN_HANDLERS_SAY + UNTOUCHED, "")


@pytest.mark.parametrize(
    "flags",
    [
        "-L$PREFIX/lib/orthant -I$PREFIX/include/orthant",
        "-L$PREFIX/lib/orthant",
        f"-L{NETLIB_FOLDER}/lapack -L{NETLIB_FOLDER}/blas",
    ],
    ids=["our headers", "Netlib's headers", "built for Netlib"],
)
@pytest.mark.precisions("z")
def test_drop_in_folder(user, flags, precision):
    user.run(f"c++ -Wall -Werror netlib_user.cpp {flags} -llapacke -llapack -lblas")
    assert user.run(f"{DROP_IN} ./a.out").stdout == "(3,4) 1 3 (5,6)(7,8)\n"
    loaded = re.findall(
        r"lib(?:orthant|blas|lapack).* => (\S+)", user.run(f"{DROP_IN} ldd a.out").stdout
    )
    assert len(loaded) == 1 and loaded[0].startswith(str(user.prefix))


def test_nothing_overwrites_the_systems_files(user):
    assert [path.name for path in (user.prefix / "include").iterdir()] == ["orthant"]
    assert not list(user.prefix.glob("lib/lib[bcl]*"))
    for name in ("blas", "cblas", "lapack", "lapacke"):
        for suffix in ("so", "so.3"):
            link = user.prefix / f"lib/orthant/lib{name}.{suffix}"
            assert link.samefile(user.prefix / "lib/liborthant.so")


def test_needs_only_the_c_library(user):
    needed = re.findall(r"NEEDED.*\[(\w+)", user.run("readelf -d $PREFIX/lib/liborthant.so").stdout)
    assert "libc" in needed and set(needed) <= {"libc", "libm", "libpthread", "ld"}


def defined_in(user, options):
    return set(
        re.findall(r"^\w+ [A-Z] (\w+)", user.run(f"nm --defined-only {options}").stdout, re.M)
    )


def defined_by_netlib(user):
    names = ("blas/libblas", "lapack/liblapack", "liblapacke")
    return defined_in(user, "-D " + " ".join(f"{NETLIB_FOLDER}/{name}.so.3" for name in names))


def test_defines_all_that_netlib_does(user):
    """Except its private helpers, and LAPACKE's wrappers of the test-matrix library."""
    private = r"__la_.*|\w+sub_|LAPACKE_(\w+_(nancheck|trans)|lsame|.la(gge|ghe|gsy|tms)(_work)?)"
    wanted = {name for name in defined_by_netlib(user) if not re.fullmatch(private, name)}
    defined = defined_in(user, "-D $PREFIX/lib/liborthant.so")
    is_whole = all(f"{precision}gemm_" in defined for precision in "sdcz")
    assert len(wanted) > 4600
    unbuilt = set() if is_whole else {target.symbol for target in signatures(ENTRIES)}
    assert wanted - defined - unbuilt == set()


def test_defines_only_public_names(user):
    beyond = {t.symbol for t in signatures(ENTRIES) if re.search("gemmtr|axpby|batch", t.symbol)}
    declared = re.findall(r"orthant_\w+", (user.prefix / "include/orthant/orthant.h").read_text())
    for precision in "sdcz":
        if f"{precision}gemm_" in defined_in(user, "-D $PREFIX/lib/liborthant.so"):
            actions = "from_csr from_csr_64 mv bytes free".split()
            declared += [f"orthant_{precision}sparse_{action}" for action in actions]
    public = defined_by_netlib(user) | beyond
    exported = defined_in(user, "-D $PREFIX/lib/liborthant.so")
    functions = exported & public - {"RowMajorStrg", "CBLAS_CallFromC"}
    twins = {name + ("64_" if name.endswith("_") else "_64") for name in functions}
    assert exported - public == set(declared) | twins
    public |= twins
    private = defined_in(user, "$PREFIX/lib/liborthant.a") - public
    assert [name for name in private if not name.startswith("orthant_")] == []
