/* Calls one kernel, so that the linker may drop all else. */
#include "board.h"
#include "x.h"

int firmware_main(void)
{
    static x_fp a;

    x_fp_add(&a, &a, &a);
    return (int)a.limb[0];
}
