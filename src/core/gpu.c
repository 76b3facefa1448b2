#include "core/gpu.h"

#include "core/settings.h"
#include "core/verbose.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MODULE "orthant-gpu.so"

Index gpu_threshold;

static void *module;

bool gpu_is_forced(void) { return strcasecmp(read_setting("ORTHANT_GPU").text, "always") == 0; }

__attribute__((constructor)) static void read_gpu_setting(void)
{
    if (!gpu_is_forced() && !switch_from("ORTHANT_GPU", false, "0, 1 or always")) return;
    gpu_threshold = tuned(400 * 400 * 400, 5 * 5 * 5);
    takes_detours = true;
}

static void give_up(const char *reason)
{
    static atomic_bool has_spoken;
    if (!atomic_exchange(&has_spoken, true))
        fprintf(stderr, "orthant: GPU: the module cannot be loaded (%s); using the CPU\n", reason);
}

/* The module lies beside the library's real file, not beside a link in the drop-in folder. */
static const char *module_path(char *path)
{
    const char *named = secure_getenv("ORTHANT_GPU_MODULE");
    if (named && named[0]) return named;
    Dl_info self;
    if (!dladdr(&module, &self) || !realpath(self.dli_fname, path)) return MODULE;
    memcpy(strrchr(path, '/') + 1, MODULE, sizeof MODULE);
    return path;
}

static void load_module(void)
{
    /* To name dlopen would draw the linker's warning on every wholly static program. */
    __typeof__(dlopen) *open_library = dlsym(RTLD_DEFAULT, "dlopen");
    char path[PATH_MAX + sizeof MODULE];
    if (open_library) module = open_library(module_path(path), RTLD_NOW | RTLD_LOCAL);
    if (!module) give_up(open_library ? dlerror() : "the program is static");
}

void *gpu_function(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_module);
    void *function = module ? dlsym(module, name) : NULL;
    if (module && !function) give_up(dlerror());
    return function;
}
