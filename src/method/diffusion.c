/* Diffusion: three views of each node, weighed by evidence and reduced to their principal axes.
 * An update makes the views again, but keeps the basis, the weights and the axes: the space. */
#include "method/diffusion.h"

#include "base/parallel.h"
#include "base/random.h"
#include "text/pairs.h"

#include <math.h>
#include <string.h>

enum { BASIS_PASSES = 2, AXIS_SAMPLE = 16384 };

static const double WHITENING = 0.15;

typedef struct diffusion_run {
    tw_pool *scratch;
    tw_embedding *embedding;
    tw_diffusion model;
    tw_graph graph;
    tw_smoother smoother;
    tw_text_rows rows;
    tw_views views;
} diffusion_run;

static tw_status begin(tw_context *context, diffusion_run *run) {
    TW_TRY(tw_graph_undirected(context, run->scratch, run->embedding->graph, &run->graph));
    TW_TRY(tw_diffusion_read(context, run->scratch, run->embedding, &run->model, &run->rows));
    TW_TRY(tw_smoother_new(context, run->scratch, &run->graph, &run->smoother));
    return tw_diffusion_array(context, run->embedding, "balance", 1, TW_BALANCE_COUNT,
                              &run->model.balance);
}

static tw_status make_room(tw_context *context, diffusion_run *run, int32_t text, int32_t all) {
    tw_embedding *embedding = run->embedding;
    tw_diffusion *model = &run->model;
    int32_t nodes = run->graph.node_count;
    tw_matrix views = tw_matrix_new(run->scratch, nodes, all);
    TW_TRY(tw_pool_check(context, run->scratch));
    run->views = tw_views_of(views, text);
    TW_TRY(tw_diffusion_array(context, embedding, "basis", run->rows.words.columns, text,
                              &model->basis));
    TW_TRY(tw_diffusion_array(context, embedding, "topics", run->rows.terms.columns, text,
                              &model->topics));
    TW_TRY(tw_diffusion_array(context, embedding, "nodes", nodes, TW_NODE_FACTS, &model->nodes));
    TW_TRY(tw_diffusion_array(context, embedding, "mean", 1, all, &model->mean));
    return tw_diffusion_array(context, embedding, "axes", embedding->options.dimension, all,
                              &model->axes);
}

/* Half the steps, because each pass of the factorisation applies it twice. */
static tw_status smooth_filter(tw_context *context, void *state, tw_matrix values) {
    const tw_smoother *smoother = state;
    return tw_smooth(context, smoother, (smoother->steps + 1) / 2, values);
}

static void weigh_views(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const diffusion_run *run = state;
    for (size_t node = begin; node < end; node++) {
        float *facts = tw_row(run->model.nodes, node);
        facts[TW_NODE_ROOT] = run->smoother.roots[node];
        facts[TW_NODE_TOPIC_LENGTH] = tw_views_weigh(&run->model, &run->views, node);
    }
}

/* Given the basis, the smoothed own view in the topic view's place, and the structure view. */
static tw_status finish_views(tw_context *context, diffusion_run *run) {
    if (run->views.topic.columns > 0) {
        TW_TRY(tw_text_views(context, run->embedding, &run->model, &run->rows, &run->smoother,
                             &run->views));
    }
    tw_parallel_for(context, run->graph.node_count, 512, weigh_views, run);
    return TW_OK;
}

/* From a sample of the rows. The strongest axes are damped a little, because cosines would
 * otherwise see little but the broadest topics.  */
