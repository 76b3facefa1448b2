/* Calls and times one library's routines for another process (remote.py), so that each library of
 * a race has a process to itself, and a cross-built one can be tested under an emulator.
 *
 *     call_server LIBRARY...
 *
 * Requests come on stdin and replies go to stdout, as 64-bit words and raw bytes. A call is built
 * from the rule that x86-64 and AArch64 share: integers and pointers fill one sequence of places,
 * floating-point values another, and a callee ignores the places beyond its own. */
#include <dlfcn.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

enum { MAX_WORDS = 40, MAX_FLOATS = 8, ALIGNMENT = 64, FROM_ANOTHER_ROUTINE = -1 };
enum { LOAD, CALL, TIME };
enum { WORD, FLOAT, INPUT, OUTPUT, RESTORED_OUTPUT };

typedef int64_t Word;

typedef struct {
    double first, second;
} FloatPair;

typedef struct {
    char *data, *original;
    size_t shared; /* the leading bytes that travel between the processes */
    bool is_output;
} Array;

static struct {
    char symbol[64];
    void (*function)(void);
    Word words[MAX_WORDS];
    double floats[MAX_FLOATS];
    Array arrays[MAX_WORDS];
    int word_count, array_count;
    bool returns_floats;
    union {
        Word word;
        FloatPair floats;
    } result;
} call;

static FILE *replies;

/* These replace the library's error handlers, if the server is linked with -rdynamic. */
static Word blamed;

static void blame(const char *routine, size_t length, const char *suffix, Word position)
{
    while (length > 0 && routine[length - 1] == ' ') length--;
    bool is_own =
        !strncasecmp(routine, call.symbol, length) && !strcmp(call.symbol + length, suffix);
    blamed = is_own ? position : FROM_ANOTHER_ROUTINE;
}

void xerbla_(const char *routine, const int32_t *position, size_t length)
{
    blame(routine, length, "_", *position);
}

void xerbla_64_(const char *routine, const int64_t *position, size_t length)
{
    blame(routine, length, "_64_", *position);
}

void cblas_xerbla(int32_t position) { blamed = position; }
void cblas_xerbla_64(int64_t position) { blamed = position; }

void LAPACKE_xerbla(const char *routine, int32_t info)
{
    (void)routine;
    blamed = -info;
}

void LAPACKE_xerbla_64(const char *routine, int64_t info)
{
    (void)routine;
    blamed = -info;
}

static void fail(const char *reason)
{
    fprintf(stderr, "call_server: %s\n", reason);
    exit(1);
}

static void receive(void *data, size_t bytes)
{
    if (fread(data, 1, bytes, stdin) != bytes) fail("the request ends early");
}

static Word receive_word(void)
{
    Word word;
    receive(&word, sizeof word);
    return word;
}

static void reply(const void *data, size_t bytes) { fwrite(data, 1, bytes, replies); }

static char *allocate(size_t bytes)
{
    char *memory = aligned_alloc(ALIGNMENT, (bytes / ALIGNMENT + 1) * ALIGNMENT);
    if (!memory) fail("out of memory");
    return memory;
}

static Word receive_array(Word kind)
{
    size_t bytes = receive_word(), shared = receive_word(), offset = receive_word();
    Array array = {allocate(bytes), NULL, shared, kind != INPUT};
    receive(array.data, shared);
    if (kind == RESTORED_OUTPUT) array.original = memcpy(allocate(shared), array.data, shared);
    call.arrays[call.array_count++] = array;
    return (Word)(array.data + offset);
}

/* Replies with whether the symbol exists. */
static void load(void)
{
    for (int i = 0; i < call.array_count; i++) {
        free(call.arrays[i].data);
        free(call.arrays[i].original);
    }
    memset(&call, 0, sizeof call);

    receive(call.symbol, sizeof call.symbol);
    call.function = (void (*)(void))dlsym(RTLD_DEFAULT, call.symbol);
    call.returns_floats = receive_word();
    int float_count = 0;
    for (Word left = receive_word(); left > 0; left--) {
        if (call.word_count == MAX_WORDS || float_count == MAX_FLOATS) fail("too many arguments");
        Word kind = receive_word();
        if (kind == FLOAT) receive(&call.floats[float_count++], sizeof(double));
        else call.words[call.word_count++] = kind == WORD ? receive_word() : receive_array(kind);
    }
    reply(&(Word){call.function != NULL}, sizeof(Word));
}

