# Sourced by the other scripts: makes or refreshes .venv, and prints only to stderr.
# Expects $root. A copy of pyproject.toml marks what was installed, and from where.

stamp_text() { printf '%s\n' "$root"; cat "$root/pyproject.toml"; }

is_current() { [ -x "$root/.venv/bin/python" ] && stamp_text | cmp -s - "$root/.venv/$1.stamp"; }

find_python() {
    for candidate in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "classeval needs Python 3.11 or newer. Put one on PATH, or name it in PYTHON." >&2
    return 1
}

# ensure_venv run|dev
ensure_venv() {
    if is_current "$1" || is_current dev; then
        return
    fi
    python=$(find_python) || exit 2
    "$python" "$root/scripts/_install.py" "$1" </dev/null >&2 || exit 2
}
