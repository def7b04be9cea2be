//! Recognises a text's format by its content, finds its matches without reading them, and reads
//! one.

use std::fmt;
use std::sync::Arc;

use anyhow::{bail, Context, Result};
use serde::de::IgnoredAny;

use super::codingame;
use super::excerpt::{check_match_count, Excerpt, Span, MAX_MATCHES};
use super::json_documents::{find_documents, read_document, stamped_kind, Document};
use super::source_code::string_literals;
use super::transcript::Transcript;
use crate::game::league::League;
use crate::replay::json::{without_comments, JsonFile};
use crate::replay::match_file::{Match, MAX_MATCH_BYTES};
use crate::replay::tree_file::TreeFile;
use crate::replay::{Problem, Replay};
use crate::support::progress::Progress;
use crate::support::text::{normalise, NO_BREAK_SPACE};

/// The error for a file of arena results, whose games only the arena can play again.
#[derive(Debug)]
pub struct ArenaResults;

impl fmt::Display for ArenaResults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "it holds arena results; list its games with `pacscope results FILE --list`, \
             and open one with `pacscope FILE --match N`",
        )
    }
}

impl std::error::Error for ArenaResults {}

/// A larger file was not typed by hand.
const MAX_TYPED_BYTES: usize = 4 << 20;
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
    Transcript(Transcript),
}

impl Index {
    pub fn new(exact: String, league: Option<League>, progress: &Progress) -> Result<Self> {
        let exact = match codingame::api_text::to_json(&exact) {
            Some(game) => game.to_string(),
            None => without_json_comments(exact),
        };
        let text = normalise(&exact);
        let is_exact_needed = exact.len() <= MAX_EXACT_BYTES && exact.contains(NO_BREAK_SPACE);
        let exact = if is_exact_needed { exact } else { String::new() };
        let entries = document_entries(&text, &exact, progress)?;
        if entries.is_empty() {
            return Self::of_transcripts(text, league, progress);
        }
        let mut index = Self { text, entries, league };
        if !index.is_match_file() && !index.has_readable_match(progress) {
            // What looked like a replay may have been a bot's own print in its log.
            if let Ok(entries) = transcript_entries(&index.text, progress) {
                let documents = std::mem::replace(&mut index.entries, entries);
                if !index.has_readable_match(progress) {
                    index.entries = documents;
                }
            }
        }
        progress.check()?;
        Ok(index)
    }

    /// The matches in `text`, or failing that, those in its string literals.
    fn of_transcripts(text: String, league: Option<League>, progress: &Progress) -> Result<Self> {
        let error = match transcript_entries(&text, progress) {
            Ok(entries) => return Ok(Self { text, entries, league }),
            Err(error) if text.len() > MAX_TYPED_BYTES => return Err(error),
            Err(error) => error,
        };
        let text = string_literals(&text);
        let Ok(entries) = transcript_entries(&text, progress) else { return Err(error) };
        Ok(Self { text, entries, league })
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
        let Some(entry) = self.entries.get(index) else {
            bail!("it holds matches 1 to {count} only");
        };
        let replay = self.read_entry(entry, progress);
        if count == 1 {
            return replay;
        }
        replay
            .with_context(|| format!("match {}, from line {}", index + 1, entry.span().first_line))
    }

    fn read_entry(&self, entry: &Entry, progress: &Progress) -> Result<Replay> {
        let source = entry.span().of(&self.text);
        if source.text.len() > MAX_MATCH_BYTES {
            bail!("the match is larger than the limit of {} MiB", MAX_MATCH_BYTES >> 20);
        }
        match entry {
            Entry::Document { exact, .. } => self.read_either(source, exact.as_deref()),
            Entry::Line { tree, line, cut, .. } => with_cut(tree.replay(*line), cut.clone()),
            Entry::Transcript(transcript) => transcript.read(&self.text, self.league, progress),
        }
    }

    /// Most no-break spaces come from copying, but one that a bot sent made its answer invalid. The
    /// better fit tells.
    fn read_either(&self, plain: Excerpt, exact: Option<&str>) -> Result<Replay> {
        let read = self.read_json(plain);
        let Some(text) = exact else { return read };
        std::cmp::min_by_key(read, self.read_json(Excerpt { text, ..plain }), flaw_count)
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

impl Entry {
    fn span(&self) -> Span {
        match self {
            Self::Document { span, .. } | Self::Line { span, .. } => *span,
            Self::Transcript(transcript) => transcript.span(),
        }
    }
}

/// Blanks the comments and last commas of one of our own documents. Any other text stays as it is.
fn without_json_comments(text: String) -> String {
    if text.len() > MAX_TYPED_BYTES || stamped_kind(&text).is_none() {
        return text;
    }
    let plain = without_comments(&text);
    if serde_json::from_str::<IgnoredAny>(&plain).is_ok() {
        plain
    } else {
        text
    }
}

fn flaw_count(read: &Result<Replay>) -> usize {
    read.as_ref().map_or(usize::MAX, |replay| replay.problems.len())
}

fn with_cut(replay: Result<Replay>, cut: Option<Problem>) -> Result<Replay> {
    let Some(cut) = cut else { return replay };
    let mut replay = replay.context(cut.to_string())?;
    replay.problems.insert(0, cut);
    Ok(replay)
}

/// `exact` is the text before normalising, or empty if that is not needed.
fn document_entries(text: &str, exact: &str, progress: &Progress) -> Result<Vec<Entry>> {
    let mut spans = Vec::new();
    for span in find_documents(text) {
        progress.check()?;
        if spans.is_empty() && stamped_kind(span.of(text).text) == Some("arena") {
            bail!(ArenaResults);
        }
        spans.push(span);
        check_match_count(spans.len())?;
    }
    let mut exact_spans: Vec<Span> = find_documents(exact).take(MAX_MATCHES + 1).collect();
    if exact_spans.len() != spans.len() {
        exact_spans.clear();
    }
    let mut entries = Vec::new();
    for (index, &span) in spans.iter().enumerate() {
        progress.check()?;
        if let Some(lines) = tree_entries(span, text) {
            entries.extend(lines);
        } else {
            let exact = exact_spans.get(index).map(|span| span.of(exact).text);
            let exact = exact.filter(|text| text.contains(NO_BREAK_SPACE)).map(str::to_owned);
            entries.push(Entry::Document { span, exact });
        }
        check_match_count(entries.len())?;
    }
    Ok(entries)
}

/// One entry for each line, if this document is a tree that can be read.
fn tree_entries(span: Span, text: &str) -> Option<Vec<Entry>> {
    let source = span.of(text);
    if stamped_kind(source.text) != Some(TreeFile::KIND) || source.text.len() > MAX_MATCH_BYTES {
        return None;
    }
    let Document { json, cut } = read_document(source).ok()?;
    let tree = Arc::new(TreeFile::read(&json).ok()?);
    let entry = |line| Entry::Line { span, tree: tree.clone(), line, cut: cut.clone() };
    Some((0..=tree.lines().len()).map(entry).collect())
}

fn transcript_entries(text: &str, progress: &Progress) -> Result<Vec<Entry>> {
    Ok(Transcript::find_all(text, progress)?.into_iter().map(Entry::Transcript).collect())
}
