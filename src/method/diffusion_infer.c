/* Placing unseen nodes. Each takes one step of smoothing from its neighbours, whose views are
 * recovered from their vectors, so the model need not store them. */
#include "method/diffusion.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

/* The weight of an arrival's own topics beside its neighbours'. */
static const float OWN_SHARE = 0.2F;

typedef struct inference {
    tw_diffusion model;
    tw_matrix known;
    const tw_graph *links;
    tw_text_rows rows;
    tw_matrix vectors;
    /* Scratch space, with a row for each worker. */
    tw_views views;
    tw_views recovered;
    tw_matrix sums;
} inference;

static void recover(const inference *job, int worker, double total) {
    float *views = tw_row(job->recovered.all, worker);
    float *sum = tw_row(job->sums, worker);
    memset(views, 0, job->recovered.all.columns * sizeof *views);
    tw_views_recover(&job->model, sum, (float)total, views);
    memset(sum, 0, job->sums.columns * sizeof *sum);
}

/* Adds the neighbours' views as the arrival's row of the smoothing matrix would weigh them. */
static void add_neighbours(const inference *job, int32_t arrival, int worker) {
    const tw_graph *links = job->links;
    const float *balance = job->model.balance.values;
    double degree = tw_degree(links, arrival);
    double strength = 0;
    for (int64_t arc = links->offsets[arrival]; arc < links->offsets[arrival + 1]; arc++) {
        strength += tw_arc_weight(links, arc) * (1 + 1 / degree);
    }
    double total = 0;
    for (int64_t arc = links->offsets[arrival]; arc < links->offsets[arrival + 1]; arc++) {
        const float *facts = tw_row(job->model.nodes, links->targets[arc]);
        double weight = tw_arc_weight(links, arc);
        double root = facts[TW_NODE_ROOT];
        double share = weight / sqrt(strength * (root * root + weight));
        share *= job->views.topic.columns > 0 ? facts[TW_NODE_TOPIC_LENGTH] : 1;
        tw_add_scaled(tw_row(job->sums, worker), (float)share,
                      tw_row(job->known, links->targets[arc]), job->known.columns);
        total += share;
    }
    recover(job, worker, total);

    float *topic = tw_row(job->views.topic, worker);
    tw_scale(topic, OWN_SHARE * balance[TW_TOPIC_WEIGHT], job->views.topic.columns);
    tw_add_scaled(topic, balance[TW_TRUST], tw_row(job->recovered.topic, worker),
                  job->views.topic.columns);
    tw_matrix_copy(tw_rows(job->recovered.structure, worker, worker + 1),
                   tw_rows(job->views.structure, worker, worker + 1));
}

static void place_arrivals(void *state, size_t begin, size_t end, int worker) {
    const inference *job = state;
    const tw_diffusion *model = &job->model;
    float *views = tw_row(job->views.all, worker);
    int32_t columns = model->axes.columns;
    for (int32_t arrival = (int32_t)begin; arrival < (int32_t)end; arrival++) {
        memset(views, 0, columns * sizeof *views);
        tw_sparse_row_times(&job->rows.words, arrival, model->basis,
                            tw_row(job->views.own, worker));
        tw_sparse_row_times(&job->rows.terms, arrival, model->topics,
                            tw_row(job->views.topic, worker));
        if (tw_degree(job->links, arrival) > 0) {
            add_neighbours(job, arrival, worker);
        }
        tw_views_weigh(model, &job->views, worker);
        tw_views_centre(model, views);
        for (int32_t axis = 0; axis < model->axes.rows; axis++) {
            tw_row(job->vectors, arrival)[axis] = tw_dot(views, tw_row(model->axes, axis), columns);
        }
    }
}

tw_status tw_diffusion_infer(tw_context *context, const tw_embedding *trained,
                             const tw_arrivals *arrivals, float *vectors) {
    TW_SCRATCH(scratch);
    int dimension = trained->options.dimension;
    int workers = tw_worker_count(context);
    inference job = {.known = tw_matrix_of(trained->vectors, trained->graph->node_count, dimension),
                     .links = &arrivals->links,
                     .vectors = tw_matrix_of(vectors, arrivals->documents.count, dimension),
                     .sums = tw_matrix_new(&scratch, workers, dimension)};
    TW_TRY(tw_diffusion_load(context, trained, &job.model));
    tw_matrix views = tw_matrix_new(&scratch, 2 * workers, job.model.axes.columns);
    TW_TRY(tw_diffusion_encode(context, &scratch, &job.model, &arrivals->documents, &job.rows));
    job.views = tw_views_of(tw_rows(views, 0, workers), job.model.basis.columns);
    job.recovered = tw_views_of(tw_rows(views, workers, views.rows), job.model.basis.columns);
    tw_parallel_for(context, job.vectors.rows, 64, place_arrivals, &job);
    return TW_OK;
}