static tw_status find_axes(tw_context *context, const diffusion_run *run) {
    TW_SCRATCH(scratch);
    tw_matrix all = run->views.all;
    int32_t wanted = TW_MAX(AXIS_SAMPLE, 8 * all.columns);
    tw_matrix sample = all;
    if (all.rows > wanted) {
        sample = tw_matrix_new(&scratch, wanted, all.columns);
        TW_TRY(tw_pool_check(context, &scratch));
        tw_random random = tw_random_stream(run->embedding->options.seed, TW_SAMPLE_STREAM);
        for (int32_t i = 0; i < wanted; i++) {
            int64_t row = ((int64_t)i * all.rows + tw_random_below(&random, all.rows)) / wanted;
            tw_matrix_copy(tw_rows(all, row, row + 1), tw_rows(sample, i, i + 1));
        }
    }
    return tw_scaled_axes(context, sample, -WHITENING, run->model.axes);
}

static void project(const tw_context *context, const diffusion_run *run) {
    tw_multiply(context, TW_ABT, run->views.all, run->model.axes,
                tw_matrix_of(run->embedding->vectors, run->graph.node_count, run->model.axes.rows));
}

static tw_status train(tw_context *context, tw_embedding *embedding) {
    TW_SCRATCH(scratch);
    const tw_options *options = &embedding->options;
    diffusion_run run = {.scratch = &scratch, .embedding = embedding};
    TW_TRY(begin(context, &run));
    float *balance = run.model.balance.values;
    TW_TRY(tw_diffusion_balance(context, &run.rows.words, &run.smoother,
                                tw_subseed(options->seed, TW_PROBE_STREAM), balance));
    int32_t nodes = run.graph.node_count;
    int32_t text = tw_view_columns(options, TW_MIN(nodes, run.rows.words.columns));
    int32_t structure = balance[TW_STRUCTURE_WEIGHT] > 0 ? tw_view_columns(options, nodes) : 0;
    TW_TRY(make_room(context, &run, text, 2 * text + structure));
    if (structure > 0) {
        tw_smoother_weigh(context, &run.smoother, 1, NULL);
        TW_TRY(tw_structure_view(context, &run.smoother,
                                 tw_subseed(options->seed, TW_STRUCTURE_STREAM),
                                 run.views.structure));
    }
    tw_smoother_weigh(context, &run.smoother, balance[TW_TRUST], NULL);
    if (text > 0) {
        tw_operator smoothed = {&run.rows.words, smooth_filter, &run.smoother};
        TW_TRY(tw_leading_subspace(context, &smoothed, BASIS_PASSES,
                                   tw_subseed(options->seed, TW_BASIS_STREAM), run.model.basis,
                                   run.views.topic));
    }
    TW_TRY(finish_views(context, &run));
    TW_TRY(tw_centre_known(context, run.views.all, run.model.mean.values));
    TW_TRY(find_axes(context, &run));
    project(context, &run);
    return TW_OK;
}

/* A node keeps its recovered place unless its edges changed. The others settle at the mean of their
 * neighbours, from faint noise that tells wholly new communities apart. */
static tw_status carry_structure(tw_context *context, const tw_embedding *previous,
                                 const tw_diffusion *old, diffusion_run *run) {
    TW_SCRATCH(scratch);
    tw_matrix view = run->views.structure;
    tw_matrix mixed = tw_matrix_new(&scratch, view.rows, view.columns);
    TW_TRY(tw_pool_check(context, &scratch));
    const float *roots = run->smoother.roots;
    tw_matrix known = tw_matrix_of(previous->vectors, old->nodes.rows, old->axes.rows);
    uint64_t seed = tw_subseed(previous->options.seed, TW_STRUCTURE_STREAM);
    for (int32_t node = 0; node < view.rows; node++) {
        if (node < known.rows && tw_row(old->nodes, node)[TW_NODE_ROOT] > 0) {
            tw_views_recover(old, tw_row(known, node), 1, tw_row(run->views.all, node));
        } else if (roots[node] > 0) {
            tw_randomise(tw_row(view, node), view.columns, 1e-3F, tw_subseed(seed, node));
        }
    }
    for (int step = 0; step < 2 * run->smoother.steps; step++) {
        TW_TRY(tw_report(context, "smoothing", "steps", step, 2 * run->smoother.steps));
        tw_sparse_multiply(context, &run->smoother.matrix, view, mixed);
        for (int32_t node = 0; node < view.rows; node++) {
            float ratio = node < known.rows && roots[node] > 0
                              ? tw_row(old->nodes, node)[TW_NODE_ROOT] / roots[node]
                              : 0;
            float kept = fminf(ratio * ratio, 1);
            tw_scale(tw_row(view, node), kept, view.columns);
            tw_add_scaled(tw_row(view, node), 1 - kept, tw_row(mixed, node), view.columns);
        }
    }
    return TW_OK;
}

