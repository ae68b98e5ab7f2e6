# Needs Python 3.11 and make. Everything else is installed into .venv, without root.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
READY := $(VENV)/ready
CAMPAIGN := PYTHONPATH=tests $(BIN)/python -m campaigns

# Without Clang and an ARM linker, or both GCCs, a Clang from PyPI is installed as well.
has = $(shell command -v $(1) 2>/dev/null)
SYSTEM_CLANG := $(and $(call has,clang),$(or $(call has,ld.lld),$(call has,arm-none-eabi-ld)))
SYSTEM_GCC := $(and $(call has,gcc),$(call has,arm-none-eabi-gcc))
WITH_TOOLCHAIN := dev,toolchain
EXTRAS := $(if $(or $(SYSTEM_CLANG),$(SYSTEM_GCC)),dev,$(WITH_TOOLCHAIN))

C_SOURCES = $(shell find runtime gen bench tests examples -name '*.[ch]')

.PHONY: all test test-slow test-all test-curves test-firmware test-diff mutants faults bench lint clean
.PHONY: test-eta eta-example carry-mutants example pairing-example isogeny-example firmware-example
.PHONY: test-long gf-mutants test-docs test-protocols test-assists signed-update-example

all: $(READY)
	@$(BIN)/python examples/four_cores.py out

test: $(READY)
	$(BIN)/python -m pytest -q -n 2 --dist loadfile -m "not slow and not long" $(ARGS)

# Whole programs, the examples, an installed copy, fuzzing, sanitizers, and mutants for the prover.
test-slow: $(READY)
	$(BIN)/python -m pytest -q -n 2 --dist loadfile -m "slow and not long" $(ARGS)

# Further cases of the tests of those two, which CI leaves out.
test-long: $(READY)
	$(BIN)/python -m pytest -q -n 2 --dist worksteal -m long $(ARGS)

# Every built-in prime on every target, by every method. A stopped run goes on where it was.
test-all: $(READY)
	$(CAMPAIGN).sweep $(ARGS)

# Pairings and isogenies: vectors on every target, sanitizers, traces, memcheck, operation counts.
test-curves: $(READY)
	$(CAMPAIGN).curve_runs $(ARGS)

# Whole images under QEMU, FreeRTOS, and a sample of the build matrix. ARGS=--full takes all of it.
# ARGS=--quick, which CI uses, takes a smaller sample, and chosen cases of the other tests.
test-firmware: $(READY)
	$(BIN)/python -m pytest -q -n 2 --dist worksteal tests/firmware $(ARGS)

# `limbsmith diff` on third-party code, which Cargo fetches. ARGS=--quick, which CI uses, is a sample.
test-diff: $(READY)
	$(BIN)/python -m pytest -q -n 2 --dist worksteal tests/diff/real $(ARGS)

# Binary and ternary fields and eta-T pairings: the vectors in every form, refusals, traces and
# sanitizers. ARGS=--quick, which CI uses, is a sample.
test-eta: $(READY)
	$(BIN)/python -m pytest -q -n 2 --dist worksteal tests/eta $(ARGS)

# Hashing to curves, BLS signatures and the other protocols. ARGS=--quick is CI's sample.
test-protocols: $(READY)
	$(BIN)/python -m pytest -q -n 2 --dist worksteal tests/protocols $(ARGS)

# The targets with a hardware assist for the multiplier. ARGS=--quick is CI's sample.
test-assists: $(READY)
	$(BIN)/python -m pytest -q -n 2 --dist worksteal tests/assists $(ARGS)

# Runs every command of the README and of the manual's three walk-throughs, in a copy.
test-docs: $(READY)
	$(BIN)/python -m pytest -q -n 2 --dist worksteal tests/docs/walkthroughs $(ARGS)

# Drops one carry at a time from third-party code and from our kernels, and runs `diff` on each.
carry-mutants: $(READY)
	@$(CAMPAIGN).carry_mutants $(ARGS)

# Changes one instruction at a time. Whatever the prover still accepts must pass check.
mutants: $(READY)
	$(CAMPAIGN).mutants $(ARGS)

# The same for GF(2^m), in every form. Whatever is accepted must agree with the reference.
gf-mutants: $(READY)
	$(CAMPAIGN).gf_mutants $(ARGS)

# Flips bits and skips instructions in a hardened function and its plain twin, in the emulator.
faults: $(READY)
	$(CAMPAIGN).fault_campaign $(ARGS)

bench: $(READY)
	@$(BIN)/python bench/run.py $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	MYPYPATH=gen:bench $(BIN)/mypy --strict bench/*.py
	$(BIN)/lint-imports
	clang-format --dry-run --Werror $(C_SOURCES)

# The one generated folder that git keeps, for readers. A test fails when it is stale.
example: $(READY)
	$(BIN)/limbsmith gen mersenne61 --target cortex-m4 -o out/example

# Finds a new curve, generates its code, and runs a program that computes pairings on it.
pairing-example: $(READY)
	@$(BIN)/python examples/new_curve.py out/new_curve $(ARGS)

# Finds a new prime, generates its code, and runs a program that does an SIDH exchange on it.
isogeny-example: $(READY)
	@$(BIN)/python examples/new_prime.py out/new_prime $(ARGS)

# Generates the ternary eta-T pairing, and runs a program that checks a batch for bilinearity.
eta-example: $(READY)
	@$(BIN)/python examples/eta_batch.py out/eta

# Builds an image with no C library and boots it under QEMU. ARGS=BOARD=mps2-an386 takes another.
firmware-example: $(READY)
	@PATH="$(CURDIR)/$(BIN):$$PATH" $(MAKE) --no-print-directory -C examples/firmware run \
	    BUILD=../../out/firmware $(ARGS)

# Signs an update, and boots firmware under QEMU that accepts it and rejects tampered ones.
signed-update-example: $(READY)
	@PATH="$(CURDIR)/$(BIN):$$PATH" $(MAKE) --no-print-directory -C examples/signed_update run \
	    BUILD=../../out/signed_update $(ARGS)

clean:
	rm -rf build dist $(filter-out out/example,$(wildcard out/*))

$(READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[$(EXTRAS)]'
	$(BIN)/python -m compileall -q gen
	touch $@
