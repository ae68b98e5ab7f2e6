/* What the hooks of probe.c know of one call. probe.py mirrors these structures. */
#include <stdint.h>

enum stop { RUNNING, OUT_OF_FUEL, STRAY_READ, STRAY_WRITE, BELOW_SP, MARK_BRANCH, MARK_ACCESS };

struct jump {
    uint64_t pc;       /* of the instruction that jumped, if the call is traced */
    uint64_t from, to; /* `from` is where it would have fallen through to */
    uint64_t accesses; /* how many came before */
};

struct access {
    uint64_t pc;
    uint64_t what; /* address << 8 | size << 1 | whether it writes */
};

struct stray {
    uint64_t pc, address, sp;
};

struct probe {
    int (*reg_read)(void *engine, int number, void *value);
    int (*reg_write)(void *engine, int number, const void *value);
    int (*emu_stop)(void *engine);
    uint8_t *stack;               /* the bytes from stack_start up */
    const uint8_t *program;       /* and from program_start up */
    const uint64_t (*regions)[3]; /* start, end, whether it may be written */
    struct jump *jumps;           /* a log of the first `room` events */
    struct access *accesses;
    uint64_t room;
    uint64_t sp_register;
    uint64_t it_register, it_bits; /* see architecture.py */
    uint64_t exit;                 /* the address to which the call returns */
    uint64_t program_start;
    uint64_t stack_start, stack_end; /* the end is sp on entry */
    uint64_t unit_start, unit_end;   /* the registers of an assist, which take pointers */
    uint64_t region_count;
    uint64_t red_zone;              /* bytes below sp that may be used */
    uint64_t tolerant;              /* whether a call goes on after a stray access */
    uint64_t watched, watched_bits; /* a register whose last change is wanted, if not 0 */
    uint64_t fuel;                  /* bytes of code that may still run */
    uint64_t mark;                  /* stop at the event with this number, if not 0 */

    uint64_t stop, address; /* why the run was stopped, and what was touched */
    uint64_t pc;            /* of the instruction that is running */
    uint64_t events, hash;  /* over jumps and accesses, in order */
    uint64_t block_end;     /* where the last block would fall through to */
    uint64_t lowest_sp;
    uint64_t sp, dip; /* sp before this instruction; its lowest stack access */
    uint64_t jump_count, access_count;
    uint64_t watched_value, changed_at;
    struct stray strays[BELOW_SP + 1]; /* the first of each kind; its pc is 0 if there is none */
};

static inline void start_probe(struct probe *probe, uint64_t fuel, uint64_t mark)
{
    probe->fuel = fuel;
    probe->mark = mark;
    probe->stop = probe->pc = probe->events = probe->hash = probe->block_end = 0;
    probe->jump_count = probe->access_count = probe->changed_at = 0;
    probe->lowest_sp = probe->sp = probe->dip = probe->stack_end;
    for (int why = STRAY_READ; why <= BELOW_SP; why++)
        probe->strays[why].pc = 0;
}
