//! The `console` blocks of the docs show what the commands really print. `...` stands for any text.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")])
        .collect()
}

/// Each command of a page, with the output that is shown for it.
fn examples(page: &str) -> Vec<(String, String)> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap().replace("\\\n", ""));
    let example = |text: &str| {
        let (command, shown) = text.split_once('\n').unwrap_or((text, ""));
        (command.to_owned(), shown.to_owned())
    };
    blocks.flat_map(|block| block.split("\n$ ").skip(1).map(example).collect::<Vec<_>>()).collect()
}

fn matches(shown: &str, printed: &str) -> bool {
    let tidy = |text: &str| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    let (shown, printed) = (tidy(shown), tidy(printed));
    let parts: Vec<_> = shown.split("...").collect();
    let [first, middle @ .., last] = &parts[..] else { return shown == printed };
    let after = |rest, part: &&str| str::split_once(rest, part).map(|(_, rest)| rest);
    printed
        .strip_prefix(first)
        .and_then(|rest| middle.iter().try_fold(rest, after))
        .is_some_and(|rest| rest.ends_with(last))
}

#[test]
fn commands_print_what_the_docs_show() {
    let executables = Path::new(env!("CARGO_BIN_EXE_boardcount")).parent().unwrap();
    let path = format!("{}:{}", executables.display(), std::env::var("PATH").unwrap());
    let (mut checked, mut wrong) = (0, String::new());
    for page in pages() {
        let scratch = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/docs"), scratch.path().join("docs")).unwrap();
        for (command, shown) in examples(&std::fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", &path).current_dir(&scratch);
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            checked += 1;
            if !matches(&shown, &printed) {
                wrong += &format!("{}\n$ {command}\n{printed}\n", page.display());
            }
        }
    }
    assert!(checked > 0 && wrong.is_empty(), "these print something else:\n{wrong}");
}

#[test]
fn links_between_pages_lead_somewhere() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose = text.split("```").step_by(2).flat_map(|prose| prose.split("](").skip(1));
        for target in prose.map(|rest| rest.split([')', '#']).next().unwrap()).filter(|target| !target.contains(':')) {
            assert!(page.parent().unwrap().join(target).exists(), "{} links to {target}", page.display());
        }
    }
}
