/* ARM MPS2, with the Cortex-M3 of AN385 or the Cortex-M4 of AN386. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}

PROVIDE(STACK_BYTES = 64K);
INCLUDE sections.ld
