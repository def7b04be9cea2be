//! The parameter table.
//!
//! Old logs must keep reproducing. So a new parameter's classic value changes nothing, and a released
//! parameter is never removed, renamed or narrowed.

use super::{parameters, Spec, Value};

/// A heading in the weights panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Search,
    Team,
    SuperPellets,
    Rings,
    Commands,
    Duel,
    Memory,
}

#[cfg(not(submission))]
impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Self::Search => "Search",
            Self::Team => "Team",
            Self::SuperPellets => "Super pellets",
            Self::Rings => "Enemy rings",
            Self::Commands => "Kills and abilities",
            Self::Duel => "Duel",
            Self::Memory => "Memory",
        }
    }

    /// Whether observing reads this group. Editing any other group leaves the memory as it is.
    pub fn shapes_memory(self) -> bool {
        matches!(self, Self::Duel | Self::Memory)
    }
}

parameters! {
    Search {
        /// Depth of the search that may revisit cells; 0 turns it off
        shallow_depth: usize = 10 in 0..=30,
        /// Depth of the search that never revisits a cell; 0 turns it off
        deep_depth: usize = 20 in 0..=30,
        /// A search's depth is cut until it has at most this many thousand walks
        walk_budget: usize = 500 in 1..=2000,
    }
    Team {
        /// For this many steps a route keeps off the cells that earlier pacs have reserved
        reserve_steps: usize = 5 in 0..=30,
        /// How much of a cell's value an earlier pac's route claims; at 1, step i keeps i / depth
        claim_strength: f64 = 1.0 in 0.0..=1.0,
        /// The share of its value that a cell loses under a team-mate
        mate_penalty: f64 = 0.3 in 0.0..=1.0,
        /// The distance at which a team-mate's penalty has faded out
        mate_range: usize = 4 in 0..=15,
    }
    SuperPellets {
        /// A super pellet's value to the pac that it is assigned to
        super_value: f64 = 10.0 in 0.0..=100.0,
        /// A super pellet's value to every other pac
        super_value_others: f64 = 0.0 in 0.0..=100.0,
    }
    Rings {
        /// An enemy's ring does not spread through this pac's own cell; off, a pac beside an enemy freezes
        ring_stops_at_pac: bool = true,
        /// Value of the cell of an enemy that beats this pac
        predator_0: f64 = -30.0 in -100.0..=100.0,
        /// Value of a cell 1 from an enemy that beats this pac
        predator_1: f64 = -15.0 in -100.0..=100.0,
        /// Value of a cell 2 from an enemy that beats this pac
        predator_2: f64 = -15.0 in -100.0..=100.0,
        /// Value of a cell 3 from an enemy that beats this pac
        predator_3: f64 = -3.0 in -100.0..=100.0,
        /// Value of the cell of an enemy of the same type
        equal_0: f64 = -1.0 in -30.0..=30.0,
        /// Value of a cell 1 from an enemy of the same type
        equal_1: f64 = -1.0 in -30.0..=30.0,
        /// Value of a cell 2 from an enemy of the same type
        equal_2: f64 = 0.0 in -30.0..=30.0,
        /// Value of a cell 3 from an enemy of the same type
        equal_3: f64 = 0.0 in -30.0..=30.0,
        /// Value of the cell of an enemy that this pac beats but may not catch
        prey_0: f64 = -1.0 in -30.0..=30.0,
        /// Value of a cell 1 from an enemy that this pac beats but may not catch
        prey_1: f64 = -1.0 in -30.0..=30.0,
        /// Value of a cell 2 from an enemy that this pac beats but may not catch
        prey_2: f64 = 0.0 in -30.0..=30.0,
        /// Value of a cell 3 from an enemy that this pac beats but may not catch
        prey_3: f64 = 0.0 in -30.0..=30.0,
        /// Value of the cell of an enemy that is a certain kill
        kill_0: f64 = 30.0 in -100.0..=100.0,
        /// Value of a cell 1 from a certain kill
        kill_1: f64 = 15.0 in -100.0..=100.0,
        /// Value of a cell 2 from a certain kill
        kill_2: f64 = 15.0 in -100.0..=100.0,
        /// Value of a cell 3 from a certain kill
        kill_3: f64 = 3.0 in -100.0..=100.0,
        /// The strength of a remembered enemy's ring
        ghost_strength: f64 = 0.5 in 0.0..=1.0,
    }
    Commands {
        /// An enemy that is cornered before it can SWITCH is a certain kill
        kill_cornered: bool = true,
        /// A slow enemy that a fast pac can run down before it can SWITCH is a certain kill
        kill_run_down: bool = true,
        /// When cornered by an enemy that beats it, a pac switches to beat that enemy
        switch_when_cornered: bool = true,
        /// Use SPEED whenever it is ready
        use_speed: bool = true,
        /// Hold SPEED back when the turn that it takes would lose a certain kill
        speed_waits_for_kill: bool = true,
    }
    Duel {
        /// When blocked by an enemy, let it SWITCH first and then answer
        duel: bool = true,
        /// The blocked turns after which a pac leaves a duel
        duel_patience: usize = 3 in 1..=200,
        /// The turns for which it then keeps off the contested cell
        duel_keep_off: usize = 5 in 0..=30,
    }
    Memory {
        /// The turns for which an enemy out of sight is remembered where it was
        ghost_turns: usize = 1 in 0..=10,
        /// Clear the cells that an enemy walked between consecutive sightings
        clear_enemy_path: bool = true,
        /// The late game starts once the scores add up to more than this share of all points
        late_share: f64 = 0.6666666666666666 in 0.0..=1.0,
        /// In the late game a pellet in sight is multiplied by this
        late_factor: f64 = 2.0 in 1.0..=4.0,
        /// The share of its late-game gain that a pellet keeps each turn; at 1 the factor compounds
        late_retention: f64 = 1.0 in 0.0..=1.0,
    }
}
