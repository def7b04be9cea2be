//! Finds the files and folders that a bot's command names.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::support::process::command_line::CommandLine;
use crate::support::typed::expand_home;

/// The variable that lists a bot's files and folders, with commas, in place of the usual rule.
pub const FILES_VARIABLE: &str = "PACSCOPE_FILES";

/// How much of a file is read to tell what it is.
const HEAD_BYTES: u64 = 1024;
/// A longer shell script is a bot of its own, and no wrapper around another.
const MAX_WRAPPER_BYTES: u64 = 16 << 10;

/// A file or folder that a command names.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    /// Absolute, but with its symbolic links as they were typed.
    pub path: PathBuf,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A file that stands alone, such as a compiled program.
    File,
    /// A file that brings its folder along.
    Script,
    /// A file that a compiled program is given, to read or to write.
    Argument,
    /// A folder, less what git would ignore.
    Folder,
    /// A folder with all that is in it. Git commonly ignores Java classes.
    WholeFolder,
}

/// What `line` names, each once.
pub fn named_by(line: &CommandLine) -> Vec<Named> {
    let mut all = match line.variable(FILES_VARIABLE) {
        Some(list) => listed(line, list),
        None => found(line),
    };
    let mut seen = Vec::new();
    all.retain(|named| {
        let is_new = !seen.contains(named);
        seen.push(named.clone());
        is_new
    });
    all
}

/// The first bytes of a file, or none if it cannot be read.
pub fn head(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Ok(file) = File::open(path) {
        // What was read before a failure is still the head.
        let _ = file.take(HEAD_BYTES).read_to_end(&mut bytes);
    }
    bytes
}

/// Whether this is one of pacscope's own files: results, a match, a preset or a checkpoint.
pub fn is_pacscope_file(head: &[u8]) -> bool {
    let members = head.trim_ascii_start().strip_prefix(b"{");
    members.is_some_and(|members| members.trim_ascii_start().starts_with(b"\"pacscope\""))
}

fn listed(line: &CommandLine, list: &str) -> Vec<Named> {
    let mut all = Vec::new();
    for typed in list.split(',').map(str::trim).filter(|typed| !typed.is_empty()) {
        let path = line.resolve(expand_home(typed));
        let role = if path.is_dir() { Role::Folder } else { Role::File };
        all.push(Named { path, role });
    }
    all
}

fn found(line: &CommandLine) -> Vec<Named> {
    let mut all = Vec::new();
    for word in &line.words[1..] {
        all.extend(paths_in(word, &line.folder()).into_iter().map(classify));
    }
    all.extend(main_module(line, &all));

    let is_interpreted = all.iter().any(|named| named.role != Role::File);
    if line.has_program_path() {
        let program = classify(line.resolve(&line.words[0]));
        let is_installed = program.path.file_name().and_then(on_path).is_some();
        if program.role == Role::File && !is_installed && is_at_home(&program, line, &all) {
            all.retain(|named| named.path.is_file());
            for named in all.iter_mut().filter(|named| named.role == Role::Script) {
                named.role = Role::Argument;
            }
            all.insert(0, program);
        } else if program.role == Role::Script || !is_installed || !is_interpreted {
            all.insert(0, program);
        }
    } else if !is_interpreted && !all.iter().any(|named| is_compiled(&head(&named.path))) {
        all.splice(..0, on_path(&line.words[0]).map(classify));
    }

    for wrapper in all.clone().iter().filter(|named| is_wrapper(&named.path)) {
        all.extend(wrapped(&wrapper.path, line).into_iter().map(classify));
    }
    all
}

/// Whether a compiled program lies with the user's work, and so is the bot and no interpreter.
fn is_at_home(program: &Named, line: &CommandLine, arguments: &[Named]) -> bool {
    let Ok(real) = program.path.canonicalize() else { return false };
    let beside_arguments = arguments.iter().filter_map(|named| named.path.parent());
    let folder = line.folder();
    let mut homes = beside_arguments.chain([folder.as_path()]);
    homes.any(|home| home.canonicalize().is_ok_and(|home| real.starts_with(home)))
}

fn classify(path: PathBuf) -> Named {
    let head = head(&path);
    // A .NET program needs the files beside it.
    let stands_alone = is_compiled(&head) && path.extension() != Some("dll".as_ref());
    let role = if path.is_dir() {
        Role::Folder
    } else if stands_alone || is_pacscope_file(&head) {
        Role::File
    } else {
        Role::Script
    };
    Named { path, role }
}

fn is_compiled(head: &[u8]) -> bool {
    head.contains(&0)
}

