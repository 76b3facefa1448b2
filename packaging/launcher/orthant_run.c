/* orthant-run: starts a program with Orthant preloaded. It lies in the drop-in folder, and finds
 * everything else beside itself. */
#include "orthant.h"

#include <dlfcn.h>
#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OWN_FAILURE = 125, NOT_EXECUTABLE = 126, NOT_FOUND = 127 }; /* as env(1) has them */

static const char usage[] =
    "Usage: orthant-run PROGRAM [ARGUMENT...]  runs a dynamically linked program on Orthant\n"
    "       orthant-run --info                 shows the version, instruction set and threads\n"
    "\n"
    "With ORTHANT_VERBOSE=summary, the program ends by listing the calls that Orthant served.\n";

static char *joined(const char *head, const char *separator, const char *tail)
{
    char *text;
    if (asprintf(&text, "%s%s%s", head, separator, tail) < 0) err(OWN_FAILURE, NULL);
    return text;
}

static char *own_folder(void)
{
    char *path = realpath("/proc/self/exe", NULL);
    if (!path) err(OWN_FAILURE, "/proc/self/exe");
    *strrchr(path, '/') = '\0';
    return path;
}

static void print_info(const char *folder)
{
    char *path = joined(folder, "/", LIBRARY);
    void *library = dlopen(path, RTLD_LAZY);
    if (!library) errx(OWN_FAILURE, "%s", dlerror());
#define ask(function) ((__typeof__(&function))dlsym(library, #function))()
    printf("version:         %s\n", ask(orthant_version));
    printf("library:         %s\n", realpath(path, NULL));
    printf("instruction set: %s\n", ask(orthant_isa));
    printf("threads:         %d (%s)\n", ask(orthant_get_num_threads),
           ask(orthant_num_threads_reason));
}

static void add_to_list(const char *variable, const char *head, const char *tail)
{
    const char *separator = head && *head && tail && *tail ? ":" : "";
    setenv(variable, joined(head ? head : "", separator, tail ? tail : ""), 1);
}

/* Orthant goes after what the user preloads, since a sanitizer's runtime insists on being first. */
static void preload(const char *folder)
{
    static const char *const files[] = {"own-xerbla.so", LIBRARY,        "as-blas.so",
                                        "as-cblas.so",   "as-lapack.so", "as-lapacke.so"};
    if (strchr(folder, ':')) errx(OWN_FAILURE, "the loader cannot use a colon in %s", folder);
    add_to_list("LD_LIBRARY_PATH", folder, getenv("LD_LIBRARY_PATH"));
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        /* The loader would only warn, and leave the program on some other BLAS. */
        const char *path = joined(folder, "/", files[i]);
        if (access(path, R_OK) != 0) err(OWN_FAILURE, "%s", path);
        /* LD_PRELOAD is split at spaces too, unlike the search path. */
        add_to_list("LD_PRELOAD", getenv("LD_PRELOAD"), strchr(path, ' ') ? files[i] : path);
    }
}

int main(int count, char **arguments)
{
    char **command = arguments + 1;
    const char *first = count > 1 ? *command : "";
    if (strcmp(first, "--info") == 0 || strcmp(first, "--version") == 0) {
        print_info(own_folder());
        return 0;
    }
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) return fputs(usage, stdout) < 0;
    if (strcmp(first, "--") == 0) command++;
    else if (*first == '-') errx(OWN_FAILURE, "unknown option %s; try --help", first);
    if (!*command) {
        fputs(usage, stderr);
        return OWN_FAILURE;
    }

    preload(own_folder());
    execvp(*command, command);
    err(errno == ENOENT ? NOT_FOUND : NOT_EXECUTABLE, "%s", *command);
}
