/* Principal components in two dimensions. */
#ifndef TW_EXPLORE_PCA_H
#define TW_EXPLORE_PCA_H

#include "linalg/dense.h"

typedef struct tw_point {
    float x;
    float y;
} tw_point;

/* Each centred row on the first two principal axes. The largest entry of an axis is positive. */
tw_status tw_pca_plane(tw_context *context, tw_matrix rows, tw_point *points);

#endif
