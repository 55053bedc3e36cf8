/* Compiles a file into the program. The Makefile makes the object depend on the file. */
#ifndef CORE_EMBED_H
#define CORE_EMBED_H

/* Defines `name`, the file's bytes followed by a NUL, and `name_end`, the address of that NUL. */
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n.balign 8\n" #name ":\n.incbin \"" path "\"\n" #name "_end:\n"  \
            ".byte 0\n.popsection");                                                               \
    __attribute__((visibility("hidden"))) extern const char(name)[], name##_end[]

#define EMBEDDED_SIZE(name) ((size_t)(name##_end - (name)))

#endif
