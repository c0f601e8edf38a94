# What the scripts here share.

step() {
    printf '\n== [%s s] %s\n' "$SECONDS" "$*"
    "$@"
}

# Installs those of Debian's packages that are missing.
debian() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    step apt-get update
    step apt-get install -y --no-install-recommends "$@"
}
