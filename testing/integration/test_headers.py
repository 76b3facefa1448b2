import re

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


def prototypes(user, flags):
    """Each function's result and parameter types, as the compiler sees them, less const."""
    user.run(f"cc -fsyntax-only -aux-info prototypes {flags} header_user.c")
    text = (user.folder / "prototypes").read_text().replace("const ", "")
    text = re.sub(r"\b(int32_t|lapack_int)\b", "int", text).replace("lapack_float_return", "float")
    found = re.findall(r"extern (.*?)\b(\w+_|LAPACKE_\w+|cblas_\w+) \((.*)\);", text)
    return {name: (result.strip(), parameters) for result, name, parameters in found}


def test_prototypes_are_netlibs(user):
    ours, netlib = prototypes(user, OURS), prototypes(user, "")
    assert {"dpotrf_", "LAPACKE_dpotrf", "cblas_dgemm"} <= set(ours) & set(netlib)
    differences = [
        f"{name}\n  ours   {ours[name]}\n  Netlib {netlib[name]}"
        for name in ours
        if name in netlib and ours[name] != netlib[name]
    ]
    assert not differences, "\n".join(differences)


def test_a_lapack_routine_has_every_form_that_netlib_declares(user):
    ours, netlib = prototypes(user, OURS), prototypes(user, "")
    forms = [f"LAPACKE_{name[:-1]}{suffix}" for name in ours for suffix in ("", "_work")]
    assert [name for name in forms if name in netlib and name not in ours] == []
