/* Whether this CPU has every instruction that the kernels use. If it has not, only this and the
 * self-test may be called. */
LIB_MUST_USE bool lib_cpu_supported(void);

/* Whether the constants are intact and the code gives the known answers: for use at power-on.
 * On a CPU that cannot run the kernels it returns false, and does not trap. */
LIB_MUST_USE bool lib_selftest(void);
