/* The engine's state in a file, so that a killed run can go on to the same bytes. */
#ifndef TW_IO_CHECKPOINT_H
#define TW_IO_CHECKPOINT_H

#include <textwalk/training.h>

#include "engine/engine.h"

typedef struct tw_checkpoint {
    const tw_training *training;
    uint64_t fingerprint; /* of everything that decides the result */
    double next_save;
} tw_checkpoint;

tw_checkpointer tw_checkpointer_for(tw_checkpoint *checkpoint);

#endif
