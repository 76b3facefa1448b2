import os

import pytest

CPUS = len(os.sched_getaffinity(0))


@pytest.fixture(scope="module")
def program(user):
    user.build("core_user.c", "-O1 -D_GNU_SOURCE -o core_user")
    return lambda **settings: user.run("./core_user", **settings)


def settings_under(program, **settings):
    done = program(**settings)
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
    pinned = user.run(f"taskset -c {min(os.sched_getaffinity(0))} ./core_user")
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


@pytest.mark.parametrize(
    "files, threads",
    [
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, CPUS),
        ({"a/b/cpu.max": "100000 100000"}, 1),
        ({"a/b/cpu.max": "max 100000", "a/cpu.max": "30000 100000"}, 1),
        ({"a/b/cpu.max": "150000 100000"}, min(CPUS, 2)),
        ({"cpu.max": "max 100000"}, CPUS),
    ],
)
def test_default_thread_count_follows_the_quota(program, tmp_path, files, threads):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": "0::/a/b", **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert int(settings_under(program, FAKE_ROOT=str(tmp_path))[0]["threads"]) == threads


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
