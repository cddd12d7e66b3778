/* Linked into a program that is built with checks. It must be valid as any version of C or C++. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdlib.h>
#ifdef __linux__
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unwind.h>
#endif
#ifdef __cplusplus
extern "C" {
#endif

/* A confined program cannot read the environment from /proc, so the options are compiled in. */
const char *__asan_default_options(void) {
    return "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=16";
}
const char *__ubsan_default_options(void) { return "print_stacktrace=1"; }

#ifdef __linux__
/* With ALGOGRADER_SAMPLE_MS, look at the stack in the second half of that time, and then end. */
enum { SAMPLES = 16, DEPTH = 32 };
static _Unwind_Ptr stacks[SAMPLES][DEPTH];
static int taken, depth;
void __sanitizer_symbolize_pc(void *, const char *, char *, size_t);

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *unused) {
    int is_exact = 0;
    _Unwind_Ptr address = _Unwind_GetIPInfo(context, &is_exact);
    (void)unused;
    /* The symboliser steps back, as from a return address, which could leave a short loop. */
    stacks[taken][depth++] = address + (is_exact != 0);
    return depth < DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void sample(int number) {
    static char places[8192]; /* One for each inlined call, and then an empty one. */
    const char *place;
    (void)number;
    depth = 0;
    _Unwind_Backtrace(note_frame, NULL);
    if (++taken < SAMPLES) return;
    for (taken = 0; taken < SAMPLES; taken++) {
        fprintf(stderr, "\nSampled stack:\n");
        for (depth = 0; depth < DEPTH && stacks[taken][depth]; depth++) {
            memset(places, 0, sizeof places);
            __sanitizer_symbolize_pc((void *)stacks[taken][depth], "%s:%l", places, 8000);
            for (place = places; *place; place += strlen(place) + 1)
                if (strncmp(place, "/usr/", 5)) fprintf(stderr, " at %s\n", place);
        }
    }
    _Exit(0);
}

__attribute__((constructor)) static void start_sampling(void) {
    const char *setting = getenv("ALGOGRADER_SAMPLE_MS");
    struct itimerval timer;
    long half;
    if (!setting) return;
    half = atol(setting) * 500;
    timer.it_value.tv_sec = half / 1000000;
    timer.it_value.tv_usec = half % 1000000;
    timer.it_interval.tv_sec = half / SAMPLES / 1000000;
    timer.it_interval.tv_usec = half / SAMPLES % 1000000;
    signal(SIGPROF, sample);
    setitimer(ITIMER_PROF, &timer, NULL);
}
#endif

#ifdef __cplusplus
}
#endif
