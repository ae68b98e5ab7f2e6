/* board.h for a static x86-64 Linux program with no library. */
#include "board.h"

enum { WRITE = 1, EXIT = 60 };

static void ask_kernel(long call, long first, const char *second, long third)
{
    __asm__ volatile("syscall"
                     : "+a"(call)
                     : "D"(first), "S"(second), "d"(third)
                     : "rcx", "r11", "memory");
}

void board_write(const char *text)
{
    for (; *text != '\0'; text++) {
        ask_kernel(WRITE, 1, text, 1);
    }
}

void board_exit(int status)
{
    for (;;) {
        ask_kernel(EXIT, status, NULL, 0);
    }
}

__attribute__((force_align_arg_pointer, used)) void _start(void)
{
    board_exit(firmware_main());
}
