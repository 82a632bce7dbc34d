/* node2vec (Grover and Leskovec, 2016): the walk pass on second-order walks. */
#include "method/coupled.h"

const tw_method tw_node2vec_method = {
    .name = "node2vec",
    .summary = "links alone: walks steered by -p and -q",
    .options =
        "walk=node2vec walks=10 walk-length=80 export" TW_WINDOW_OPTIONS TW_WALK_SIDE_OPTIONS,
    .needs_edges = true,
    .splits_columns = true,
    .memory = tw_coupled_memory,
    .train = tw_coupled_train,
    .update = tw_coupled_update};
