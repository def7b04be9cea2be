//! Recognises a text's format by its content, finds its matches without reading them, and reads
//! one.

use std::sync::Arc;

use anyhow::{bail, ensure, Context, Result};

use super::codingame;
use super::console::{is_console, read_console, split_console};
use super::excerpt::{check_match_count, Excerpt, Span, MAX_MATCHES, MAX_MATCH_BYTES};
use super::json_documents::{find_documents, read_document, stamped_kind, Document};
use super::open::ArenaResults;
use super::stderr::{split_stderr, StderrPart};
use crate::game::league::League;
use crate::replay::json::JsonFile;
use crate::replay::match_file::Match;
use crate::replay::tree_file::TreeFile;
use crate::replay::{Problem, Replay};
use crate::support::progress::Progress;
use crate::support::text::{normalise, NO_BREAK_SPACE};

const UNKNOWN_FORMAT: &str =
    "it is not a match file, a CodinGame replay, a debug log, console text or a capture of a bot's input";

/// A larger file is not copied from a page, and is not worth keeping twice.
const MAX_EXACT_BYTES: usize = 32 << 20;

/// A text, and where its matches are.
pub struct Index {
    text: String,
    entries: Vec<Entry>,
    league: Option<League>,
}

enum Entry {
    /// `exact` is its text before normalising, if that has no-break spaces.
    Document {
        span: Span,
        exact: Option<String>,
    },
    /// One line of a tree. A tree that cannot be read is a document, and gives its error when it is
    /// asked for.
    Line {
        span: Span,
        tree: Arc<TreeFile>,
        line: usize,
        cut: Option<Problem>,
    },
    Console(Span),
    Stderr(StderrPart),
}

impl Index {
    pub fn new(exact: String, league: Option<League>, progress: &Progress) -> Result<Self> {
        let text = normalise(&exact);
        let exact = Some(exact)
            .filter(|exact| exact.len() <= MAX_EXACT_BYTES && exact.contains(NO_BREAK_SPACE));
        let entries = document_entries(&text, exact.as_deref(), progress)?;
        let mut index = Self { text, entries, league };
        if index.entries.is_empty() {
            index.entries = line_entries(&index.text, progress)?;
        } else if !index.is_match_file() && !index.has_readable_match(progress) {
            // What looked like a replay may have been a bot's own print in its log.
            if let Ok(entries) = line_entries(&index.text, progress) {
                let documents = std::mem::replace(&mut index.entries, entries);
                if !index.has_readable_match(progress) {
                    index.entries = documents;
                }
            }
        }
        progress.check()?;
        Ok(index)
    }

    pub fn match_count(&self) -> usize {
        self.entries.len()
    }

    /// The tree, if the text is one and nothing else.
    pub fn tree(&self) -> Option<&TreeFile> {
        match self.entries.last()? {
            Entry::Line { tree, line, .. } if line + 1 == self.entries.len() => Some(tree),
            _ => None,
        }
    }

    fn is_match_file(&self) -> bool {
        let is_match = |span: &Span| stamped_kind(span.of(&self.text).text) == Some(Match::KIND);
        match &self.entries[0] {
            Entry::Document { span, .. } => is_match(span),
            entry => matches!(entry, Entry::Line { .. }),
        }
    }

    fn has_readable_match(&self, progress: &Progress) -> bool {
        (0..self.match_count()).any(|index| self.read(index, progress).is_ok())
    }

    pub fn read(&self, index: usize, progress: &Progress) -> Result<Replay> {
        progress.check()?;
        let count = self.match_count();
        let entry = self
            .entries
            .get(index)
            .with_context(|| format!("it holds matches 1 to {count} only"))?;
        let (Entry::Document { span, .. }
        | Entry::Line { span, .. }
        | Entry::Console(span)
        | Entry::Stderr(StderrPart { span, .. })) = entry;
        let source = span.of(&self.text);
        let read = || {
            let limit = MAX_MATCH_BYTES >> 20;
            ensure!(
                source.text.len() <= MAX_MATCH_BYTES,
                "the match is larger than the limit of {limit} MiB"
            );
            match entry {
                Entry::Document { exact, .. } => self.read_either(source, exact.as_deref()),
                Entry::Line { tree, line, cut, .. } => with_cut(tree.replay(*line), cut.clone()),
                Entry::Console(_) => read_console(source, self.league, progress),
                Entry::Stderr(part) => part.read(&self.text, progress),
            }
        };
        match count {
            1 => read(),
            _ => read()
                .with_context(|| format!("match {}, from line {}", index + 1, span.first_line)),
        }
    }

