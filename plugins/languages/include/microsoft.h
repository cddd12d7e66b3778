/* What Visual Studio has built in, and asks students to use. */
#ifndef _WIN32
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A size follows each pointer for %s, %c and %[, which scanf does not take. */
static inline int scan_with_sizes_(FILE *file, const char *text, const char *format, ...) {
    void *p[12] = {0};
    const char *at = format;
    int count = 0;
    va_list rest;
    va_start(rest, format);
    while (count < 12 && at && (at = strchr(at, '%'))) {
        int is_stored = *++at != '*' && *at != '%';
        at += strspn(at, "*0123456789hljztL");
        if (!*at) break;
        if (is_stored) p[count++] = va_arg(rest, void *);
        if (is_stored && strchr("sc[", *at)) va_arg(rest, unsigned);
        at = *at == '[' ? strchr(at + 1, ']') : at + 1;
    }
    va_end(rest);
#define POINTERS_ p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11]
    return text ? sscanf(text, format, POINTERS_) : fscanf(file, format, POINTERS_);
}

#define scanf_s(...) scan_with_sizes_(stdin, NULL, __VA_ARGS__)
#define fscanf_s(file, ...) scan_with_sizes_(file, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) scan_with_sizes_(NULL, text, __VA_ARGS__)
#define printf_s printf
#define __int64 long long
#endif
