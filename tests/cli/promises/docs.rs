//! Every `console` block of the README and the docs is run, and has to print what it shows.
//!
//! A command has to exit with 0, unless it is followed by `$ echo $?` and its status.
//! `$ cat NAME` first writes the file that it shows. A block that needs jq, pymunk or planck is passed over
//! where they are missing, unless `COLLIDE_DOCS=all`. `COLLIDE_DOCS=update` rewrites the pages.
#![cfg(unix)]

use std::{fs, path::Path};

use crate::helpers::{project_file, shell_in};

/// The exit status, and standard output followed by standard error.
fn shell(command: &str, folder: &Path) -> (i32, String) {
    let ran = shell_in(folder, &command.replace("cargo run --release --", "collide"));
    (ran.code, ran.stdout + &ran.stderr)
}

/// The block as it would be printed today.
fn replay(block: &str, folder: &Path) -> String {
    let mut replayed = String::new();
    for example in format!("\n{block}").split("\n$ ").skip(1) {
        if example.starts_with("echo $?") {
            continue;
        }
        let lines: Vec<&str> = example.lines().collect();
        let length = 1 + lines[1..].iter().take_while(|line| line.starts_with("> ")).count();
        let command = lines[..length].join("\n");
        if let Some(name) = command.strip_prefix("cat ").filter(|name| !folder.join(name).exists())
        {
            fs::write(folder.join(name), lines[1..].join("\n") + "\n").unwrap();
        }
        let (status, output) = shell(&command.replace("\n> ", "\n"), folder);
        replayed += &format!("$ {command}\n{output}");
        if status != 0 {
            replayed += &format!("$ echo $?\n{status}\n");
        }
    }
    replayed
}

#[test]
fn the_examples_print_what_they_show() {
    let mode = std::env::var("COLLIDE_DOCS").unwrap_or_default();
    let docs = fs::read_dir(project_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in docs
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([project_file("README.md")])
    {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(project_file("docs"), folder.path().join("docs")).unwrap();
        let mut text = fs::read_to_string(&page).unwrap();
        for block in
            text.clone().split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0)
        {
            let needs = [
                ("jq ", "jq --version"),
                ("pymunk", "python3 -c 'import pymunk'"),
                ("node ", "node docs/js/planck.mjs < /dev/null"),
                ("coproc", "coproc true"),
            ];
            if mode != "all"
                && needs
                    .iter()
                    .any(|(word, probe)| block.contains(word) && shell(probe, folder.path()).0 != 0)
            {
                continue;
            }
            let replayed = replay(block, folder.path());
            assert!(
                mode == "update" || replayed == block,
                "{} shows:\n{block}\nbut that prints:\n{replayed}",
                page.display()
            );
            text = text
                .replace(&format!("```console\n{block}```"), &format!("```console\n{replayed}```"));
            count += 1;
        }
        if mode == "update" {
            fs::write(&page, text).unwrap();
        }
    }
    assert!(count >= 15, "only {count} examples were found");
}
