/* Liu et al.'s coupled network: the text pass and the walk pass take turns on one node matrix. */
#include "method/coupled.h"

const tw_method tw_fused_method = {
    .name = "fused",
    .summary = "text and walks train one matrix in turn",
    .options = "walk-model=cbow export" TW_WINDOW_OPTIONS TW_TEXT_SIDE_OPTIONS TW_WALK_SIDE_OPTIONS,
    .splits_columns = true,
    .memory = tw_coupled_memory,
    .train = tw_coupled_train,
    .infer = tw_coupled_infer,
    .update = tw_coupled_update};
