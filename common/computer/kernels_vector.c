/* The kernels for processors with AVX2. */
#include <string.h>

#include "common/computer/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define UNROLLED _Pragma("GCC unroll 8")

typedef __m256i Vector;

enum { PARTS = CHANNELS / sizeof(Vector) };

static inline AVX2 Vector load(const void *from, int part)
{
    return _mm256_loadu_si256((const Vector *)from + part);
}

static inline AVX2 void store(void *to, int part, Vector vector)
{
    _mm256_storeu_si256((Vector *)to + part, vector);
}

static inline AVX2 Vector positive(Vector bytes)
{
    return _mm256_max_epi8(bytes, _mm256_setzero_si256());
}

static inline AVX2 Vector swapped(Vector sums, const Channels *out, const Channels *in, int part)
{
    return _mm256_add_epi8(_mm256_sub_epi8(sums, load(out, part)), load(in, part));
}

/* Even and odd channels are summed apart, since widening them in order costs more. */
static inline AVX2 void add_to_pool(uint16_t *pool, int part, Vector even, Vector odd)
{
    const Vector low = _mm256_unpacklo_epi16(even, odd);
    const Vector high = _mm256_unpackhi_epi16(even, odd);

    store(pool, 2 * part,
          _mm256_add_epi16(load(pool, 2 * part), _mm256_permute2x128_si256(low, high, 0x20)));
    store(pool, 2 * part + 1,
          _mm256_add_epi16(load(pool, 2 * part + 1), _mm256_permute2x128_si256(low, high, 0x31)));
}

static AVX2 void apply(CellSums *cells, const Channels *embeddings, const Swap *swaps, int count,
                       Pool *pool)
{
    Vector even[2][PARTS] = {0};
    Vector odd[2][PARTS] = {0};

    for (const Swap *next = swaps; next < swaps + count; next++) {
        const Swap swap = *next;

        UNROLLED for (int i = 0; i < 2 * PARTS; i++)
        {
            const int view = i / PARTS, part = i % PARTS;
            const Vector before = load(cells + swap.point, i);
            const Vector after =
                swapped(before, embeddings + swap.old[view], embeddings + swap.fresh[view], part);
            const Vector gain = _mm256_sub_epi8(positive(after), positive(before));

            store(cells + swap.point, i, after);
            even[view][part] = _mm256_add_epi16(even[view][part],
                                                _mm256_maddubs_epi16(_mm256_set1_epi16(1), gain));
            odd[view][part] = _mm256_add_epi16(odd[view][part], _mm256_srai_epi16(gain, 8));
        }
    }
    UNROLLED for (int i = 0; i < 2 * PARTS; i++) add_to_pool(
        pool->views[i / PARTS], i % PARTS, even[i / PARTS][i % PARTS], odd[i / PARTS][i % PARTS]);
}

static AVX2 void revert(CellSums *cells, const Channels *embeddings, const Swap *swaps, int count)
{
    for (const Swap *next = swaps; next < swaps + count; next++) {
        const Swap swap = *next;

        UNROLLED for (int i = 0; i < 2 * PARTS; i++)
            store(cells + swap.point, i,
                  swapped(load(cells + swap.point, i), embeddings + swap.fresh[i / PARTS],
                          embeddings + swap.old[i / PARTS], i % PARTS));
    }
}

static inline AVX2 Vector finish(const Layer *layer, Vector low, Vector high)
{
    const __m128i shift = _mm_cvtsi32_si128(layer->shift);
    const Vector packed =
        _mm256_packs_epi32(_mm256_sra_epi32(low, shift), _mm256_sra_epi32(high, shift));
    const Vector in_order = _mm256_permute4x64_epi64(packed, 0xd8);

    return _mm256_min_epi16(_mm256_max_epi16(in_order, _mm256_set1_epi16(layer->min)),
                            _mm256_set1_epi16(layer->max));
}

static AVX2 void run_layer(const Layer *layer, const int16_t *inputs, int16_t *outputs)
{
    enum { SUMS = LAYER_BLOCK * sizeof(int32_t) / sizeof(Vector) };

    for (int first = 0, row = 0; first < layer->outputs; first += LAYER_BLOCK) {
        Vector sums[SUMS];

        UNROLLED for (int i = 0; i < SUMS; i++) sums[i] = load(layer->biases + first, i);
        for (int in = 0; in < layer->inputs; in += 2, row++) {
            int32_t pair;

            memcpy(&pair, inputs + in, sizeof pair);
            UNROLLED for (int i = 0; i < SUMS; i++) sums[i] = _mm256_add_epi32(
                sums[i], _mm256_madd_epi16(_mm256_set1_epi32(pair), load(layer->weights[row], i)));
        }
        store(outputs + first, 0, finish(layer, sums[0], sums[1]));
        store(outputs + first, 1, finish(layer, sums[2], sums[3]));
    }
}

static AVX2 void score(const CellSums *cells, const CellSums *factors, Move *moves, int count)
{
    for (Move *move = moves; move < moves + count; move++) {
        Vector sums = _mm256_setzero_si256();

        UNROLLED for (int i = 0; i < 2 * PARTS; i++)
        {
            const Vector pairs =
                _mm256_maddubs_epi16(positive(load(cells + move->point, i)), load(factors, i));

            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
        __m128i half =
            _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
        half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4e));
        const int32_t sum = _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xb1)));
        move->order_score = (int16_t)CLAMP(sum >> SCORE_SHIFT, INT16_MIN / 4, INT16_MAX / 4);
    }
}
#endif

const Kernels *kernels_fastest(void)
{
#ifdef __x86_64__
    static const Kernels with_avx2 = {apply, revert, run_layer, score};

    if (__builtin_cpu_supports("avx2"))
        return &with_avx2;
#endif
    return &PORTABLE_KERNELS;
}
