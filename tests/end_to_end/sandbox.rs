//! A scratch folder in which to run the program.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const PACSCOPE: &str = env!("CARGO_BIN_EXE_pacscope");

/// A file of this repository.
pub fn project_file(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A time limit that is long enough on any machine.
pub const PATIENT: &str = "--turn-ms 60000";

/// Waits for something that is bound to happen.
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if has_happened() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never happened that {what}");
}

/// Presses Ctrl+C, and checks that the program takes it as such.
#[cfg(unix)]
pub fn interrupt(mut run: std::process::Child) {
    assert!(Command::new("sh")
        .args(["-c", &format!("kill -INT {}", run.id())])
        .status()
        .unwrap()
        .success());
    assert_eq!(run.wait().unwrap().code(), Some(130));
}

/// A background job starts with Ctrl+C ignored, and its children inherit that, unless it has a
/// handler.
#[cfg(unix)]
fn let_children_hear_ctrl_c() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        #[cfg(unix)]
        let_children_hear_ctrl_c();
        Self(TempDir::new().unwrap())
    }

    /// A sandbox with a copy of each file in `tests/fixtures`.
    pub fn with_fixtures() -> Self {
        let sandbox = Self::new();
        for file in std::fs::read_dir(project_file("tests/fixtures")).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), sandbox.0.path().join(file.file_name())).unwrap();
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with the arguments in `line`, which is split as a POSIX shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PACSCOPE);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command.env("XDG_DATA_HOME", self.path("data")).env("XDG_CONFIG_HOME", self.path("config"));
        command.env("PACSCOPE_CONFIG", self.path("config/pacscope"));
        command
    }

    /// The stdout of a run that must succeed.
    pub fn ok(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "`{line}` failed: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The first line that a successful run prints with `--json`.
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(self.ok(&format!("{line} --json")).lines().next().unwrap()).unwrap()
    }

    /// The stderr of a run that must fail without a panic.
    pub fn error(&self, line: &str) -> String {
        let Output { status, stderr, .. } = self.command(line).output().unwrap();
        let stderr = String::from_utf8(stderr).unwrap();
        assert!(matches!(status.code(), Some(1 | 2)), "`{line}` gave {status}: {stderr}");
        stderr
    }
}
