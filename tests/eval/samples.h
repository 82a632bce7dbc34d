#ifndef TW_TESTS_EVAL_SAMPLES_H
#define TW_TESTS_EVAL_SAMPLES_H

#include <textwalk/vectors.h>

/* Ids "0", "1" ... in falling order, so that rows and nodes are numbered differently. Row i is
 * noise plus `signal` in column i % classes. */
tw_vectors *noisy_vectors(int count, int dimension, int classes, float signal);

#endif
