/* The console and the exit status, through QEMU or a debug probe. On a board with neither, replace
 * this file by one that writes to a UART. */
#include "board.h"

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define TRAP "bkpt 0xab"
#elif defined(__thumb__)
#define TRAP "svc 0xab"
#else
#define TRAP "svc 0x123456"
#endif

enum { WRITE_STRING = 0x04, EXIT_WITH_STATUS = 0x20, APPLICATION_EXIT = 0x20026 };

static void ask_host(uint32_t operation, const void *argument)
{
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;

    __asm__ volatile(TRAP : "+r"(r0) : "r"(r1) : "lr", "memory");
}

void board_write(const char *text)
{
    ask_host(WRITE_STRING, text);
}

void board_exit(int status)
{
    const uint32_t reason[2] = {APPLICATION_EXIT, (uint32_t)status};

    for (;;) {
        ask_host(EXIT_WITH_STATUS, reason);
    }
}
