/* The pieces that words share, through which a rare or misspelt word borrows from its relatives. */
#ifndef TW_TEXT_SUBWORDS_H
#define TW_TEXT_SUBWORDS_H

#include "base/names.h"
#include "linalg/sparse.h"

/* A row for each word, and a column for each run of four characters that words share, a word's
 * start and end counting as characters. A row's entries are equal, and would have length 1 if all
 * its runs were shared. Words with a digit have none: w120 and w121 are no relatives. */
tw_status tw_subwords(tw_context *context, tw_pool *pool, const tw_names *vocabulary,
                      tw_sparse *subwords);

#endif
