# A whole image around a generated folder, with no C library. `make run` boots it under QEMU.
#
#   make run BOARD=mps2-an386 TOOLCHAIN=clang OPTIMISE='-O2 -flto'
NAME := bn254
PREFIX := BN254
GEN := bn254 --profile small
PROGRAM := main.c

include image.mk

run: $(OUT)/firmware.elf
	$(BOOT)
