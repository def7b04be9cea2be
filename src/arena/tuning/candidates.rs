//! Draws the edits that are worth a race: those that change some move in a few recorded games.

use std::ops::ControlFlow;

use anyhow::Result;

use super::games::{Board, Setting};
use crate::analysis::what_if::engine::{Inputs, TurnInput, Values, Weight};
use crate::arena::experiments::variants::rounded;
use crate::bot::io::debug_log::Detail;
use crate::bot::weights::Kind;
use crate::game::command::Orders;
use crate::game::pac::PerPlayer;
use crate::game::random::Random;
use crate::game::turn::Turn;
use crate::replay::match_file::answers;
use crate::support::thread_pool::run_in_order;

/// How often a pair of weights is looked for among those that change nothing alone.
const PAIR_SEARCHES: usize = 6;

/// A game of the best version so far.
pub struct Recording {
    pub inputs: Inputs,
    orders: Vec<Orders>,
}

impl Recording {
    pub fn play(setting: &Setting<'_>, board: Board) -> Result<Self> {
        let mut runner = setting.rules.runner(board.seed, Detail::Off, &setting.workers.progress);
        let start = runner.game.clone();
        let mut ours = setting.player(&[], &[]).start(&runner)?;
        let mut theirs = setting.opponents[board.opponent].start(&runner)?;
        runner.play_out(PerPlayer::by_side(board.side, &mut *ours, &mut *theirs), |_| {})?;

        let mut game = start;
        let mut turns = Vec::new();
        let mut orders = Vec::new();
        for (turn, replies) in Turn::all().zip(&runner.record.turns) {
            let observation = game.observe(board.side);
            let report = game.play_turn(answers(replies));
            let sent = report.answers[board.side].orders;
            turns.push(TurnInput { turn, observation, edits: Vec::new(), sent: Some(sent) });
            orders.push(sent);
        }
        Ok(Self { inputs: Inputs { tables: runner.tables(), turns }, orders })
    }

    /// A failure to answer is a change too, which the race will report.
    fn is_changed_by(&self, setting: &Setting<'_>, edit: &Values) -> bool {
        let values = setting.values.overlaid(edit);
        let orders = setting.engine.orders(&self.inputs, &values, &setting.workers.progress);
        !orders.is_ok_and(|orders| orders == self.orders)
    }
}

/// Edits of each of `weights` that plays a part, and of pairs that only do so together.
pub fn draw(
    setting: &Setting<'_>,
    weights: &[&Weight],
    recordings: &[Recording],
    random: &mut Random,
) -> Result<Vec<Values>> {
    let mut edits = Vec::new();
    let mut idle = Vec::new();
    run_in_order(
        setting.workers.jobs,
        weights.iter(),
        |&weight| Ok((weight, plays_a_part(setting, weight, recordings))),
        |(weight, plays_a_part)| {
            setting.workers.progress.check()?;
            if plays_a_part {
                let values = steps(weight, weight.value_in(&setting.values), random);
                edits.extend(values.into_iter().map(|value| Values::default().with(weight, value)));
            } else {
                idle.push(weight);
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    for _ in 0..PAIR_SEARCHES {
        random.shuffle(&mut idle);
        let Some([first, second]) = find_pair(setting, &idle, &recordings[0]) else { break };
        for [share, other_share] in [[0.25, 1.0], [1.0, 0.25], [0.5, 0.5]] {
            let mut edit = towards_far_end(setting, &[first], share);
            edit.0.extend(towards_far_end(setting, &[second], other_share).0);
            if !edits.contains(&edit) {
                edits.push(edit);
            }
        }
    }
    Ok(edits)
}

fn plays_a_part(setting: &Setting<'_>, weight: &Weight, recordings: &[Recording]) -> bool {
    let current = weight.value_in(&setting.values);
    for recording in recordings {
        for end in [weight.min, weight.max] {
            let edit = Values::default().with(weight, end);
            if end != current && recording.is_changed_by(setting, &edit) {
                return true;
            }
        }
    }
    false
}

/// Values on both sides of `current`: a step that suits its size, and strides across the range.
fn steps(weight: &Weight, current: f64, random: &mut Random) -> Vec<f64> {
    let mut values = Vec::new();
    let size = (0.5 * current.abs()).clamp(0.05 * weight.span(), 0.2 * weight.span());
    for end in [weight.min, weight.max] {
        let room = end - current;
        let mut near = size * between(0.5, 1.5, random);
        if weight.kind != Kind::Real {
            near = near.max(1.0);
        }
        let middle = room * between(0.3, 0.6, random);
        let far = room * between(0.8, 1.0, random);
        for step in [near.copysign(room), middle, far] {
            values.push(rounded(weight, current + step, step));
        }
    }
    // At 0, whatever it weighs is switched off.
    values.push(weight.nearest(0.0));
    values.retain(|&value| value != current);
    values.sort_by(f64::total_cmp);
    values.dedup();
    values
}

/// Two of the `idle` weights that change a move together, found by halving.
fn find_pair<'a>(
    setting: &Setting<'_>,
    idle: &[&'a Weight],
    recording: &Recording,
) -> Option<[&'a Weight; 2]> {
    let is_quiet = |weights: &[&Weight]| {
        !recording.is_changed_by(setting, &towards_far_end(setting, weights, 0.5))
    };
    if idle.len() < 2 || is_quiet(idle) {
        return None;
    }
    let indices = Vec::from_iter(0..idle.len());
    let last = *indices.get(indices.partition_point(|&index| is_quiet(&idle[..=index])))?;
    let first = indices[..last]
        .partition_point(|&index| is_quiet(&[&idle[..=index], &[idle[last]]].concat()));
    (first < last).then(|| [idle[first], idle[last]])
}

/// Each of `weights`, moved this `share` of the way to the end of its range that is further off.
fn towards_far_end(setting: &Setting<'_>, weights: &[&Weight], share: f64) -> Values {
    let mut edit = Values::default();
    for weight in weights {
        let current = weight.value_in(&setting.values);
        let is_high = current - weight.min > weight.max - current;
        let room = if is_high { weight.min - current } else { weight.max - current };
        let step = if weight.kind == Kind::Switch { room } else { share * room };
        edit.set(weight, rounded(weight, current + step, step));
    }
    edit
}

fn between(low: f64, high: f64, random: &mut Random) -> f64 {
    low + (high - low) * random.below(1001) as f64 / 1000.0
}
