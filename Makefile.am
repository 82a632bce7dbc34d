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

lib_LTLIBRARIES = libtextwalk.la
libtextwalk_la_SOURCES =
libtextwalk_la_LIBADD = libcore.la
libtextwalk_la_LDFLAGS = -version-info 0:0:0 -no-undefined
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = textwalk.pc

bin_PROGRAMS = textwalk
textwalk_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)
textwalk_LDADD = libcore.la $(MPI_LIBS)

check_PROGRAMS = tests/unit
tests_unit_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests $(CHECK_CFLAGS)
tests_unit_LDADD = libcore.la $(CHECK_LIBS)

TESTS = tests/unit tests/faults/allocation $(SHELL_TESTS)
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export TEXTWALK=$(abs_builddir)/textwalk TEXTWALK_SOURCE=$(abs_srcdir);
CLEANFILES =

# `make comparison CORPORA=DIR` runs experiments/comparison.exp into results/comparison, and so on.
CORPORA = $(srcdir)/corpora
EXPERIMENTS = ablation comparison dimension iterations methods
.PHONY: $(EXPERIMENTS) expected-scores
$(EXPERIMENTS): textwalk$(EXEEXT)
	$(MKDIR_P) results
	./textwalk experiment $(srcdir)/experiments/$@.exp --corpora $(CORPORA) -o results/$@

# After a deliberate change to a method, renews the scores that `make check` holds it to.
expected-scores: textwalk$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/tests/cli/comparison.sh --renew

# The interactive map: its style and scripts go into its HTML, and that becomes a list of bytes.
page = $(srcdir)/src/figure/page
page_files = $(page)/map.html $(page)/map.css $(page)/view.js $(page)/panel.js
src/figure/map_page.inc: $(page_files)
	$(AM_V_GEN)$(MKDIR_P) src/figure && \
	sed -e '/puts map.css/r $(page)/map.css' -e '/puts view.js/r $(page)/view.js' \
		-e '/and panel.js/r $(page)/panel.js' -e '/The build puts/d' $(page)/map.html | \
	od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' >$@.part && mv $@.part $@
$(libcore_la_OBJECTS): | src/figure/map_page.inc
CLEANFILES += src/figure/map_page.inc

# What is installed beside the program and the libraries.
examplecorpusdir = $(pkgdatadir)/example
dist_examplecorpus_DATA = \
	corpora/example/edges.tsv \
	corpora/example/labels.tsv \
	corpora/example/text.tsv
cexamplesdir = $(pkgdatadir)/c-examples
dist_cexamples_DATA = examples/search.c examples/together.c
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = completion/textwalk
PAGES = $(srcdir)/*.md $(srcdir)/CITATION.cff $(srcdir)/docs/*.*

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(docdir)"
	$(INSTALL_DATA) $(PAGES) "$(DESTDIR)$(docdir)"

uninstall-local:
	for page in $(PAGES); do rm -f "$(DESTDIR)$(docdir)/$${page##*/}"; done

# Two man pages are written from the program's option tables and from the headers.
man_MANS = man/textwalk.1 man/libtextwalk.3
dist_man_MANS = man/textwalk.5
CLEANFILES += $(man_MANS)
FILL_MAN_PAGE = sed -e "/[@]GENERATED@/{r $@.body" -e 'd;}' -e 's|[@]VERSION@|$(VERSION)|' \
	-e 's|[@]PKGDATADIR@|$(pkgdatadir)|' -e 's|[@]DOCDIR@|$(docdir)|' \
	$(srcdir)/$@.in >$@ && rm $@.body

man/textwalk.1: man/textwalk.1.in textwalk$(EXEEXT) Makefile
	$(AM_V_GEN)$(MKDIR_P) man && ./textwalk help --roff >$@.body && $(FILL_MAN_PAGE)

