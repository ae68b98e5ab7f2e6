/* The caller's source of randomness. It must write n unpredictable bytes and return true. A
 * function that is given one refuses if it returns false, or is null. */
typedef bool lib_random(void *context, uint8_t *out, size_t n);
