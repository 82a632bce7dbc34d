#!/bin/bash
# The known counts of public graph files and dumps.
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"
needs_corpora

# counts FILE 'NAME=VALUE...' OPTIONS...
counts() {
    local pair
    textwalk import "$TEXTWALK_CORPORA/../formats/$1" "${@:3}" -o folder --json --quiet >report
    for pair in $2; do
        [ "$(field "${pair%=*}" <report)" = "${pair#*=}" ] || fail "$1 lacks $pair: $(cat report)"
    done
}

[ -d "$TEXTWALK_CORPORA/../formats" ] || exit 77
counts dblp-xml/dblp.xml 'records=131 records_with_title=131 reference_entries=0 author_entries=73'
counts dblp-xml/dblp.xml 'nodes=61 edges=28' --edges-from coauthors
counts aminer/dblp-v5-1k.txt 'records=124 kept=123 records_with_title=124 records_with_abstract=10
    reference_entries=1'
counts aminer/dblpExample-head19.json 'records=19 records_with_title=19 records_with_abstract=7
    reference_entries=0'
counts openalex/sample-head14.jsonl.gz 'records=14 records_with_title=14 records_with_abstract=14
    reference_entries=929 nodes=943 edges=929' --keep-cited
counts graphml/quakers-network.graphml 'nodes=96 edges=162 nodes_with_text=0'
counts graphml/karate.graphml 'nodes=34 edges=78 nodes_with_text=34 classes=2' --label-column Faction
counts graphml/cloud-patterns-yed.graphml 'nodes=74 edges=221 nodes_with_text=74'
counts graphml/cloud-patterns-yed.graphml 'edges=251 nodes_with_text=74' --directed \
    --text-column 'Node Data 6'
counts 'gexf/Les Miserables.gexf' 'nodes=77 edges=254 nodes_with_text=77'
counts mtx/chesapeake.mtx 'nodes=39 edges=170 nodes_with_text=0'
