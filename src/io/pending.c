/* Lets the program link until the readers and writers land. */
#include "io/formats.h"
#include "io/table.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define LATER { return TW_FAIL(c, TW_BAD_INPUT, "%s is not written yet", __func__); }
tw_status tw_network_read(tw_context *c, const tw_source *s, tw_network **n) LATER
tw_status tw_network_read_input(tw_context *c, tw_input *i, const tw_source *s, tw_network **n) LATER
tw_status tw_network_write_folder(tw_context *c, const tw_network *n, const char *f) LATER
tw_status tw_vectors_read(tw_context *c, const char *p, tw_vectors **v) LATER
tw_status tw_vectors_write(tw_context *c, const tw_vectors *v, const char *p) LATER
tw_status tw_vectors_check_format(tw_context *c, const char *p, const tw_network *n) LATER
tw_status tw_vectors_write_projector(tw_context *c, const tw_vectors *v, const tw_network *n, const char *f) LATER
tw_status tw_check_outputs(tw_context *c, const char *const *o, const char *const *i, const tw_source *s) { return TW_OK; }
