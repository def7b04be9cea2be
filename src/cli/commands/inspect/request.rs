//! What `inspect` is asked about each match.

use anyhow::{anyhow, Result};

use crate::cli::common::engine_options::EngineOptions;
use crate::cli::common::options::{parse_pac, ReadOptions};
use crate::game::cell::Pos;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

#[derive(clap::Args)]
pub struct Request {
    #[command(flatten)]
    pub read_options: ReadOptions,
    /// Explain this turn
    #[arg(long, value_name = "N")]
    pub turn: Option<Turn>,
    /// Only this pac: its incidents and changes, and with --turn its ledger
    #[arg(long, value_name = "ID", value_parser = parse_pac)]
    pub pac: Option<PacId>,
    /// Also give the pac's best route through this cell
    #[arg(long, value_name = "X,Y", value_parser = parse_pos, requires_all = ["turn", "pac"])]
    pub through: Option<Pos>,
    #[command(flatten)]
    pub engine: EngineOptions,
}

impl Request {
    pub fn is_about_whole_matches(&self) -> bool {
        self.turn.is_none()
            && self.pac.is_none()
            && self.read_options.player.is_none()
            && !self.engine.is_given()
    }
}

fn parse_pos(text: &str) -> Result<Pos> {
    let (x, y) = text.split_once(',').ok_or_else(|| anyhow!("expected X,Y"))?;
    Ok(Pos { x: x.trim().parse()?, y: y.trim().parse()? })
}
