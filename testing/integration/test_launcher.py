import pytest

RUN = "$PREFIX/bin/orthant-run"


def built_for(user, soname):
    """As conda's programs are: with an RPATH, which LD_LIBRARY_PATH does not override."""
    user.run(f"mkdir -p own && cc -shared -fPIC impostor.c -Wl,-soname,{soname} -o own/{soname}")
    user.run(f"cc dot.c own/{soname} -Wl,--disable-new-dtags,-rpath,$PWD/own")
    assert user.run("LD_LIBRARY_PATH=$PREFIX/lib/orthant ./a.out").stdout == "loaded\n-1\n"


@pytest.mark.parametrize("name", ["blas", "cblas", "lapack", "lapacke"])
def test_netlibs_names_are_replaced(user, name):
    built_for(user, f"lib{name}.so.3")
    done = user.run(f"{RUN} ./a.out")
    assert (done.stdout, done.stderr) == ("25\n", "")


def test_any_other_library_is_overridden(user):
    built_for(user, "libopenblas.so.0")
    assert user.run(f"{RUN} ./a.out").stdout == "loaded\n25\n"
    assert user.run(f"{RUN} sh -c 'LD_LIBRARY_PATH= ./a.out'").stdout == "loaded\n25\n"


def test_the_prefix_may_move_and_have_spaces(user):
    built_for(user, "libblas.so.3")
    done = user.run("cp -a $PREFIX 'my programs' && 'my programs/bin/orthant-run' ./a.out")
    assert (done.stdout, done.stderr) == ("25\n", "")
    user.run("rm 'my programs'/lib/liborthant.so*")
    assert "liborthant.so" in user.run("'my programs/bin/orthant-run' ./a.out", status=125).stderr


def test_a_librarys_own_error_handler_keeps_its_turn(user):
    flags = "-DOWN_HANDLERS -Dmain=provoke -shared -fPIC"
    user.run(f"cc {flags} bad_arguments.c -llapacke -llapack -lblas -o module.so")
    script = "import ctypes; ctypes.CDLL('./module.so').provoke()"
    assert "own DPOTRF 4\n" in user.run(f'{RUN} /usr/bin/python3 -c "{script}"').stdout
    done = user.run(f"cc bad_arguments.c -llapacke -llapack -lblas && {RUN} ./a.out")
    assert done.stderr.startswith("orthant: DPOTRF: argument 4 (lda) has an illegal value\n")


def test_arguments_status_and_preloads_pass_through(user):
    done = user.run(
        f"""LD_PRELOAD=libm.so.6 {RUN} -- sh -c 'echo "$0|$LD_PRELOAD"; exit 3' '--info x'""",
        status=3,
    )
    assert done.stdout.startswith("--info x|libm.so.6:")


def test_mistakes_are_named(user):
    assert "nonesuch: No such file" in user.run(f"{RUN} nonesuch", status=127).stderr
    assert "unknown option --fast" in user.run(f"{RUN} --fast true", status=125).stderr
    assert user.run(RUN, status=125).stderr == user.run(f"{RUN} --help").stdout != ""


def test_info(user):
    done = user.run(f"{RUN} --info", ORTHANT_ISA="portable", MKL_NUM_THREADS="5")
    version = user.run("pkg-config --modversion orthant").stdout.strip()
    assert [line.split(":")[1].strip() for line in done.stdout.splitlines()] == [
        version,
        f"{user.prefix}/lib/liborthant.so.{version}",
        "portable",
        "5 (MKL_NUM_THREADS)",
    ]
