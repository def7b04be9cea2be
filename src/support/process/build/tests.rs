//! Bots of several kinds, made of files that are never run.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::*;
use crate::support::process::CommandLine;

const COMPILED: &str = "\u{7f}ELF\0";

struct Project(TempDir);

impl Project {
    fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    fn files(&self, command: &str) -> BotFiles {
        let command = format!("PACSCOPE_DIR='{}' {command}", self.path("").display());
        BotFiles::of(&CommandLine::parse(&command).unwrap())
    }

    fn names(&self, command: &str) -> String {
        let name = |path: &Path| path.strip_prefix(self.path("")).unwrap().display().to_string();
        self.files(command).paths().map(name).collect::<Vec<_>>().join(" ")
    }

    fn keep(&self, command: &str) -> anyhow::Result<KeptCopy> {
        let files = self.files(command);
        KeptCopy::make(&files, &Stamps::of(&files), &self.path(".store"))
    }

    fn watch(&self, command: &str) -> BuildWatch {
        let files = self.files(command);
        let stamps = Stamps::of(&files);
        BuildWatch::new(files, stamps)
    }
}

/// What three looks in a row find.
fn looks(watch: &mut BuildWatch) -> [bool; 3] {
    std::array::from_fn(|_| watch.has_changed())
}

#[test]
fn a_script_is_its_folder_less_what_git_ignores_and_what_runs_write() {
    let project = Project::with(&[
        ("py/bot.py", "import brain"),
        ("py/core/brain.py", "1"),
        ("py/table.csv", "1"),
        ("py/.gitignore", "venv/"),
        ("py/venv/big.py", "1"),
        ("py/__pycache__/brain.pyc", "1"),
        ("py/debug.log", "1"),
        ("py/run.jsonl", "{\"pacscope\":\"arena\"}"),
        ("py/kept/1a2b3c4d/.pacscope-lock", ""),
        ("py/kept/1a2b3c4d/bot.py", "1"),
        ("other.py", "1"),
    ]);
    let whole = "py/bot.py py/core/brain.py py/table.csv";
    assert_eq!(project.names("python3 py/bot.py"), whole);
    assert_eq!(project.names("sh -c 'cd py && exec python3 bot.py 2> ../other.py'"), whole);
    assert_eq!(
        project.names("PACSCOPE_FILES=py/bot.py,py/venv python3 py/bot.py"),
        "py/bot.py py/venv/big.py"
    );
}

#[test]
fn each_kind_of_command_leads_to_all_of_its_code() {
    let project = Project::with(&[
        (".gitignore", "*.class\ntarget/"),
        ("out/game/Player.class", COMPILED),
        ("out/game/ai/Brain.class", COMPILED),
        ("shims/readline.js", "1"),
        ("js/bot.mjs", "1"),
        ("target/bot", COMPILED),
        ("target/notes.txt", "1"),
        ("target/table.txt", "1"),
        ("bin/run", "#!/bin/sh\nexec \"$(dirname \"$0\")/../target/bot\""),
    ]);
    for (command, names) in [
        ("java -cp out game.Player", "out/game/Player.class out/game/ai/Brain.class"),
        ("node -r ./shims/readline.js js/bot.mjs", "js/bot.mjs shims/readline.js"),
        ("target/bot", "target/bot"),
        ("nice target/bot", "target/bot"),
        ("target/bot target/table.txt", "target/bot target/table.txt"),
        ("bin/run", "bin/run target/bot"),
    ] {
        assert_eq!(project.names(command), names, "{command}");
    }
}

#[test]
fn an_edit_to_any_file_is_a_new_build_and_a_new_report_is_not() {
    let project = Project::with(&[("bot.py", "1"), ("brain.py", "1"), ("table.csv", "1")]);
    let build = || Build::of(&project.files("python3 bot.py"));
    let first = build();
    project.write("report.txt", "Against");
    assert_eq!(first.difference(&build()), None);
    project.write("table.csv", "2");
    assert_eq!(first.difference(&build()), Some(Difference::Data("table.csv")));
    project.write("brain.py", "2");
    assert_eq!(first.difference(&build()), Some(Difference::Code));
}

#[test]
fn a_watch_follows_a_link_and_a_folder_that_is_made_again() {
    let project = Project::with(&[("build/bot", COMPILED), ("next", "\0\0")]);
    symlink("build/bot", project.path("link")).unwrap();
    let mut watch = project.watch("./link");
    assert_eq!(looks(&mut watch), [false; 3]);
    std::fs::remove_dir_all(project.path("build")).unwrap();
    assert_eq!(looks(&mut watch), [false; 3]);
    project.write("build/bot", "\0");
    assert_eq!(looks(&mut watch), [false, true, false]);
    std::fs::remove_file(project.path("link")).unwrap();
    symlink("next", project.path("link")).unwrap();
    assert_eq!(looks(&mut watch), [false, true, false]);
}

#[test]
fn a_copy_that_would_run_the_original_is_refused() {
    let project = Project::with(&[("py/bot.py", "1")]);
    project.write("bin/run.sh", &format!("python3 {}", project.path("py/bot.py").display()));
    assert_eq!(project.names("sh bin/run.sh"), "bin/run.sh py/bot.py");
    let error = project.keep("sh bin/run.sh").unwrap_err().to_string();
    assert!(error.contains("a copy would run the original"), "{error}");
}

#[test]
fn a_folder_that_holds_too_much_is_not_copied() {
    let project = Project::with(&[("bot.py", "1"), ("brain.py", "1")]);
    std::fs::File::create(project.path("film")).unwrap().set_len(1 << 30).unwrap();
    assert_eq!(project.names("python3 bot.py"), "bot.py brain.py");
    assert!(project.keep("python3 bot.py").unwrap_err().to_string().contains("PACSCOPE_FILES"));
}

#[test]
fn a_copy_is_pruned_once_nothing_holds_or_names_it() {
    let project = Project::with(&[("bot.py", "1")]);
    let copy = project.keep("python3 bot.py").unwrap();
    let script = copy.line.resolve("bot.py");
    let command = copy.line.to_text().unwrap();
    prune_copies(&project.path(".store"), &[]);
    assert!(script.exists());
    drop(copy);
    prune_copies(&project.path(".store"), &[command]);
    assert!(script.exists());
    // A process that another test is just starting may hold the lock for a moment.
    for _ in 0..100 {
        prune_copies(&project.path(".store"), &[]);
        if !script.exists() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("the copy is still there");
}
