//! The forms for a new match, for playing on, and for a pin.

use egui::{Button, ComboBox, DragValue, Grid, TextEdit, Ui};

use super::form::{buttons, first_field, Enter};
use crate::analysis::pac_turn::possible_commands;
use crate::analysis::what_if::engine::recorded_command;
use crate::app::action::Action;
use crate::app::model::dialog::{NewMatch, OpponentChoice, PinDraft, PlayOn};
use crate::app::model::shown::Shown;
use crate::app::views::widgets::{player_field, turn_time_field};
use crate::bot::forced_move::Move;
use crate::game::command::Command;
use crate::game::league::League;
use crate::game::pac::Pac;

const LARGEST_BATCH: u16 = 500;

pub fn new_match_ui(ui: &mut Ui, form: &mut NewMatch) -> Option<Action> {
    ui.heading("New match");
    let NewMatch { seed, count, league, players, turn_ms } = form;
    Grid::new("form").spacing([12.0, 8.0]).show(ui, |ui| {
        let label = ui.label("Seed");
        ui.add(TextEdit::singleline(seed).desired_width(220.0)).labelled_by(label.id);
        ui.end_row();
        let label = ui.label("Matches");
        let batch = ui.add(DragValue::new(count).range(1..=LARGEST_BATCH)).labelled_by(label.id);
        batch.on_hover_text(
            "More than one plays that many seeds, and lists them in the table of matches",
        );
        ui.end_row();
        ui.label("League");
        ui.horizontal(|ui| {
            for (choice, name) in
                League::ALL.into_iter().zip(["1 Wood 2", "2 Wood 1", "3 Bronze", "4 Silver and up"])
            {
                ui.selectable_value(league, choice, name);
            }
        });
        ui.end_row();
        for (label, player) in ["Red", "Blue"].into_iter().zip(players.iter_mut()) {
            ui.label(label);
            player_field(ui, label, player);
            ui.end_row();
        }
    });
    ui.weak("Leave a name empty to play with the weights on the sliders.");
    turn_time_field(ui, turn_ms, players);
    buttons(ui, "Play", Enter::Confirms, || Action::PlayNew(form.clone()))
}

pub fn play_on_ui(ui: &mut Ui, shown: &Shown<'_>, form: &mut PlayOn) -> Option<Action> {
    ui.heading(format!("Play on from turn {}", shown.cursor.turn));
    ui.label("Your edits take effect on this side. The result is a new line.");
    let PlayOn { opponent, other, forced, turn_ms } = form;
    let rival = shown.cursor.side.opponent();
    let as_it_was = match shown.open.line().side(rival).study.is_built_in() {
        true => "Against the same opponent",
        false => "Against the preset that plays most like the opponent",
    };
    let help = "It gives its recorded commands for as long as its input is the recorded one";
    ui.radio_value(opponent, OpponentChoice::AsItWas, as_it_was).on_hover_text(help);
    if let Some(command) = recorded_command(shown.open.replay(), rival) {
        let text = format!("Against its own program, which runs: {command}");
        ui.radio_value(opponent, OpponentChoice::OwnProgram, text).on_hover_text(help);
    }
    ui.radio_value(opponent, OpponentChoice::Other, "Against another player")
        .on_hover_text("It plays from this turn on. A cmd: bot is told the history first");
    if *opponent == OpponentChoice::OwnProgram {
        turn_time_field(ui, turn_ms, &shown.open.replay().names.0);
    }
    if *opponent == OpponentChoice::Other {
        player_field(ui, "Opponent", other);
        turn_time_field(ui, turn_ms, std::slice::from_ref(other));
    }
    if let Some(pac) = shown.selected_pac() {
        let text = |forced: Option<Move>| {
            forced.map_or("the engine's choice".to_owned(), |command| command.to_string())
        };
        ui.horizontal(|ui| {
            let label = ui.label(format!("Pac {} starts with", pac.id));
            let choices =
                ComboBox::from_id_salt("forced").selected_text(text(*forced)).show_ui(ui, |ui| {
                    for choice in [None]
                        .into_iter()
                        .chain(shown.options().iter().map(|option| Some(option.action)))
                    {
                        ui.selectable_value(forced, choice, text(choice));
                    }
                });
            choices.response.labelled_by(label.id);
        });
    }
    buttons(ui, "Play on", Enter::Confirms, || Action::PlayOn(form.clone()))
}

pub fn pin_ui(ui: &mut Ui, shown: &Shown<'_>, draft: &mut PinDraft) -> Option<Action> {
    ui.heading(format!("Pin pac {} on turn {}", draft.pac, shown.cursor.turn));
    ui.horizontal(|ui| {
        ui.radio_value(&mut draft.is_required, true, "It must give");
        ui.radio_value(&mut draft.is_required, false, "It must not give");
    });
    ui.horizontal_wrapped(|ui| {
        for command in shown.selected_pac().iter().flat_map(|pac| commands(shown, pac)) {
            if ui.add(Button::new(command.to_string()).selected(draft.command == command)).clicked()
            {
                draft.command = command;
            }
        }
    });
    first_field(ui, &mut draft.note, "A note on why");
    buttons(ui, "Add pin", Enter::Confirms, || Action::AddPin(draft.clone()))
}

fn commands(shown: &Shown<'_>, pac: &Pac) -> impl Iterator<Item = Command> {
    possible_commands(&shown.open.study().tables, pac).into_iter()
}