    /// Most no-break spaces come from copying, but one that a bot sent made its answer invalid. The
    /// better fit tells.
    fn read_either(&self, plain: Excerpt, exact: Option<&str>) -> Result<Replay> {
        let read = self.read_json(plain);
        let Some(text) = exact else { return read };
        let flaws = |read: &Result<Replay>| {
            read.as_ref().map_or(usize::MAX, |replay| replay.problems.len())
        };
        std::cmp::min_by_key(read, self.read_json(Excerpt { text, ..plain }), flaws)
    }

    fn read_json(&self, source: Excerpt) -> Result<Replay> {
        let Document { json, cut } = read_document(source)?;
        let replay = match stamped_kind(&json) {
            Some(TreeFile::KIND) => TreeFile::read(&json).and_then(|tree| tree.replay(0)),
            Some(_) => {
                let record = Match::from_plain_json(&json);
                // A mended text is a copy, and rebuilding makes more.
                drop(json);
                record.and_then(Match::rebuild)
            }
            None => codingame::import(&json, self.league),
        };
        with_cut(replay, cut)
    }
}

/// Reads the first match of a log, a capture or console text.
pub fn read_log_text(text: &str) -> Result<Replay> {
    let (text, progress) = (normalise(text), Progress::default());
    Index { entries: line_entries(&text, &progress)?, text, league: None }.read(0, &progress)
}

fn with_cut(replay: Result<Replay>, cut: Option<Problem>) -> Result<Replay> {
    let Some(cut) = cut else { return replay };
    let mut replay = replay.context(cut.to_string())?;
    replay.problems.insert(0, cut);
    Ok(replay)
}

fn document_entries(text: &str, exact: Option<&str>, progress: &Progress) -> Result<Vec<Entry>> {
    let mut spans = Vec::new();
    for span in find_documents(text) {
        progress.check()?;
        if spans.is_empty() && stamped_kind(span.of(text).text) == Some("arena") {
            bail!(ArenaResults);
        }
        spans.push(span);
        check_match_count(spans.len())?;
    }
    let exact = exact.unwrap_or_default();
    let exact_spans: Vec<Span> = find_documents(exact).take(MAX_MATCHES + 1).collect();
    let exact_text = |index: usize| {
        let text = (exact_spans.len() == spans.len()).then(|| exact_spans[index].of(exact).text)?;
        text.contains(NO_BREAK_SPACE).then(|| text.to_owned())
    };
    let mut entries = Vec::new();
    for (index, &span) in spans.iter().enumerate() {
        progress.check()?;
        match tree_entries(span, text) {
            Some(lines) => entries.extend(lines),
            None => entries.push(Entry::Document { span, exact: exact_text(index) }),
        }
        check_match_count(entries.len())?;
    }
    Ok(entries)
}

/// One entry for each line, if this document is a tree that can be read.
fn tree_entries(span: Span, text: &str) -> Option<impl Iterator<Item = Entry>> {
    let source = span.of(text);
    let is_tree =
        stamped_kind(source.text) == Some(TreeFile::KIND) && source.text.len() <= MAX_MATCH_BYTES;
    let Document { json, cut } = is_tree.then(|| read_document(source))?.ok()?;
    let tree = Arc::new(TreeFile::read(&json).ok()?);
    Some((0..=tree.lines().len()).map(move |line| Entry::Line {
        span,
        tree: tree.clone(),
        line,
        cut: cut.clone(),
    }))
}

fn line_entries(text: &str, progress: &Progress) -> Result<Vec<Entry>> {
    let source = Excerpt::whole(text);
    let parts = split_stderr(source, progress)?;
    if is_console(source) {
        ensure!(!parts.is_empty(), "this console text has neither debug records nor echoed input");
        let maze_lines: Vec<usize> = parts.iter().filter_map(|part| part.maze_line).collect();
        return Ok(split_console(source, &maze_lines).into_iter().map(Entry::Console).collect());
    }
    ensure!(!parts.is_empty(), UNKNOWN_FORMAT);
    Ok(parts.into_iter().map(Entry::Stderr).collect())
}
