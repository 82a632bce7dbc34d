/* Building the records that evaluations hand out. */
#ifndef TW_EVAL_SCORES_H
#define TW_EVAL_SCORES_H

#include <textwalk/evaluate.h>

#include "base/context.h"

/* Declares a list that is freed when it goes out of scope, unless it was handed out. */
typedef tw_scores *tw_score_list;
#define TW_SCORES(name) __attribute__((cleanup(tw_scores_discard))) tw_score_list name = NULL

/* Adds a record with `count` named scores of zeros to the end of the list. `facts` ends with a
 * NULL name. */
tw_status tw_scores_append(tw_context *context, tw_scores **list, const tw_fact *facts,
                           const char *const *names, int count, int repeats, tw_scores **record);

/* Fills in each mean and spread from the samples. */
void tw_score_summarise(tw_score *score, int repeats);
/* Summarises every score, and takes the list out of its variable. */
tw_scores *tw_scores_finish(tw_scores **list);
void tw_scores_discard(tw_scores **list);

/* Reads up to `room` distinct numbers between commas or spaces, each valid for `item`, a TW_REAL or
 * TW_INTEGER option at offset 0. */
tw_status tw_parse_list(tw_context *context, const tw_option *item, const char *text, int room,
                        double *values, int *count);

#endif
