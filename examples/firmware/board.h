/* What the start-up code gives a program: a console, a way to stop, and gauges of memory. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The program. Its result becomes the exit status. */
int firmware_main(void);

void board_write(const char *text);
void board_write_hex(const uint8_t *bytes, size_t n);
void board_write_number(uint32_t n);
__attribute__((noreturn)) void board_exit(int status);

/* The most bytes of the main stack that have been in use since reset. */
uint32_t board_stack_used(void);

/* The size of the whole image. */
uint32_t board_flash_used(void);

/* For the vector tables. */
__attribute__((noreturn)) void board_start(void);
__attribute__((noreturn)) void board_fault(void);

#ifdef __cplusplus
}
#endif

#endif
