/* The four schemes named bb-signature, bb-kem, kp-kem and group-signature are UNAUDITED REFERENCE
 * IMPLEMENTATIONS. They use the plain constant-time functions, never the hardened ones.
 *
 * Keys are made as bytes, and a _from_bytes function checks one and reads it into a struct, whose
 * members are not part of the API. A struct that was refused is zero, and every function refuses
 * it. Each key, signature and ciphertext is a row of compressed points, compressed elements of GT,
 * scalars of FR_BYTES and fingerprints. A function that draws scalars also refuses the few draws in
 * r that would give a degenerate result. A message or an identity may be null if its length is 0.
 */
#define LIB_FINGERPRINT_BYTES 32 /* a hash of a public key, which ties other things to that key */
#define LIB_KEM_KEY_BYTES 32
