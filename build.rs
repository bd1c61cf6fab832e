//! On Linux, makes the program start sooner, which is most of the time of one calculation.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_linux_gnu = var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu"));
    let is_static = var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|list| list.contains("crt-static"));
    if is_linux_gnu && !is_static {
        // At a fixed address it has no pointers to relocate.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder inside it, as `-static-libgcc` would put it, there is one library less to load.
        println!(
            "cargo::rustc-link-arg-bins=-Wl,--whole-archive,-l:libgcc_eh.a,--no-whole-archive"
        );
    }
}
