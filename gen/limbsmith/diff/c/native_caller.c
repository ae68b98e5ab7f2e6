/* The process in which a subject runs on x86-64 Linux. native.py mirrors `struct request`.
 *
 * Its arguments are three descriptors: the shared memory, and a pipe each way. A byte on the first
 * pipe asks for the batch in the shared memory, and a byte on the second says that it has run. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>
#if __has_include(<execinfo.h>)
#include <execinfo.h>
#else
#define backtrace(frames, most) 0
#endif

#include "caller.h"

enum { PAGE = 4096, TICK_MILLISECONDS = 50, MOST_FRAMES = 32, SIGNAL_STACK_BYTES = 1 << 18 };

struct request {
    struct caller caller;
    uint64_t pristine_at, cases_at, results_at, count; /* offsets in the shared memory */
    uint64_t frame_address;                            /* given once, at the start */
    volatile uint64_t finished, status;
    volatile uint64_t signal, address;    /* what ended the process, and the address at fault */
    volatile uint64_t pc, return_address; /* the subject's own instruction or, failing that, call */
};

struct record {
    uint64_t arguments[8], returned;
};

uint64_t harness_guarded_call(uint64_t function, struct record *record);
extern const char __executable_start[], _etext[];

static struct request *request;
static volatile uint64_t calls;

static int call(struct caller *caller, const uint8_t *operands, uint8_t *result)
{
    struct record record;
    uint64_t clobbered;

    caller_prepare(caller, operands);
    __builtin_memcpy(record.arguments, caller->words, sizeof record.arguments);
    calls++;
    clobbered = harness_guarded_call(caller->entry, &record);
    return caller_finish(caller, record.returned, clobbered, result);
}

static int is_own_code(uint64_t address)
{
    return address >= (uintptr_t)__executable_start && address < (uintptr_t)_etext;
}

/* Looking for the call may itself crash, so that comes last, and the first signal stands. */
static void report(int number, siginfo_t *info, void *context)
{
    const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    uint64_t pc = (uint64_t)registers[REG_RIP];
    void *frames[MOST_FRAMES];

    if (request->signal)
        _exit(1);
    request->signal = (uint64_t)number;
    request->address =
            info->si_code > 0 && info->si_code != SI_KERNEL ? (uintptr_t)info->si_addr : UINT64_MAX;
    if (is_own_code(pc)) {
        request->pc = pc;
    } else if (pc == request->address) {
        request->return_address = *(const uint64_t *)registers[REG_RSP];
    } else {
        /* The first frame is this one, and those of the C library follow. */
        int count = backtrace(frames, MOST_FRAMES), i = 0;

        while (i < count && is_own_code((uintptr_t)frames[i]))
            i++;
        while (i < count && !is_own_code((uintptr_t)frames[i]))
            i++;
        request->return_address = i < count ? (uintptr_t)frames[i] : 0;
    }
    _exit(1);
}

/* The ticks are of processor time, so that a busy machine is not taken for an endless loop. */
static void tick(int number, siginfo_t *info, void *context)
{
    static uint64_t last_call, milliseconds;

    milliseconds = calls == last_call ? milliseconds + TICK_MILLISECONDS : 0;
    last_call = calls;
    if (milliseconds && milliseconds >= request->caller.limit)
        report(number, info, context);
}

static void watch_for_faults(void)
{
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGSYS};
    static char signal_stack[SIGNAL_STACK_BYTES];
    const struct timeval period = {0, 1000 * TICK_MILLISECONDS};
    struct sigaction action = {.sa_sigaction = report};
    void *frames[1];

    (void)backtrace(frames, 1); /* loads the unwinder, which a signal handler could not */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER;
    for (unsigned i = 0; i < sizeof fatal / sizeof *fatal; i++)
        sigaction(fatal[i], &action, NULL);
    action.sa_sigaction = tick;
    sigaction(SIGPROF, &action, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL);
}

/* Before the subject's own constructors, which may never return. */
__attribute__((constructor(101))) static void end_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* The linker's --wrap leads here, so that a subject may have a main of its own. */
int __wrap_main(int count, char **arguments)
{
    int memory = atoi(arguments[1]), requests = atoi(arguments[2]), replies = atoi(arguments[3]);
    size_t size = (size_t)lseek(memory, 0, SEEK_END);
    uint8_t *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    /* Only the pages that the frame needs are opened, so that a wild access is a crash. */
    uint8_t *reserve = mmap(NULL, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char byte = 0;

    (void)count;
    if (shared == MAP_FAILED || reserve == MAP_FAILED)
        return 1;
    request = (struct request *)shared;
    request->frame_address = (uintptr_t)(reserve + size);
    watch_for_faults();
    while (write(replies, &byte, 1) == 1 && read(requests, &byte, 1) == 1) {
        struct caller *caller = &request->caller;

        caller->call = call;
        caller->frame = reserve + size;
        caller->pristine = shared + request->pristine_at;
        mprotect(caller->frame, (caller->frame_bytes / PAGE + 1) * PAGE, PROT_READ | PROT_WRITE);
        request->status = (uint64_t)caller_run(caller, shared + request->cases_at, request->count,
                shared + request->results_at, &request->finished);
    }
    return 0;
}
