/* Texts are split in parallel into forms: words as they are written. Each distinct form is then
 * reduced once to its stem. Which thread meets a form first decides the numbers of forms and stems,
 * but not those of the vocabulary, which follow the order of the texts. */
#include "text/documents.h"

#include "base/parallel.h"

#include <string.h>

enum { PIECE_TEXTS = 64, PIECE_FORMS = 512, ROUND_BYTES = 1 << 22, DROPPED = -1 };

typedef struct reader {
    _Alignas(64) tw_pool pool;
    tw_tokenizer *tokenizer;
    tw_names forms;
    int32_t *tokens; /* the forms of all the texts that it split */
    size_t token_count;
    size_t token_capacity;
    int32_t *shared_form; /* for each of its forms */
    tw_names stems;
} reader;

/* Something that a reader made: its number, and a place in its tokens or stems. */
typedef struct place {
    int reader;
    int64_t index;
} place;

typedef struct reading {
    tw_pool pool;
    const tw_texts *texts;
    reader *readers;
    int reader_count;
    int32_t round_start;
    place *text_places;
    int64_t *offsets;
    tw_names forms;
    place *form_places;
    tw_names stems;
} reading;

static void close_reading(reading *job) {
    for (int i = 0; i < job->reader_count; i++) {
        tw_tokenizer_free(job->readers[i].tokenizer);
        tw_pool_free(&job->readers[i].pool);
    }
    tw_pool_free(&job->pool);
}

static tw_status check_readers(tw_context *context, const reading *job) {
    for (int i = 0; i < job->reader_count; i++) {
        TW_TRY(tw_tokenizer_check(context, job->readers[i].tokenizer));
        TW_TRY(tw_pool_check(context, &job->readers[i].pool));
    }
    return tw_pool_check(context, &job->pool);
}

static void split_texts(void *state, size_t begin, size_t end, int worker) {
    reading *job = state;
    reader *own = &job->readers[worker];
    for (size_t node = job->round_start + begin; node < job->round_start + end; node++) {
        const char *text = job->texts->of[node];
        size_t first = own->token_count;
        tw_tokenizer_start(own->tokenizer, text);
        for (tw_token token; tw_tokenizer_next(own->tokenizer, &token);) {
            if (!TW_RESERVE(&own->pool, own->tokens, own->token_capacity, own->token_count + 1)) {
                return;
            }
            own->tokens[own->token_count++] =
                tw_names_add(&own->pool, &own->forms, text + token.start, token.end - token.start);
        }
        job->text_places[node] = (place){worker, (int64_t)first};
        job->offsets[node + 1] = (int64_t)(own->token_count - first);
    }
}

static tw_status split_in_rounds(tw_context *context, const tw_context *team, reading *job) {
    int32_t count = job->texts->count;
    for (int32_t end = 0; end < count; job->round_start = end) {
        for (size_t bytes = 0; end < count && bytes < (size_t)ROUND_BYTES * job->reader_count;) {
            bytes += strlen(job->texts->of[end++]);
        }
        size_t size = end - job->round_start;
        tw_parallel_for(team, size, TW_MIN(size / PIECE_TEXTS + 1, PIECE_TEXTS), split_texts, job);
        TW_TRY(check_readers(context, job));
        TW_TRY(tw_report(context, "reading words", "texts", end, count));
    }
    return TW_OK;
}

static tw_status share_forms(tw_context *context, reading *job) {
    for (reader *own = job->readers; own < job->readers + job->reader_count; own++) {
        own->shared_form = TW_NEW(&job->pool, int32_t, own->forms.count);
        for (int32_t form = 0; form < own->forms.count && !job->pool.failed; form++) {
            own->shared_form[form] =
                tw_names_add(&job->pool, &job->forms, tw_name(&own->forms, form),
                             tw_name_length(&own->forms, form));
        }
    }
    job->form_places = TW_NEW(&job->pool, place, job->forms.count);
    return tw_pool_check(context, &job->pool);
}

static void reduce_forms(void *state, size_t begin, size_t end, int worker) {
    reading *job = state;
    reader *own = &job->readers[worker];
    for (int32_t form = (int32_t)begin; form < (int32_t)end; form++) {
        tw_token token = {.end = tw_name_length(&job->forms, form)};
        bool kept = tw_tokenizer_reduce(own->tokenizer, tw_name(&job->forms, form), &token) &&
                    !token.stop && token.stem[0] != '\0';
        job->form_places[form] = (place){
            worker,
            kept ? tw_names_add(&own->pool, &own->stems, token.stem, strlen(token.stem)) : DROPPED};
    }
}

