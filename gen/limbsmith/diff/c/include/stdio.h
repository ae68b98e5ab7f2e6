#pragma once
#include <stddef.h>

#define EOF (-1)

typedef struct file FILE;
extern FILE *stdout, *stderr;

int printf(const char *format, ...);
int fprintf(FILE *file, const char *format, ...);
int puts(const char *text);
int fputs(const char *text, FILE *file);
int putchar(int letter);
int fputc(int letter, FILE *file);
size_t fwrite(const void *items, size_t size, size_t count, FILE *file);
int fflush(FILE *file);
