#include "base/alias.h"

#include <stdbool.h>

static int32_t next_of_kind(const float *weights, int32_t count, int32_t from, double mean,
                            bool heavy) {
    while (from < count && (weights[from] >= mean) != heavy) {
        from++;
    }
    return from;
}

/* One sweep with no work lists: each heavy item tops up light ones until it is light itself. */
void tw_alias_build(tw_alias *table, const float *weights, int32_t count) {
    double mean = 0;
    for (int32_t i = 0; i < count; i++) {
        mean += (double)weights[i] / count;
        table[i] = (tw_alias){1, i};
    }
    int32_t light = next_of_kind(weights, count, 0, mean, false);
    int32_t heavy = next_of_kind(weights, count, 0, mean, true);
    double left = heavy < count ? weights[heavy] / mean : 0;
    while (heavy < count) {
        int32_t successor = left < 1 ? next_of_kind(weights, count, heavy + 1, mean, true) : count;
        if (successor < count) {
            table[heavy] = (tw_alias){(float)left, successor};
            left += weights[successor] / mean - 1;
            heavy = successor;
        } else if (light < count) {
            table[light] = (tw_alias){(float)(weights[light] / mean), heavy};
            left -= 1 - weights[light] / mean;
            light = next_of_kind(weights, count, light + 1, mean, false);
        } else {
            break;
        }
    }
}
