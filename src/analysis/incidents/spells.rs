//! Gathers the turns on which a pac has some trouble into spells, so that one lasting trouble is one incident.

use crate::game::pac::COOLDOWN_TURNS;
use crate::game::turn::Turn;

/// Trouble that comes back within this many turns is the same trouble. Bots repeat themselves with their cooldown.
const LONGEST_BREAK: usize = COOLDOWN_TURNS as usize;

/// The spells of one trouble of one pac, found turn by turn.
#[derive(Clone, Debug, Default)]
pub struct Spells {
    run: Vec<Turn>,
    found: Vec<Vec<Turn>>,
}

impl Spells {
    /// Takes in a turn. A run of troubled turns counts once it is `shortest` long.
    ///
    /// A turn that says nothing either way, such as one spent on an ability, is simply not passed in.
    pub fn watch(&mut self, turn: Turn, is_troubled: bool, shortest: usize) {
        if !is_troubled {
            return self.run.clear();
        }
        self.run.push(turn);
        let is_recent = |spell: &&mut Vec<Turn>| {
            spell.last().is_some_and(|&last| self.run[0].since(last) <= LONGEST_BREAK + 1)
        };
        match self.found.last_mut().filter(is_recent) {
            _ if self.run.len() < shortest => {}
            Some(spell) if self.run.len() > shortest => spell.push(turn),
            Some(spell) => spell.extend(&self.run),
            None => self.found.push(self.run.clone()),
        }
    }

    /// The troubled turns of each spell.
    pub fn found(&self) -> &[Vec<Turn>] {
        &self.found
    }
}
