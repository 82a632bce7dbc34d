#include "support/support.h"

#include "base/number.h"
#include "base/random.h"
#include "method/options.h"

#include <math.h>
#include <stdlib.h>

static int mostly(tw_random *random, int own, int classes) {
    return tw_random_unit(random) < 0.8 ? own : (int)tw_random_below(random, classes);
}

tw_network *planted_network(int nodes, int classes, int links_per_node, int words, uint64_t seed) {
    tw_random random = {seed};
    tw_builder *builder = NULL;
    char id[16];
    char text[4096];
    assert_ok(tw_builder_new(ctx, &builder));
    for (int node = 0; node < nodes; node++) {
        tw_format(id, sizeof id, "%d", node);
        tw_format(text, sizeof text, "c%d", node % classes);
        assert_ok(tw_builder_add_label(ctx, builder, id, text));
    }
    for (int node = 0; node < nodes; node++) {
        tw_format(id, sizeof id, "%d", node);
        for (int link = 0; link < links_per_node; link++) {
            int class = mostly(&random, node % classes, classes);
            int other = (int)tw_random_below(&random, nodes / classes) * classes + class;
            tw_format(text, sizeof text, "%d", other);
            assert_ok(tw_builder_add_edge(ctx, builder, id, text));
        }
        for (int word = 0, length = 0; word < words; word++) {
            int topic = mostly(&random, node % classes, classes);
            length += tw_format(text + length, sizeof text - length, "t%dw%d ", topic,
                                (int)tw_random_below(&random, 20));
            ck_assert_int_lt(length, sizeof text);
        }
        if (words > 0) {
            assert_ok(tw_builder_add_text(ctx, builder, id, text));
        }
    }
    tw_network *network = NULL;
    assert_ok(tw_builder_finish(ctx, builder, false, &network));
    tw_builder_free(builder);
    return network;
}

tw_model *trained(const tw_network *network, const char *options) {
    tw_options parsed = tw_options_initial();
    tw_model *model = NULL;
    assert_ok(tw_options_set_all(ctx, &parsed, options));
    assert_ok(tw_train(ctx, network, &parsed, &model));
    return model;
}

static double dot(const tw_vectors *vectors, int32_t a, int32_t b) {
    const float *first = tw_vectors_row(vectors, a);
    const float *second = tw_vectors_row(vectors, b);
    double sum = 0;
    for (int column = tw_vectors_dimension(vectors); column-- > 0;) {
        sum += (double)first[column] * second[column];
    }
    return sum;
}

double neighbour_accuracy(const tw_vectors *vectors, int classes) {
    int32_t count = tw_vectors_count(vectors);
    int right = 0;
    for (int32_t row = 0; row < count; row++) {
        int32_t nearest = row;
        double best = -INFINITY;
        for (int32_t other = 0; other < count; other++) {
            double score = dot(vectors, row, other) / sqrt(dot(vectors, other, other));
            if (other != row && score > best) {
                best = score;
                nearest = other;
            }
        }
        right += nearest != row && strtol(tw_vectors_id(vectors, row), NULL, 10) % classes ==
                                       strtol(tw_vectors_id(vectors, nearest), NULL, 10) % classes;
    }
    return (double)right / count;
}
