/* ARM Versatile/PB, with an ARM926EJ-S. The image is loaded into RAM. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x00400000, LENGTH = 4M
}

PROVIDE(STACK_BYTES = 64K);
INCLUDE sections.ld
