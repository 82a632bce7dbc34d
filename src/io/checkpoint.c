/* The file is a header, each matrix's whole rows, and a running hash of all that. It is streamed,
 * so no member of a team ever holds more than its share of the parameters. */
#include "io/checkpoint.h"

#include "base/machine.h"
#include "io/input.h"
#include "io/output.h"

#include <string.h>
#include <unistd.h>
#include <xxhash.h>

static const char MAGIC[16] = "textwalk resume";

typedef struct header {
    char magic[sizeof MAGIC];
    uint64_t fingerprint;
    int64_t passes_done;
} header;

typedef struct saving {
    tw_output *output;
    uint64_t hash;
} saving;

static void write_hashed(saving *file, const void *bytes, size_t size) {
    tw_output_write(file->output, bytes, size);
    file->hash = XXH3_64bits_withSeed(bytes, size, file->hash);
}

static void write_rows(void *state, const tw_parameters *matrix, int32_t first, int32_t count,
                       const float *rows) {
    (void)first;
    for (int32_t i = 0; i < count; i++) {
        write_hashed(state, rows + (size_t)i * matrix->columns, matrix->columns * sizeof(float));
    }
}

static tw_status save(const tw_checkpoint *checkpoint, tw_engine *engine) {
    tw_context *context = engine->context;
    TW_OUTPUT(output);
    saving file = {&output, 0};
    if (tw_is_leader(context)) {
        header head = {.fingerprint = checkpoint->fingerprint, .passes_done = engine->passes_done};
        memcpy(head.magic, MAGIC, sizeof MAGIC);
        TW_TRY(tw_output_open(context, &output, checkpoint->training->checkpoint));
        write_hashed(&file, &head, sizeof head);
    }
    for (int i = 0; i < engine->matrix_count; i++) {
        TW_TRY(tw_parameters_gather(context, &engine->matrices[i], write_rows, &file));
    }
    if (!tw_is_leader(context)) {
        return TW_OK;
    }
    tw_output_write(&output, &file.hash, sizeof file.hash);
    return tw_output_commit(context, &output);
}

static tw_status after_pass(void *state, tw_engine *engine) {
    /* Saving takes no more than a twentieth of the time, unless every pass is to be saved. */
    const double work_per_save = 20;
    tw_checkpoint *checkpoint = state;
    double began = tw_seconds();
    float due = tw_is_leader(engine->context) && began >= checkpoint->next_save ? 1 : 0;
    TW_TRY(tw_team_sum(engine->context, &due, 1));
    if (due > 0) {
        double least = checkpoint->training->checkpoint_seconds;
        TW_TRY(save(checkpoint, engine));
        double now = tw_seconds();
        checkpoint->next_save = least > 0 ? now + TW_MAX(least, work_per_save * (now - began)) : 0;
    }
    return TW_OK;
}

static tw_status unusable(tw_context *context, const tw_input *input, const char *reason) {
    return TW_FAIL(context, TW_BAD_INPUT, "%s %s; leave out --resume to start again", input->name,
                   reason);
}

static tw_status read_hashed(tw_context *context, tw_input *input, void *bytes, size_t size,
                             uint64_t *hash) {
    size_t got = 0;
    TW_TRY(tw_input_read(context, input, bytes, size, &got));
    if (got < size) {
        return unusable(context, input, "is cut short");
    }
    *hash = XXH3_64bits_withSeed(bytes, size, *hash);
    return TW_OK;
}

static tw_status load(const tw_checkpoint *checkpoint, tw_engine *engine) {
    tw_context *context = engine->context;
    TW_INPUT(input);
    header head;
    uint64_t hash = 0;
    TW_TRY(tw_input_open(context, &input, checkpoint->training->checkpoint));
    TW_TRY(read_hashed(context, &input, &head, sizeof head, &hash));
    if (memcmp(head.magic, MAGIC, sizeof MAGIC) != 0) {
        return unusable(context, &input, "is not a checkpoint");
    }
    if (head.fingerprint != checkpoint->fingerprint) {
        return unusable(context, &input, "was saved with other inputs, options or version");
    }
    for (int i = 0; i < engine->matrix_count; i++) {
        TW_SCRATCH(scratch);
        tw_parameters *matrix = &engine->matrices[i];
        float *values = TW_NEW(&scratch, float, matrix->columns);
        TW_TRY(tw_pool_check(context, &scratch));
        for (int32_t row = 0; row < matrix->rows; row++) {
            TW_TRY(read_hashed(context, &input, values, matrix->columns * sizeof(float), &hash));
            tw_parameters_set_rows(matrix, row, 1, values);
        }
    }
    uint64_t stored = 0;
    TW_TRY(read_hashed(context, &input, &stored, sizeof stored, &(uint64_t){0}));
    if (stored != hash) {
        return unusable(context, &input, "is damaged");
    }
    engine->passes_to_skip = head.passes_done;
    return TW_OK;
}

static tw_status restore(void *state, tw_engine *engine) {
    tw_checkpoint *checkpoint = state;
    const tw_training *training = checkpoint->training;
    checkpoint->next_save = tw_seconds() + training->checkpoint_seconds;
    /* If only some members saw the file, the others must fail on it rather than start again. */
    float found = training->resume && access(training->checkpoint, F_OK) == 0 ? 1 : 0;
    TW_TRY(tw_team_sum(engine->context, &found, 1));
    return found > 0 ? load(checkpoint, engine) : TW_OK;
}

tw_checkpointer tw_checkpointer_for(tw_checkpoint *checkpoint) {
    return (tw_checkpointer){restore, after_pass, checkpoint};
}
