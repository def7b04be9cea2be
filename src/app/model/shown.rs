//! The shown turn with the user's edits in force, and the cached results that several views need.

use std::sync::Arc;

use super::document::UndoStep;
use super::open_match::OpenMatch;
use super::queries::{AnswerPosition, CheckPins, Decision, ExplainTurn, PinCommands, RerunSide};
use super::reviews::ShownReview;
use super::settings::Preferences;
use super::setup::EngineSetup;
use super::view::Cursor;
use super::what_if::WhatIf;
use crate::analysis::explain::explanation::{PacExplanation, Question, Standing, TurnExplanation};
use crate::analysis::explain::ways_out::WayOut;
use crate::analysis::study::Rerun;
use crate::analysis::what_if::changes::{Change, Reference, SideRerun};
use crate::app::tasks::cache::Answer;
use crate::game::pac::Pac;
use crate::replay::{LoggedPlan, ViewTurn};

/// Every result in it was computed for exactly these weights, this position and this turn.
pub struct Shown<'a> {
    pub open: &'a OpenMatch,
    pub cursor: Cursor,
    pub what_if: WhatIf<'a>,
    pub setup: &'a EngineSetup,
    pub preferences: &'a Preferences,
    pub review: ShownReview,
    /// The whole side played again. It is not asked for while there is nothing to compare.
    pub side_rerun: Answer<SideRerun>,
    explanation: Answer<Option<TurnExplanation>>,
    /// The attached bot's answer to an edited position.
    pub edited_answer: Answer<ViewTurn>,
}

impl<'a> Shown<'a> {
    pub fn new(open: &'a OpenMatch, setup: &'a EngineSetup, preferences: &'a Preferences) -> Self {
        let what_if = WhatIf::new(open, setup);
        let study = open.side().study.clone();
        Self {
            open,
            cursor: open.cursor(),
            setup,
            preferences,
            explanation: open.cache.ask(ExplainTurn(study, question(open, &what_if))),
            review: ShownReview::new(open, preferences),
            side_rerun: side_rerun(open, &what_if),
            edited_answer: edited_answer(open, &what_if),
            what_if,
        }
    }

    pub fn turn_explanation(&self) -> Option<&TurnExplanation> {
        self.explanation.value()?.as_ref()
    }

    pub fn pac_explanation(&self) -> Option<&PacExplanation> {
        self.turn_explanation()?.pac(self.cursor.pac?)
    }

    /// The linked engine's view of the shown turn, with any edits.
    pub fn rerun(&self) -> Option<&Rerun> {
        let edited = self.turn_explanation().and_then(|turn| turn.what_if.as_ref());
        edited.or_else(|| self.open.study().rerun(self.cursor.turn))
    }

    /// The selected pac, if it is alive on this turn.
    pub fn selected_pac(&self) -> Option<Pac> {
        self.rerun()?.memory.pac(self.cursor.pac?)
    }

    /// The selected pac's decision, if it is alive on this turn.
    pub fn decision(&self) -> Option<Decision> {
        Some(Decision {
            study: self.open.side().study.clone(),
            turn: self.cursor.turn,
            pac: self.selected_pac()?.id,
            position: self.open.position_edits().to_vec(),
        })
    }

    /// Whether the linked engine's thinking is shown. For another bot's side it is only where the
    /// user has asked it something, or the file has no command to explain.
    pub fn shows_engine(&self) -> bool {
        let entry = self.open.study().view_turn(self.cursor.turn);
        let is_undecided =
            entry.is_some_and(|entry| entry.orders.is_none()) && self.open.replay().truth.is_none();
        let is_asked = self.turn_explanation().is_some_and(|turn| turn.what_if.is_some());
        let is_wanted = self.what_if.bot.is_none() && (is_undecided || is_asked);
        self.what_if.is_own_reasoning() || is_wanted
    }

