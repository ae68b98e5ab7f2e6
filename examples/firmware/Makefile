# A whole image around a generated folder, with no C library. `make run` boots it under QEMU.
#
#   make run BOARD=mps2-an386 TOOLCHAIN=clang OPTIMISE='-O2 -flto'
BOARD ?= microbit
TOOLCHAIN ?= $(if $(shell command -v arm-none-eabi-gcc),gcc,clang)
OPTIMISE ?= -Os
LIMBSMITH ?= limbsmith
BUILD ?= build

ifeq ($(BOARD),microbit)
  TARGET := cortex-m0plus
  CPU := -mcpu=cortex-m0 -mthumb
  START := vectors_cortex_m.c
  SCRIPT := boards/microbit.ld
else ifeq ($(BOARD),mps2-an385)
  TARGET := cortex-m3
  CPU := -mcpu=cortex-m3 -mthumb
  START := vectors_cortex_m.c
  SCRIPT := boards/mps2.ld
else ifeq ($(BOARD),mps2-an386)
  TARGET := cortex-m4f
  CPU := -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard
  START := vectors_cortex_m.c
  SCRIPT := boards/mps2.ld
else ifeq ($(BOARD),versatilepb)
  TARGET := armv5
  CPU := -mcpu=arm926ej-s -marm
  START := vectors_arm.S
  SCRIPT := boards/versatilepb.ld
else ifeq ($(BOARD),vexpress-a9)
  TARGET := armv7-a
  CPU := -mcpu=cortex-a9 -mthumb -mfloat-abi=soft
  START := vectors_arm.S
  SCRIPT := boards/vexpress.ld
else
  $(error BOARD is '$(BOARD)', not microbit, mps2-an385, mps2-an386, versatilepb or vexpress-a9)
endif

ifeq ($(TOOLCHAIN),gcc)
  CC := arm-none-eabi-gcc
else ifeq ($(TOOLCHAIN),clang)
  CC := clang --target=arm-none-eabi
else
  $(error TOOLCHAIN is '$(TOOLCHAIN)', not gcc or clang)
endif

need = $(if $(shell command -v $(1)),,$(error $(1) is not installed (apt install $(2))))

# In your own tree, generate the folder once, commit it, and name it here.
FOLDER ?= $(BUILD)/$(TARGET)/bn254
OUT := $(BUILD)/$(BOARD)-$(TOOLCHAIN)

.PHONY: all run clean FORCE
all: $(OUT)/firmware.elf

ifneq ($(MAKECMDGOALS),clean)
  $(call need,$(firstword $(CC)),gcc-arm-none-eabi)
  include $(FOLDER)/bn254.mk
endif

$(FOLDER)/bn254.mk:
	$(LIMBSMITH) gen bn254 --target $(TARGET) --profile small -o $(FOLDER) > /dev/null

SOURCES := main.c start.c semihosting.c format.c $(START) $(BN254_SOURCES)
OBJECTS := $(patsubst %,$(OUT)/%.o,$(notdir $(SOURCES)))
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Werror
FLAGS := $(CPU) $(OPTIMISE) -g -ffreestanding $(WARNINGS) -I$(BN254_DIR)
VPATH := $(BN254_DIR)

$(OUT)/%.o: % $(OUT)/flags
	@$(CC) $(FLAGS) -MMD -c $< -o $@

# Changes only when the flags do, and then everything is compiled again.
$(OUT)/flags: FORCE
	@mkdir -p $(OUT)
	@echo '$(FLAGS)' | cmp -s - $@ || echo '$(FLAGS)' > $@

$(OUT)/firmware.elf: $(OBJECTS) $(SCRIPT) sections.ld
	@$(CC) $(CPU) $(OPTIMISE) -nostdlib -T $(SCRIPT) -Wl,--gc-sections $(OBJECTS) -o $@
	@echo 'Linked $@'

NO_SOUND := -audiodev none,id=none -global pl041.audiodev=none
run: $(OUT)/firmware.elf
	$(call need,qemu-system-arm,qemu-system-arm)
	qemu-system-arm -M $(BOARD) -display none -serial null -monitor none -nic none \
	    $(if $(filter %.S,$(START)),$(NO_SOUND)) -semihosting -kernel $<

clean:
	rm -rf $(OUT)

-include $(OBJECTS:.o=.d)
