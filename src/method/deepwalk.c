/* DeepWalk (Perozzi et al., 2014): the walk pass alone. */
#include "method/coupled.h"

const tw_method tw_deepwalk_method = {.name = "deepwalk",
                                      .summary = "links alone: word2vec on random walks",
                                      .options = "export" TW_WINDOW_OPTIONS TW_WALK_SIDE_OPTIONS,
                                      .needs_edges = true,
                                      .splits_columns = true,
                                      .memory = tw_coupled_memory,
                                      .train = tw_coupled_train,
                                      .update = tw_coupled_update};
