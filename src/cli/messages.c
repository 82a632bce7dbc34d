/* Standard error: failures, notes and the progress bar. */
#include "cli/cli.h"

#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t stop_signal;

static struct {
    bool terminal;
    bool showing;
    char stage[64];
    double stage_began;
    double done_at_start;
    double last_done;
    double last_shown;
} meter;

tw_status cli_fail(cli_call *call, tw_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(call->context.message, sizeof call->context.message, format, arguments);
    va_end(arguments);
    return status;
}

void cli_clear_progress(void) {
    if (meter.showing) {
        (void)fputs("\r\033[K", stderr);
        meter.showing = false;
    }
}

void cli_note(const cli_call *call, const char *format, ...) {
    if (!call->quiet) {
        cli_clear_progress();
        va_list arguments;
        va_start(arguments, format);
        (void)vfprintf(stderr, format, arguments);
        va_end(arguments);
        (void)fputc('\n', stderr);
    }
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void show(const tw_progress *progress, double elapsed) {
    enum { BAR = 16 };
    double rate = (progress->done - meter.done_at_start) / elapsed;
    double scale = rate >= 1e6 ? 1e6 : rate >= 1e3 ? 1e3 : 1;
    char bar[BAR + 4] = "";
    char share[16] = "";
    char loss[32] = "";
    char left[32] = "";
    if (progress->total > 0) {
        double fraction = fmin(progress->done / progress->total, 1);
        int filled = (int)(fraction * BAR);
        (void)snprintf(bar, sizeof bar, " [%-*.*s]", BAR, filled, "################");
        (void)snprintf(share, sizeof share, " %3.0f%%", 100 * fraction);
    }
    if (progress->total > 0 && rate > 0) {
        double seconds = ceil(fmax(progress->total - progress->done, 0) / rate);
        (void)snprintf(left, sizeof left, "  %.0f:%02.0f left", floor(seconds / 60),
                       fmod(seconds, 60));
    }
    if (isfinite(progress->loss)) {
        (void)snprintf(loss, sizeof loss, "  loss %.3f", progress->loss);
    }
    const char *prefix = scale == 1e6 ? "M" : scale == 1e3 ? "k" : "";
    char line[256];
    (void)snprintf(line, sizeof line, "%s%s%s  %.1f%s %s/s%s%s", progress->stage,
                   meter.terminal ? bar : "", share, rate / scale, prefix, progress->unit, loss,
                   left);
    if (meter.terminal) {
        struct winsize window = {0};
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
        (void)fprintf(stderr, "\r%.*s\033[K", window.ws_col > 1 ? window.ws_col - 1 : 79, line);
        meter.showing = true;
    } else {
        (void)fprintf(stderr, "%s\n", line);
    }
}

static bool on_progress(void *user, const tw_progress *progress) {
    const cli_call *call = user;
    double now = seconds_now();
    if (strcmp(meter.stage, progress->stage) != 0 || progress->done < meter.last_done) {
        (void)snprintf(meter.stage, sizeof meter.stage, "%s", progress->stage);
        meter.stage_began = now;
        meter.done_at_start = progress->done;
    } else if (!call->quiet && now - meter.last_shown >= (meter.terminal ? 0.1 : 10)) {
        meter.last_shown = now;
        show(progress, now - meter.stage_began);
    }
    meter.last_done = progress->done;
    return stop_signal == 0;
}

static void on_signal(int number) {
    stop_signal = number;
}

void cli_watch(cli_call *call) {
    meter.terminal = isatty(STDERR_FILENO);
    meter.last_shown = seconds_now();
    call->context.on_progress = on_progress;
    call->context.user = call;
    /* The first signal asks the work to stop and interrupts a blocked read; a second one kills. */
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction inherited;
        bool ignored_by_nohup = signals[i] == SIGHUP && sigaction(SIGHUP, NULL, &inherited) == 0 &&
                                inherited.sa_handler == SIG_IGN;
        if (!ignored_by_nohup) {
            sigaction(signals[i], &action, NULL);
        }
    }
}

int cli_stop_signal(void) {
    return stop_signal;
}
