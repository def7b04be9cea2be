//! Audits the sentences of the look-ahead by their words alone: switch off what they name, and plan
//! again.

use pacscope::unstable::{rerun_turn, verdict, Command, Decision, Rule, Study, Weights};

use crate::matches::study;

type SwitchOff = fn(&mut Weights);

/// Words that name a factor of the look-ahead, and how to take that factor away.
const FACTORS: [(&[&str], SwitchOff); 4] = [
    (&["of death", "could kill it"], |weights| {
        (weights.death_cost, weights.safety_first) = (0.0, false)
    }),
    (&["to kill"], |weights| weights.kill_gain = 0.0),
    (&["being blocked", "lose a turn", "half of a fast move"], |weights| weights.block_cost = 0.0),
    (&["use up its ability"], |weights| weights.switch_cost = 0.0),
];

pub fn audit(first_seed: i64, matches: usize) {
    let (mut overruled, mut named, mut unchanged, mut fights_described) = (0, 0, 0, 0);
    for seed in (first_seed..).take(matches) {
        let study = study(["champion-1", "classic"], seed);
        for (turn, rerun) in study.reruns() {
            for decision in rerun
                .plan
                .decisions
                .iter()
                .filter(|decision| matches!(decision.rule, Rule::LookAhead(_)))
            {
                let (pac, usual) = (decision.pac.id, usual_command(&study, decision));
                let Some(verdict) = verdict(&study, turn, pac) else { continue };
                let text = verdict.reason.text.to_lowercase();
                let mut weights = Weights::clone(&rerun.weights);
                let mentioned = FACTORS
                    .iter()
                    .filter(|(words, _)| words.iter().any(|word| text.contains(word)));
                mentioned.for_each(|(_, switch_off)| switch_off(&mut weights));
                if decision.command == usual {
                    unchanged += 1;
                    fights_described += usize::from(weights != *rerun.weights);
                } else if !verdict.headline.contains("blocked") {
                    let again = rerun_turn(&study, turn, &weights, &[]).unwrap();
                    let is_named =
                        !still_beats(again.plan.decision(pac).unwrap(), decision.command, usual);
                    (overruled, named) = (overruled + 1, named + usize::from(is_named));
                    if !is_named {
                        println!("seed {seed}, turn {turn}: {}", verdict.text());
                    }
                }
            }
        }
    }
    println!(
        "Without what the sentence names, the choice is undone in {named} of {overruled} cases."
    );
    println!("A fight is described in {fights_described} of {unchanged} cases in which it changed nothing.");
}

/// SPEED if it is ready, or else the start of the best route.
fn usual_command(study: &Study, Decision { pac, problem, .. }: &Decision) -> Command {
    let route = problem.best_route(&study.tables).cells;
    let target = route.iter().take(pac.stride()).rfind(|&&cell| cell != pac.cell);
    match target {
        _ if pac.ability_ready() => Command::Speed,
        Some(&cell) => Command::Move(study.tables.maze.pos(cell)),
        None => Command::Wait,
    }
}

fn still_beats(decision: &Decision, chosen: Command, usual: Command) -> bool {
    let Rule::LookAhead(look_ahead) = &decision.rule else { return decision.command == chosen };
    let rank =
        |command| look_ahead.options.iter().position(|option| option.candidate.command == command);
    rank(chosen).is_some_and(|chosen| rank(usual).is_none_or(|usual| chosen < usual))
}
