#include "core/settings.h"

#include "orthant.h"

#include <ctype.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

Settings process_settings;

static const char *const isa_names[ISA_BEST + 1] = {
    [ISA_PORTABLE] = "portable",
#if defined(__x86_64__)
    [ISA_MIDDLE] = "avx2",
    [ISA_BEST] = "avx512",
#elif defined(__aarch64__)
    [ISA_BEST] = "neon",
#endif
};

Setting read_setting(const char *name)
{
    Setting setting = {""};
    const char *value = getenv(name);
    if (!value) return setting;
    while (isspace((unsigned char)*value)) value++;
    snprintf(setting.text, sizeof setting.text, "%s", value);
    for (size_t end = strlen(setting.text); end && isspace((unsigned char)setting.text[end - 1]);)
        setting.text[--end] = '\0';
    return setting;
}

bool switch_from(const char *name, bool usual, const char *expected)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true"};
    Setting setting = read_setting(name);
    if (!setting.text[0]) return usual;
    for (Index i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(setting.text, words[i]) == 0) return i % 2;
    char *end;
    long number = strtol(setting.text, &end, 10);
    if (*end == '\0') return number != 0;
    fprintf(stderr, "orthant: %s=%s is not %s; ignoring it\n", name, setting.text, expected);
    return usual;
}

static Isa best_isa(void)
{
#if defined(__x86_64__)
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
        return ISA_PORTABLE;
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                   __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")
               ? ISA_BEST
               : ISA_MIDDLE;
#elif defined(__aarch64__)
    return ISA_BEST;
#else
    return ISA_PORTABLE;
#endif
}

static Isa chosen_isa(void)
{
    Isa best = best_isa();
    Setting wanted = read_setting("ORTHANT_ISA");
    if (!wanted.text[0]) return best;
    for (Isa isa = ISA_PORTABLE; isa <= best; isa++)
        if (isa_names[isa] && strcasecmp(wanted.text, isa_names[isa]) == 0) return isa;
    fprintf(stderr, "orthant: ORTHANT_ISA=%s is not an instruction set of this CPU; using %s\n",
            wanted.text, isa_names[best]);
    return best;
}

static void read_settings(void)
{
    long level2_bytes = sysconf(_SC_LEVEL2_CACHE_SIZE);
    process_settings.level2_bytes =
        clamp(level2_bytes > 0 ? level2_bytes : 1 << 19, 1 << 18, 1 << 21);
    process_settings.shrunken = strcmp(read_setting("ORTHANT_TEST_SHRINK").text, "1") == 0;
    atomic_store(&process_settings.isa, chosen_isa());
}

void load_settings(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
}

EXPORT const char *orthant_isa(void) { return isa_names[settings()->isa]; }
EXPORT const char *orthant_version(void) { return ORTHANT_VERSION; }

/* 0 if the variable is unset or makes no sense. OpenMP's lists, such as "4,2", give their head. */
static Index thread_count_from(const char *name)
{
    Setting setting = read_setting(name);
    if (!setting.text[0]) return 0;
    char *end;
    long count = strtol(setting.text, &end, 10);
    if (count > 0 && (*end == '\0' || *end == ',')) return count;
    fprintf(stderr, "orthant: %s=%s is not a positive number; ignoring it\n", name, setting.text);
    return 0;
}

static bool read_line(const char *folder, const char *name, char *line, int size)
{
    char path[640];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) return false;
    bool found = fgets(line, size, file) != NULL;
    fclose(file);
    return found;
}

static Index cpus_within(long quota, long period)
{
    return quota > 0 && period > 0 ? ceil_div(quota, period) : MAX_THREADS;
}

static Index cgroup_cpu_limit(void)
{
    char line[512], period[32], folder[560];
    if (read_line("/sys/fs/cgroup/cpu", "cpu.cfs_quota_us", line, sizeof line) &&
        read_line("/sys/fs/cgroup/cpu", "cpu.cfs_period_us", period, sizeof period))
        return cpus_within(strtol(line, NULL, 10), strtol(period, NULL, 10));

    /* Version 2: the tightest quota from this process's group up to the root. */
    if (!read_line("/proc/self", "cgroup", line, sizeof line) || strncmp(line, "0::", 3) != 0)
        return MAX_THREADS;
    snprintf(folder, sizeof folder, "/sys/fs/cgroup%.*s", (int)strcspn(line + 3, "\n"), line + 3);
    Index limit = MAX_THREADS;
    for (; strlen(folder) >= strlen("/sys/fs/cgroup"); *strrchr(folder, '/') = '\0') {
        if (!read_line(folder, "cpu.max", line, sizeof line)) continue;
        char *rest;
        long quota = strtol(line, &rest, 10);
        limit = min(limit, cpus_within(quota, strtol(rest, NULL, 10)));
    }
    return limit;
}

/* How many ranks of a message-passing job its launcher says are on this machine. */
static Index ranks_here(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS",
                                        "SLURM_STEP_TASKS_PER_NODE"};
    for (Index i = 0; i < COUNT_OF(names); i++) {
        long ranks = strtol(read_setting(names[i]).text, NULL, 10); /* Slurm's is "4(x2),3" */
        if (ranks > 0) return min(ranks, MAX_THREADS);
    }
    return 1;
}

static Index cpus_allowed_to(pid_t process)
{
    cpu_set_t allowed;
    return sched_getaffinity(process, sizeof allowed, &allowed) ? MAX_THREADS : CPU_COUNT(&allowed);
}

/* A rank, with any script around it, is a process group whose parent is the launcher. */
static Index launchers_cpus(void)
{
    char folder[32], line[512];
    snprintf(folder, sizeof folder, "/proc/%d", (int)getpgrp());
    const char *name_end = read_line(folder, "stat", line, sizeof line) ? strrchr(line, ')') : NULL;
    long launcher = name_end ? strtol(name_end + strlen(") S"), NULL, 10) : 0;
    return launcher > 0 ? cpus_allowed_to((pid_t)launcher) : MAX_THREADS;
}

/* The launcher spreads its ranks evenly over groups of CPUs, each as large as this rank's mask. */
static Index share_of_a_rank(Index ranks, Index online, Index allowed, Index quota)
{
    Index groups = max(min(launchers_cpus(), online) / allowed, 1);
    return max(min(allowed / ceil_div(ranks, groups), quota / ranks), 1);
}

ThreadCount default_thread_count(void)
{
    static const char *const names[] = {"ORTHANT_NUM_THREADS", "OPENBLAS_NUM_THREADS",
                                        "MKL_NUM_THREADS", "OMP_NUM_THREADS"};
    for (Index i = 0; i < COUNT_OF(names); i++) {
        Index count = thread_count_from(names[i]);
        if (count) return (ThreadCount){min(count, MAX_THREADS), names[i]};
    }
    Index online = clamp(sysconf(_SC_NPROCESSORS_ONLN), 1, MAX_THREADS);
    Index allowed = min(cpus_allowed_to(0), online), quota = cgroup_cpu_limit(),
          ranks = ranks_here();
    Index share = ranks > 1 ? share_of_a_rank(ranks, online, allowed, quota) : online;
    if (share < min(allowed, quota)) return (ThreadCount){share, "the MPI ranks on this machine"};
    if (quota < allowed) return (ThreadCount){quota, "the cgroup's CPU quota"};
    return (ThreadCount){allowed, allowed < online ? "the affinity mask" : "the CPUs online"};
}
