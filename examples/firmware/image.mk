# The boards, the toolchains, and the rules that link a program with a generated folder. First set:
#
#   NAME, PREFIX   the folder's name, and the same in upper case
#   GEN            the arguments of `limbsmith gen` that make it, but for its name, target and place
#   PROGRAM        your sources, and PROGRAM_FLAGS if they need any
#
# Then $(OUT)/firmware.elf is the image, and $(BOOT) is the command that runs it under QEMU.
SUPPORT := $(dir $(lastword $(MAKEFILE_LIST)))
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
FOLDER ?= $(BUILD)/$(TARGET)/$(NAME)
OUT := $(BUILD)/$(BOARD)-$(TOOLCHAIN)

.PHONY: all run clean FORCE
all: $(OUT)/firmware.elf

ifneq ($(MAKECMDGOALS),clean)
  $(call need,$(firstword $(CC)),gcc-arm-none-eabi)
  include $(FOLDER)/$(NAME).mk
endif

$(FOLDER)/$(NAME).mk:
	$(LIMBSMITH) gen $(GEN) --name $(NAME) --target $(TARGET) -o $(FOLDER) > /dev/null

SOURCES := $(PROGRAM) start.c semihosting.c format.c $(START) $($(PREFIX)_SOURCES)
OBJECTS := $(patsubst %,$(OUT)/%.o,$(notdir $(SOURCES)))
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Werror
FLAGS := $(CPU) $(OPTIMISE) -g -ffreestanding $(WARNINGS) -I$(FOLDER) -I$(SUPPORT) $(PROGRAM_FLAGS)
VPATH := $(FOLDER) $(SUPPORT)

$(OUT)/%.o: % $(OUT)/flags
	@$(CC) $(FLAGS) -MMD -c $< -o $@

# Changes only when the flags do, and then everything is compiled again.
$(OUT)/flags: FORCE
	@mkdir -p $(OUT)
	@echo '$(FLAGS)' | cmp -s - $@ || echo '$(FLAGS)' > $@

$(OUT)/firmware.elf: $(OBJECTS) $(SUPPORT)$(SCRIPT) $(SUPPORT)sections.ld
	@$(CC) $(CPU) $(OPTIMISE) -nostdlib -L$(SUPPORT) -T $(SUPPORT)$(SCRIPT) -Wl,--gc-sections \
	    $(OBJECTS) -o $@
	@echo 'Linked $@'

NO_SOUND := -audiodev none,id=none -global pl041.audiodev=none
BOOT = $(call need,qemu-system-arm,qemu-system-arm)qemu-system-arm -M $(BOARD) -display none \
    -serial null -monitor none -nic none $(if $(filter %.S,$(START)),$(NO_SOUND)) -semihosting \
    -kernel $(OUT)/firmware.elf

clean:
	rm -rf $(OUT)

-include $(OBJECTS:.o=.d)
