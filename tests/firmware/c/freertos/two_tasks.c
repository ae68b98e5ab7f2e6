/* Two tasks compute different pairings at once, each on a stack that is just large enough. */
#include "FreeRTOS.h"
#include "task.h"

#include "x.h"

/* TASK_BYTES are for the pairing and one saved context. These are for the frame of compute. */
#define OWN_BYTES 32
/* The kernel's check for an overflow wants the lowest 16 bytes to stay untouched. */
#define GUARD_BYTES 16
#define STACK_WORDS ((TASK_BYTES + OWN_BYTES + GUARD_BYTES + 7) / 8 * 2)

typedef struct {
    x_g1 p;
    x_g2 q;
    x_gt e;
    volatile bool busy, done;
    uint32_t room; /* below sp at the call */
    TaskHandle_t handle;
    StaticTask_t task;
    StackType_t stack[STACK_WORDS] __attribute__((aligned(8)));
} job;

static job jobs[2];
static volatile uint32_t switches;

void on_switch(void)
{
    if (jobs[0].busy && jobs[1].busy) {
        switches++;
    }
}

void vApplicationStackOverflowHook(TaskHandle_t task, char *name)
{
    (void)task;
    board_write("overflow ");
    board_write(name);
    board_exit(3);
}

static void compute(void *argument)
{
    job *own = argument;
    uintptr_t sp;

    __asm__ volatile("mov %0, sp" : "=r"(sp));
    own->room = sp - (uintptr_t)own->stack;
    own->busy = true;
    PAIRING(&own->e, &own->p, &own->q);
    own->busy = false;
    own->done = true;
    for (;;) {
    }
}

static void show(const char *name, const char *suffix, uint32_t n)
{
    board_write(name);
    board_write(suffix);
    board_write_number(n);
    board_write("\n");
}

/* Runs in the tick's interrupt, so that writing takes nothing from the tasks' stacks. */
void vApplicationTickHook(void)
{
    static uint8_t bytes[X_GT_BYTES];

    if (!jobs[0].done || !jobs[1].done) {
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        const char *name = pcTaskGetName(jobs[i].handle);

        show(name, "_stack ", jobs[i].room - 4 * uxTaskGetStackHighWaterMark(jobs[i].handle));
        x_gt_to_bytes(bytes, &jobs[i].e);
        board_write(name);
        board_write(" ");
        board_write_hex(bytes, sizeof bytes);
        board_write("\n");
    }
    show("switches", " ", switches);
    board_exit(0);
}

int firmware_main(void)
{
    static const uint8_t p[] = {POINTS_P}, q[] = {POINTS_Q};

    for (size_t i = 0; i < 2; i++) {
        job *own = &jobs[i];

        if (!x_g1_from_bytes_on_curve(&own->p, p + i * X_G1_BYTES) ||
                !x_g2_from_bytes_on_curve(&own->q, q + i * X_G2_BYTES)) {
            return 1;
        }
        own->handle = xTaskCreateStatic(
                compute, i == 0 ? "first" : "second", STACK_WORDS, own, 1, own->stack, &own->task);
    }
    vTaskStartScheduler();
    return 1;
}
