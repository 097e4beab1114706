# What the scripts here share. They read it from the root of the checkout.

step() {
    printf '\n== %s\n' "$*"
    "$@"
}

# Installs the Debian packages $2..., unless there is a program $1.
need() {
    program=$1
    shift
    command -v "$program" >/dev/null || { apt-get update && apt-get install -y "$@"; }
}

# Makes `cargo` that of the `rust-version` that the crates state. Where there is micromamba it is conda-forge's, with
# any package $2. Otherwise it is rustup's, with any target $1.
use_oldest_rust() {
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    if command -v micromamba >/dev/null; then
        prefix=$PWD/target/rust-$version
        [ -x "$prefix/bin/cargo" ] || micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "rust=$version"
        [ $# = 0 ] || ls "$prefix/conda-meta/$2-$version".*.json >/dev/null 2>&1 ||
            micromamba install --quiet --yes --prefix "$prefix" --channel conda-forge "rust=$version" "$2=$version"
        PATH="$prefix/bin:$PATH"
    else
        PATH="$PATH:$HOME/.cargo/bin"
        rustup toolchain install "$version" --profile minimal --component clippy,rustfmt ${1:+--target "$1"}
        export RUSTUP_TOOLCHAIN="$version"
    fi
}

need cc gcc libc6-dev

# Neither helps a build that is made once.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
