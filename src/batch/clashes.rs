//! Refuses to write over an input, or two outputs to one file, under any of their names.

use std::{
    io,
    path::{self, Path, PathBuf},
};

use anyhow::{Result, bail};
use same_file::Handle;

use super::{
    plan::{Plan, is_standard_stream},
    sink::follow_links,
};
use crate::command::SideFiles;

pub fn check(plan: &Plan) -> Result<()> {
    let SideFiles { scenarios, earlier_results } = &plan.side_files;
    let inputs: Vec<_> = plan.files().iter().chain(scenarios).chain(earlier_results).collect();
    if inputs.is_empty() && plan.plot.is_none() {
        return Ok(());
    }
    let output = plan.output.as_deref().map_or_else(|| regular(Handle::stdout()), by_path);
    let plot = plan.plot.as_deref().and_then(by_path);
    let places = plan
        .plot
        .as_deref()
        .zip(plan.output.as_deref())
        .map(|(plot, output)| (place(plot), place(output)));
    if plot.is_some() && plot == output || places.is_some_and(|(plot, output)| plot == output) {
        bail!("--plot and the results would go to the same file; give each its own");
    }
    let targets: Vec<Handle> = output.into_iter().chain(plot).collect();
    for path in inputs.into_iter().filter(|_| !targets.is_empty()) {
        let input = if is_standard_stream(path) { regular(Handle::stdin()) } else { by_path(path) };
        if input.is_some_and(|input| targets.contains(&input)) {
            let name = if is_standard_stream(path) {
                "standard input".into()
            } else {
                path.display().to_string()
            };
            bail!("the output is the same file as the input ({name}); write to another file");
        }
    }
    Ok(())
}

fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle
        .ok()
        .filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}

/// Opening a named pipe to compare it would wait for its other end.
fn by_path(path: &Path) -> Option<Handle> {
    path.is_file().then(|| regular(Handle::from_path(path))).flatten()
}

/// One name for a file that need not exist yet.
fn place(path: &Path) -> PathBuf {
    let resolved = || {
        let path = path::absolute(follow_links(path)?).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    resolved().unwrap_or_else(|| path.into())
}
