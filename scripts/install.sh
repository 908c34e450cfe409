# shellcheck shell=bash
# Sourced by the other scripts: installs a program if it is missing, and says so.

# need CHECK APT_PACKAGE BREW_FORMULA: CHECK is a command that succeeds when the program is there.
need() {
    local check=$1 apt=$2 brew=$3
    if eval "$check" >/dev/null 2>&1; then
        return
    elif command -v apt-get >/dev/null; then
        echo "Installing $apt with apt-get." >&2
        local root=(env DEBIAN_FRONTEND=noninteractive)
        [ "$(id -u)" = 0 ] || root=(sudo "${root[@]}")
        "${root[@]}" apt-get update -qq >&2
        "${root[@]}" apt-get install -y -qq --no-install-recommends "$apt" >&2
    elif command -v brew >/dev/null; then
        echo "Installing $brew with brew." >&2
        brew install "$brew" >&2
    else
        echo "Install $apt, then run this again." >&2
        return 1
    fi
}

# The servers that the tests and the benchmarks start.
need_servers() {
    need 'command -v redis-server' redis-server redis
    need 'ls /usr/lib/postgresql/*/bin/initdb || command -v initdb' postgresql postgresql
}

# What the `kafka` feature needs to build librdkafka.
need_kafka_headers() {
    need 'command -v make' make make
    need 'command -v g++ || command -v clang++' g++ gcc
    need 'command -v pkg-config' pkg-config pkgconf
    need 'pkg-config --exists openssl' libssl-dev openssl
    need 'pkg-config --exists zlib' zlib1g-dev zlib
}

# All that the Rust tests build with or run.
need_test_tools() {
    need_servers
    need_kafka_headers
    need 'command -v openssl' openssl openssl
    need 'command -v curl' curl curl
    need 'command -v jq' jq jq
    need 'command -v ps' procps procps
    need 'command -v sqlite3' sqlite3 sqlite
    need 'ls /usr/sbin/pgbouncer || command -v pgbouncer' pgbouncer pgbouncer
}

need_node() {
    need 'command -v node' nodejs node
    need 'command -v npm' npm node
}

# need_python FOLDER: a virtual environment there, with the libraries and tools of interop/.
need_python() {
    need 'python3 -c "import ensurepip"' python3-venv python
    [ -x "$1/bin/pip" ] || python3 -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check --requirement interop/requirements.txt
}
