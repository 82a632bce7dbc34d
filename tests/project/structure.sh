# shellcheck shell=bash
# Each folder includes only those before it, and the program only the public headers.
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"
cd "$TEXTWALK_SOURCE"

order=(base linalg network text walk engine method explore eval io figure keyphrase experiment)

# only_includes FOLDER PATTERN: each quoted include must lie in a folder that matches.
only_includes() {
    if grep -rE --include='*.[ch]' '^#include "' "$1" | grep -vE "#include \"($2)/"; then
        fail "$1 reaches into a folder that it may not use"
    fi
}

allowed=none
for folder in "${order[@]}"; do
    allowed+="|$folder"
    only_includes "src/$folder" "$allowed"
done
only_includes src/cli cli
only_includes include none
only_includes examples none

for folder in src/*/; do
    [[ $folder =~ ^src/($allowed|cli)/$ ]] || fail "$folder has no place in the order"
done

for header in include/textwalk/*.h; do
    name=${header#include/}
    [ "$name" = textwalk/textwalk.h ] || grep -qx "#include <$name>" include/textwalk/textwalk.h ||
        fail "textwalk.h leaves out $name"
done
