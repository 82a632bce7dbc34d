#!/bin/bash
# Drives the interactive map in headless Chromium, with page.js appended to it.
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"

if ! command -v chromium >/dev/null; then
    echo "skipped: chromium is not installed"
    exit 77
fi

markup='</script><img src=x onerror=alert(1)>'
printf '5 2\nn1 10 1\nn2 10 4\nn3 1 10\nn4 4 10\nn5 -9 -9\n' >five.vec
printf 'source\ttarget\nn1\tn3\nn4\tn1\n' >edges.tsv
printf '%s\t%s\t%s\n' id text label n1 "$markup" sea n2 "Tides of Zürich <!--<script>" sea \
    n3 网络表示学习 land n4 "Tides of sand" land n5 Dunes "$markup" >nodes.tsv
textwalk plot five.vec --edges edges.tsv --text nodes.tsv --labels nodes.tsv --directed \
    --projection pca --title "$markup" -o map.html

{
    cat map.html
    echo "<script>"
    sed 's|</script>|<\\/script>|; s|<!--|<\\!--|' "$TEXTWALK_SOURCE/tests/cli/page.js"
    echo "</script>"
} >driven.html

# The sandbox cannot start as root or in most containers, and the page is our own. No host name
# resolves, so the browser's own services stay off the network too.
for size in 1200,800 500,800; do
    timeout 120 chromium --headless --no-sandbox --disable-gpu --user-data-dir="$PWD/profile" \
        --disable-background-networking --disable-component-update --no-proxy-server \
        --host-resolver-rules='MAP * ~NOTFOUND' --enable-logging=stderr --window-size="$size" \
        --dump-dom "file://$PWD/driven.html" >dom.html 2>log || fail "chromium failed: $(cat log)"
    # The page's policy forbids every request, and the browser logs each attempt on the console.
    if grep CONSOLE log; then fail "the console is not empty at $size"; fi
    grep -q 'data-verdict="passed"' dom.html || fail "the checks did not finish at $size"
done
