/* Calls a subject in Unicorn, with no Python between one case and the next.
 * emulator.py mirrors `struct machine`. */
#include "caller.h"

enum { MOST_REGISTERS = 32, STACK_GUARD_BYTES = 128, STACK_PAINT = 0xc5 };
enum { PC, RESULT_LOW, RESULT_HIGH, FLAGS, FIRST_SAVED }; /* the order of `after` */
enum { FUEL_PER_BLOCK = 32 }; /* a jump takes as long as about this many bytes of code */

struct registers {
    uint64_t count;
    int numbers[MOST_REGISTERS];
    uint64_t values[MOST_REGISTERS];
    uint64_t *places[MOST_REGISTERS];
};

struct machine {
    int (*emu_start)(void *engine, uint64_t begin, uint64_t until, uint64_t time, uintptr_t count);
    int (*emu_stop)(void *engine);
    int (*reg_read_batch)(void *engine, int *numbers, uint64_t **places, int count);
    int (*reg_write_batch)(void *engine, int *numbers, uint64_t **places, int count);
    int (*context_restore)(void *engine, void *context);
    void *engine, *reset_state;
    uint8_t *stack; /* the bytes from sp on entry up */
    uint64_t exit;  /* the address to which a call returns */
    uint64_t argument_registers, pushes_return, cleared_flags;

    struct registers before; /* the argument registers come first */
    struct registers after;
    uint64_t fillers[MOST_REGISTERS];  /* of argument registers that hold no argument */
    uint64_t expected[MOST_REGISTERS]; /* in the order of `after` */

    uint64_t fuel, interrupted;
    uint64_t error, address; /* Unicorn's, and where an access failed */
};

void emulated_block(void *engine, uint64_t address, uint32_t size, struct machine *machine)
{
    uint64_t cost = (uint64_t)size + FUEL_PER_BLOCK;

    if (address == machine->exit) {
        machine->emu_stop(engine);
    } else if (cost < machine->fuel) {
        machine->fuel -= cost;
    } else {
        machine->fuel = 0;
        machine->address = address;
        machine->emu_stop(engine);
    }
}

int emulated_bad_access(
        void *engine, int type, uint64_t address, int size, int64_t value, struct machine *machine)
{
    (void)engine, (void)type, (void)size, (void)value;
    if (machine->address == UINT64_MAX)
        machine->address = address;
    return 0;
}

/* Returns where the arguments on the stack end, which is where its caller's own data starts. */
static uint8_t *pass_arguments(const struct caller *caller, struct machine *machine)
{
    uint8_t *stack = machine->stack;

    if (machine->pushes_return) {
        __builtin_memcpy(stack, &machine->exit, 8);
        stack += 8;
    }
    for (uint64_t i = 0; i < machine->argument_registers; i++)
        machine->before.values[i] = i < caller->word_count ? caller->words[i] : machine->fillers[i];
    for (uint64_t i = machine->argument_registers; i < caller->word_count; i++) {
        __builtin_memcpy(stack, &caller->words[i], 8);
        stack += caller->word_bytes;
    }
    __builtin_memset(stack, STACK_PAINT, STACK_GUARD_BYTES);
    return stack;
}

/* The bit above those of the saved registers stands for the flags. */
static uint64_t clobbered_registers(const struct machine *machine)
{
    const struct registers *after = &machine->after;
    uint64_t bits = (after->values[FLAGS] & machine->cleared_flags) != 0;

    for (uint64_t i = after->count; i-- > FIRST_SAVED;)
        bits = bits << 1 | (after->values[i] != machine->expected[i]);
    return bits;
}

int emulated_call(struct caller *caller, const uint8_t *operands, uint8_t *result)
{
    struct machine *machine = caller->machine;
    struct registers *before = &machine->before, *after = &machine->after;
    const uint8_t *guard;
    uint64_t returned, clobbered;

    caller_prepare(caller, operands);
    guard = pass_arguments(caller, machine);
    if (machine->interrupted) /* perhaps inside an IT block */
        machine->context_restore(machine->engine, machine->reset_state);
    machine->fuel = caller->limit;
    machine->address = UINT64_MAX;
    machine->reg_write_batch(machine->engine, before->numbers, before->places, (int)before->count);
    machine->error = (uint64_t)machine->emu_start(machine->engine, caller->entry, 0, 0, 0);
    machine->reg_read_batch(machine->engine, after->numbers, after->places, (int)after->count);
    machine->interrupted = machine->error || after->values[PC] != machine->exit;
    if (machine->interrupted)
        return machine->fuel ? CALL_CRASHED : CALL_HUNG;

    if (guard[0] != STACK_PAINT || __builtin_memcmp(guard, guard + 1, STACK_GUARD_BYTES - 1)) {
        while (*guard == STACK_PAINT)
            guard++;
        caller->detail = (uint64_t)(guard - machine->stack);
        return CALL_SMASHED;
    }
    returned = after->values[RESULT_LOW];
    if (caller->word_bytes == 4)
        returned |= after->values[RESULT_HIGH] << 32;
    clobbered = clobbered_registers(machine);
    return caller_finish(caller, returned, clobbered, result);
}

int emulated_run(struct caller *caller, const uint8_t *cases, uint64_t count, uint8_t *results,
        uint64_t *finished)
{
    return caller_run(caller, cases, count, results, finished);
}
