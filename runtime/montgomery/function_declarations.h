/* lib_xdh_public and lib_xdh_shared, under the name FUNCTION. */
#define LIB_FUNCTION_BYTES LIB_XDH_BYTES
LIB_MUST_USE bool lib_function_public(uint8_t *out, const uint8_t *k);
LIB_MUST_USE bool lib_function(uint8_t *out, const uint8_t *k, const uint8_t *u);
