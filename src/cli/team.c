/* Under mpirun or srun, the ranks become the context's team. Only the first one speaks. */
#include "cli/cli.h"

#include <limits.h>
#include <stdlib.h>

#ifdef HAVE_MPI
#include <mpi.h>
#endif

/* How many processes a launcher says that it started, or 0. */
static long launched(const char *variable) {
    const char *size = getenv(variable);
    return size ? strtol(size, NULL, 10) : 0;
}

/* Ranks that could not find each other would each do all the work, and write the same files. */
static tw_status check_team(cli_call *call) {
    long size = call->context.team ? call->team.size : 1;
    if (launched("OMPI_COMM_WORLD_SIZE") > size || launched("PMI_SIZE") > size) {
        return cli_fail(call, TW_BAD_ARGUMENT,
                        "several ranks need a build --with-mpi, and Open MPI's mpirun or "
                        "srun --mpi=pmix");
    }
    return TW_OK;
}

bool cli_is_leader(const cli_call *call) {
    return !call->context.team || call->context.team->rank == 0;
}

#ifdef HAVE_MPI

static bool sum_over_ranks(void *user, float *values, size_t count) {
    (void)user;
    return count <= INT_MAX && MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_FLOAT, MPI_SUM,
                                             MPI_COMM_WORLD) == MPI_SUCCESS;
}

tw_status cli_join_team(cli_call *call) {
    if (!(call->command->groups & CLI_SHARES)) {
        return TW_OK;
    }
    if (!launched("OMPI_COMM_WORLD_SIZE") && !getenv("PMIX_RANK")) {
        return check_team(call);
    }
    int support = 0;
    if (MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &support) != MPI_SUCCESS ||
        support < MPI_THREAD_FUNNELED) {
        return cli_fail(call, TW_IO_FAILED, "cannot start MPI");
    }
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_rank(MPI_COMM_WORLD, &call->team.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &call->team.size);
    call->team.sum = sum_over_ranks;
    call->context.team = &call->team;
    call->quiet |= !cli_is_leader(call);
    return TW_OK;
}

void cli_leave_team(const cli_call *call, int exit_status) {
    if (call->context.team && exit_status != 0) {
        MPI_Abort(MPI_COMM_WORLD, exit_status);
    } else if (call->context.team) {
        MPI_Finalize();
    }
}

#else

tw_status cli_join_team(cli_call *call) {
    return call->command->groups & CLI_SHARES ? check_team(call) : TW_OK;
}

void cli_leave_team(const cli_call *call, int exit_status) {
    (void)call, (void)exit_status;
}

#endif
