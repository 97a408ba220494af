# Sourced by the bash scripts in tests/ and .ci/: the project's root, shared flags, and ways to get tools.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# These scripts give their own flags and look for each program in one place, so they need a single configuration.
[[ ${CMAKE_GENERATOR:-} != "Ninja Multi-Config" ]] || export CMAKE_GENERATOR=Ninja

# What the headers promise to compile under.
strict=(-std=c++20 -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Werror)

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" >&2 && fail "$*"; }
}

# Installs those of the Debian packages that are missing, if run as root; anyone else is told which they are.
# Where there is no apt, they are left to the user.
needApt() {
    command -v apt-get >/dev/null || return 0
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    [[ $(id -u) == 0 ]] || fail "packages are missing. As root, run: apt-get install ${missing[*]}"
    echo "Installing ${missing[*]} with apt" >&2
    quietly apt-get update
    quietly env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# needConda NAME PACKAGE...: installs conda-forge's packages in build/tools/NAME, once.
needConda() {
    local prefix=$root/build/tools/$1
    shift
    [[ ! -e $prefix/complete ]] || return 0
    command -v micromamba >/dev/null || fail "micromamba is needed to install $*"
    echo "Installing $* with micromamba" >&2
    rm -rf "$prefix"
    quietly micromamba create -y -p "$prefix" -c conda-forge "$@"
    touch "$prefix/complete"
}

# Succeeds if this machine runs code built with -mavx2 -mfma.
hasAvx2() { grep -qw avx2 /proc/cpuinfo && grep -qw fma /proc/cpuinfo; }
