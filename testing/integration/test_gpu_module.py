"""How the installed library finds its GPU module. No test here may reach a real device."""

import re

import pytest

STATIC = "-I$PREFIX/include/orthant $PREFIX/lib/liborthant.a -lm -ldl -pthread"


def lines_of(user, command, **settings):
    done = user.run(command, CUDA_VISIBLE_DEVICES="", **settings)
    assert done.stdout == "right\n"
    return done.stderr.splitlines()


@pytest.fixture(scope="module", autouse=True)
def program(user):
    user.run("cc large_product.c -I$PREFIX/include/orthant -L$PREFIX/lib/orthant -lblas -o product")


def run(user, **settings):
    return lines_of(user, "LD_LIBRARY_PATH=$PREFIX/lib/orthant ./product", **settings)


@pytest.mark.parametrize("settings", [{}, dict(ORTHANT_GPU="0"), dict(ORTHANT_GPU=" Off")], ids=str)
def test_is_not_loaded_unless_asked_for(user, settings):
    assert not [line for line in run(user, LD_DEBUG="files", **settings) if "orthant-gpu" in line]


def test_a_setting_that_makes_no_sense(user):
    assert run(user, ORTHANT_GPU="gpu0") == [
        "orthant: ORTHANT_GPU=gpu0 is not 0, 1 or always; ignoring it"
    ]


def test_with_no_device_or_no_toolkit(user):
    (line,) = run(user, ORTHANT_GPU=" 1 ")
    was_built = (user.prefix / "lib/orthant-gpu.so").exists()
    cause = r"cuda\w+Device failed" if was_built else "the module cannot be loaded"
    assert re.fullmatch(rf"orthant: GPU: {cause} \(.+\); using the CPU", line)


def test_static_programs(user):
    user.run(
        f"cc large_product.c {STATIC} -o partly && cc -static large_product.c {STATIC} -o wholly"
    )
    named = 'ORTHANT_GPU_MODULE="$BUILD/testing/libgpu_double.so"'
    lines = lines_of(user, f"{named} ./partly", ORTHANT_GPU="Always", ORTHANT_VERBOSE="1")
    assert "orthant: GPU: dgemm 1100 x 600 x 110 on the GPU" in lines
    (line,) = lines_of(user, f"{named} ./wholly", ORTHANT_GPU="1")
    assert "the program is static" in line
