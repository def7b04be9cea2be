//! Splits the console's text into its blocks, and takes the frame counter off their ends.

use super::summary;
use crate::replay::read::excerpt::{Excerpt, Line};

/// In English and in French, without the colon.
const HEADINGS: [(&str, Stream); 8] = [
    ("Standard Error Stream", Stream::Stderr),
    ("Sortie d'erreur", Stream::Stderr),
    ("Sortie d’erreur", Stream::Stderr),
    ("Standard Output Stream", Stream::Stdout),
    ("Sortie standard", Stream::Stdout),
    ("Game Summary", Stream::Summary),
    ("Game information", Stream::Summary),
    ("Résumé du jeu", Stream::Summary),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stderr,
    Stdout,
    Summary,
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub stream: Stream,
    /// The offset of its heading.
    pub offset: usize,
    pub body: Excerpt<'a>,
}

/// The two lines that end player 0's frame.
#[derive(Clone, Copy)]
pub struct Counter {
    pub frame: usize,
    pub total: usize,
}

pub fn heading(line: &str) -> Option<Stream> {
    let name = line.trim().strip_suffix(':')?.trim_end();
    let (_, stream) = HEADINGS.iter().find(|(heading, _)| heading.eq_ignore_ascii_case(name))?;
    Some(*stream)
}

/// The first is the text above the first heading, as stderr, since a selection may begin below a
/// heading.
pub fn blocks(source: Excerpt<'_>) -> impl Iterator<Item = Block<'_>> {
    let mut headings = source.lines().filter_map(|line| Some((line, heading(line.text)?)));
    let mut next = Some(Block { stream: Stream::Stderr, offset: 0, body: source });
    let headed = std::iter::from_fn(move || {
        let mut block = next.take()?;
        if let Some((Line { number, offset, text }, stream)) = headings.next() {
            let rest = &source.text[offset..];
            block.body.text = &block.body.text[..block.body.text.len() - rest.len()];
            let text = rest.get(text.len() + 1..).unwrap_or_default();
            next = Some(Block { stream, offset, body: Excerpt { text, first_line: number + 1 } });
        }
        Some(block)
    });
    headed.flat_map(Block::split_summary).flatten()
}

impl Block<'_> {
    /// A summary whose heading is in a language that we do not know follows the answer in a block
    /// of stdout.
    fn split_summary(self) -> [Option<Self>; 2] {
        let Excerpt { text, first_line } = self.body;
        let rest = text.trim_start().split_once('\n').map_or("", |(_, rest)| rest);
        if self.stream != Stream::Stdout || !summary::is_summary(rest) {
            return [Some(self), None];
        }
        let answer = Excerpt { text: &text[..text.len() - rest.len()], first_line };
        let body = Excerpt { text: rest, first_line: first_line + answer.text.lines().count() };
        [Some(Self { body: answer, ..self }), Some(Self { stream: Stream::Summary, body, ..self })]
    }

    /// If it ends like a counter, that and the rest.
    pub fn split_counter(self) -> Option<(Counter, Self)> {
        let (rest, total) = split_last_line(self.body.text);
        let (text, frame) = split_last_line(rest);
        let counter = Counter { frame: frame.parse().ok()?, total: total.parse().ok()? };
        let is_counter = frame.len() == total.len() && (1..=counter.total).contains(&counter.frame);
        is_counter.then_some((counter, Self { body: Excerpt { text, ..self.body }, ..self }))
    }

    pub fn has_line(&self, number: usize) -> bool {
        let Excerpt { text, first_line } = self.body;
        (first_line..first_line + text.lines().count()).contains(&number)
    }
}

/// Blank lines do not count.
fn split_last_line(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    let (rest, last) = text.rsplit_once('\n').unwrap_or(("", text));
    (rest, last.trim_start())
}
