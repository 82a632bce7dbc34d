/* Which columns of an edge list hold what. */
#ifndef TW_IO_EDGE_COLUMNS_H
#define TW_IO_EDGE_COLUMNS_H

#include "io/table_readers.h"

typedef struct tw_edge_columns {
    int source;
    int target;
    int weight;            /* or -1 */
    const char *attribute; /* the weight's key, if rows end in networkx's {'weight': 2} */
    bool has_attributes;
    int fewest; /* cells that a row may have, if there is no header */
    int most;
} tw_edge_columns;

tw_status tw_find_edge_columns(tw_context *context, const tw_reading *reading,
                               const tw_table *table, tw_edge_columns *columns);

#endif
