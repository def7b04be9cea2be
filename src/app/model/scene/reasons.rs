//! What the board says about the selected pac's decision: its options, and whatever stopped it.

use crate::analysis::explain::cause::Cause;
use crate::app::model::viewpoint::Viewpoint;
use crate::bot::forced_move::Move;
use crate::bot::search::barrier::Barrier;
use crate::game::cell::{Cell, Direction};

#[derive(Default)]
pub struct Reasons {
    /// The pac's own cell with a few words, if it stands still.
    pub standing: Option<(Cell, &'static str)>,
    pub badges: Vec<Badge>,
    pub causes: Vec<CauseMark>,
    /// The cells that the pac may not enter, where that bears on its decision.
    pub barriers: Vec<Barrier>,
    /// The cells of the enemies and team-mates that its verdict names.
    pub named: Vec<Cell>,
}

/// One direction, on its first step.
pub struct Badge {
    pub direction: Direction,
    pub cell: Cell,
    pub score: Option<f64>,
    /// The number of its card, if the pac stood still.
    pub card: Option<usize>,
    pub is_chosen: bool,
    pub is_picked: bool,
    /// The pac's own cell, then the route.
    pub route: Vec<Cell>,
}

/// Something that shuts one or more ways out.
pub struct CauseMark {
    /// The numbers of their cards.
    pub cards: Vec<usize>,
    pub cell: Cell,
    pub label: String,
}

impl Reasons {
    pub fn of(view: &Viewpoint<'_>) -> Self {
        let pac = view.rerun().zip(view.cursor.pac).and_then(|(rerun, id)| rerun.memory.pac(id));
        let (Some(pac), None) = (pac, view.playback) else { return Self::default() };
        let causes = causes(view);
        let is_imagined = view.shows_engine && view.selected().is_some_and(|it| it.would.is_some());
        let mut kinds = view.ways_out.iter().flat_map(|way| &way.causes).map(|cause| cause.kind);
        let has_tried = kinds.any(|it| matches!(it, Cause::BlockedByEnemy | Cause::BlockedByMate));
        let standing = match (has_tried, is_imagined) {
            (true, _) => "blocked",
            (false, true) => "would stand still",
            (false, false) => "stands still",
        };
        Self {
            standing: (!view.ways_out.is_empty()).then_some((pac.cell, standing)),
            badges: badges(view, pac.cell),
            barriers: barriers(view, &causes),
            named: if causes.is_empty() { named_pacs(view) } else { Vec::new() },
            causes,
        }
    }
}

fn badges(view: &Viewpoint<'_>, start: Cell) -> Vec<Badge> {
    let mut badges = Vec::new();
    for option in &view.options {
        let Move::Go(direction) = option.action else { continue };
        let Some(cell) = view.line.replay.maze.step(start, direction) else { continue };
        let card = view.ways_out.iter().position(|way| way.direction == direction);
        if option.score.is_none() && card.is_none() {
            continue;
        }
        badges.push(Badge {
            direction,
            cell,
            score: option.score,
            card: card.map(|index| index + 1),
            is_chosen: option.is_chosen,
            is_picked: view.alternative.as_ref().is_some_and(|other| other.action == option.action),
            route: option.cells.clone(),
        });
    }
    badges
}

fn causes(view: &Viewpoint<'_>) -> Vec<CauseMark> {
    let mut marks: Vec<CauseMark> = Vec::new();
    for (card, way) in (1..).zip(view.ways_out) {
        for cause in &way.causes {
            match marks.iter_mut().find(|mark| mark.label == cause.label) {
                Some(mark) if mark.cell == cause.cell || cause.cell == way.first => {
                    mark.cards.push(card);
                }
                _ => {
                    let label = cause.label.clone();
                    marks.push(CauseMark { cards: vec![card], cell: cause.cell, label });
                }
            }
        }
    }
    marks
}

/// Every team-mate reserves cells on every turn, so only those of a named barrier's kind are drawn.
fn barriers(view: &Viewpoint<'_>, causes: &[CauseMark]) -> Vec<Barrier> {
    let decision =
        view.rerun().zip(view.cursor.pac).and_then(|(rerun, id)| rerun.plan.decision(id));
    let (Some(decision), Some(explanation), true) = (decision, view.selected(), view.shows_engine)
    else {
        return Vec::new();
    };
    let mut named: Vec<Cell> = causes.iter().map(|cause| cause.cell).collect();
    named.extend(&explanation.engine_verdict().reason.cells);
    let all = &decision.problem.barriers;
    let reasons: Vec<_> =
        all.iter().filter(|it| named.contains(&it.cell)).map(|it| it.reason).collect();
    all.iter().copied().filter(|barrier| reasons.contains(&barrier.reason)).collect()
}

fn named_pacs(view: &Viewpoint<'_>) -> Vec<Cell> {
    let (Some(explanation), Some(rerun)) = (view.selected(), view.rerun()) else {
        return Vec::new();
    };
    let verdict = match view.what_if() {
        Some(_) => explanation.engine_verdict(),
        None => &explanation.happened,
    };
    let enemies = rerun.memory.enemies.iter().map(|enemy| enemy.pac.cell);
    enemies.filter(|cell| verdict.reason.cells.contains(cell)).collect()
}
