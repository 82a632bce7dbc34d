#!/usr/bin/env bash
# train, walks, infer and update, as a user runs them.
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"
example=$TEXTWALK_SOURCE/corpora/example
quick=(--method fused -d 16 --walks 10)

textwalk train "$example" "${quick[@]}" --threads 1 -o one.npy -o one.tw --word-vectors words.vec
textwalk train "$example" "${quick[@]}" --threads=7 -o seven.npy
textwalk train "$example" "${quick[@]}" --seed 2 -o other.npy
cmp one.npy seven.npy
cmp -s one.npy other.npy && fail "another seed gave the same bytes"
grep -q '^graph ' words.vec || fail "no vector for the word graph"
textwalk train "$example" -o chosen.npy 2>&1 | grep 'chose the method diffusion'

refuses 2 'does not use --walks' textwalk train "$example" -m doc2vec --walks 3 -o x.npy
refuses 2 'did you mean --dimension' textwalk train "$example" --dimenson 3 -o x.npy
refuses 2 "did you mean 'train'" textwalk trian
refuses 2 'whole number' textwalk train "$example" -d 1.5 -o x.npy
refuses 2 'usage' textwalk train "$example"
refuses 1 'missing/x.npy' textwalk train "$example" -o missing/x.npy
refuses 1 'no words' textwalk train --edges "$example/edges.tsv" -m doc2vec -o x.npy
refuses 1 'has none' textwalk train --text "$example/text.tsv" -m line -o x.npy
[ ! -e x.npy ] || fail "a failed run left a file"

PMI_SIZE=2 refuses 2 'several ranks' textwalk train "$example" -o x.npy

chmod 664 other.npy
(umask 077 && textwalk train "$example" -d 8 -o other.npy)
[ "$(stat -c %a other.npy)" = 664 ] || fail "a replaced file lost its permissions"

printf 'a b\nb c\n' >path.txt
textwalk walks path.txt --directed --walks 1 -o walks.tsv
[ "$(cat walks.tsv)" = "$(printf 'a\tb\tc\nb\tc')" ] || fail "walks did not end at the sink"
refuses 2 'no effect on the walks' textwalk walks path.txt -d 8 -o x.tsv
textwalk walks "$example" -m biasedwalk --walks 4 -o - | tee piped.tsv |
    textwalk train --walks-file - -d 8 -o piped.npy
textwalk train --walks-file piped.tsv -d 8 -o filed.npy
cmp piped.npy filed.npy

printf 'id\ttext\nfresh\tSearching large graphs\nmute\tzzz\n' >new.tsv
cp one.tw before.tw
textwalk infer one.tw --text new.tsv -o new.npy 2>&1 | grep '1 had no known word'
textwalk infer one.tw --text new.tsv --threads 1 -o again.npy
cmp new.npy again.npy
textwalk update one.tw --text new.tsv -o two.tw -o two.npy
cmp one.tw before.tw
[ "$(cat one.ids.txt new.ids.txt)" = "$(cat two.ids.txt)" ] || fail "update lost or moved a node"

# A run that cannot fit is refused with the figure, however much memory this machine has.
textwalk generate --nodes 300000 --edges 300000 --classes 2 --words 0 -o wide
if [ "$(awk '/^MemTotal/ { print $2 }' /proc/meminfo)" -lt 50000000 ]; then
    refuses 1 'needs 5[0-9.]+ GiB' textwalk train wide -m deepwalk -d 16384 -o x.npy
fi
