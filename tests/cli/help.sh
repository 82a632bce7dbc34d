# shellcheck shell=bash
# The help, the man pages, the completion and the parser agree, and every example runs.
build=$PWD
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"
# shellcheck source=completion/textwalk
source "$TEXTWALK_SOURCE/completion/textwalk"
export -f textwalk

mkdir corpora
cp -r "$TEXTWALK_SOURCE"/corpora/example corpora
cp -r "$TEXTWALK_SOURCE"/{experiments,tests} .
chmod -R u+w .
textwalk train corpora/example -o example.npy -o example.tw --quiet

manual=$(sed 's/\\-/-/g; s/\\&//g' "$build/man/textwalk.1")
mapfile -t commands < <(textwalk help | _textwalk_terms Commands)
holds "${#commands[@]} >= 15"
for command in "${commands[@]}"; do
    read -ra words <<<"$command"
    help=$(textwalk "${words[@]}" --help)
    [ "$help" = "$(textwalk help "${words[@]}")" ] || fail "two kinds of help for $command"
    grep -q "^.B textwalk $command " <<<"$manual" || fail "the man page lacks $command"
    if sed '1d; /^Example:/,/^$/d' <<<"$help" | grep -E '^.{81}'; then
        fail "the help of $command is too wide"
    fi
    mapfile -t options < <(_textwalk_options <<<"$help" | grep -o '^--[^ ]*' | grep -v '^--no-')
    [ -z "$(printf '%s\n' "${options[@]}" | sort | uniq -d)" ] || fail "$command has an option twice"
    for option in "${options[@]}"; do
        [[ $manual =~ --(\[no-\])?${option#--}[[:space:]] ]] || fail "the man page lacks $option"
    done
    example=$(sed -n '/^Example:/,/^$/s/^  //p' <<<"$help")
    [[ $example == *"textwalk $command"* ]] || fail "$command has no example"
    bash -ec "$example" >/dev/null </dev/null || fail "the example of $command"
done

refuses 2 "no command 'nothing'" textwalk help nothing
refuses 2 "did you mean 'train'" textwalk trian
refuses 2 'did you mean --dimension' textwalk train --dimensoin 4
textwalk help train | tr -s ' \n' ' ' >train.help
grep -q 'columns of each vector \[[0-9]' train.help || fail "no default for --dimension"
grep -qE -- '--hidden-units N [^[]*\[[0-9]+ for sdne\]' train.help || fail "no methods for an option"

# completes WANTED WORD...: what Tab offers after those words, the last of them unfinished.
completes() {
    COMP_WORDS=("$TEXTWALK" "${@:2}")
    COMP_CWORD=$(($# - 1))
    _textwalk || true
    [ "${COMPREPLY[*]}" = "$1" ] || fail "'${*:2}' completes to '${COMPREPLY[*]}'"
}
completes train tr
completes generate help gen
completes extract keyphrases ex
completes --dimension train --dim
completes --no-stem train --no-ste
completes fused train corpus -m fu
completes 'cbow skipgram' train --walk-model ''
completes '' train corp
