import os

import pytest

CPUS = len(os.sched_getaffinity(0))


@pytest.fixture(scope="module")
def program(user):
    user.build("core_user.c", "-O1 -pthread -o core_user")
    return lambda situation, **settings: user.run(f"./core_user {situation}", **settings)


def settings_under(program, **settings):
    done = program("settings", **settings)
    return (
        dict(zip("version isa nancheck threads set reset".split(), done.stdout.split())),
        done.stderr,
    )


@pytest.mark.parametrize(
    "settings, threads",
    [
        (dict(ORTHANT_NUM_THREADS=" 5\t"), 5),
        (dict(ORTHANT_NUM_THREADS="3", OPENBLAS_NUM_THREADS="4"), 3),
        (dict(ORTHANT_NUM_THREADS="", OPENBLAS_NUM_THREADS="4", MKL_NUM_THREADS="5"), 4),
        (dict(MKL_NUM_THREADS="5", OMP_NUM_THREADS="6"), 5),
        (dict(OMP_NUM_THREADS="6,2"), 6),
    ],
)
def test_thread_count(program, settings, threads):
    found, warning = settings_under(program, **settings)
    assert [int(found[key]) for key in ("threads", "set", "reset")] == [threads, 7, threads]
    assert warning == ""


@pytest.mark.parametrize("value", ["0", "-2", "many", "2 cores", "1.5"])
def test_a_bad_thread_count_is_reported_and_ignored(program, value):
    found, warning = settings_under(program, ORTHANT_NUM_THREADS=value, OMP_NUM_THREADS="3")
    assert found["threads"] == "3"
    assert f"ORTHANT_NUM_THREADS={value} " in warning and warning.count("\n") == 1


def test_default_thread_count_follows_affinity(user, program):
    assert 1 <= int(settings_under(program)[0]["threads"]) <= CPUS
    pinned = user.run(f"taskset -c {min(os.sched_getaffinity(0))} ./core_user settings")
    assert pinned.stdout.split()[3] == "1"


@pytest.mark.parametrize(
    "name, form",
    [
        ("OMPI_COMM_WORLD_LOCAL_SIZE", "{}"),
        ("MPI_LOCALNRANKS", "{}"),
        ("SLURM_STEP_TASKS_PER_NODE", "{}(x2),1"),
    ],
)
def test_ranks_share_the_machine(program, name, form):
    alone = int(settings_under(program)[0]["threads"])
    for ranks in (1, 2, 3, 5000):
        found, warning = settings_under(program, **{name: form.format(ranks)})
        assert (int(found["threads"]), warning) == (max(alone // ranks, 1), "")


def test_instruction_set(program):
    found, warning = settings_under(program, ORTHANT_ISA=" Portable ")
    assert (found["isa"], warning) == ("portable", "")
    found, warning = settings_under(program, ORTHANT_ISA="mmx")
    assert found == settings_under(program)[0]
    assert "ORTHANT_ISA=mmx " in warning and warning.count("\n") == 1


def test_version_and_nan_check(user, program):
    found, _ = settings_under(program)
    assert found["version"] == user.run("pkg-config --modversion orthant").stdout.strip()
    assert found["nancheck"] == "1"
    assert settings_under(program, LAPACKE_NANCHECK=" 0")[0]["nancheck"] == "0"


@pytest.mark.parametrize("threads", ["1", "3"])
@pytest.mark.parametrize("situation", ["concurrent", "fork", "fork-while-busy", "no-heap"])
def test_gives_the_same_bits(program, situation, threads):
    done = program(situation, ORTHANT_NUM_THREADS=threads)
    assert (done.stdout, done.stderr) == ("same\n", "")


def test_running_out_of_memory_is_reported_and_survived(program):
    done = program("out-of-memory")
    assert (done.stdout, done.stderr) == ("-1010 0 2\n", "orthant: LAPACKE_dpptrf: out of memory\n")
