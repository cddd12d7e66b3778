/* Only what console programs include it for. */
#pragma once
#include <stdlib.h>
#define CP_UTF8 65001
static inline void Sleep(unsigned long milliseconds) {}
static inline int SetConsoleCP(unsigned page) { return 1; }
static inline int SetConsoleOutputCP(unsigned page) { return 1; }
#define STD_OUTPUT_HANDLE (-11)
typedef void *HANDLE;
static inline HANDLE GetStdHandle(int which) { return 0; }
static inline int SetConsoleTextAttribute(HANDLE console, int colour) { return 1; }
#ifndef __cplusplus
#define max(a, b) ((a) > (b) ? (a) : (b))
#define min(a, b) ((a) < (b) ? (a) : (b))
#endif
