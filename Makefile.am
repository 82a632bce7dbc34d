ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include -I$(srcdir)/src -I$(builddir)/src $(DEPENDENCY_CFLAGS)
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wno-missing-field-initializers $(WERROR)
AM_CFLAGS = -std=c11 -fvisibility=hidden -ffp-contract=fast -fno-math-errno $(OPENMP_CFLAGS) $(WARNINGS)

# The program and the tests link the core directly; the installed libraries wrap it.
noinst_LTLIBRARIES = libcore.la
# Both libraries take the position-independent objects, so each file is compiled once.
libcore_la_LIBTOOLFLAGS = --tag=disable-static
libcore_la_LIBADD = $(DEPENDENCY_LIBS) $(PRIVATE_LIBS)
libcore_la_SOURCES =

lib_LTLIBRARIES = libtextwalk.la
libtextwalk_la_SOURCES =
libtextwalk_la_LIBADD = libcore.la
libtextwalk_la_LDFLAGS = -version-info 0:0:0 -no-undefined
pkginclude_HEADERS =
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = textwalk.pc

bin_PROGRAMS = textwalk
textwalk_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)
textwalk_LDADD = libcore.la $(MPI_LIBS)
textwalk_SOURCES =

check_PROGRAMS = tests/unit
tests_unit_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests $(CHECK_CFLAGS)
tests_unit_LDADD = libcore.la $(CHECK_LIBS)
tests_unit_SOURCES =

TESTS = tests/unit
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export TEXTWALK=$(abs_builddir)/textwalk TEXTWALK_SOURCE=$(abs_srcdir);
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST =

EXTRA_DIST += $(srcdir)/parts/*.def
include parts/core.am
include parts/io.am
include parts/algebra.am
include parts/eval.am
include parts/explore.am
include parts/phrases.am
include parts/release.am