/* New words start as random directions, so that texts which share them come close. */
static tw_status carry_text(tw_context *context, const tw_diffusion *old, diffusion_run *run) {
    tw_matrix basis = run->model.basis;
    tw_matrix_copy(old->basis, basis);
    tw_matrix_randomise(context, tw_rows(basis, old->basis.rows, basis.rows),
                        1 / sqrtf((float)basis.rows),
                        tw_subseed(run->embedding->options.seed, basis.rows));
    tw_sparse_multiply(context, &run->rows.words, basis, run->views.topic);
    return smooth_filter(context, &run->smoother, run->views.topic);
}

static tw_status update(tw_context *context, const tw_embedding *previous,
                        tw_embedding *embedding) {
    TW_SCRATCH(scratch);
    tw_diffusion old;
    diffusion_run run = {.scratch = &scratch, .embedding = embedding};
    TW_TRY(tw_diffusion_load(context, previous, &old));
    TW_TRY(begin(context, &run));
    TW_TRY(make_room(context, &run, old.basis.columns, old.axes.columns));
    tw_matrix_copy(old.balance, run.model.balance);
    tw_matrix_copy(old.mean, run.model.mean);
    tw_matrix_copy(old.axes, run.model.axes);
    if (run.views.structure.columns > 0) {
        TW_TRY(carry_structure(context, previous, &old, &run));
    }
    tw_smoother_weigh(context, &run.smoother, old.balance.values[TW_TRUST], NULL);
    TW_TRY(carry_text(context, &old, &run));
    TW_TRY(finish_views(context, &run));
    for (int32_t node = 0; node < run.graph.node_count; node++) {
        tw_views_centre(&run.model, tw_row(run.views.all, node));
    }
    project(context, &run);
    return TW_OK;
}

/* Counts in floats; an entry of a sparse matrix takes two. Only training shows whether text needs
 * the structure view beside it, so a third of that view is counted. */
static double memory(const tw_options *options, const tw_workload *workload) {
    double nodes = workload->nodes;
    double words = workload->words;
    double width = tw_view_columns(options, (int32_t)(words > 0 ? fmin(nodes, words) : nodes));
    double graph = 2 * workload->arcs + 7 * nodes;
    double strips = 2 * nodes * fmin(width, TW_STRIP);
    double vectors = nodes * options->dimension;
    if (words == 0) {
        double factorising = nodes * width + 3 * workload->arcs;
        return sizeof(float) * (graph + nodes * width + fmax(fmax(factorising, strips), vectors));
    }
    double pairs = options->word_pairs ? fmin(workload->tokens / 10, TW_MOST_PAIRS) : 0;
    double terms = (options->word_pairs ? 2.5 : 2) * workload->tokens;
    double kept =
        graph + 2 * workload->tokens + terms + (7 * nodes / 3 + 2 * words + pairs) * width;
    return sizeof(float) * (kept + fmax(strips + terms + words * width, vectors));
}

const tw_method tw_diffusion_method = {
    .name = "diffusion",
    .summary = "text smoothed over the graph, in closed form: the best vectors, soonest",
    .options = " iterations=2 word-pairs subwords min-count=1" TW_TEXT_OPTIONS,
    .memory = memory,
    .train = train,
    .infer = tw_diffusion_infer,
    .update = update,
};
