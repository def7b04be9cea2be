//! The weight table.
//!
//! Old logs must keep reproducing. So a new weight's classic value changes nothing, and a released
//! weight is never removed, renamed or narrowed.

use super::row::Tag::{QuickAtMost, QuickKeeps, ReadsForecast};
use super::row::{weight_table, Group, Kind, Tag, Value};

weight_table! {
    Search {
        /// Depth of the search that may revisit cells; 0 turns it off
        shallow_depth: usize = 10 in 0..=30 [QuickAtMost(6.0)],
        /// Depth of the search that never revisits a cell; 0 turns it off
        deep_depth: usize = 20 in 0..=30 [QuickAtMost(12.0)],
        /// A search's depth is cut until it has at most this many thousand walks
        walk_budget: usize = 500 in 1..=2000,
        /// Without a discount, step weights fall in a straight line over 20 steps, not as 1 / i
        linear_weights: bool = false [QuickKeeps],
        /// Each step weighs this much of the one before; at 0, step i weighs 1 / i instead
        discount: f64 = 0.0 in 0.0..=1.0 [QuickKeeps],
        /// A cell gains this share of the value that lies beyond it, however far
        territory: f64 = 0.0 in 0.0..=0.3 [QuickKeeps],
        /// The share of that value which carries over each cell of distance
        territory_reach: f64 = 0.9 in 0.5..=1.0 [QuickKeeps],
        /// The share of its value that a cell in a dead end loses, until the late game
        dead_end: f64 = 0.0 in 0.0..=1.0 [QuickKeeps],
    }
    Team {
        /// For this many steps a route keeps off the cells that earlier pacs have reserved
        reserve_steps: usize = 5 in 0..=30 [QuickKeeps],
        /// How much of a cell's value an earlier pac's route claims; at 1, step i keeps i / depth
        claim_strength: f64 = 1.0 in 0.0..=1.0,
        /// The share of its value that a cell loses under a team-mate
        mate_penalty: f64 = 0.3 in 0.0..=1.0,
        /// The distance at which a team-mate's penalty has faded out
        mate_range: usize = 4 in 0..=15,
        /// The share of its value that a cell loses if a team-mate is nearer to it
        turf: f64 = 0.0 in 0.0..=1.0 [QuickAtMost(0.0)],
        /// Plan the pac with the best route first, not the one with the lowest id
        best_first: bool = false [QuickAtMost(0.0)],
        /// Plan the pac in most danger first, so that no team-mate takes its way out
        threatened_first: bool = false,
        /// How often each pac is planned again, knowing the routes of all the others
        replans: usize = 0 in 0..=3 [QuickAtMost(0.0)],
    }
    SuperPellets {
        /// A super pellet's value to the pac that it is assigned to
        super_value: f64 = 10.0 in 0.0..=100.0 [QuickKeeps],
        /// A super pellet's value to every other pac
        super_value_others: f64 = 0.0 in 0.0..=100.0,
        /// Try every way to share out the super pellets, and prefer races that are won
        super_race: bool = false [ReadsForecast, QuickKeeps],
    }
    Rings {
        /// An enemy's ring does not spread through this pac's own cell; off, a pac beside an enemy
        /// freezes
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
        /// Value of the cell of an enemy that is a likely kill
        kill_0: f64 = 30.0 in -100.0..=100.0,
        /// Value of a cell 1 from a likely kill
        kill_1: f64 = 15.0 in -100.0..=100.0,
        /// Value of a cell 2 from a likely kill
        kill_2: f64 = 15.0 in -100.0..=100.0,
        /// Value of a cell 3 from a likely kill
        kill_3: f64 = 3.0 in -100.0..=100.0,
        /// The strength of a remembered enemy's ring
        ghost_strength: f64 = 0.5 in 0.0..=1.0,
    }
    Forecast {
        /// How far a pellet's value follows the chance that it is still there; needs `guesses`
        doubt: f64 = 0.0 in 0.0..=1.0,
        /// The share of its value that a pellet loses if an enemy gets there first
        rival: f64 = 0.0 in 0.0..=1.0 [ReadsForecast],
        /// The share of its value that a pellet gains if an enemy would get there later
        contest: f64 = 0.0 in 0.0..=2.0 [ReadsForecast],
        /// The share of its value that a cell loses if a route's detour lets an enemy get there
        /// first
        too_late: f64 = 0.0 in 0.0..=0.95 [ReadsForecast],
        /// The share of its value that a pellet loses if no enemy is anywhere near it, since it can
        /// wait
        can_wait: f64 = 0.0 in 0.0..=1.0 [ReadsForecast],
        /// The cost of a cell on which a predator is met, as a share of a pac's worth
        danger: f64 = 0.0 in 0.0..=1.0 [ReadsForecast],
        /// The gain of a cell on which prey is met, as a share of a pac's worth
        ambush: f64 = 0.0 in 0.0..=1.0 [ReadsForecast],
        /// How many cells ahead each enemy's walk is forecast
        forecast_steps: usize = 12 in 4..=20,
    }
    Commands {
        /// An enemy that is cornered before it can SWITCH is a likely kill
        kill_cornered: bool = true,
        /// A slow enemy that a fast pac can run down before it can SWITCH is a likely kill
        kill_run_down: bool = true,
        /// When cornered by an enemy that beats it, a pac switches to beat that enemy
        switch_when_cornered: bool = true,
        /// Use SPEED whenever it is ready
        use_speed: bool = true [QuickKeeps],
        /// Hold SPEED back when the turn that it takes would lose a likely kill
        speed_waits_for_kill: bool = true,
    }
    LookAhead {
        /// Near enemies, play each command against each of their replies, and take the best
        look_ahead: bool = false [ReadsForecast],
        /// Never give a command that an enemy in sight can answer with a kill, if there is another
        safety_first: bool = false,
        /// The cost of a death, in pacs; a pac is worth its share of the points left
        death_cost: f64 = 1.0 in 0.0..=5.0,
        /// The gain of a kill, in pacs
        kill_gain: f64 = 0.5 in 0.0..=5.0,
        /// How far an enemy in sight is expected to find its best reply, not its usual one
        caution: f64 = 0.5 in 0.0..=1.0,
        /// How far an enemy out of sight is expected to find its best reply
        blind_caution: f64 = 0.0 in 0.0..=1.0,
        /// What having no escape from an enemy in sight costs, as a share of a death
        trap_risk: f64 = 0.6 in 0.0..=1.0,
        /// What having no escape from an enemy out of sight costs, as a share of a death
        blind_trap_risk: f64 = 0.6 in 0.0..=1.0,
        /// What leaving an enemy no escape gains, as a share of a kill
        trap_gain: f64 = 0.6 in 0.0..=1.0,
        /// The share of the best route's score that is lost by a block or by standing still
        block_cost: f64 = 0.15 in 0.0..=1.0,
        /// The share of that score that is gained by using SPEED now and not a turn later
        speed_bonus: f64 = 0.06 in 0.0..=1.0,
        /// The share of that score that is lost by spending the ability on SWITCH
        switch_cost: f64 = 0.35 in 0.0..=1.0,
    }
    Duel {
        /// When blocked by an enemy, let it SWITCH first and then answer; with the look-ahead, only
        /// leave in time
        duel: bool = true,
        /// The blocked turns after which a pac leaves a duel
        duel_patience: usize = 3 in 1..=200,
        /// Up to this many more turns, by the place and time of the duel, so that equal bots do not
        /// leave together
        duel_jitter: usize = 0 in 0..=30,
        /// A turn spent on an ability or on WAIT counts as a blocked turn, and does not end the
        /// duel
        duel_counts_pauses: bool = false,
        /// The turns for which a pac that has left keeps off the contested cell
        duel_keep_off: usize = 5 in 0..=30,
    }
    Memory {
        /// How many guesses follow each enemy through the fog; 0 turns tracking off
        guesses: usize = 0 in 0..=400 [QuickAtMost(0.0)],
        /// The turns for which an enemy out of sight may still flee, chase or SWITCH; needs
        /// `guesses`
        reaction_turns: usize = 0 in 0..=20,
        /// How firmly an enemy is expected to head for distant pellets; at 0 it looks 3 cells
        /// ahead; needs `guesses`
        enemy_foresight: usize = 0 in 0..=24,
        /// How much an enemy is drawn by a pellet that we ate out of its sight; needs
        /// `enemy_foresight`
        enemy_hope: f64 = 0.0 in 0.0..=1.0,
        /// Track enemies with figures that were fitted to games, not estimated
        fitted_tracking: bool = false,
        /// The turns for which an enemy out of sight is remembered where it was
        ghost_turns: usize = 1 in 0..=10,
        /// Clear the cells that an enemy walked between consecutive sightings
        clear_enemy_path: bool = true,
        /// The late game starts once the scores add up to more than this share of all points
        late_share: f64 = 0.6666666666666666 in 0.0..=1.0,
        /// In the late game a pellet in sight is multiplied by this
        late_factor: f64 = 2.0 in 1.0..=4.0 [QuickKeeps],
        /// The share of its late-game gain that a pellet keeps each turn; at 1 the factor compounds
        late_retention: f64 = 1.0 in 0.0..=1.0,
    }
}

