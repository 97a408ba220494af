# A virtual display with a real mouse and keyboard, for scripts to source. They set $root first. Needs Xvfb and xdotool.

work=$root/build/examples/desktop
server=
program=

fail() {
    echo "FAILED: $*" >&2
    [ ! -s "$work/output" ] || sed 's/^/  the program said: /' "$work/output" >&2
    exit 1
}

# Tries a command until it succeeds. The limit, PATIENCE seconds, is generous, because only a failure has to wait for it.
eventually() {
    deadline=$(($(date +%s) + ${PATIENCE:-60}))
    until "$@"; do
        [ "$(date +%s)" -lt "$deadline" ] || return 1
        sleep 0.05
    done
}

for tool in Xvfb xdotool; do
    command -v $tool >/dev/null || fail "$tool is missing (on Debian: apt-get install xvfb xdotool)"
done
rm -rf "$work"
mkdir -p "$work"
trap 'kill $program $server 2>/dev/null || true' EXIT
trap 'exit 1' INT TERM

# -fbdir keeps the screen in a file, in XWD format.
Xvfb -displayfd 3 -screen 0 2000x1400x24 -fbdir "$work" -nolisten tcp -noreset -nocursor 3>"$work/display" 2>"$work/server" &
server=$!
eventually test -s "$work/display" || fail "Xvfb did not start: $(cat "$work/server")"
DISPLAY=:$(cat "$work/display")
export DISPLAY SDL_VIDEO_DRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
screen=$work/Xvfb_screen0

# pixel X Y: prints its colour as rrggbb. The pixels are the end of the file, four bytes each, blue first.
pixel() {
    od -An -tx1 -N3 -j $(($(wc -c <"$screen") - 4 * (2000 * (1400 - $2) - $1))) "$screen" | awk '{ print $3 $2 $1 }'
}
has_color() { [ "$(pixel "$1" "$2")" = "$3" ]; }
lacks_color() { ! has_color "$@"; }

# start PROGRAM TITLE: runs an example that has been built, with its window in the corner of the screen.
start() {
    "$root/build/examples/bin/$1" >"$work/output" 2>&1 &
    program=$!
    eventually xdotool search --onlyvisible --name "^$2\$" >"$work/window" || fail "$1 opened no window"
    window=$(cat "$work/window")
    xdotool windowmove --sync "$window" 0 0 windowfocus --sync "$window" mousemove 500 20
    eventually lacks_color 5 5 000000 || fail "$1 drew nothing"
}

has_ended() { ! kill -0 "$program" 2>/dev/null; }
quit() {
    xdotool key Escape
    eventually has_ended || fail "Esc did not quit"
    wait "$program" || fail "the program ended with status $?"
    program=
}

# drag X Y TO_X TO_Y
drag() {
    xdotool mousemove "$1" "$2" mousedown 1 mousemove $((($1 + $3) / 2)) $((($2 + $4) / 2)) mousemove "$3" "$4" mouseup 1
}

last_said() { tail -n 1 "$work/output" | grep -qF -- "$1"; }
ever_said() { grep -qF -- "$1" "$work/output"; }
