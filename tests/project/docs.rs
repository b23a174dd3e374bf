//! The code blocks of the docs are all checked, and their pictures and links are up to date.
#![cfg(all(unix, feature = "cli"))]

use std::fs::read_to_string;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The scripts that run commands of the docs, or whole blocks, which they name like `docs/install.md sh 2`.
const SCRIPTS: [&str; 6] = [
    ".ci/run",
    ".ci/bindings",
    ".ci/clients",
    "tests/npm/package.test.mjs",
    "tests/install/check",
    "tests/install/from-source",
];

/// How the commands start that no check runs, and why not.
const NOT_RUN: [(&str, &str); 8] = [
    ("rustup target add ", "cross builds run on request, by make dist"),
    ("cargo build --release --target ", "cross builds run on request, by make dist"),
    ("cargo build --release --features mpi", "the MPI tests run in the build that has debug assertions"),
    ("mobydam ", "it is another program"),
    ("cargo install cargo-fuzz ", "fuzzing takes hours"),
    (".ci/fuzz/run ", "fuzzing takes hours"),
    ("BOARDCOUNT_UPDATE_HEADER=1 ", "it rewrites the header that a test compares"),
    ("target/venv/bin/python tests/abi/check.py ", "it rewrites the baseline that a test compares"),
];

/// Each page's name, from the top of the repository, with its text.
fn pages() -> Vec<(String, String)> {
    let names = std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.map(|name| format!("docs/{}", name.display())).filter(|name| name.ends_with(".md"));
    names.chain(["README.md".into()]).map(|name| (name.clone(), read(&name))).collect()
}

fn read(name: &str) -> String {
    read_to_string(Path::new(ROOT).join(name)).unwrap()
}

/// The language and the text of each code block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// Each command of a page's `console` blocks, with the output that is shown for it.
fn examples(page: &str) -> Vec<(String, String)> {
    let example = |text: &str| {
        let (command, shown) = text.split_once('\n').unwrap_or((text, ""));
        (command.to_owned(), shown.to_owned())
    };
    let blocks = blocks(page).filter(|(language, _)| *language == "console");
    let blocks = blocks.map(|(_, block)| format!("\n{block}").replace("\\\n", ""));
    blocks.flat_map(|block| block.split("\n$ ").skip(1).map(example).collect_vec()).collect()
}

/// The commands of an `sh` block, without their comments.
fn commands(block: &str) -> impl Iterator<Item = &str> {
    block.lines().filter_map(|line| line.split('#').next()).map(str::trim).filter(|command| !command.is_empty())
}

/// The call of the executable in `command`, without a launcher in front of it.
fn call_in(command: &str) -> Option<&str> {
    let is_call = ["boardcount ", "mpiexec ", "srun "].iter().any(|word| command.starts_with(word));
    command.find("boardcount ").filter(|_| is_call).map(|start| &command[start..])
}

/// An empty folder but for `docs`, in which commands find the executable.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(Path::new(ROOT).join("docs"), folder.path().join("docs")).unwrap();
        Self(folder)
    }

    fn shell(&self, command: &str) -> Command {
        let executables = PathBuf::from(env!("CARGO_BIN_EXE_boardcount")).with_file_name("");
        let path = format!("{}:{}", executables.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", path).env("HOME", self.0.path());
        shell.env("SCRATCH", self.0.path()).current_dir(&self.0);
        shell
    }

    fn printed_by(&self, command: &str) -> String {
        String::from_utf8(self.shell(command).output().unwrap().stdout).unwrap()
    }
}

/// Whether `printed` is what a page has `shown`, where `...` stands for any text.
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
    let (mut checked, mut wrong) = (0, String::new());
    for (name, page) in pages() {
        let sandbox = Sandbox::new();
        for (command, shown) in examples(&page) {
            let printed = sandbox.printed_by(&command);
            checked += 1;
            if !matches(&shown, &printed) {
                wrong += &format!("{name}\n$ {command}\n{printed}\n");
            }
        }
    }
    assert!(checked > 0 && wrong.is_empty(), "these print something else:\n{wrong}");
}

/// The calls in `sh` blocks take minutes or wait for another program, so each is only started.
#[test]
fn long_commands_get_past_their_arguments() {
    let pages = pages();
    let blocks = pages.iter().flat_map(|(_, page)| blocks(page)).filter(|(language, _)| *language == "sh");
    let calls = blocks.flat_map(|(_, block)| commands(block)).filter_map(call_in).collect_vec();
    assert!(calls.len() > 5);
    for call in calls {
        let call =
            call.replace("--listen 27531", "--listen 0").replacen("boardcount", "exec boardcount --time-limit 0.05", 1);
        let sandbox = Sandbox::new();
        let mut child = sandbox.shell(&call).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let printed = lines.map(Result::unwrap).take_while(|line| !line.starts_with("listening on")).join("\n");
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(!printed.contains("try '--help'"), "{call}: {printed}");
    }
}

#[test]
fn something_checks_every_block() {
    let scripts = SCRIPTS.map(read).concat();
    for (name, page) in pages() {
        for (language, blocks) in blocks(&page).into_group_map() {
            for (number, block) in (1..).zip(blocks) {
                let is_checked = |command: &str| {
                    let is_excused = NOT_RUN.iter().any(|(start, _)| command.starts_with(start));
                    call_in(command).is_some() || scripts.contains(command) || is_excused
                };
                let is_checked = match language {
                    // The Python tests run `pycon` blocks, and the last three hold no commands.
                    "console" | "pycon" | "text" | "ini" | "yaml" => true,
                    _ if scripts.contains(&format!("{name} {language} {number}")) => true,
                    "sh" => commands(block).all(is_checked),
                    _ => false,
                };
                assert!(is_checked, "nothing checks this block of {name}:\n{block}");
            }
        }
    }
}

#[test]
fn pictures_are_what_the_commands_draw() {
    let commands = [
        ("go-stones", "go stones 9"),
        ("go-occupancy", "go occupancy 9"),
        ("mines-expert", "mines solve docs/samples/expert.mine"),
    ];
    assert_eq!(std::fs::read_dir(Path::new(ROOT).join("docs/images")).unwrap().count(), commands.len());
    for (name, command) in commands {
        let drawn = Sandbox::new().printed_by(&format!("boardcount {command} --svg -"));
        assert!(
            drawn.trim_end() == read(&format!("docs/images/{name}.svg")).trim_end(),
            "{command} draws another {name}"
        );
    }
}

#[test]
fn links_between_pages_lead_somewhere() {
    for (name, page) in pages() {
        let prose = page.split("```").step_by(2).flat_map(|prose| prose.split("](").skip(1));
        for target in prose.map(|rest| rest.split([')', '#']).next().unwrap()).filter(|target| !target.contains(':')) {
            assert!(Path::new(ROOT).join(&name).parent().unwrap().join(target).exists(), "{name} links to {target}");
        }
    }
}
