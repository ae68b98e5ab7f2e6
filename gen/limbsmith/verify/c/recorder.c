/* Hooks for Unicorn that count what one call does: how often each basic block follows each other,
 * and how often chosen functions are called. recorder.py mirrors the structures. */
#include <stdint.h>

enum { MOST_EDGES = 1 << 16, SLOT_BITS = 17, MOST_WATCHED = 64 };
enum stop { RUNNING, TOO_MANY_BLOCKS, TOO_MANY_EDGES };

/* A block's key is its address << 16 | its size. */
struct edge {
    uint64_t from, to, count;
    uint64_t lowest_sp; /* on entry to `to` */
    uint64_t status;    /* the status register there, which tells ARM code from Thumb */
    uint64_t watched;   /* 1 + the number of the watched function that starts there, or 0 */
};

struct recorder {
    int (*reg_read)(void *engine, int number, void *value);
    int (*reg_write)(void *engine, int number, const void *value);
    int (*mem_read)(void *engine, uint64_t address, void *bytes, uint64_t size);
    int (*emu_stop)(void *engine);
    uint64_t sp_register;
    uint64_t link_register, status_register; /* each is 0 where there is none */
    uint64_t it_register, it_bits;           /* see architecture.py */
    uint64_t exit;                           /* the address to which the call returns */
    uint64_t watched_count, watched[MOST_WATCHED];
    uint64_t blocks_left;

    /* From here to the edges, a call starts with zeros. */
    uint64_t stop, last;
    uint64_t branches, addresses; /* hashes */
    uint64_t resume;              /* within a watched function, the address that it returns to */
    uint64_t calls[MOST_WATCHED];
    uint64_t edge_count;
    uint32_t slots[1 << SLOT_BITS]; /* open addressing: 1 + the number of an edge, or 0 */
    struct edge edges[MOST_EDGES];
};

static uint64_t mix(uint64_t hash, uint64_t event)
{
    hash = (hash ^ event) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

static uint64_t read_register(void *engine, const struct recorder *recorder, uint64_t number)
{
    uint64_t value = 0;

    if (number)
        recorder->reg_read(engine, (int)number, &value);
    return value;
}

/* The edge from the last block to `to`, which is added if it is new. Null if there is no room. */
static struct edge *find_edge(void *engine, struct recorder *recorder, uint64_t to)
{
    uint64_t slot = mix(mix(0, recorder->last), to) >> (64 - SLOT_BITS);
    struct edge *edge;

    for (; recorder->slots[slot]; slot = (slot + 1) % (1 << SLOT_BITS)) {
        edge = &recorder->edges[recorder->slots[slot] - 1];
        if (edge->from == recorder->last && edge->to == to)
            return edge;
    }
    if (recorder->edge_count == MOST_EDGES)
        return 0;
    edge = &recorder->edges[recorder->edge_count];
    recorder->slots[slot] = (uint32_t)++recorder->edge_count;
    edge->from = recorder->last;
    edge->to = to;
    edge->count = edge->watched = 0;
    edge->lowest_sp = UINT64_MAX;
    edge->status = read_register(engine, recorder, recorder->status_register);
    for (uint64_t i = 0; i < recorder->watched_count; i++)
        if (recorder->watched[i] == to >> 16)
            edge->watched = i + 1;
    return edge;
}

static uint64_t return_address(void *engine, const struct recorder *recorder, uint64_t sp)
{
    uint64_t address = 0;

    if (recorder->link_register)
        return read_register(engine, recorder, recorder->link_register) & ~UINT64_C(1);
    recorder->mem_read(engine, sp, &address, sizeof address);
    return address;
}

void recorder_block(void *engine, uint64_t address, uint32_t size, struct recorder *recorder)
{
    const int returned = address == recorder->exit;
    const uint64_t key = address << 16 | (returned ? 0 : size);
    const uint64_t sp = read_register(engine, recorder, recorder->sp_register);
    struct edge *edge = find_edge(engine, recorder, key);

    if (!edge || (!returned && !recorder->blocks_left--))
        recorder->stop = edge ? TOO_MANY_BLOCKS : TOO_MANY_EDGES;
    if (returned || recorder->stop)
        recorder->emu_stop(engine);
    if (!edge)
        return;
    edge->count++;
    if (sp < edge->lowest_sp)
        edge->lowest_sp = sp;
    recorder->last = key;
    recorder->branches = mix(recorder->branches, key);

    /* What a watched function calls is its own affair, and is not counted. */
    if (address == recorder->resume)
        recorder->resume = 0;
    if (edge->watched && !recorder->resume) {
        recorder->calls[edge->watched - 1]++;
        recorder->resume = return_address(engine, recorder, sp);
    }
}

void recorder_access(void *engine, int type, uint64_t address, int size, int64_t value,
        struct recorder *recorder)
{
    uint64_t status = read_register(engine, recorder, recorder->it_register);

    (void)value;
    if (status & recorder->it_bits) {
        status &= ~recorder->it_bits;
        recorder->reg_write(engine, (int)recorder->it_register, &status);
    }
    recorder->addresses = mix(recorder->addresses, address << 16 | (uint64_t)(type << 8 | size));
}