#define EIGHT(type) type, type, type, type, type, type, type, type
#define FROM(a, i)                                                                                 \
    (a)[i], (a)[(i) + 1], (a)[(i) + 2], (a)[(i) + 3], (a)[(i) + 4], (a)[(i) + 5], (a)[(i) + 6],    \
        (a)[(i) + 7]

static inline void invoke(void)
{
    typedef Word Short(EIGHT(double), EIGHT(Word));
    typedef Word Medium(EIGHT(double), EIGHT(Word), EIGHT(Word));
    typedef Word Long(EIGHT(double), EIGHT(Word), EIGHT(Word), EIGHT(Word), EIGHT(Word),
                      EIGHT(Word));
    typedef FloatPair Floating(EIGHT(double), EIGHT(Word), EIGHT(Word));
    const double *f = call.floats;
    const Word *w = call.words;
    if (call.returns_floats)
        call.result.floats = ((Floating *)call.function)(FROM(f, 0), FROM(w, 0), FROM(w, 8));
    else if (call.word_count <= 8)
        call.result.word = ((Short *)call.function)(FROM(f, 0), FROM(w, 0));
    else if (call.word_count <= 16)
        call.result.word = ((Medium *)call.function)(FROM(f, 0), FROM(w, 0), FROM(w, 8));
    else
        call.result.word = ((Long *)call.function)(FROM(f, 0), FROM(w, 0), FROM(w, 8), FROM(w, 16),
                                                   FROM(w, 24), FROM(w, 32));
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Replies with the time, the result, the argument that was blamed, and the output arrays. */
static void call_once(void)
{
    blamed = 0;
    double start = now();
    invoke();
    reply(&(double){now() - start}, sizeof(double));
    reply(&call.result, sizeof call.result);
    reply(&blamed, sizeof blamed);
    for (int i = 0; i < call.array_count; i++)
        if (call.arrays[i].is_output) reply(call.arrays[i].data, call.arrays[i].shared);
}

static Array restored[MAX_WORDS];
static int restored_count;

static inline void restore(void)
{
    for (int i = 0; i < restored_count; i++)
        memcpy(restored[i].data, restored[i].original, restored[i].shared);
}

/* The first restoration is not timed, so a batch of one times the call alone. */
static double time_batch(Word count, bool calls)
{
    restore();
    double start = now();
    for (Word i = 0; i < count; i++) {
        if (i > 0) restore();
        if (calls) invoke();
    }
    return now() - start;
}

/* Replies with the seconds per call in the best batch, less the best time of its restorations. */
static void time_calls(void)
{
    const double long_enough = 50e-6; /* to hide the cost of reading the clock */
    double budget;
    receive(&budget, sizeof budget);
    restored_count = 0;
    for (int i = 0; i < call.array_count; i++)
        if (call.arrays[i].original) restored[restored_count++] = call.arrays[i];

    double end = now() + budget, best = INFINITY, overhead = INFINITY;
    Word count = 1;
    while (best == INFINITY || now() < end) {
        double seconds = time_batch(count, true);
        if (seconds < long_enough) {
            count *= 2;
            best = overhead = INFINITY;
            continue;
        }
        best = fmin(best, seconds);
        overhead = count > 1 ? fmin(overhead, time_batch(count, false)) : 0;
    }
    reply(&(double){(best - overhead) / (double)count}, sizeof(double));
}

int main(int argc, char **argv)
{
    /* Some error handlers print to stdout. */
    replies = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    for (int i = 1; i < argc; i++)
        if (!dlopen(argv[i], RTLD_LAZY | RTLD_GLOBAL)) fail(dlerror());

    for (Word request; fread(&request, sizeof request, 1, stdin) == 1; fflush(replies)) {
        if (request == LOAD) load();
        else if (request == CALL) call_once();
        else time_calls();
    }
    return 0;
}
