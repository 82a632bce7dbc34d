# shellcheck shell=bash
# Usage: installed.sh PREFIX
# Uses what is installed below PREFIX, and nothing of the source tree, as a new user would.
prefix=$1
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
TEXTWALK=$prefix/bin/textwalk
data=$prefix/share/textwalk
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name textwalk.pc)")
LD_LIBRARY_PATH=$(dirname "$PKG_CONFIG_PATH")
export PKG_CONFIG_PATH LD_LIBRARY_PATH

textwalk train "$data/example" --method fused -o example.npy
holds "$(textwalk classify example.npy --labels "$data/example" --ratios 0.5 --json | field macro_f1) > 0.7"

# A Debian package that was only unpacked does not lie where its pkg-config file says.
flags() { pkg-config --define-variable=prefix="$prefix" "$@" textwalk; }
read -ra shared < <(flags --cflags --libs)
read -ra static < <(flags --cflags --libs-only-L)
read -ra modules < <(flags --print-requires-private | xargs pkg-config --libs)
read -ra others < <(sed -n 's/^Libs.private://p' "$PKG_CONFIG_PATH/textwalk.pc")
strict=(-Wall -Wextra -Wpedantic -Werror -pthread)

for compiler in "cc -std=c11" "c++ -std=c++11 -x c++"; do
    for header in "$prefix"/include/textwalk/*.h; do
        echo "#include <textwalk/${header##*/}>" >alone.c
        $compiler "${strict[@]}" -fsyntax-only alone.c "${static[0]}"
    done
    for example in search together; do
        $compiler "${strict[@]}" "$data/c-examples/$example.c" "${shared[@]}" -o "$example"
    done
    [ "$(./search 'cold planets' | cut -d' ' -f1 | sort | xargs)" = "orbit transit wobble" ] ||
        fail "the search example, built by $compiler"
    ./together "$data/example" fused diffusion
done
./together "$data/example" tadw tadw

cc "$data/c-examples/search.c" "${static[@]}" -l:libtextwalk.a "${modules[@]}" "${others[@]}" -o search
LD_LIBRARY_PATH='' ./search

for page in man1/textwalk.1 man3/libtextwalk.3 man5/textwalk.5; do
    zcat -f "$prefix/share/man/$page"* | mandoc -T lint -W warning
done
[ -f "$prefix/share/bash-completion/completions/textwalk" ] || fail "no completion is installed"
