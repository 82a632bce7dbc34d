/* The list of precision@k, which an experiment checks before it runs. */
#ifndef TW_EVAL_RECONSTRUCT_H
#define TW_EVAL_RECONSTRUCT_H

#include "eval/scores.h"

enum { TW_MAX_TOPS = TW_MAX_SCORES - 1 };

tw_status tw_reconstruct_tops(tw_context *context, const char *list, double tops[TW_MAX_TOPS],
                              int *count);

#endif
