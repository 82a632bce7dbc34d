/* Numbers in data files, several times faster than strtod and printf for the usual ones. */
#ifndef TW_IO_FLOAT_TEXT_H
#define TW_IO_FLOAT_TEXT_H

#include <stdbool.h>
#include <stddef.h>

enum { TW_FLOAT_TEXT_SIZE = 24 };

/* Like tw_parse_real, but without hexadecimals. With `comma`, that may stand for the point. */
bool tw_parse_decimal(const char *text, bool comma, double *value);

/* Writes a finite value, with a point and at most 9 digits that read back as the same float, and
 * returns their length. */
size_t tw_format_float(float value, char text[TW_FLOAT_TEXT_SIZE]);

#endif