/// What exists of the paths in one word, such as `bot.py`, `--require=./shim.js` or `out:lib.jar`.
fn paths_in(word: &str, folder: &Path) -> Vec<PathBuf> {
    let whole = folder.join(word);
    if !word.is_empty() && (whole.is_file() || whole.is_dir()) {
        return vec![whole];
    }
    if word.contains(char::is_whitespace) {
        return paths_in_shell_code(word, &[folder]);
    }
    let value = word.split_once('=').map_or(word, |(_, value)| value);
    let parts = std::env::split_paths(value).filter(|part| !part.as_os_str().is_empty());
    let paths = parts.map(|part| folder.join(part));
    paths.filter(|path| path.is_file() || path.is_dir()).collect()
}

/// The code of `java game.Player`, `python3 -m game.bot` or `node bot`, which name no path.
fn main_module(line: &CommandLine, named: &[Named]) -> Option<Named> {
    let mut folders: Vec<PathBuf> = named.iter().map(|named| named.path.clone()).collect();
    folders.extend(line.variable("CLASSPATH").map(|path| line.resolve(path)));
    folders.extend(line.variable("PYTHONPATH").map(|path| line.resolve(path)));
    folders.push(line.folder());
    let is_node = Path::new(&line.words[0]).file_stem() == Some("node".as_ref());
    for (before, word) in line.words.iter().zip(&line.words[1..]) {
        let stem = word.replace('.', "/");
        for folder in &folders {
            let with_extension = |extension| folder.join(format!("{stem}.{extension}"));
            if with_extension("class").is_file() {
                return Some(Named { path: folder.clone(), role: Role::WholeFolder });
            }
            let is_python_module = before == "-m" && with_extension("py").is_file();
            if is_python_module || (is_node && with_extension("js").is_file()) {
                return Some(Named { path: folder.clone(), role: Role::Folder });
            }
        }
    }
    None
}

fn on_path(name: impl AsRef<Path>) -> Option<PathBuf> {
    let name = name.as_ref();
    let with_suffix = format!("{}{}", name.display(), std::env::consts::EXE_SUFFIX);
    let folders = std::env::var_os("PATH")?;
    let mut candidates = std::env::split_paths(&folders)
        .flat_map(|folder| [folder.join(name), folder.join(&with_suffix)]);
    candidates.find(|path| path.is_file())
}

fn is_wrapper(path: &Path) -> bool {
    let head = head(path);
    let first_line = head.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii();
    let has_shell_line = first_line.starts_with(b"#!") && first_line.ends_with(b"sh");
    let extension = path.extension().unwrap_or_default();
    let is_short = path.metadata().is_ok_and(|file| file.len() <= MAX_WRAPPER_BYTES);
    is_short && (has_shell_line || ["sh", "bat", "cmd"].iter().any(|shell| extension == *shell))
}

/// The files that a wrapper script names, wherever they lie.
fn wrapped(wrapper: &Path, line: &CommandLine) -> Vec<PathBuf> {
    let code = std::fs::read_to_string(wrapper).unwrap_or_default();
    let real = wrapper.canonicalize().unwrap_or_default();
    paths_in_shell_code(&code, &[real.parent().unwrap_or(&real), &line.folder()])
}

/// The paths that shell code runs or reads, looked for in `folders` and wherever it goes with `cd`.
fn paths_in_shell_code(code: &str, folders: &[&Path]) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = folders.iter().map(|&folder| folder.to_owned()).collect();
    let mut paths = Vec::new();
    for code_line in code.lines() {
        let mut previous = String::new();
        for word in shlex::split(code_line).unwrap_or_default() {
            let typed = path_in_shell_word(&word);
            let mut places = folders.iter().map(|folder| folder.join(&typed));
            if previous == "cd" {
                let target = places.find(|place| place.is_dir());
                folders.splice(..0, target);
            } else if previous == "-cp" || previous == "-classpath" {
                paths.extend(paths_in(&typed, &folders[0]));
            } else if !previous.ends_with('>') {
                paths.extend(places.find(|place| place.is_file() && !is_installed(place)));
            }
            previous = word;
        }
    }
    paths
}

/// `$(dirname "$0")/bot.py` and `$HERE/bot.py` give `bot.py`.
fn path_in_shell_word(word: &str) -> String {
    let word = word.trim_end_matches(';').replace("$HOME", "~").replace("${HOME}", "~");
    let Some((_, variable_and_rest)) = word.rsplit_once('$') else { return expand_home(&word) };
    variable_and_rest.split_once('/').map_or("", |(_, rest)| rest).to_owned()
}

/// Whether this is a program of the system, such as `/usr/bin/python3`.
fn is_installed(path: &Path) -> bool {
    path.file_name().and_then(on_path).is_some() && is_compiled(&head(path))
}