    /// What shuts each way out of the selected pac, if it stands still.
    pub fn ways_out(&self) -> &[WayOut] {
        let Some((turn, pac)) = self.turn_explanation().zip(self.pac_explanation()) else {
            return &[];
        };
        let is_engine_decision = self.shows_engine() && pac.standing != Standing::Unplayed;
        if is_engine_decision && (!pac.ways_out.is_empty() || turn.what_if.is_some()) {
            return &pac.ways_out;
        }
        &pac.blocked_ways
    }

    pub fn shows_truth(&self) -> bool {
        let is_known = self.open.line().true_board(self.cursor.turn).is_some();
        let is_wanted = self.preferences.shows_truth && self.open.position_edits().is_empty();
        is_known && (is_wanted || self.open.is_at_final_position())
    }

    /// Whether the selected pac's options and weights are tried out.
    pub fn is_analysing(&self) -> bool {
        self.open.view.playback.is_none() && self.review.is_wanted
    }

    /// What the attached bot answers and logs on the shown turn.
    pub fn bot_turn(&self) -> Option<&ViewTurn> {
        self.what_if.bot?;
        if self.open.position_edits().is_empty() {
            return self.side_rerun.value()?.turn(self.cursor.turn);
        }
        self.edited_answer.value()
    }

    /// What the selected pac's own bot said: the attached build if it has run, and else the log.
    pub fn logged_plan(&self) -> Option<&LoggedPlan> {
        let recorded = self.open.study().view_turn(self.cursor.turn);
        self.bot_turn().or(recorded)?.plan(self.cursor.pac?)
    }

    /// Every command that would differ, whether by weights or by code.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        let by_edits = self.side_rerun.value().into_iter().flat_map(|rerun| &rerun.changes);
        by_edits.chain(&self.open.side().engine_changes)
    }

    /// The command that each pinned pac gives with the values on the sliders.
    pub fn pin_commands(&self) -> Option<Arc<PinCommands>> {
        if self.setup.pins.pins.is_empty() {
            return None;
        }
        let check = CheckPins {
            pins: self.setup.pins.clone(),
            version: self.what_if.version.clone(),
            is_foreign: self.what_if.bot.is_some(),
        };
        self.open.cache.ask(check).value
    }

    pub fn undo_step(&self) -> UndoStep {
        self.open.document.undo_step(&self.setup.weights)
    }

    pub fn broken_pins(&self) -> usize {
        let Some(commands) = self.pin_commands() else { return 0 };
        let mut broken = 0;
        for (pin, command) in self.setup.pins.pins.iter().zip(commands.iter()) {
            if matches!(command, Some(Ok(command)) if !pin.demand.allows(*command)) {
                broken += 1;
            }
        }
        broken
    }
}

/// What the linked engine is asked about the shown turn.
fn question(open: &OpenMatch, what_if: &WhatIf<'_>) -> Question {
    let is_edited = what_if.bot.is_none() && what_if.differs_from(&what_if.played);
    Question {
        turn: open.cursor().turn,
        weights: is_edited.then(|| what_if.values().to_weights()),
        position: open.position_edits().to_vec(),
        through: open.cursor().probe,
    }
}

fn side_rerun(open: &OpenMatch, what_if: &WhatIf<'_>) -> Answer<SideRerun> {
    let reference = match what_if.bot {
        Some(_) => Reference::Recorded,
        None if what_if.differs_from(&what_if.played) => Reference::Unedited,
        None => return Answer::default(),
    };
    open.cache.ask(RerunSide(open.side().study.clone(), what_if.version.clone(), reference))
}

fn edited_answer(open: &OpenMatch, what_if: &WhatIf<'_>) -> Answer<ViewTurn> {
    if what_if.bot.is_none() || open.position_edits().is_empty() {
        return Answer::default();
    }
    open.cache.ask(AnswerPosition {
        study: open.side().study.clone(),
        turn: open.cursor().turn,
        position: open.position_edits().to_vec(),
        version: what_if.version.clone(),
    })
}
