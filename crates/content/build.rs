//! Rebuilds the embedded stock content when a file in `assets/` changes.

fn main() {
    println!("cargo::rerun-if-changed=../../assets");
}