man/libtextwalk.3: man/libtextwalk.3.in man/headers.awk $(pkginclude_HEADERS) Makefile
	$(AM_V_GEN)$(MKDIR_P) man && \
	$(AWK) -f $(srcdir)/man/headers.awk $(srcdir)/include/textwalk/*.h >$@.body && $(FILL_MAN_PAGE)

# The same runner as the unit tests, with an allocator that fails on demand.
check_PROGRAMS += tests/faults/allocation
tests_faults_allocation_CPPFLAGS = -I$(srcdir)/tests/faults $(tests_unit_CPPFLAGS)
tests_faults_allocation_LDADD = $(tests_unit_LDADD)
tests_faults_allocation_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free
tests_faults_allocation_SOURCES = \
	tests/faults/allocation.c \
	tests/faults/allocator.c \
	tests/faults/allocator.h \
	tests/faults/suites.def \
	tests/support/main.c \
	tests/support/networks.c

# tests/fuzz/NAME.c becomes NAME.replay for `make check`, and NAME.fuzzer for tests/fuzz/run.
check_DATA = tests/fuzz/replays.stamp
CLEANFILES += tests/fuzz/replays.stamp tests/fuzz/*.replay tests/fuzz/*.fuzzer
LINK_HARNESS = $(MKDIR_P) tests/fuzz && $(LIBTOOL) $(AM_V_lt) --tag=CC --mode=link $(COMPILE) \
	$(LDFLAGS) -I$(srcdir)/tests -o $@ $(srcdir)/tests/fuzz/driver/files.c

tests/fuzz/replays.stamp: libcore.la $(srcdir)/tests/fuzz/*.c $(srcdir)/tests/fuzz/driver/*.c
	$(AM_V_at)rm -f tests/fuzz/*.replay
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) `cd $(srcdir) && ls tests/fuzz/*.c | sed 's/c$$/replay/'`
	$(AM_V_at)touch $@

.c.replay:
	$(AM_V_CCLD)$(LINK_HARNESS) $(srcdir)/tests/fuzz/driver/replay.c $< libcore.la

.c.fuzzer:
	$(AM_V_CCLD)$(LINK_HARNESS) -fsanitize=fuzzer $< libcore.la

# Built on demand, for docs/performance.md.
EXTRA_PROGRAMS = experiments/api_time experiments/machine_limits
experiments_api_time_LDADD = libcore.la
experiments_machine_limits_LDADD = libcore.la
CLEANFILES += $(EXTRA_PROGRAMS)

# Stored models, which later versions must still read. They also seed the fuzzer.
sample-models: textwalk$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/tests/cli/stored_models.sh --remake

# For clang-tidy, one a line.
compiler-flags:
	@printf '%s\n' -std=c11 $(OPENMP_CFLAGS) $(DEFS) $(tests_unit_CPPFLAGS) $(MPI_CFLAGS)

.PHONY: sample-models compiler-flags

# The files, one a line.

pkginclude_HEADERS = \
	include/textwalk/context.h \
	include/textwalk/dumps.h \
	include/textwalk/evaluate.h \
	include/textwalk/experiment.h \
	include/textwalk/files.h \
	include/textwalk/generate.h \
	include/textwalk/keyphrases.h \
	include/textwalk/map.h \
	include/textwalk/model.h \
	include/textwalk/model_file.h \
	include/textwalk/network.h \
	include/textwalk/option.h \
	include/textwalk/options.h \
	include/textwalk/similar.h \
	include/textwalk/textwalk.h \
	include/textwalk/training.h \
	include/textwalk/vectors.h

libcore_la_SOURCES = \
	src/base/alias.c \
	src/base/alias.h \
	src/base/context.c \
	src/base/context.h \
	src/base/machine.c \
	src/base/machine.h \
	src/base/names.c \
	src/base/names.h \
	src/base/number.c \
	src/base/number.h \
	src/base/option.c \
	src/base/parallel.c \
	src/base/parallel.h \
	src/base/pool.c \
	src/base/pool.h \
	src/base/random.h \
	src/base/spelling.c \
	src/engine/batch.c \
	src/engine/batch.h \
	src/engine/block.c \
	src/engine/block.h \
	src/engine/document_feed.c \
	src/engine/document_feed.h \
	src/engine/engine.c \
	src/engine/engine.h \
	src/engine/examples.c \
	src/engine/examples.h \
	src/engine/hierarchical_softmax.c \
	src/engine/kernels.c \
	src/engine/kernels.h \
	src/engine/kernels_avx2.c \
	src/engine/kernels_avx512.c \
	src/engine/kernels_body.h \
	src/engine/loss.h \
	src/engine/negative_sampling.c \
	src/engine/parameters.c \
	src/engine/parameters.h \
	src/engine/task.h \
	src/engine/walk_feed.c \
	src/engine/walk_feed.h \
	src/eval/centres.c \
	src/eval/centres.h \
	src/eval/classify.c \
	src/eval/classify.h \
	src/eval/cluster.c \
	src/eval/features.c \
	src/eval/features.h \
	src/eval/hide.c \
	src/eval/kmeans.c \
	src/eval/kmeans.h \
	src/eval/linear.c \
	src/eval/linear.h \
	src/eval/links.c \
	src/eval/links.h \
	src/eval/match.c \
	src/eval/match.h \
	src/eval/reconstruct.c \
	src/eval/reconstruct.h \
	src/eval/scores.c \
	src/eval/scores.h \
	src/eval/tally.c \
	src/eval/tally.h \
	src/experiment/checksums.c \
	src/experiment/csv.c \
	src/experiment/figures.c \
	src/experiment/markup.c \
	src/experiment/plan.c \
	src/experiment/plan.h \
	src/experiment/run.c \
	src/experiment/store.c \
	src/experiment/study.c \
	src/experiment/study.h \
	src/experiment/syntax.c \
	src/experiment/syntax.h \
	src/experiment/tables.c \
	src/experiment/tasks.c \
	src/experiment/tasks.h \
	src/experiment/trial.c \
	src/experiment/variants.c \
	src/explore/affinity.c \
	src/explore/cells.c \
	src/explore/neighbours.c \
	src/explore/neighbours.h \
	src/explore/pca.c \
	src/explore/pca.h \
	src/explore/repulsion.c \
	src/explore/repulsion.h \
	src/explore/scan.c \
	src/explore/scan.h \
	src/explore/similar.c \
	src/explore/tsne.c \
	src/explore/tsne.h \
	src/figure/callouts.c \
	src/figure/callouts.h \
	src/figure/canvas.c \
	src/figure/canvas.h \
	src/figure/chart.c \
	src/figure/chart.h \
	src/figure/groups.c \
	src/figure/map.c \
	src/figure/map.h \
	src/figure/map_figure.c \
	src/figure/map_files.c \
	src/figure/map_graph.c \
	src/figure/map_page.c \
	src/figure/topics.c \
	src/io/adjacency.c \
	src/io/aminer.c \
	src/io/benchmark_layouts.c \
	src/io/checkpoint.c \
	src/io/checkpoint.h \
	src/io/clusters.c \
	src/io/columns.c \
	src/io/corpus.c \
	src/io/corpus_files.c \
	src/io/corpus_files.h \
	src/io/corpus_output.c \
	src/io/dblp.c \
	src/io/decode.c \
	src/io/decode.h \
	src/io/edge_columns.c \
	src/io/edge_columns.h \
	src/io/edge_list.c \
	src/io/fields.c \
	src/io/fields.h \
	src/io/float_text.c \
	src/io/float_text.h \
	src/io/formats.def \
	src/io/formats.h \
	src/io/gexf.c \
	src/io/given_walks.c \
	src/io/given_walks.h \
	src/io/graph_file.c \
	src/io/graph_file.h \
	src/io/graphml.c \
	src/io/head.c \
	src/io/head.h \
	src/io/header.c \
	src/io/header.h \
	src/io/id_batch.c \
	src/io/id_batch.h \
	src/io/id_list.c \
	src/io/input.c \
	src/io/input.h \
	src/io/json_papers.c \
	src/io/json_records.c \
	src/io/json_records.h \
	src/io/link.h \
	src/io/matrix_market.c \
	src/io/model_file.c \
	src/io/node_table.c \
	src/io/npy.c \
	src/io/output.c \
	src/io/output.h \
	src/io/output_check.c \
	src/io/paper_filter.c \
	src/io/paper_filter.h \
	src/io/papers.c \
	src/io/papers.h \
	src/io/projector.c \
	src/io/reading.c \
	src/io/sections.c \
	src/io/sections.h \
	src/io/source.c \
	src/io/table.c \
	src/io/table.h \
	src/io/table_layout.c \
	src/io/table_output.c \
	src/io/table_output.h \
	src/io/table_readers.h \
	src/io/training.c \
	src/io/unpack.c \
	src/io/unpack.h \
	src/io/vector_files.c \
	src/io/vector_files.h \
	src/io/vector_table.c \
	src/io/walks_output.c \
	src/io/word2vec.c \
	src/io/xml.c \
	src/io/xml.h \
	src/keyphrase/candidates.c \
	src/keyphrase/candidates.h \
	src/keyphrase/collection.c \
	src/keyphrase/collection.h \
	src/keyphrase/cooccurrence.c \
	src/keyphrase/cooccurrence.h \
	src/keyphrase/features.c \
	src/keyphrase/features.h \
	src/keyphrase/file.c \
	src/keyphrase/keyphraser.c \
	src/keyphrase/keyphraser.h \
	src/keyphrase/lexicon.c \
	src/keyphrase/lexicon.h \
	src/keyphrase/options.c \
	src/keyphrase/ranking.c \
	src/keyphrase/ranking.h \
	src/keyphrase/score.c \
	src/keyphrase/whole_files.c \
	src/linalg/blas.c \
	src/linalg/dense.c \
	src/linalg/dense.h \
	src/linalg/rows.c \
	src/linalg/sparse.c \
	src/linalg/sparse.h \
	src/linalg/svd.c \
	src/linalg/svd.h \
	src/method/arrays.c \
	src/method/autoencoder.c \
	src/method/autoencoder.h \
	src/method/balance.c \
	src/method/balance.h \
	src/method/biasedwalk.c \
	src/method/concat.c \
	src/method/coupled.c \
	src/method/coupled.h \
	src/method/coupled_guess.c \
	src/method/coupled_guess.h \
	src/method/coupled_infer.c \
	src/method/coupled_update.c \
	src/method/deepwalk.c \
	src/method/diffusion.c \
	src/method/diffusion.h \
	src/method/diffusion_balance.c \
	src/method/diffusion_graph.c \
	src/method/diffusion_graph.h \
	src/method/diffusion_infer.c \
	src/method/diffusion_model.c \
	src/method/diffusion_text.c \
	src/method/doc2vec.c \
	src/method/extend.c \
	src/method/fused.c \
	src/method/line.c \
	src/method/method.h \
	src/method/methods.c \
	src/method/methods.def \
	src/method/model.c \
	src/method/model.h \
	src/method/node2vec.c \
	src/method/options.c \
	src/method/options.def \
	src/method/options.h \
	src/method/results.c \
	src/method/results.h \
	src/method/run.c \
	src/method/run.h \
	src/method/sdne.c \
	src/method/sides.c \
	src/method/sides.h \
	src/method/tadw.c \
	src/method/tadw.h \
	src/method/train.c \
	src/network/builder.c \
	src/network/builder.h \
	src/network/finish.c \
	src/network/generate.c \
	src/network/graph.c \
	src/network/graph.h \
	src/network/merge.c \
	src/network/network.c \
	src/network/network.h \
	src/network/pagerank.c \
	src/network/pagerank.h \
	src/network/vectors.c \
	src/network/vectors.h \
	src/text/documents.c \
	src/text/documents.h \
	src/text/language.c \
	src/text/language.h \
	src/text/pairs.c \
	src/text/pairs.h \
	src/text/subwords.c \
	src/text/subwords.h \
	src/text/tfidf.c \
	src/text/tfidf.h \
	src/text/tokenizer.c \
	src/text/tokenizer.h \
	src/walk/biased.c \
	src/walk/node2vec.c \
	src/walk/self_avoiding.c \
	src/walk/strategy.h \
	src/walk/walker.c \
	src/walk/walker.h

textwalk_SOURCES = \
	src/cli/classify.c \
	src/cli/cli.h \
	src/cli/cluster.c \
	src/cli/commands.def \
	src/cli/corpus.c \
	src/cli/experiment.c \
	src/cli/export.c \
	src/cli/generate.c \
	src/cli/help.c \
	src/cli/import.c \
	src/cli/infer.c \
	src/cli/info.c \
	src/cli/keyphrases.c \
	src/cli/layout.c \
	src/cli/layout.h \
	src/cli/links.c \
	src/cli/main.c \
	src/cli/messages.c \
	src/cli/outputs.c \
	src/cli/parse.c \
	src/cli/plot.c \
	src/cli/reconstruct.c \
	src/cli/report.c \
	src/cli/results.c \
	src/cli/scores.c \
	src/cli/scores.h \
	src/cli/similar.c \
	src/cli/subject.c \
	src/cli/subject.h \
	src/cli/team.c \
	src/cli/train.c \
	src/cli/update.c \
	src/cli/walks.c

tests_unit_SOURCES = \
	tests/base/base_test.c \
	tests/engine/engine_test.c \
	tests/engine/kernels_test.c \
	tests/eval/classify_test.c \
	tests/eval/cluster_test.c \
	tests/eval/links_test.c \
	tests/eval/reconstruct_test.c \
	tests/eval/samples.c \
	tests/eval/samples.h \
	tests/experiment/plan_test.c \
	tests/experiment/run_test.c \
	tests/explore/blobs.c \
	tests/explore/blobs.h \
	tests/explore/neighbours_test.c \
	tests/explore/projection_test.c \
	tests/figure/canvas_test.c \
	tests/figure/chart_test.c \
	tests/figure/map_test.c \
	tests/figure/round_trip_test.c \
	tests/io/describe.c \
	tests/io/describe.h \
	tests/io/dump_test.c \
	tests/io/graph_file_test.c \
	tests/io/input_test.c \
	tests/io/model_file_test.c \
	tests/io/round_trip_test.c \
	tests/io/samples.c \
	tests/io/samples.h \
	tests/io/table_examples.def \
	tests/io/table_test.c \
	tests/io/vector_files_test.c \
	tests/keyphrase/keyphrase_test.c \
	tests/linalg/linalg_test.c \
	tests/method/diffusion_test.c \
	tests/method/methods_test.c \
	tests/method/sdne_test.c \
	tests/method/tadw_test.c \
	tests/method/training_test.c \
	tests/network/builder_test.c \
	tests/network/generate_test.c \
	tests/network/pagerank_test.c \
	tests/suites.def \
	tests/support/main.c \
	tests/support/networks.c \
	tests/support/statistics.h \
	tests/support/support.h \
	tests/text/text_test.c \
	tests/walk/walker_test.c

SHELL_TESTS = \
	tests/cli/closed_form_scores.sh \
	tests/cli/comparison.sh \
	tests/cli/corpora.sh \
	tests/cli/evaluate.sh \
	tests/cli/experiment.sh \
	tests/cli/fused_scores.sh \
	tests/cli/generate.sh \
	tests/cli/help.sh \
	tests/cli/import.sh \
	tests/cli/inspec.sh \
	tests/cli/keyphrases.sh \
	tests/cli/page.sh \
	tests/cli/plot.sh \
	tests/cli/public_formats.sh \
	tests/cli/ranks.sh \
	tests/cli/reading.sh \
	tests/cli/similar.sh \
	tests/cli/stopping.sh \
	tests/cli/stored_models.sh \
	tests/cli/train.sh \
	tests/faults/writing.sh \
	tests/fuzz/replay.sh \
	tests/project/exports.sh \
	tests/project/fetch.sh \
	tests/project/structure.sh

EXTRA_DIST = \
	$(PAGES) \
	$(SHELL_TESTS) \
	$(page_files) \
	$(srcdir)/tests/fuzz/*.c \
	$(srcdir)/tests/project/*.sh \
	.clang-format \
	.clang-tidy \
	LICENSE \
	biome.json \
	corpora/README.md \
	corpora/fetch \
	corpora/manifest \
	debian/changelog \
	debian/control \
	debian/copyright \
	debian/libtextwalk-dev.install \
	debian/libtextwalk0.install \
	debian/not-installed \
	debian/rules \
	debian/source/format \
	debian/textwalk.install \
	docs/images/map.png \
	experiments/ablation.exp \
	experiments/benchmark.py \
	experiments/benchmarks/__init__.py \
	experiments/benchmarks/bench.py \
	experiments/benchmarks/cases.py \
	experiments/benchmarks/runs.py \
	experiments/benchmarks/table.py \
	experiments/comparison.exp \
	experiments/demo.exp \
	experiments/diffusion_checks.py \
	experiments/dimension.exp \
	experiments/iterations.exp \
	experiments/methods.exp \
	experiments/peers/biasedwalk_python.py \
	experiments/peers/common.py \
	experiments/peers/infer_gensim.py \
	experiments/peers/run_grape.py \
	experiments/peers/run_igraph.py \
	experiments/peers/run_pecanpy.py \
	experiments/peers/run_sklearn.py \
	experiments/peers/tadw_scipy.py \
	experiments/requirements.txt \
	man/headers.awk \
	man/libtextwalk.3.in \
	man/textwalk.1.in \
	pyproject.toml \
	setup \
	tests/.clang-tidy \
	tests/cases \
	tests/cli/comparison.exp \
	tests/cli/comparison.expected \
	tests/cli/page.js \
	tests/fuzz/driver \
	tests/fuzz/fuzz.h \
	tests/fuzz/run \
	tests/fuzz/seeds \
	tests/keyphrase/chinese.tsv \
	tests/keyphrase/english.tsv \
	tests/support/cli.sh \
	tests/support/leaks.supp \
	tests/support/sanitizers.sh
