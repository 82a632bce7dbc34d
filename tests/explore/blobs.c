#include "explore/blobs.h"

#include "base/pool.h"
#include "base/random.h"
#include "support/support.h"

tw_vectors *blobs(int count, int dimension, int groups, double noise, uint64_t seed) {
    TW_SCRATCH(pool);
    const char **ids = TW_NEW(&pool, const char *, count);
    float *values = TW_NEW(&pool, float, (size_t)dimension *count);
    tw_random own = {seed};
    for (int row = 0; row < count; row++) {
        tw_random centre = tw_random_stream(seed, row % groups);
        ids[row] = tw_pool_format(&pool, "%d", row);
        for (int column = 0; column < dimension; column++) {
            values[row * dimension + column] =
                (float)(2 * tw_random_unit(&centre) - 1 + noise * (2 * tw_random_unit(&own) - 1));
        }
    }
    tw_vectors *vectors = NULL;
    assert_ok(tw_vectors_new(ctx, ids, values, count, dimension, &vectors));
    return vectors;
}
