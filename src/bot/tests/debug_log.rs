//! The debug log's byte budget.

use std::sync::Arc;

use crate::bot::geometry::maze_tables::{MazeTables, MAX_DEPTH};
use crate::bot::io::debug_log::{Detail, TurnLog};
use crate::bot::weights::{Weights, TABLE};
use crate::bot::Bot;
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::generator::generate;
use crate::game::league::League;
use crate::game::observation::{Observation, Sighting};
use crate::game::pac::{Pac, PacId, PacType};
use crate::game::turn::Turn;

/// Every field is as long as it can be, on the largest of many mazes, with every weight edited.
#[test]
fn the_worst_case_fits_the_byte_budget() {
    let mazes = (0..2000).map(|seed| generate(seed, League::Silver).0);
    let maze = Arc::new(mazes.max_by_key(|maze| maze.cell_count()).unwrap());
    let far = |index| {
        maze.cells()
            .filter(|&cell| maze.pos(cell).x > 9 && maze.pos(cell).y > 9)
            .nth(index)
            .unwrap()
    };
    let pac = |index: usize| {
        let pac = Pac {
            id: PacId::ALL[index / 2],
            cell: far(index),
            kind: PacType::Scissors,
            boost: 6,
            cooldown: 10,
        };
        Sighting { mine: index.is_multiple_of(2), pac }
    };
    let pacs = (0..10).map(pac).collect();
    let supers = (10..14).map(far).collect();
    let observation = Observation {
        my_score: 200,
        enemy_score: 200,
        pacs,
        pellets: maze.cells().collect(),
        supers,
    };

    let mut plan =
        Bot::new(Arc::new(MazeTables::new(maze.clone())), Weights::CLASSIC).play(&observation);
    for decision in &mut plan.decisions {
        let there_and_back: [Cell; 2] = [maze.neighbours(decision.pac.cell)[0], decision.pac.cell];
        decision.route.cells = there_and_back.repeat(MAX_DEPTH / 2);
        decision.route.score = -1.234_567_890_123_456_7e-100;
        decision.command = Command::Switch(PacType::Scissors);
    }
    let mut weights = Weights::CLASSIC;
    for spec in TABLE {
        spec.set_in(
            &mut weights,
            if spec.classic > spec.min + 0.5 { spec.min + 0.1234 } else { spec.max - 0.1234 },
        );
    }
    let bytes = |turn| {
        let log = TurnLog {
            engine: "0.20.0+1a2b3c4d",
            maze: &maze,
            weights: &weights,
            turn,
            observation: &observation,
            plan: &plan,
            millis: 999.99,
        };
        log.lines(Detail::Compact).len()
    };
    assert!(bytes(Turn::LAST) <= 1024, "{}", bytes(Turn::LAST));
    assert!(bytes(Turn::FIRST) <= 4096, "{}", bytes(Turn::FIRST));
}
