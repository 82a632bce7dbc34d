# shellcheck shell=bash
# Models that an earlier build wrote still load, and still answer as they should.
# With --remake, which `make sample-models` passes, this writes them anew first.
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"

cat >text.tsv <<END
id	text
star1	planet orbit star
star2	star orbit comet
star3	comet planet star
star4	orbit comet planet
gene1	gene cell yeast
gene2	cell protein gene
gene3	yeast protein cell
gene4	protein gene yeast
END
printf '%s\t%s\n' source target star{1,2} star{2,3} star{3,4} star{4,1} star{1,3} \
    gene{1,2} gene{2,3} gene{3,4} gene{4,1} gene{1,3} >edges.tsv
printf 'id\ttext\nnew\tyeast gene protein\n' >new.tsv

kinds() { field id | tr -d '0-9' | sort -u; }

for method in diffusion fused doc2vec; do
    model=$TEXTWALK_SOURCE/tests/fuzz/seeds/model_file/$method.tw
    if [ "${1:-}" = --remake ]; then
        textwalk train --text text.tsv --edges edges.tsv --method "$method" -d 8 -o "$model"
    fi
    [ "$(textwalk similar "$model" star1 --top 3 --json | kinds)" = star ] || fail "$method by id"
    [ "$(textwalk similar "$model" --query 'yeast cells' --top 3 --json | kinds)" = gene ] ||
        fail "$method by text"
    textwalk update "$model" --text new.tsv -o updated.tw
    [ "$(textwalk similar updated.tw new --top 3 --json | kinds)" = gene ] || fail "$method updated"
done
