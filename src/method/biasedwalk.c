/* BiasedWalk (Nguyen and Malliaros, 2018): the walk pass on walks that remember their path. */
#include "method/coupled.h"

const tw_method tw_biasedwalk_method = {
    .name = "biasedwalk",
    .summary = "links alone: depth-first or breadth-first walks",
    .options =
        "walk=biasedwalk walks=10 walk-length=80 export" TW_WINDOW_OPTIONS TW_WALK_SIDE_OPTIONS,
    .needs_edges = true,
    .splits_columns = true,
    .memory = tw_coupled_memory,
    .train = tw_coupled_train,
    .update = tw_coupled_update};
