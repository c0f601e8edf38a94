# What the scripts here share.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/mineral-ci
windows=x86_64-pc-windows-msvc arm=aarch64-unknown-linux-gnu mac=aarch64-apple-darwin
oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)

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

# toolchain VERSION TARGET... installs that Rust in $tools/rust-VERSION.
toolchain() {
    local version=$1 folder=$tools/rust-$1
    shift
    [ -e "$folder/complete" ] && return
    type micromamba >/dev/null || { echo "install micromamba, which fetches Rust $version" >&2; exit 1; }
    rm -rf "$folder"
    step micromamba create -q -y -p "$folder" -c conda-forge "rust=$version" $(printf "rust-std-%s=$version " "$@")
    touch "$folder/complete"
}
