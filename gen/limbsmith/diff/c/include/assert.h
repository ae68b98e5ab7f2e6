/* No guard: each inclusion looks at NDEBUG again. */
__attribute__((noreturn)) void __assert_func(
        const char *file, int line, const char *function, const char *condition);

#undef assert
#if defined(NDEBUG)
#define assert(condition) ((void)0)
#else
#define assert(condition)                                                                          \
    ((condition) ? (void)0 : __assert_func(__FILE__, __LINE__, __func__, #condition))
#endif

#define static_assert _Static_assert
