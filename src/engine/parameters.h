/* Parameters. In a team, each member holds every row but only its share of the columns. */
#ifndef TW_ENGINE_PARAMETERS_H
#define TW_ENGINE_PARAMETERS_H

#include "base/pool.h"

typedef struct tw_parameters {
    const char *name;
    int32_t rows;
    int columns;      /* of the whole matrix */
    int first_column; /* of this member's share */
    int own_columns;
    int width; /* own_columns, padded with zeros to whole cache lines */
    float *values;
} tw_parameters;

static inline float *tw_parameters_row(const tw_parameters *matrix, int32_t row) {
    return matrix->values + (size_t)row * matrix->width;
}

/* The padded width of the largest share. */
int tw_parameters_width(int columns, int members);

/* Zeros; `values` is NULL if memory ran out. */
tw_parameters tw_parameters_zeros(const tw_context *context, tw_pool *pool, const char *name,
                                  int32_t rows, int columns);

/* Gives each row whose count is positive a random direction and about that length, the same in
 * any team. */
void tw_parameters_randomize(const tw_context *context, tw_parameters *matrix, const float *counts,
                             float length, uint64_t seed);

/* Copies this member's columns from `count` whole rows. */
void tw_parameters_set_rows(tw_parameters *matrix, int32_t first, int32_t count, const float *rows);

/* Hands the whole rows, a run at a time and in order, to `take` on the team's first member. Every
 * member must call it. */
typedef void tw_row_taker(void *state, const tw_parameters *matrix, int32_t first, int32_t count,
                          const float *rows);
tw_status tw_parameters_gather(tw_context *context, const tw_parameters *matrix, tw_row_taker *take,
                               void *state);

/* Turns the matrix of a process that works alone into plain rows without padding. */
float *tw_parameters_compact(tw_parameters *matrix);

#endif
