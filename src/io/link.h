/* Edges from formats that say themselves whether an edge has a direction. */
#ifndef TW_IO_LINK_H
#define TW_IO_LINK_H

#include "network/builder.h"

/* `weight` is NULL for an edge without one. An edge without direction goes `both_ways` in a
 * network that is read as directed. */
static inline tw_status tw_add_link(tw_context *context, tw_builder *builder, tw_edge ends,
                                    const double *weight, bool both_ways) {
    for (int ways = both_ways && ends.source != ends.target ? 2 : 1; ways > 0; ways--) {
        TW_TRY(weight
                   ? tw_builder_weighted_edge(context, builder, ends.source, ends.target, *weight)
                   : tw_builder_edge(context, builder, ends.source, ends.target));
        ends = (tw_edge){ends.target, ends.source};
    }
    return TW_OK;
}

#endif
