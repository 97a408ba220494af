# Fails if a header declares a public name that the index lacks. The index is the first file, and the headers follow.
# It relies on clang-format: a declaration in a namespace starts in the first column.

FNR == NR {
    for (rest = $0; match(rest, /`[A-Za-z0-9_]+/); rest = substr(rest, RSTART + RLENGTH))
        listed[substr(rest, RSTART + 1, RLENGTH - 1)] = 1
    next
}

# A detail namespace ends where its braces balance.
hidden || /^namespace .*detail.* \{/ {
    line = $0
    gsub(/"[^"]*"|\/\/.*/, "", line)
    hidden += gsub(/\{/, "", line) - gsub(/\}/, "", line)
    next
}

/^[A-Za-z[]/ && !/^(namespace|template|public|private|static_assert|FLATLAND_COMPILED)/ {
    line = $0
    gsub(/\[\[[a-z_]+\]\] /, "", line)
    if (sub(/^(struct|class|enum class|using|concept) /, "", line)) match(line, /^[A-Za-z0-9]+/)
    else if (line ~ /operator/ || !match(line, /[A-Za-z0-9]+(\(| =)/)) next
    name = substr(line, RSTART, RLENGTH)
    sub(/(\(| =)$/, "", name)
    if (name in listed) next
    print FILENAME ":" FNR ": " name " is public, and docs/index.md lacks it"
    listed[name] = failed = 1
}

END { exit failed }
