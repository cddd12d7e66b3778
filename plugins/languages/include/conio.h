/* No person is at the keyboard, so nothing waits for a key or clears the screen. */
#pragma once
#include <stdio.h>
static inline int getch(void) { return getchar(); }
static inline int _getch(void) { return getchar(); }
static inline int getche(void) { return getchar(); }
static inline int _getche(void) { return getchar(); }
static inline void clrscr(void) {}
static inline int kbhit(void) { return 1; }
static inline int _kbhit(void) { return 1; }
