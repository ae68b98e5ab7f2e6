/* Single-steps one native call under the trap flag, for code that the emulator cannot run. It logs
 * each instruction and the address that it uses. stepped.py mirrors `struct stepping`. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <ucontext.h>

enum { TRAP_FLAG = 0x100, MOST_KERNELS = 32, SIGNAL_STACK_BYTES = 1 << 20 };

struct stepping {
    uint64_t room, kernel_count;
    struct kernel {
        uint64_t entry, arguments, stack_bytes;
    } kernels[MOST_KERNELS]; /* a call of one of these is one step: it is traced by itself */
    uint64_t count, cut, stack_bytes;
    struct step {
        uint64_t pc, address; /* pc is relative to harness_step */
    } log[];
};

void harness_run(void (*f)(void), uint8_t *records, uint64_t count, uint64_t stride,
        uint64_t pointers, volatile uint64_t *finished);
void harness_step(uintptr_t f, uint8_t *record, uint64_t pointers, struct stepping *log);
__attribute__((visibility("hidden"))) void stepper_enter(void);
__attribute__((visibility("hidden"))) uintptr_t stepper_entry;

/* The first trap comes after the instruction that follows popfq, and so at the entry. */
__asm__(".text\n"
        "stepper_enter:\n"
        "    pushfq\n"
        "    orq $0x100, (%rsp)\n"
        "    popfq\n"
        "    jmp *stepper_entry(%rip)\n");

static struct stepping *stepping;
static uint64_t entry_sp;

static uint64_t general(const greg_t *registers, unsigned number)
{
    static const uint8_t order[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI,
            REG_RDI, REG_R8, REG_R9, REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};

    return (uint64_t)registers[order[number]];
}

static bool is_prefix(uint8_t byte)
{
    return (byte & 0xe7) == 0x26 || (byte & 0xfc) == 0x64 || byte == 0xf0 || (byte & 0xfe) == 0xf2;
}

/* Whether a ModRM byte follows that may name memory to be accessed: lea and nop access none. Each
 * entry is a row of the opcode map, with a bit for each column. */
static bool may_access(unsigned map, uint8_t opcode)
{
    static const uint16_t rows[2][16] = {
            {0x0f0f, 0x0f0f, 0x0f0f, 0x0f0f, 0, 0, 0x0a08, 0, 0xdfff, 0, 0, 0, 0x00c3, 0xff0f, 0,
                    0xc0c0},
            {0x200f, 0x01ff, 0xff0f, 0, 0xffff, 0xffff, 0xffff, 0xff7f, 0, 0xffff, 0xf838, 0xffff,
                    0x00ff, 0xffff, 0xffff, 0xffff},
    };

    return map > 1 || rows[map][opcode >> 4] >> (opcode & 15) & 1;
}

static uint64_t mixed(uint64_t x, uint64_t y)
{
    return x * UINT64_C(0x9e3779b97f4a7c15) + y;
}

/* The part of the next instruction's address that registers give. Its displacement is fixed. */
static uint64_t address_used(const greg_t *registers)
{
    const uint8_t *code = (const uint8_t *)registers[REG_RIP];
    unsigned map = 0, extension = 0, mode, base, index;
    uint8_t opcode;

    while (is_prefix(*code))
        code++;
    if (*code >> 4 == 4)
        extension = *code++;
    if (*code == 0xc5) {
        map = 1;
        code += 2;
    } else if (*code == 0xc4 || *code == 0x62) { /* VEX and EVEX */
        extension = (code[1] >> 5) ^ 7u;
        map = code[1] & 3;
        code += *code == 0xc4 ? 3 : 4;
    } else if (*code == 0x0f) {
        map = code[1] == 0x38 || code[1] == 0x3a ? 2 : 1;
        code += map;
    }
    opcode = *code++;
    if (!map && (opcode & 0xfe) == 0xa4) /* movs; the other string instructions use one of these */
        return mixed(general(registers, 6), general(registers, 7));
    if (!map && opcode >= 0xa6 && opcode <= 0xaf && (opcode & 0xfe) != 0xa8)
        return general(registers, (opcode & 0xfe) == 0xac ? 6 : 7);
    mode = may_access(map, opcode) ? *code >> 6 : 3;
    if (mode == 3)
        return 0;
    if ((*code & 7) != 4)
        return !mode && (*code & 7) == 5 ? 0
                                         : general(registers, (*code & 7) | (extension & 1) << 3);
    base = (code[1] & 7) | (extension & 1) << 3;
    index = (code[1] >> 3 & 7) | (extension & 2) << 2;
    return (!mode && base % 8 == 5 ? 0 : general(registers, base)) +
           (index == 4 ? 0 : general(registers, index) << (code[1] >> 6));
}

static const struct kernel *kernel_at(uint64_t pc)
{
    for (uint64_t i = 0; stepping->count && i < stepping->kernel_count; i++)
        if (stepping->kernels[i].entry == pc)
            return &stepping->kernels[i];
    return NULL;
}

/* Run a kernel from here, at full speed, and leave the registers as its return would. */
static uint64_t step_over(const struct kernel *kernel, greg_t *registers)
{
    const uint64_t r = general(registers, 7), a = general(registers, 6), b = general(registers, 2);

    ((void (*)(uint64_t, uint64_t, uint64_t))kernel->entry)(r, a, b);
    registers[REG_RIP] = *(const greg_t *)registers[REG_RSP];
    registers[REG_RSP] += 8;
    return mixed(mixed(r, a), kernel->arguments > 2 ? b : 0);
}

static void trap(int number, siginfo_t *info, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    const struct kernel *kernel;

    (void)number;
    (void)info;
    if (!stepping->count)
        entry_sp = (uint64_t)registers[REG_RSP];
    do {
        const uint64_t pc = (uint64_t)registers[REG_RIP], sp = (uint64_t)registers[REG_RSP];
        uint64_t depth = entry_sp - sp;

        if (sp > entry_sp || stepping->count == stepping->room) {
            stepping->cut = sp <= entry_sp;
            registers[REG_EFL] &= ~(greg_t)TRAP_FLAG;
            return;
        }
        kernel = kernel_at(pc);
        depth += kernel ? kernel->stack_bytes : 0;
        if (depth > stepping->stack_bytes)
            stepping->stack_bytes = depth;
        stepping->log[stepping->count++] = (struct step){pc - (uintptr_t)harness_step,
                kernel ? step_over(kernel, registers) : address_used(registers)};
    } while (kernel);
}

void harness_step(uintptr_t f, uint8_t *record, uint64_t pointers, struct stepping *log)
{
    static char signal_stack[SIGNAL_STACK_BYTES];
    static struct sigaction action;
    uint64_t finished;

    action.sa_sigaction = trap;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    sigaction(SIGTRAP, &action, NULL);
    stepping = log;
    stepper_entry = f;
    harness_run(stepper_enter, record, 1, 0, pointers, &finished);
}
