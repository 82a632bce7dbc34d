#include "base/machine.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static double limit_in_file(const char *path) {
    char text[32] = "";
    FILE *file = fopen(path, "re");
    if (!file) {
        return INFINITY;
    }
    double bytes = fgets(text, sizeof text, file) ? (double)strtoull(text, NULL, 10) : 0;
    (void)fclose(file);
    return bytes > 0 ? bytes : INFINITY;
}

static double resource_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? (double)limit.rlim_cur : INFINITY;
}

double tw_memory_limit(void) {
    double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double container = fmin(limit_in_file("/sys/fs/cgroup/memory.max"),
                            limit_in_file("/sys/fs/cgroup/memory/memory.limit_in_bytes"));
    double own = fmin(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA));
    return fmin(installed, fmin(container, own));
}

double tw_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
