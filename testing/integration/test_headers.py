import re
from itertools import zip_longest

import pytest

CONFIGURED = "-DHAVE_LAPACK_CONFIG_H -DLAPACK_COMPLEX_"
OURS = "-I$PREFIX/include/orthant"


@pytest.mark.parametrize("headers", [OURS, ""], ids=["ours", "Netlib's"])
@pytest.mark.parametrize(
    "compiler",
    [
        "cc -std=c99 -pedantic",
        f"cc -std=c99 -pedantic {CONFIGURED}STRUCTURE",
        f"cc -std=c17 {CONFIGURED}C99 -include lapacke_config.h",
        "cc -std=c99 -DLAPACK_COMPLEX_STRUCTURE -include lapacke_config.h",
        "c++ -x c++ -std=c++11",
        f"c++ -x c++ -std=c++20 -pedantic {CONFIGURED}CPP",
    ],
)
def test_a_source_suits_both_sets_of_headers(user, compiler, headers):
    user.run(f"{compiler} -Wall -Wextra -Werror -fsyntax-only {headers} header_user.c")


@pytest.mark.parametrize("compiler", ["cc -std=c99", "c++ -x c++"])
@pytest.mark.parametrize(
    "switch, bits",
    [("", 32), ("-DLAPACK_ILP64 -DWeirdNEC", 64), ("-DLAPACKE_API64 -DCBLAS_API64", 64)],
)
def test_both_widths_in_one_process(user, compiler, switch, bits):
    link = "$(pkg-config --cflags --libs orthant)"
    done = user.run(f"{compiler} -Wall -Wextra -Werror {switch} twins.c {link} && ./a.out")
    assert done.stdout == f"{bits} bits: 0 2 5\n64 bits: 0 2 5\n0 -5\n"


@pytest.mark.parametrize("definition", ["lapack_int=long", "CBLAS_INT=long"])
def test_a_wider_integer_without_the_switch_is_refused(user, definition):
    done = user.run(f"cc -fsyntax-only {OURS} -D{definition} header_user.c", status=1)
    assert "must_have_64_bits_with" in done.stderr


def prototypes(user, flags):
    """Each function's result and parameter types, as the compiler sees them."""
    user.run(f"cc -fsyntax-only -aux-info prototypes {flags} header_user.c")
    text = (user.folder / "prototypes").read_text().replace("lapack_float_return", "float")
    text = re.sub(r"\b(int32_t|lapack_int)\b", "int", text)
    found = re.findall(r"extern (.*?)\b(\w+_|LAPACKE_\w+|cblas_\w+) \((.*)\);", text)
    return {
        name: f"{result},{listed}".replace(" ", "").split(",") for result, name, listed in found
    }


def accepts(ours, netlib):
    """We may promise more with const, but not less."""
    is_same = ours.replace("const", "") == netlib.replace("const", "")
    return is_same and ("const" in ours or not re.search(r"const.*\*", netlib))


def test_prototypes_are_netlibs(user):
    ours, netlib = prototypes(user, OURS), prototypes(user, "")
    assert {"dpotrf_", "LAPACKE_dpotrf", "cblas_dgemm"} <= set(ours) & set(netlib)
    for name in (f"{p}ggsv{last}_" for p in "sdcz" for last in "dp"):
        netlib[name][0] = "void"  # subroutines, to which Netlib's header gives a result
    differences = [
        f"{name}, argument {position}: {mine}, not {theirs}"
        for name in sorted(set(ours) & set(netlib))
        for position, (mine, theirs) in enumerate(
            zip_longest(ours[name], netlib[name], fillvalue="")
        )
        if not accepts(mine, theirs)
    ]
    assert not differences, "\n".join(differences)


def test_a_lapack_routine_has_every_form_that_netlib_declares(user):
    ours, netlib = prototypes(user, OURS), prototypes(user, "")
    forms = [f"LAPACKE_{name[:-1]}{suffix}" for name in ours for suffix in ("", "_work")]
    assert [name for name in forms if name in netlib and name not in ours] == []
