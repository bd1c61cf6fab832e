//! The fuzzer, which `run` builds and starts. The program's modules are private, so it compiles
//! them in.
#![no_main]
#![allow(dead_code, unused_imports, reason = "it uses only part of those modules")]

#[path = "../../src/analysis/mod.rs"]
mod analysis;
#[path = "../../src/command.rs"]
mod command;
#[path = "../../src/commands/mod.rs"]
mod commands;
#[path = "../../src/input/mod.rs"]
mod input;
#[path = "../../src/output/mod.rs"]
mod output;
#[path = "../../src/present/mod.rs"]
mod present;
#[path = "../../src/record/mod.rs"]
mod record;
mod records;
#[path = "../../src/input/replay.rs"]
mod replay;
mod solvers;
mod streams;
#[path = "../../src/value/mod.rs"]
mod value;
mod values;

use std::sync::LazyLock;

use input::{Chunker, ReadOptions, RecordReader};

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("TARGET").as_deref() {
    Ok("values") => |data| values::run(&String::from_utf8_lossy(data)),
    Ok("streams") => streams::run,
    Ok("solvers") => solvers::run,
    _ => panic!("the target is one of values, streams and solvers"),
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(data));
