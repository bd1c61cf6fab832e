//! On Linux, links the program at a fixed address. It then has no pointers to relocate as it starts,
//! which is a fifth of the time of one calculation.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_linux_gnu = var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu"));
    let is_static = var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|list| list.contains("crt-static"));
    if is_linux_gnu && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
