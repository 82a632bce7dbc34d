/* The table of each id's cluster. */
#include <textwalk/evaluate.h>

#include "io/table_output.h"

tw_status tw_clusters_write(tw_context *context, const tw_vectors *vectors,
                            const int32_t *assignments, const char *path) {
    TW_OUTPUT(output);
    TW_TRY(tw_output_open(context, &output, path));
    tw_output_text(&output, "id\tcluster\n");
    for (int32_t row = 0; row < tw_vectors_count(vectors); row++) {
        tw_write_cell(&output, tw_vectors_id(vectors, row), '\t');
        tw_output_printf(&output, "%d\n", assignments[row]);
    }
    return tw_output_commit(context, &output);
}
