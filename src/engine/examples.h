/* Turning sequences into a batch's tiles. */
#ifndef TW_ENGINE_EXAMPLES_H
#define TW_ENGINE_EXAMPLES_H

#include "engine/batch.h"

enum {
    TW_BLOCK_TOKENS = 32, /* a block ends once it has this many */
    TW_PIECE_TOKENS = 96, /* a longer sequence is added in pieces */
    TW_NO_ANCHOR = -1
};

typedef struct tw_sequence {
    const int32_t *tokens;
    int64_t length;
    int32_t anchor;
} tw_sequence;

/* How many pieces of about equal length the sequence has. */
static inline int64_t tw_piece_count(int64_t length) {
    return (length + TW_PIECE_TOKENS - 1) / TW_PIECE_TOKENS;
}

/* Adds the examples of one piece. Windows reach into its neighbours, so that no pair is lost. */
void tw_add_piece(tw_batch *batch, const tw_sequence *sequence, int64_t piece);
void tw_add_sequence(tw_batch *batch, const tw_sequence *sequence);
/* Ends the open block. Call it after the last sequence. */
void tw_close_block(tw_batch *batch);

#endif
