/* One way of calling one function of a subject, natively or in the emulator.
 * frame.py mirrors these structures and fills them in. */
#ifndef CALLER_H
#define CALLER_H

#include <stdint.h>

enum { MOST_INPUTS = 2, MOST_KEPT = 9, MOST_WORDS = 20 };

enum call_status {
    CALL_CLEAN,
    CALL_CRASHED,   /* or another hook stopped the emulator */
    CALL_HUNG,      /* it went beyond `limit` */
    CALL_CLOBBERED, /* `detail` has a bit for each saved register that it did not restore */
    CALL_OVERWROTE, /* `detail` is the offset in the frame of a byte that it may not change */
    CALL_SMASHED    /* the same for its caller's stack, from sp on entry */
};

struct caller {
    /* Runs one case, and returns a call_status. */
    int (*call)(struct caller *, const uint8_t *operands, uint8_t *result);
    uint64_t case_bytes, result_bytes;
    uint64_t detail;

    void *machine;
    uint64_t entry;
    uint64_t limit; /* on one call: fuel in the emulator, milliseconds natively */

    uint8_t *frame;    /* every buffer, with guard bytes between them */
    uint8_t *pristine; /* what the frame holds as a call starts */
    uint64_t frame_bytes;
    uint64_t input_count;
    struct input {
        uint64_t at; /* in the frame or, by value, among the words */
        uint64_t size, by_value, is_signed;
    } inputs[MOST_INPUTS];
    uint64_t result_at, result_is_returned;
    uint64_t kept_count;
    struct span {
        uint64_t at, size;
    } kept[MOST_KEPT]; /* the parts of the frame that must not change */

    uint64_t word_bytes, word_count;
    uint64_t words[MOST_WORDS]; /* for the argument registers, then for the stack */
};

static inline void caller_pass_value(
        struct caller *caller, const struct input *input, const uint8_t *bytes)
{
    uint64_t value = input->is_signed && bytes[input->size - 1] >> 7 ? UINT64_MAX : 0;

    __builtin_memcpy(&value, bytes, input->size);
    caller->words[input->at] = value;
    if (input->size > caller->word_bytes)
        caller->words[input->at + 1] = value >> 32;
}

/* The whole frame is laid afresh, so that no case depends on the one before. */
static inline void caller_prepare(struct caller *caller, const uint8_t *operands)
{
    for (uint64_t i = 0; i < caller->input_count; i++) {
        const struct input *input = &caller->inputs[i];

        if (input->by_value)
            caller_pass_value(caller, input, operands);
        else
            __builtin_memcpy(caller->pristine + input->at, operands, input->size);
        operands += input->size;
    }
    __builtin_memcpy(caller->frame, caller->pristine, caller->frame_bytes);
}

static inline int caller_finish(
        struct caller *caller, uint64_t returned, uint64_t clobbered, uint8_t *result)
{
    const void *source = caller->frame + caller->result_at;

    __builtin_memcpy(result, caller->result_is_returned ? &returned : source, caller->result_bytes);
    for (uint64_t i = 0; i < caller->kept_count; i++) {
        uint64_t at = caller->kept[i].at;

        if (__builtin_memcmp(caller->frame + at, caller->pristine + at, caller->kept[i].size)) {
            while (caller->frame[at] == caller->pristine[at])
                at++;
            caller->detail = at;
            return CALL_OVERWROTE;
        }
    }
    caller->detail = clobbered;
    return clobbered ? CALL_CLOBBERED : CALL_CLEAN;
}

/* Stops at the first fault. `finished` counts the clean calls, and is right after a crash too. */
static inline int caller_run(struct caller *caller, const uint8_t *cases, uint64_t count,
        uint8_t *results, volatile uint64_t *finished)
{
    for (uint64_t i = 0; i < count; i++) {
        int status = caller->call(
                caller, cases + i * caller->case_bytes, results + i * caller->result_bytes);

        if (status != CALL_CLEAN)
            return status;
        *finished = i + 1;
    }
    return CALL_CLEAN;
}

#endif
