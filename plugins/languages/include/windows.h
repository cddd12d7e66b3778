/* Only what console programs include it for. */
#pragma once
#include <stdlib.h>
#define CP_UTF8 65001
static inline void Sleep(unsigned long milliseconds) {}
static inline int SetConsoleCP(unsigned page) { return 1; }
static inline int SetConsoleOutputCP(unsigned page) { return 1; }
