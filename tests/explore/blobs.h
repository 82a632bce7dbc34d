/* Test vectors in groups. */
#ifndef TW_TESTS_EXPLORE_BLOBS_H
#define TW_TESTS_EXPLORE_BLOBS_H

#include <textwalk/vectors.h>

/* Row i has the id "i", and lies within `noise` in each column of centre number i % groups. */
tw_vectors *blobs(int count, int dimension, int groups, double noise, uint64_t seed);

#endif
