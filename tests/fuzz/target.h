/* The fuzz target: bytes go through framing, both decoders and the core. */
#ifndef INAROW_TESTS_FUZZ_TARGET_H
#define INAROW_TESTS_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
