#include "support/support.h"

#include "linalg/dense.h"
#include "method/options.h"
#include "method/tadw.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

enum { NODES = 30, FEATURES = 8, RANK = 3, UNKNOWNS = FEATURES * RANK };
static const double half_lambda = 0.1;

/* The problem written out in full, in doubles. */
typedef struct dense_problem {
    double m[NODES][NODES];
    double t[NODES][FEATURES];
    double w[NODES][RANK];
    double th[NODES][RANK];
} dense_problem;

static void write_out(const tw_graph *graph, dense_problem *problem) {
    for (int32_t i = 0; i < NODES; i++) {
        for (int64_t arc = graph->offsets[i]; arc < graph->offsets[i + 1]; arc++) {
            int32_t j = graph->targets[arc];
            double share = 0.5 / tw_degree(graph, i);
            problem->m[i][j] += share;
            for (int64_t next = graph->offsets[j]; next < graph->offsets[j + 1]; next++) {
                problem->m[i][graph->targets[next]] += share / tw_degree(graph, j);
            }
        }
        problem->m[i][i] += tw_degree(graph, i) == 0;
        for (int f = 0; f < FEATURES; f++) {
            problem->t[i][f] = sqrt(2.0 / NODES) * cos(M_PI * (i + 0.5) * (f + 1) / NODES);
        }
    }
}

/* |TH| is |H|, as T's columns are orthonormal. */
static double objective(const dense_problem *problem) {
    double sum = 0;
    for (int i = 0; i < NODES; i++) {
        for (int j = 0; j < NODES; j++) {
            double error = problem->m[i][j];
            for (int k = 0; k < RANK; k++) {
                error -= problem->w[i][k] * problem->th[j][k];
            }
            sum += error * error;
        }
        for (int k = 0; k < RANK; k++) {
            sum += half_lambda * (pow(problem->w[i][k], 2) + pow(problem->th[i][k], 2));
        }
    }
    return sum;
}

/* Ridge regression by its normal equations, one observation at a time. */
typedef struct ridge {
    size_t size;
    double system[UNKNOWNS * UNKNOWNS];
    double x[UNKNOWNS];
} ridge;

static void observe(ridge *fit, const double *inputs, double output) {
    for (size_t a = 0; a < fit->size; a++) {
        fit->x[a] += inputs[a] * output;
        for (size_t b = 0; b < fit->size; b++) {
            fit->system[a * fit->size + b] += inputs[a] * inputs[b];
        }
    }
}

static void solve(ridge *fit) {
    gsl_matrix_view system = gsl_matrix_view_array(fit->system, fit->size, fit->size);
    gsl_vector_view x = gsl_vector_view_array(fit->x, fit->size);
    gsl_matrix_add_diagonal(&system.matrix, half_lambda);
    gsl_linalg_cholesky_decomp1(&system.matrix);
    gsl_linalg_cholesky_svx(&system.matrix, &x.vector);
}

static void alternate(dense_problem *problem) {
    ridge h = {.size = UNKNOWNS};
    for (int i = 0; i < NODES; i++) {
        ridge w = {.size = RANK};
        for (int j = 0; j < NODES; j++) {
            observe(&w, problem->th[j], problem->m[i][j]);
        }
        solve(&w);
        memcpy(problem->w[i], w.x, sizeof problem->w[i]);
        for (int j = 0; j < NODES; j++) {
            double inputs[UNKNOWNS];
            for (int u = 0; u < UNKNOWNS; u++) {
                inputs[u] = problem->t[j][u / RANK] * w.x[u % RANK];
            }
            observe(&h, inputs, problem->m[i][j]);
        }
    }
    solve(&h);
    memset(problem->th, 0, sizeof problem->th);
    for (int i = 0; i < NODES; i++) {
        for (int u = 0; u < UNKNOWNS; u++) {
            problem->th[i][u % RANK] += problem->t[i][u / RANK] * h.x[u];
        }
    }
}

START_TEST(the_solution_is_where_dense_alternating_least_squares_ends)
{
    tw_network *network = planted_network(NODES, 3, 1, 0, 1);
    static dense_problem problem;
    write_out(&network->graph, &problem);
    float features[NODES][FEATURES];
    float parts[2][NODES][RANK];
    for (int i = 0; i < NODES * FEATURES; i++) {
        features[i / FEATURES][i % FEATURES] = (float)problem.t[i / FEATURES][i % FEATURES];
    }
    assert_ok(tw_tadw_solve(ctx, &network->graph, tw_matrix_of(features[0], NODES, FEATURES),
                            tw_matrix_of(parts[0][0], NODES, RANK),
                            tw_matrix_of(parts[1][0], NODES, RANK)));
    dense_problem ours = problem;
    for (int i = 0; i < NODES; i++) {
        for (int k = 0; k < RANK; k++) {
            ours.w[i][k] = parts[0][i][k];
            ours.th[i][k] = parts[1][i][k];
            problem.th[i][k] = sin(i * (k + 1.5));
        }
    }
    double start = objective(&problem);
    for (int round = 0; round < 200; round++) {
        alternate(&problem);
    }
    ck_assert_double_lt(objective(&problem), start - 1);
    ck_assert_double_eq_tol(objective(&ours), objective(&problem), 1e-5);
    tw_network_free(network);
}

START_TEST(tadw_finds_planted_classes_at_any_thread_count)
{
    tw_network *network = planted_network(2100, 4, 4, 10, 1);
    ctx->threads = 1;
    tw_model *one = trained(network, "method=tadw dimension=9");
    ctx->threads = 7;
    tw_model *many = trained(network, "method=tadw dimension=9");
    ck_assert_double_gt(neighbour_accuracy(tw_model_vectors(one), 4), 0.95);
    const void *bytes = tw_vectors_row(tw_model_vectors(one), 0);
    ck_assert(memcmp(bytes, tw_vectors_row(tw_model_vectors(many), 0), sizeof(float) * 2100 * 9) ==
              0);
    tw_model_free(one);
    tw_model_free(many);
    tw_network_free(network);
}

START_TEST(tadw_takes_tiny_networks_but_needs_text)
{
    tw_network *tiny = planted_network(4, 2, 2, 30, 1);
    tw_model_free(trained(tiny, "method=tadw dimension=1"));
    tw_model_free(trained(tiny, "method=tadw dimension=600"));
    tw_network *silent = planted_network(20, 2, 2, 0, 1);
    tw_options options = tw_options_initial();
    tw_model *model = NULL;
    assert_ok(tw_options_set(ctx, &options, "method", "tadw"));
    assert_fails(tw_train(ctx, silent, &options, &model), TW_BAD_INPUT, "learns from text");
    tw_network_free(tiny);
    tw_network_free(silent);
}

void tadw_tests(TCase *tests) {
    tcase_add_test(tests, the_solution_is_where_dense_alternating_least_squares_ends);
    tcase_add_test(tests, tadw_finds_planted_classes_at_any_thread_count);
    tcase_add_test(tests, tadw_takes_tiny_networks_but_needs_text);
}
