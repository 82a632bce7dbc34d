/* Pearson's test, for tests of anything that draws at random. */
#ifndef TW_TESTS_STATISTICS_H
#define TW_TESTS_STATISTICS_H

#include <gsl/gsl_cdf.h>

/* The chance of counts at least this far from those expected; 0 if something impossible was seen.
 */
static inline double chi_squared_p(const double *seen, const double *expected, int cells) {
    double statistic = 0;
    int freedom = -1;
    for (int i = 0; i < cells; i++) {
        if (expected[i] > 0) {
            statistic += (seen[i] - expected[i]) * (seen[i] - expected[i]) / expected[i];
            freedom++;
        } else if (seen[i] > 0) {
            return 0;
        }
    }
    return freedom > 0 ? gsl_cdf_chisq_Q(statistic, freedom) : 1;
}

#endif
