# Turns the public headers into roff: comments become prose, and declarations stay as they are.
function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

function end_code() {
    if (in_code) print ".EE\n.RE"
    in_code = 0
}

FNR == 1 {
    end_code()
    name = FILENAME
    sub(/.*\//, "", name)
    print ".SS <textwalk/" name ">"
}

/^#/ || /^$/ { next }

/^\/\*/ {
    end_code()
    if (FNR > 1) print ".PP"
    in_comment = 1
}

in_comment {
    in_comment = !sub(/ *\*\/$/, "")
    sub(/^(\/\*| \*) */, "")
    print escaped($0)
    next
}

{
    if (!in_code) print ".PP\n.RS 4\n.EX"
    in_code = 1
    sub(/^TW_API /, "")
    sub(/^            +/, "        ")
    print escaped($0)
}

END { end_code() }
