//! Gathers the turns on which a pac has some trouble into streaks, so that one lasting trouble is
//! one incident.

use crate::game::pac::COOLDOWN_TURNS;
use crate::game::turn::Turn;

/// Trouble that comes back within this many turns is the same trouble. Bots repeat themselves with
/// their cooldown.
const LONGEST_BREAK: usize = COOLDOWN_TURNS as usize;

/// The streaks of one trouble of one pac, found turn by turn.
#[derive(Clone, Debug, Default)]
pub struct Streaks {
    run: Vec<Turn>,
    found: Vec<Vec<Turn>>,
}

impl Streaks {
    /// Takes in a turn. A run of troubled turns counts once it is `shortest` long.
    ///
    /// A turn that says nothing either way, such as one spent on an ability, is simply not passed
    /// in.
    pub fn watch(&mut self, turn: Turn, is_troubled: bool, shortest: usize) {
        if !is_troubled {
            self.run.clear();
            return;
        }
        self.run.push(turn);
        if self.run.len() < shortest {
            return;
        }
        let last_troubled = self.found.last().and_then(|streak| streak.last());
        let goes_on =
            last_troubled.is_some_and(|&last| self.run[0].since(last) <= LONGEST_BREAK + 1);
        match self.found.last_mut() {
            Some(streak) if goes_on && self.run.len() > shortest => streak.push(turn),
            Some(streak) if goes_on => streak.extend(&self.run),
            _ => self.found.push(self.run.clone()),
        }
    }

    /// The troubled turns of each streak.
    pub fn found(&self) -> &[Vec<Turn>] {
        &self.found
    }
}
