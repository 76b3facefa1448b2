/* Prints the library's settings. With FAKE_ROOT, it finds the system's files under that folder. */
#include <lapacke.h>
#include <orthant.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

FILE *fopen(const char *filename, const char *modes)
{
    __typeof__(fopen) *open_file = dlsym(RTLD_NEXT, "fopen");
    const char *root = getenv("FAKE_ROOT");
    char path[1024];
    snprintf(path, sizeof path, "%s%s", root ? root : "", filename);
    return open_file(path, modes);
}

int main(void)
{
    printf("%s %s %d %d", orthant_version(), orthant_isa(), LAPACKE_get_nancheck(),
           orthant_get_num_threads());
    orthant_set_num_threads(7);
    printf(" %d", orthant_get_num_threads());
    orthant_set_num_threads(0);
    printf(" %d\n", orthant_get_num_threads());
    return 0;
}
