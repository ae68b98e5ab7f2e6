/* Calls a pairing in a loop, with its operands off the stack, and writes the stack's high mark. */
#include "board.h"
#include "x.h"

static volatile int rounds = 2;

int firmware_main(void)
{
    static x_g1 p;
    static x_g2 q;
    static x_gt e;
    uint32_t used;

    x_g1_generator(&p);
    x_g2_generator(&q);
    for (int i = 0; i < rounds; i++) {
        x_pairing(&e, &p, &q);
    }
    used = board_stack_used();
    board_write("stack ");
    board_write_number(used);
    return x_gt_is_one(&e);
}
