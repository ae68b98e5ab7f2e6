/* Numbers on the console. Nothing divides, since a Cortex-M0 would need a library for that. */
#include "board.h"

static void write_digit(uint32_t digit)
{
    const char text[2] = {"0123456789abcdef"[digit], '\0'};

    board_write(text);
}

void board_write_hex(const uint8_t *bytes, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        write_digit(bytes[i] >> 4);
        write_digit(bytes[i] & 15u);
    }
}

void board_write_number(uint32_t n)
{
    static const uint32_t units[] = {
            1000000000, 100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};
    volatile uint32_t rest = n; /* or the subtractions would be turned into a division */

    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        uint32_t digit = 0;

        for (; rest >= units[i]; rest = rest - units[i]) {
            digit++;
        }
        if (n >= units[i] || units[i] == 1) {
            write_digit(digit);
        }
    }
}
