# A bootloader that accepts an update only if two signers have both signed it, with BLS12-381.
# `make run` makes their keys, signs an image, and boots with the good update and with bad ones.
# It takes the options of ../firmware/Makefile.
NAME := ota
PREFIX := OTA
CURVE := bls12_381 --protocols bls --profile small
GEN := $(CURVE) --only bls_minsig_start,bls_minsig_update,bls_minsig_verify_finish

# The update lies in the 128 KiB of flash that follow the bootloader's.
SLOT = $(if $(filter vexpress-a9,$(BOARD)),0x60020000,0x20000)
PROGRAM := bootloader.c
PROGRAM_FLAGS = -I$(VENDOR) -DSLOT_ADDRESS=$(SLOT)u -DSLOT_BYTES=0x20000u
VENDOR = $(BUILD)/vendor

include ../firmware/image.mk

.DELETE_ON_ERROR:

# The vendor's side: a program for this machine, from a folder of portable C.
HOST_CC ?= cc
HOST_FOLDER := $(BUILD)/c32/$(NAME)
SIGNER := $(VENDOR)/signer
SIGNERS := builder releaser
SIGNING := public_key pop_prove pop_verify aggregate_keys aggregate_signatures start update \
    sign_finish

$(HOST_FOLDER)/$(NAME).h:
	@echo 'Building the signer for this machine'
	@$(LIMBSMITH) gen $(CURVE) --only bls_keygen_random $(SIGNING:%=--only bls_minsig_%) \
	    --name $(NAME) --target c32 -o $(@D) > /dev/null

$(SIGNER): signer.c package.h $(HOST_FOLDER)/$(NAME).h
	$(call need,$(firstword $(HOST_CC)),gcc)
	@mkdir -p $(@D)
	@$(HOST_CC) -O1 $(WARNINGS) -I$(HOST_FOLDER) $< $(HOST_FOLDER)/*.c -o $@

$(SIGNERS:%=$(VENDOR)/%.secret) $(VENDOR)/stranger.secret: | $(SIGNER)
	@echo 'Making a key for the $(basename $(@F))'
	@umask 077; $(SIGNER) secret > $@

$(SIGNERS:%=$(VENDOR)/%.public): %.public: %.secret $(SIGNER)
	@$(SIGNER) public $< > $@

$(VENDOR)/vendor_key.inc: $(SIGNERS:%=$(VENDOR)/%.public)
	@$(SIGNER) vendor-key $^ > $@

$(OUT)/bootloader.c.o: $(VENDOR)/vendor_key.inc

# A stand-in for an application, six times the micro:bit's RAM; and the same with one bit changed.
$(VENDOR)/image: | $(SIGNER)
	@seq 18500 > $@

$(VENDOR)/tampered-image: $(VENDOR)/image
	@sed 's/^12344$$/12345/' $< > $@

SIGNATURES := $(SIGNERS:%=$(VENDOR)/%.signature)
$(SIGNATURES) $(VENDOR)/stranger.signature: %.signature: %.secret $(VENDOR)/image $(SIGNER)
	@echo 'Signing the image as the $(*F)'
	@$(SIGNER) sign $< $(VENDOR)/image > $@

$(VENDOR)/good.update: $(VENDOR)/image $(SIGNATURES)
$(VENDOR)/tampered.update: $(VENDOR)/tampered-image $(SIGNATURES)
$(VENDOR)/half-signed.update: $(VENDOR)/image $(firstword $(SIGNATURES))
$(VENDOR)/forged.update: $(VENDOR)/image $(firstword $(SIGNATURES)) $(VENDOR)/stranger.signature

BAD := tampered half-signed forged
UPDATES := $(patsubst %,$(VENDOR)/%.update,good $(BAD))
$(UPDATES):
	@$(SIGNER) pack $^ > $@

# Boot with an update in the slot, and fail on any exit status but the one given. The firmware
# writes the last line, which may follow warnings of QEMU's.
boot = said=$$($(BOOT) -device loader,file=$(VENDOR)/$(1).update,addr=$(SLOT),force-raw=on 2>&1); \
    status=$$?; echo "$$said" | sed "\$$s/^/$$(printf '%-21s' '$(1) update:')/"; test $$status = $(2)

run: $(OUT)/firmware.elf $(UPDATES)
	@$(call boot,good,0)
	@$(foreach x,$(BAD),{ $(call boot,$(x),3); } &&) true