/// One row of the weight table.
#[derive(Debug)]
pub struct WeightSpec {
    pub name: &'static str,
    pub group: Group,
    pub kind: Kind,
    pub min: f64,
    pub max: f64,
    /// The value in the write-up's bot, and of any weight that a file leaves out.
    pub classic: f64,
    pub help: &'static str,
    pub tags: &'static [Tag],
    read: fn(&Weights) -> f64,
    write: fn(&mut Weights, f64),
}

impl WeightSpec {
    pub fn named(name: &str) -> Option<&'static Self> {
        TABLE.iter().find(|spec| spec.name == name)
    }

    pub fn value_in(&self, weights: &Weights) -> f64 {
        (self.read)(weights)
    }

    /// The allowed value nearest to `value`.
    pub fn nearest(&self, value: f64) -> f64 {
        let value = if self.kind == Kind::Real { value } else { value.round() };
        if value.is_nan() {
            return self.classic;
        }
        // Adding zero turns -0 into 0, which is how it should be written.
        value.clamp(self.min, self.max) + 0.0
    }

    /// Sets this weight to the allowed value nearest to `value`.
    pub fn set_in(&self, weights: &mut Weights, value: f64) {
        (self.write)(weights, self.nearest(value));
    }
}

impl PartialEq for WeightSpec {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
