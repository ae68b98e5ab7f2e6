/* The vendor's side, for the host. Each command writes its result to stdout. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "package.h"

enum { MOST_SIGNERS = 16, PIECE_BYTES = 4096 };

static const char usage[] = "usage: signer secret                    a new secret key\n"
                            "       signer public SECRET             its key, and a proof\n"
                            "       signer vendor-key PUBLIC...      the keys' sum, for C\n"
                            "       signer sign SECRET IMAGE         one signature\n"
                            "       signer pack IMAGE SIGNATURE...   the update\n";

typedef struct {
    uint8_t key[OTA_BLS_MINSIG_KEY_BYTES], proof[OTA_BLS_MINSIG_SIGNATURE_BYTES];
} public_file;

static void require(bool condition, const char *subject, const char *otherwise)
{
    if (!condition) {
        fprintf(stderr, "signer: %s %s\n", subject, otherwise);
        exit(1);
    }
}

static FILE *opened(const char *path)
{
    FILE *file = fopen(path, "rb");

    require(file != NULL, path, "cannot be opened");
    return file;
}

static void load(void *out, size_t n, const char *path)
{
    FILE *file = opened(path);

    require(fread(out, 1, n, file) == n && fgetc(file) == EOF, path, "has the wrong size");
    fclose(file);
}

static size_t next_piece(uint8_t piece[PIECE_BYTES], FILE *file, const char *path)
{
    size_t n = fread(piece, 1, PIECE_BYTES, file);

    require(!ferror(file), path, "cannot be read");
    return n;
}

static bool random_bytes(void *file, uint8_t *out, size_t n)
{
    return fread(out, 1, n, file) == n;
}

static void make_secret(void)
{
    uint8_t secret[OTA_BLS_SECRET_BYTES];
    FILE *source = opened("/dev/urandom");

    require(ota_bls_keygen_random(secret, random_bytes, source), "/dev/urandom", "cannot be read");
    fclose(source);
    fwrite(secret, sizeof secret, 1, stdout);
}

static void make_public(const char *path)
{
    uint8_t secret[OTA_BLS_SECRET_BYTES];
    public_file made;

    load(secret, sizeof secret, path);
    require(ota_bls_minsig_public_key(made.key, secret) &&
                    ota_bls_minsig_pop_prove(made.proof, secret, NULL),
            path, "is not a secret key");
    fwrite(&made, sizeof made, 1, stdout);
}

/* Without the proofs, the last signer could choose a key that cancels all the others. */
static void make_vendor_key(char **paths, size_t n)
{
    uint8_t keys[MOST_SIGNERS * OTA_BLS_MINSIG_KEY_BYTES], sum[OTA_BLS_MINSIG_KEY_BYTES];
    public_file given;

    for (size_t i = 0; i < n; i++) {
        load(&given, sizeof given, paths[i]);
        require(ota_bls_minsig_pop_verify(given.proof, given.key, NULL), paths[i],
                "has no valid proof of possession");
        memcpy(keys + i * sizeof sum, given.key, sizeof sum);
    }
    require(ota_bls_minsig_aggregate_keys(sum, keys, n), "the keys", "cancel");
    for (size_t i = 0; i < sizeof sum; i++) {
        printf("0x%02x,%c", sum[i], i % 16 == 15 ? '\n' : ' ');
    }
}

static void sign(const char *secret_path, const char *image_path)
{
    uint8_t secret[OTA_BLS_SECRET_BYTES], key[OTA_BLS_MINSIG_KEY_BYTES];
    uint8_t piece[PIECE_BYTES], signature[OTA_BLS_MINSIG_SIGNATURE_BYTES];
    ota_bls_minsig_stream stream;
    FILE *image = opened(image_path);

    load(secret, sizeof secret, secret_path);
    require(ota_bls_minsig_public_key(key, secret), secret_path, "is not a secret key");
    ota_bls_minsig_start(&stream, key, PACKAGE_SCHEME);
    for (size_t n; (n = next_piece(piece, image, image_path)) > 0;) {
        ota_bls_minsig_update(&stream, piece, n);
    }
    fclose(image);
    require(ota_bls_minsig_sign_finish(signature, &stream, secret, NULL), image_path,
            "was not signed");
    fwrite(signature, sizeof signature, 1, stdout);
}

static void pack(const char *image_path, char **paths, size_t n)
{
    package_header header;
    uint8_t signatures[MOST_SIGNERS * sizeof header.signature], piece[PIECE_BYTES];
    FILE *image = opened(image_path);
    long size = fseek(image, 0, SEEK_END) == 0 ? ftell(image) : -1;

    require(size >= 0 && size <= INT32_MAX, image_path, "is not a file of less than 2 GiB");
    for (size_t i = 0; i < sizeof header.image_bytes; i++) {
        header.image_bytes[i] = (uint8_t)(size >> (24 - 8 * i));
    }
    for (size_t i = 0; i < n; i++) {
        load(signatures + i * sizeof header.signature, sizeof header.signature, paths[i]);
    }
    require(ota_bls_minsig_aggregate_signatures(header.signature, signatures, n), "a signature",
            "is malformed");
    fwrite(&header, sizeof header, 1, stdout);
    rewind(image);
    for (size_t got; (got = next_piece(piece, image, image_path)) > 0;) {
        fwrite(piece, 1, got, stdout);
    }
    fclose(image);
}

int main(int argc, char **argv)
{
    const char *command = argc > 1 ? argv[1] : "";
    size_t n = argc > 1 ? (size_t)argc - 2 : 0;

    if (strcmp(command, "secret") == 0 && n == 0) {
        make_secret();
    } else if (strcmp(command, "public") == 0 && n == 1) {
        make_public(argv[2]);
    } else if (strcmp(command, "vendor-key") == 0 && n >= 1 && n <= MOST_SIGNERS) {
        make_vendor_key(argv + 2, n);
    } else if (strcmp(command, "sign") == 0 && n == 2) {
        sign(argv[2], argv[3]);
    } else if (strcmp(command, "pack") == 0 && n >= 2 && n - 1 <= MOST_SIGNERS) {
        pack(argv[2], argv + 3, n - 1);
    } else {
        fputs(usage, stderr);
        return 2;
    }
    require(fflush(stdout) == 0 && !ferror(stdout), "the result", "cannot be written");
    return 0;
}
