//! The `collide` command. `docs/architecture.md` is the map of these modules.

mod batch;
mod cli;
mod input;
mod jobs;
mod output;
mod scenario;

fn main() -> std::process::ExitCode {
    cli::main()
}