/* Turns each form's place into its number in the shared stems. */
static tw_status share_stems(tw_context *context, reading *job) {
    for (place *form = job->form_places; form < job->form_places + job->forms.count; form++) {
        const tw_names *stems = &job->readers[form->reader].stems;
        int32_t stem = (int32_t)form->index;
        if (stem != DROPPED) {
            form->index = tw_names_add(&job->pool, &job->stems, tw_name(stems, stem),
                                       tw_name_length(stems, stem));
        }
    }
    return tw_pool_check(context, &job->pool);
}

/* Turns the readers' tokens from forms into stems, and counts those. */
static void count_stems(const reading *job, int64_t *counts) {
    for (reader *own = job->readers; own < job->readers + job->reader_count; own++) {
        for (size_t i = 0; i < own->token_count; i++) {
            int32_t stem = (int32_t)job->form_places[own->shared_form[own->tokens[i]]].index;
            own->tokens[i] = stem;
            if (stem != DROPPED) {
                counts[stem]++;
            }
        }
    }
}

static tw_status read_stems(tw_context *context, const tw_text_settings *settings, reading *job) {
    /* A tokenizer takes longer to open than a query takes to read. */
    tw_context team = {.threads = TW_MIN(tw_worker_count(context), job->texts->count / 8 + 1)};
    job->readers = TW_NEW(&job->pool, reader, team.threads);
    job->text_places = TW_NEW(&job->pool, place, job->texts->count);
    TW_TRY(tw_pool_check(context, &job->pool));
    for (; job->reader_count < team.threads; job->reader_count++) {
        TW_TRY(tw_tokenizer_new(context, settings, &job->readers[job->reader_count].tokenizer));
    }
    TW_TRY(split_in_rounds(context, &team, job));
    TW_TRY(share_forms(context, job));
    tw_parallel_for(&team, job->forms.count, PIECE_FORMS, reduce_forms, job);
    TW_TRY(check_readers(context, job));
    return share_stems(context, job);
}

/* `growing` is the vocabulary again if it may take new words, and otherwise NULL. */
static tw_status read_documents(tw_context *context, tw_pool *pool, const tw_texts *texts,
                                const tw_text_settings *settings, const tw_names *vocabulary,
                                tw_names *growing, tw_documents *documents) {
    enum { NEW = -2 };
    __attribute__((cleanup(close_reading)))
    reading job = {.texts = texts, .offsets = TW_NEW(pool, int64_t, (size_t)texts->count + 1)};
    TW_TRY(tw_pool_check(context, pool));
    TW_TRY(read_stems(context, settings, &job));
    int64_t *counts = TW_NEW(&job.pool, int64_t, job.stems.count);
    int32_t *word_of = TW_NEW(&job.pool, int32_t, job.stems.count);
    TW_TRY(tw_pool_check(context, &job.pool));
    count_stems(&job, counts);
    int64_t total = 0;
    for (int32_t stem = 0; stem < job.stems.count; stem++) {
        int32_t word =
            tw_names_find(vocabulary, tw_name(&job.stems, stem), tw_name_length(&job.stems, stem));
        word_of[stem] =
            word == DROPPED && growing && counts[stem] >= settings->min_count ? NEW : word;
        total += word_of[stem] == DROPPED ? 0 : counts[stem];
    }
    int32_t *words = TW_NEW(pool, int32_t, total);
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t node = 0; node < texts->count; node++) {
        place start = job.text_places[node];
        int64_t end = job.offsets[node];
        for (int64_t i = 0; i < job.offsets[node + 1]; i++) {
            int32_t stem = job.readers[start.reader].tokens[start.index + i];
            if (stem != DROPPED && word_of[stem] == NEW) {
                word_of[stem] = tw_names_add(pool, growing, tw_name(&job.stems, stem),
                                             tw_name_length(&job.stems, stem));
            }
            if (stem != DROPPED && word_of[stem] != DROPPED) {
                words[end++] = word_of[stem];
            }
        }
        job.offsets[node + 1] = end;
    }
    *documents = (tw_documents){texts->count, job.offsets, words};
    return tw_pool_check(context, pool);
}

tw_status tw_documents_learn(tw_context *context, tw_pool *pool, const tw_texts *texts,
                             const tw_text_settings *settings, tw_names *vocabulary,
                             tw_documents *documents) {
    return read_documents(context, pool, texts, settings, vocabulary, vocabulary, documents);
}

tw_status tw_documents_encode(tw_context *context, tw_pool *pool, const tw_texts *texts,
                              const tw_text_settings *settings, const tw_names *vocabulary,
                              tw_documents *documents) {
    return read_documents(context, pool, texts, settings, vocabulary, NULL, documents);
}
