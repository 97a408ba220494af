# Fails if a Markdown file links to a file or a heading that is not there.

function exists(path) { return system("test -e '" path "'") == 0 }

function hasHeading(path, anchor,    line, found) {
    while ((getline line < path) > 0) {
        if (!sub(/^#+ /, "", line)) continue
        line = tolower(line)
        gsub(/[^a-z0-9 _-]/, "", line)
        gsub(/ /, "-", line)
        if (line == anchor) found = 1
    }
    close(path)
    return found
}

/^```/ { inCode = !inCode }

!inCode {
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    rest = $0
    gsub(/`[^`]*`/, "", rest)
    while (match(rest, /\]\([^)]+\)/)) {
        target = substr(rest, RSTART + 2, RLENGTH - 3)
        rest = substr(rest, RSTART + RLENGTH)
        if (target ~ /^https?:/) continue
        split(target, part, "#")
        path = part[1] == "" ? FILENAME : folder part[1]
        if (exists(path) && (part[2] == "" || hasHeading(path, part[2]))) continue
        print FILENAME ":" FNR ": broken link to " target
        failed = 1
    }
}

END { exit failed }
