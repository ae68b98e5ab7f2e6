/* These headers stand in where a cross compiler has no C library. support.c has the functions. */
#pragma once
#include <stddef.h>

void *memcpy(void *to, const void *from, size_t n);
void *memmove(void *to, const void *from, size_t n);
void *memset(void *to, int byte, size_t n);
int memcmp(const void *first, const void *second, size_t n);
size_t strlen(const char *text);
int strcmp(const char *first, const char *second);
void explicit_bzero(void *to, size_t n);
