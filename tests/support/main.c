/* Runs every suite. CK_RUN_SUITE=NAME runs one. */
#include "support/support.h"

#include "base/pool.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static tw_context shared_context;
tw_context *const ctx = &shared_context;

static tw_pool kept;
static char *folder;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void clean_up(void) {
    if (folder) {
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
    folder = NULL;
    tw_pool_free(&kept);
    shared_context = (tw_context){0};
}

const char *temporary_path(const char *name) {
    if (!folder) {
        const char *base = getenv("TMPDIR");
        folder = tw_pool_format(&kept, "%s/textwalk-test-XXXXXX", base ? base : "/tmp");
        ck_assert_ptr_nonnull(mkdtemp(folder));
    }
    return tw_pool_format(&kept, "%s/%s", folder, name);
}

const char *temporary_file(const char *name, const char *content) {
    const char *path = temporary_path(name);
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_int_ge(fputs(content, file), 0);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

const char *source_path(const char *name) {
    const char *top = getenv("TEXTWALK_SOURCE");
    return tw_pool_format(&kept, "%s/%s", top ? top : ".", name);
}

char *file_content(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", path);
    size_t length = (size_t)ftell(file);
    rewind(file);
    char *content = TW_NEW(&kept, char, length + 1);
    ck_assert_uint_eq(fread(content, 1, length, file), length);
    ck_assert_int_eq(fclose(file), 0);
    if (size) {
        *size = length;
    }
    return content;
}

static Suite *make_suite(const char *name, void (*add_tests)(TCase *)) {
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, 300);
    tcase_add_checked_fixture(tests, NULL, clean_up);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    return suite;
}

int main(void) {
    SRunner *runner = srunner_create(NULL);
#define SUITE(name) srunner_add_suite(runner, make_suite(#name, name##_tests));
#include "suites.def"
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
