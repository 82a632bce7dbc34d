AC_INIT([textwalk], [0.1.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_SRCDIR([include/textwalk/textwalk.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

: "${CFLAGS=-O2 -g}"
AC_PROG_CC
AM_PROG_AR
LT_INIT
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing: install the package pkg-config])])
PKG_PROG_PKG_CONFIG

AC_DEFUN([TW_MISSING], [AC_MSG_ERROR([$1 is missing: install the package $2, or run ./setup check])])

dnl TW_MODULE(VARIABLE, pkg-config module, Debian package)
AC_DEFUN([TW_MODULE], [
  PKG_CHECK_MODULES([$1], [$2], [], [TW_MISSING([$2], [$3])])
  DEPENDENCY_CFLAGS="$DEPENDENCY_CFLAGS $$1_CFLAGS"
  DEPENDENCY_LIBS="$DEPENDENCY_LIBS $$1_LIBS"
  PRIVATE_MODULES="$PRIVATE_MODULES $2"])

dnl TW_LIBRARY(library, function, header, Debian package), for those without a pkg-config file
AC_DEFUN([TW_LIBRARY], [
  AC_CHECK_HEADER([$3], [], [TW_MISSING([$3], [$4])])
  AC_CHECK_LIB([$1], [$2], [:], [TW_MISSING([lib$1], [$4])])
  PRIVATE_LIBS="$PRIVATE_LIBS -l$1"])

AC_OPENMP
AS_IF([test -z "$OPENMP_CFLAGS"], [TW_MISSING([OpenMP], [libomp-dev (for clang)])])

dnl OpenBLAS stands before GSL so that its CBLAS is the one linked.
TW_MODULE([OPENBLAS], [openblas], [libopenblas-openmp-dev])
TW_MODULE([LAPACKE], [lapacke], [liblapacke-dev])
TW_MODULE([GSL], [gsl], [libgsl-dev])
TW_MODULE([ICU], [icu-uc], [libicu-dev])
TW_MODULE([XML], [libxml-2.0], [libxml2-dev])
TW_MODULE([JANSSON], [jansson], [libjansson-dev])
TW_MODULE([ARCHIVE], [libarchive], [libarchive-dev])
TW_MODULE([ZLIB], [zlib], [zlib1g-dev])
TW_MODULE([XXHASH], [libxxhash], [libxxhash-dev])
TW_MODULE([CAIRO], [cairo], [libcairo2-dev])
TW_MODULE([PANGO], [pangocairo], [libpango1.0-dev])
TW_LIBRARY([stemmer], [sb_stemmer_new], [libstemmer.h], [libstemmer-dev])
PKG_CHECK_MODULES([CHECK], [check], [], [TW_MISSING([Check], [check])])
PRIVATE_LIBS="$PRIVATE_LIBS -lm"

dnl Other people's headers are not held to our warnings.
DEPENDENCY_CFLAGS=`echo " $DEPENDENCY_CFLAGS" | sed 's/ -I/ -isystem /g'`
AC_SUBST([DEPENDENCY_CFLAGS])
AC_SUBST([DEPENDENCY_LIBS])
AC_SUBST([PRIVATE_MODULES])
AC_SUBST([PRIVATE_LIBS])

dnl Only the program links MPI; the library sees a team through callbacks.
AC_ARG_WITH([mpi],
  [AS_HELP_STRING([--with-mpi], [run on several machines through Open MPI @<:@default: if found@:>@])],
  [], [with_mpi=auto])
AS_IF([test "$with_mpi" != no],
  [PKG_CHECK_MODULES([MPI], [ompi-c], [with_mpi=yes],
    [AS_IF([test "$with_mpi" = yes], [TW_MISSING([Open MPI], [libopenmpi-dev])], [with_mpi=no])])])
AS_IF([test "$with_mpi" = yes], [AC_DEFINE([HAVE_MPI], [1], [Open MPI is available.])])
MPI_CFLAGS=`echo " $MPI_CFLAGS" | sed 's/ -I/ -isystem /g'`
AM_CONDITIONAL([WITH_MPI], [test "$with_mpi" = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile textwalk.pc])
AC_OUTPUT
