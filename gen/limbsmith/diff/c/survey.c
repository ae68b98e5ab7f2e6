/* Stands between a runner and its `struct caller`, to say of each case what its log shows that no
 * earlier one did. watcher.py mirrors `struct survey`. */
#include "../../verify/c/probe.h"
#include "caller.h"

enum { SLOT_BITS = 16, SEEN_BITS = 20 };
enum novelty { NOTHING_NEW, NEW_COUNT, NEW_WAY };

struct survey {
    int (*call)(struct caller *, const uint8_t *operands, uint8_t *result);
    void *machine; /* these two are the caller's own */
    void (*block_hook)(void *engine, uint64_t address, uint32_t size, struct probe *);
    void *engine;
    struct probe *probe;
    uint8_t *novelties; /* where that of the next case goes */
    uint64_t mark;
    uint32_t counts[1 << SLOT_BITS]; /* of each stretch of code; all 0 between cases */
    uint8_t seen[1 << SEEN_BITS];
};

static uint64_t mix(uint64_t x, uint64_t y)
{
    x *= UINT64_C(0x9e3779b97f4a7c15);
    return (x ^ x >> 29 ^ y) * UINT64_C(0xbf58476d1ce4e5b9);
}

static int is_new(struct survey *survey, uint64_t feature)
{
    uint8_t *seen = &survey->seen[feature >> (64 - SEEN_BITS)];

    return !*seen && (*seen = 1);
}

/* Where a stretch ends tells which branches it passed, so both ways of each are seen. */
static uint64_t stretch_before(const struct jump *jump)
{
    return mix(mix(jump[-1].to, jump->from), jump->to);
}

static enum novelty novelty(struct survey *survey)
{
    const struct probe *probe = survey->probe;
    int new_way = 0, new_count = 0;

    for (uint64_t i = 1; i < probe->jump_count; i++) {
        const uint64_t stretch = stretch_before(&probe->jumps[i]);

        new_way |= is_new(survey, stretch);
        survey->counts[stretch >> (64 - SLOT_BITS)]++;
    }
    for (uint64_t i = 1; i < probe->jump_count; i++) {
        const uint64_t stretch = stretch_before(&probe->jumps[i]);
        uint32_t *count = &survey->counts[stretch >> (64 - SLOT_BITS)];

        new_count |= *count && is_new(survey, mix(stretch, *count));
        *count = 0;
    }
    for (uint64_t i = 0; i < probe->access_count; i++)
        new_way |= is_new(survey, mix(probe->accesses[i].pc, probe->accesses[i].what));
    return new_way ? NEW_WAY : new_count ? NEW_COUNT : NOTHING_NEW;
}

int survey_call(struct caller *caller, const uint8_t *operands, uint8_t *result)
{
    struct survey *survey = caller->machine;
    int status;

    start_probe(survey->probe, UINT64_MAX, survey->mark);
    caller->machine = survey->machine;
    status = survey->call(caller, operands, result);
    caller->machine = survey;
    /* The emulator's own hook stops it at the exit, before the probe's has seen the return. */
    if (status != CALL_CRASHED && status != CALL_HUNG)
        survey->block_hook(survey->engine, survey->probe->exit, 0, survey->probe);
    *survey->novelties++ = (uint8_t)novelty(survey);
    return status;
}
