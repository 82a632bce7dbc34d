/* The .tw file: a whole model, with its options and its network. */
#ifndef TEXTWALK_MODEL_FILE_H
#define TEXTWALK_MODEL_FILE_H

#include <textwalk/model.h>

/* An earlier file at `path` stays whole until the new one is. The same model gives the same
 * bytes. Takes time in proportion to the file's size. */
TW_API tw_status tw_model_write(tw_context *context, const tw_model *model, const char *path);

/* Fails with TW_BAD_INPUT on a file that is cut short, damaged or of a newer format. Time and
 * memory are in proportion to the file's size. Free the model with tw_model_free. */
TW_API tw_status tw_model_read(tw_context *context, const char *path, tw_model **model);

#endif
