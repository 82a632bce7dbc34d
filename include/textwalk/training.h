/* Training that works with files: checkpoints, and walks in and out. */
#ifndef TEXTWALK_TRAINING_H
#define TEXTWALK_TRAINING_H

#include <textwalk/model.h>

/* How a run is carried out. Start from {0}. */
typedef struct tw_training {
    /* Walks to train on instead of making them: one a line, ids between tabs; "-" is standard
     * input. They pass through a temporary file, so memory does not grow with their number. */
    const char *walks_file;
    /* Where to save the state; diffusion, tadw and sdne save none. Remove the file once the results
     * are safe. */
    const char *checkpoint;
    double checkpoint_seconds; /* the least time between saves */
    bool resume;               /* go on from the checkpoint, if there is one, to the same bytes */
    bool vectors_only;         /* saves memory, but the model cannot infer or be updated */
} tw_training;

/* Like tw_train. With a walks file, `network` may be NULL; the walks' ids are added to its own.
 * With a team in the context, every member makes this call and holds its share of the columns.
 * The first member gets the vectors and writes the checkpoint; the others' models are empty. */
TW_API tw_status tw_train_with(tw_context *context, const tw_network *network,
                               const tw_options *options, const tw_training *training,
                               tw_model **model);

/* Writes the walks that training with these options would make: one a line, ids between tabs. The
 * method is deepwalk unless one is set. Memory does not grow with the number of walks. */
TW_API tw_status tw_walks_write(tw_context *context, const tw_network *network,
                                const tw_options *options, const char *path);

#endif
