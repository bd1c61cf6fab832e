//! The `collide` command. `docs/architecture.md` is the map of these modules.

mod analysis;
mod batch;
mod cli;
mod command;
mod commands;
mod input;
mod output;
mod present;
mod record;
mod value;

fn main() -> std::process::ExitCode {
    cli::main()
}

/// Property tests take the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
