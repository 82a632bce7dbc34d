/* Doc2Vec (Le and Mikolov, 2014): the text pass alone. */
#include "method/coupled.h"

const tw_method tw_doc2vec_method = {.name = "doc2vec",
                                     .summary = "text alone: a node predicts its words",
                                     .options = TW_WINDOW_OPTIONS TW_TEXT_SIDE_OPTIONS,
                                     .splits_columns = true,
                                     .memory = tw_coupled_memory,
                                     .train = tw_coupled_train,
                                     .infer = tw_coupled_infer,
                                     .update = tw_coupled_update};
