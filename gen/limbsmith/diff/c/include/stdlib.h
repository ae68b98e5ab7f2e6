#pragma once
#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define alloca __builtin_alloca

void *malloc(size_t n);
void *calloc(size_t count, size_t size);
void free(void *block);
__attribute__((noreturn)) void abort(void);
__attribute__((noreturn)) void exit(int status);
