/* ARM Versatile Express, with a Cortex-A9. The image is loaded into RAM. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x60000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x60400000, LENGTH = 4M
}

PROVIDE(STACK_BYTES = 64K);
INCLUDE sections.ld
