/* For programs that say nothing unless something is wrong. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define expect(condition)                                                                          \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: not %s\n", __LINE__, #condition), abort()))

typedef struct {
    const char *name;
    void (*run)(void);
} Case;

#define CASE(function)                                                                             \
    {                                                                                              \
#function, function                                                                        \
    }
#define run_named(cases, name) run_case(cases, sizeof(cases) / sizeof *(cases), name)

static inline int run_case(const Case *cases, size_t count, const char *name)
{
    for (size_t i = 0; i < count && name; i++)
        if (strcmp(cases[i].name, name) == 0) return cases[i].run(), 0;
    return 2;
}

/* A number from /proc/self/status, such as "Threads:". */
static inline long process_status(const char *label)
{
    FILE *file = fopen("/proc/self/status", "r");
    char line[256];
    long value = -1;
    while (fgets(line, sizeof line, file))
        if (strncmp(line, label, strlen(label)) == 0)
            value = strtol(line + strlen(label), NULL, 10);
    fclose(file);
    return value;
}
