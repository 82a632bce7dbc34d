#!/bin/bash
# keyphrases train, extract, score and graph.
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"
data=$TEXTWALK_SOURCE/tests/keyphrase

# phrases ARGUMENTS...: what extract finds, sorted, between commas.
phrases() { textwalk keyphrases extract "$@" --json | field phrase | LC_ALL=C sort | paste -sd,; }

textwalk keyphrases train "$data/english.tsv" -o english --threads 1
textwalk keyphrases train - -o again --threads 3 <"$data/english.tsv"
cmp english again

printf 'Solar\npanels on flat roofs.\nWe describe a study of solar panel, and compare.\n' >paper.txt
[ "$(phrases english paper.txt --top 2)" = "Solar panels,flat roofs" ] ||
    fail "English: $(phrases english paper.txt)"
[ -z "$(printf 'id\ttext\na\tWe compare.\nb\tof the\n' | phrases english - --threshold 0.5)" ] ||
    fail "the threshold let a verb through"

# A document's phrases do not depend on its company.
echo 'Other words.' >other.md
diff <(textwalk keyphrases extract english paper.txt --json | field score) \
    <(textwalk keyphrases extract english paper.txt other.md --json | field score | head -n -1) ||
    fail "another document changed the scores"

textwalk keyphrases train "$data/chinese.tsv" -o chinese
echo '本文研究机器翻译。我们提出统计方法，并分析机器翻译的句子长度。' >zh.txt
[ "$(phrases chinese zh.txt --top 2)" = "机器翻译,统计方法" ] ||
    fail "Chinese: $(phrases chinese zh.txt)"

[ "$(textwalk keyphrases score english "$data/english.tsv" --json | field method | paste -sd,)" = \
    surfke,tfidf,textrank ] || fail "score lacks a method"

printf 'id\ttext\na\tcats and dogs, cats\nb\thens chase dogs\n' >pets.tsv
textwalk keyphrases graph pets.tsv --window 2 --min-count 1 -o words
[ "$(textwalk info words --json | field edges)" = 3 ] || fail "the word graph has other edges"
grep -qE $'^(cat\tdog|dog\tcat)\t2(\.0)?$' words/edges.tsv || fail "cat and dog meet twice"
textwalk train words --method sdne -d 8 -o words.npy

head -c 500 english >short
refuses 1 'damaged|cut short' textwalk keyphrases extract short paper.txt
refuses 1 'keyphrases' textwalk keyphrases train pets.tsv -o model
printf 'id\ttext\tkeywords\na\tcats and dogs\tcats, dogs, hens\n' >commas.tsv
refuses 1 'semicolons' textwalk keyphrases train commas.tsv -o model
refuses 2 'klingon' textwalk keyphrases train commas.tsv --language klingon -o model
refuses 2 'several at once' textwalk keyphrases extract english pets.tsv pets.tsv
refuses 1 'no word' textwalk keyphrases graph pets.tsv --min-count 9 -o none
[ ! -e model ] || fail "a failed run left a model"
