#include "base/machine.h"

#include "base/number.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

/* Slurm and systemd put the limit on the process's own control group, or on one above it. */
static double group_limit(void) {
    char line[PATH_MAX] = "";
    FILE *file = fopen("/proc/self/cgroup", "re");
    while (file && fgets(line, sizeof line, file) && strncmp(line, "0::", 3) != 0) {
        line[0] = '\0';
    }
    if (file) {
        (void)fclose(file);
    }
    double least = limit_in_file("/sys/fs/cgroup/memory/memory.limit_in_bytes");
    line[strcspn(line, "\n")] = '\0';
    for (char *group = strchr(line, '/'), *end = line + strlen(line); group && end;
         end = strrchr(group, '/')) {
        char path[PATH_MAX + 32];
        *end = '\0';
        tw_format(path, sizeof path, "/sys/fs/cgroup%s/memory.max", group);
        least = fmin(least, limit_in_file(path));
    }
    return least;
}

static double resource_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? (double)limit.rlim_cur : INFINITY;
}

double tw_memory_limit(void) {
    double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double own = fmin(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA));
    return fmin(installed, fmin(group_limit(), own));
}

double tw_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
