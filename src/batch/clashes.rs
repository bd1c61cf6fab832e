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
use crate::command::Needs;

pub fn check(plan: &Plan) -> Result<()> {
    let Needs { scenarios, earlier_results, .. } = &plan.needs;
    let inputs: Vec<_> = plan.files().iter().chain(scenarios).chain(earlier_results).collect();
    if inputs.is_empty() && plan.pictures.is_empty() {
        return Ok(());
    }
    let output = plan.output.as_deref().map_or_else(|| regular(Handle::stdout()), by_path);
    let mut outputs = vec![("the results".to_owned(), output, plan.output.as_deref().map(place))];
    for (picture, path) in &plan.pictures {
        let handle = by_path(path);
        let place = Some(place(path));
        let is_same =
            |other: &&(_, _, _)| handle.is_some() && handle == other.1 || place == other.2;
        if let Some((other, ..)) = outputs.iter().find(is_same) {
            bail!("{picture} and {other} would go to the same file; give each its own");
        }
        outputs.push((picture.to_string(), handle, place));
    }
    let targets: Vec<Handle> = outputs.into_iter().filter_map(|(_, handle, _)| handle).collect();
    if !targets.is_empty() {
        for path in inputs {
            let input =
                if is_standard_stream(path) { regular(Handle::stdin()) } else { by_path(path) };
            if input.is_some_and(|input| targets.contains(&input)) {
                let name = if is_standard_stream(path) {
                    "standard input".into()
                } else {
                    path.display().to_string()
                };
                bail!("the output is the same file as the input ({name}); write to another file");
            }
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
    if path.is_file() { regular(Handle::from_path(path)) } else { None }
}

/// One name for a file that need not exist yet.
fn place(path: &Path) -> PathBuf {
    let resolved = || {
        let path = path::absolute(follow_links(path)?).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    resolved().unwrap_or_else(|| path.into())
}
