//! `pacscope field`

use anyhow::Result;

use crate::arena::experiments::field::Field;
use crate::cli::common::output::print_line;
use crate::replay::stored::Stored;
use crate::support::config::config_folder;
use crate::support::label::inline;

/// List or edit the saved opponents that arena, test, tune and the window play against
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pacscope field --add \"cmd:python3 /home/me/bot.py\" --remove greedy"
)]
pub struct Args {
    /// Add a preset's name, a preset file, or cmd:COMMAND; may be repeated
    #[arg(long, value_name = "PLAYER")]
    add: Vec<String>,
    /// Remove an opponent by its listed name; may be repeated
    #[arg(long, value_name = "NAME")]
    remove: Vec<String>,
    /// Go back to the built-in field first
    #[arg(long)]
    reset: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let folder = config_folder()?;
        let field = if self.reset {
            let mut field = Field::default();
            self.edit(&mut field)?;
            field.replace(&folder)?
        } else if self.add.is_empty() && self.remove.is_empty() {
            Field::load(&folder)?
        } else {
            Field::change(&folder, |field| self.edit(field))?
        };
        for opponent in &field.opponents {
            print_line(inline(&opponent.name()))?;
        }
        Ok(())
    }

    fn edit(&self, field: &mut Field) -> Result<()> {
        for player in &self.add {
            field.add_typed(player)?;
        }
        for name in &self.remove {
            field.remove(name)?;
        }
        Ok(())
    }
}
