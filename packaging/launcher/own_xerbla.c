/* Preloading would put Orthant's xerbla_ ahead of the ones with which R, Octave and NumPy raise
 * their own errors. This one is preloaded before it, and gives them their turn back. */
#include <dlfcn.h>
#include <link.h>
#include <stddef.h>
#include <stdint.h>

typedef void Handler(const char *routine, const int32_t *position, size_t length);

static Handler *handler_seen_by(const char *file)
{
    void *library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) return NULL;
    Handler *handler = (Handler *)dlsym(library, "xerbla_");
    dlclose(library);
    return handler;
}

static void forward(const char *routine, const int32_t *position, size_t length)
{
    Handler *orthants = (Handler *)dlsym(RTLD_NEXT, "xerbla_"), *chosen = orthants;
    for (struct link_map *file = _r_debug.r_map; file && chosen == orthants; file = file->l_next) {
        Handler *handler = handler_seen_by(file->l_name);
        if (handler && handler != forward) chosen = handler;
    }
    chosen(routine, position, length);
}

Handler xerbla_ __attribute__((alias("forward")));
