/* A keyphraser in the container that models use, which checks the sum of every byte. */
#include "io/sections.h"
#include "keyphrase/keyphraser.h"

#include <math.h>
#include <string.h>

enum { OWN_VERSION, SETTINGS, CLASSES, LEXICON, SECTION_COUNT };

static const int64_t current_version = TW_KEYPHRASER_VERSION;

static tw_sections sections_of(const tw_keyphraser *keyphraser) {
    return (tw_sections){
        SECTION_COUNT,
        {[OWN_VERSION] = {"keyphraser-version", 1, sizeof current_version,
                          (void *)&current_version},
         [SETTINGS] = {"settings", 1, sizeof keyphraser->settings, (void *)&keyphraser->settings},
         [CLASSES] = {"classes", 2, sizeof(tw_gaussian_class), (void *)keyphraser->classes},
         [LEXICON] = {"lexicon", keyphraser->lexicon.hashes.count, sizeof(tw_tally),
                      keyphraser->lexicon.tallies}}};
}

tw_status tw_keyphraser_write(tw_context *context, const tw_keyphraser *keyphraser,
                              const char *path) {
    tw_sections sections = sections_of(keyphraser);
    return tw_sections_write(context, &sections, path);
}

static bool has_shape(const tw_sections *found, const tw_sections *wanted, int place) {
    const tw_section *section = &found->of[place];
    return place < found->count && strcmp(section->name, wanted->of[place].name) == 0 &&
           section->width == wanted->of[place].width &&
           (place == LEXICON || section->rows == wanted->of[place].rows);
}

static bool is_sound(const tw_gaussian_class *class) {
    bool sound = class->count >= 1 && isfinite(class->count);
    for (int feature = 0; feature < TW_FEATURE_COUNT; feature++) {
        sound &= fabs(class->means[feature]) < 1e6 && class->variances[feature] >= 0 &&
                 isfinite(class->variances[feature]);
    }
    return sound;
}

/* False if the sections hold what training cannot have written. */
static bool restore(tw_context *context, const tw_sections *found, tw_keyphraser *keyphraser) {
    tw_sections wanted = sections_of(keyphraser);
    for (int place = SETTINGS; place < SECTION_COUNT; place++) {
        if (!has_shape(found, &wanted, place)) {
            return false;
        }
    }
    memcpy(&keyphraser->settings, found->of[SETTINGS].bytes, sizeof keyphraser->settings);
    memcpy(keyphraser->classes, found->of[CLASSES].bytes, sizeof keyphraser->classes);
    const tw_tally *tallies = found->of[LEXICON].bytes;
    for (int64_t i = 0; i < found->of[LEXICON].rows; i++) {
        if (tallies[i].keys < 0 || tallies[i].keys > tallies[i].seen ||
            tallies[i].seen > INT64_MAX / 2 ||
            !tw_lexicon_add(&keyphraser->pool, &keyphraser->lexicon, tallies[i]) ||
            keyphraser->lexicon.hashes.count != i + 1) {
            return false;
        }
    }
    return memchr(keyphraser->settings.language, '\0', TW_WORD_SIZE) &&
           tw_option_check(context, tw_keyphrase_options(), &keyphraser->settings) == TW_OK &&
           is_sound(&keyphraser->classes[0]) && is_sound(&keyphraser->classes[1]);
}

static tw_status load(tw_context *context, const void *from, tw_keyphraser *keyphraser) {
    const char *path = from;
    TW_SCRATCH(scratch);
    tw_sections found;
    tw_sections wanted = sections_of(keyphraser);
    TW_TRY(tw_sections_read(context, &scratch, path, &found));
    if (!has_shape(&found, &wanted, OWN_VERSION)) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "%s is not a keyphrase model; 'textwalk keyphrases train' makes one", path);
    }
    int64_t version = *(const int64_t *)found.of[OWN_VERSION].bytes;
    if (version != current_version) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "%s is a keyphrase model of version %lld, and this program reads version %d",
                       path, (long long)version, TW_KEYPHRASER_VERSION);
    }
    if (!restore(context, &found, keyphraser)) {
        TW_TRY(tw_pool_check(context, &keyphraser->pool));
        return TW_FAIL(context, TW_BAD_INPUT, "%s is damaged: it holds impossible values", path);
    }
    return TW_OK;
}

tw_status tw_keyphraser_read(tw_context *context, const char *path, tw_keyphraser **keyphraser) {
    return tw_keyphraser_make(context, load, path, keyphraser);
}
