/* Preloaded, this replaces aligned_alloc(), which is where all scratch memory comes from. */
#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Requests are numbered from 0, and those in [refused_from, refused_to) fail. */
struct {
    atomic_long requests, refused_from, refused_to, filling;
} heap_probe;

void *aligned_alloc(size_t alignment, size_t size)
{
    long number = heap_probe.requests++;
    if (number >= heap_probe.refused_from && number < heap_probe.refused_to) {
        errno = ENOMEM;
        return NULL;
    }
    void *memory = memalign(alignment, size);
    return memory ? memset(memory, (int)heap_probe.filling, size) : NULL;
}
