# For scripts to source. Chooses the Rust that builds for WebAssembly.
#
# The modules are small enough only with a standard library that is built for size. The flags for that are unstable,
# so this takes one fixed version: the oldest that the crate supports. Where rustup cannot get it, conda-forge has it.

triple=wasm32-unknown-unknown
rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
toolchain=$PWD/target/rust-$rust
if [ ! -d "$toolchain/lib/rustlib/src" ] &&
    rustup toolchain install "$rust" --no-self-update --profile minimal --component rust-src,clippy --target $triple 2>/dev/null; then
    export RUSTUP_TOOLCHAIN=$rust
else
    [ -d "$toolchain/lib/rustlib/src" ] || micromamba create --yes --quiet --prefix "$toolchain" -c conda-forge \
        "rust=$rust" "rust-src=$rust" "rust-std-$triple=$rust"
    PATH=$toolchain/bin:$PATH
fi
export CARGO_TARGET_DIR=$PWD/target/wasm
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=-Ctarget-feature=+simd128
