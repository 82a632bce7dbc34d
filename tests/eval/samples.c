#include "eval/samples.h"

#include "base/pool.h"
#include "base/random.h"
#include "support/support.h"

tw_vectors *noisy_vectors(int count, int dimension, int classes, float signal) {
    TW_SCRATCH(scratch);
    const char **ids = TW_NEW(&scratch, const char *, count);
    float *values = TW_NEW(&scratch, float, (size_t)count *dimension);
    tw_random random = {7};
    for (int row = 0; row < count; row++) {
        int node = count - 1 - row;
        ids[row] = tw_pool_format(&scratch, "%d", node);
        for (int column = 0; column < dimension; column++) {
            values[row * dimension + column] =
                (float)tw_random_unit(&random) - 0.5F + (column == node % classes ? signal : 0);
        }
    }
    tw_vectors *vectors = NULL;
    assert_ok(tw_vectors_new(ctx, ids, values, count, dimension, &vectors));
    return vectors;
}
