//! What a bot's debug record says that it believes about the board.

use crate::game::cell::CellMap;

/// Each map has a chance from 0 to 1 for every cell. A bot may log either alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoggedBelief {
    pub pellets: Option<CellMap<f64>>,
    /// Where the enemies out of sight are. Those in sight may be marked too.
    pub enemies: Option<CellMap<f64>>,
}
