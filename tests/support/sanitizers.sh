# shellcheck shell=bash disable=SC2034
# Sourced from the top of the source tree: how to configure and run under AddressSanitizer and UBSan.
sanitizer_flags="-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all"
# The checks keep loops from being vectorised, and clang would say so of each.
sanitizer_flags+=" -Wno-pass-failed"
# gcc defines that macro by itself; with it, pools poison their padding.
sanitized=(CC=clang CPPFLAGS=-D__SANITIZE_ADDRESS__ --disable-shared --without-mpi)

export ASAN_OPTIONS=allocator_may_return_null=1:exitcode=99
export UBSAN_OPTIONS=print_stacktrace=1:exitcode=99
export LSAN_OPTIONS=suppressions=$PWD/tests/support/leaks.supp:print_suppressions=0
