/* Follows a board's MEMORY and STACK_BYTES. The stack lies at the start of RAM, so that an overflow
 * runs out of memory instead of into the variables. */
ENTRY(Reset_Handler)

SECTIONS
{
    .text : {
        KEEP(*(.vectors))
        *(.text .text.*)
    } > FLASH

    .rodata : { *(.rodata .rodata.*) } > FLASH

    .stack (NOLOAD) : ALIGN(8) {
        stack_limit = .;
        . += STACK_BYTES;
        stack_top = .;
    } > RAM

    .data : ALIGN(4) {
        data_start = .;
        *(.data .data.*)
        . = ALIGN(4);
        data_end = .;
    } > RAM AT > FLASH
    data_load = LOADADDR(.data);
    flash_start = ORIGIN(FLASH);
    flash_end = data_load + SIZEOF(.data);

    .bss (NOLOAD) : ALIGN(4) {
        bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(4);
        bss_end = .;
    } > RAM

    /DISCARD/ : { *(.ARM.exidx*) }
}
