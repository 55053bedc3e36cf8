#ifndef CORE_POPCOUNT_H
#define CORE_POPCOUNT_H

#include <stdint.h> /* defines __GLIBC__ */

/*
 * On x86-64, gcc's popcount is a library call unless the function is compiled again for
 * processors that have the instruction. ThreadSanitizer cannot run the code that picks between
 * them.
 */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define FAST_POPCOUNT __attribute__((target_clones("popcnt", "default")))
#else
#define FAST_POPCOUNT
#endif

#endif
