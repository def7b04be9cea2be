//! The one table of commands that drives the menus, the keys and the help.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::model::library::Library;
use super::model::shown::Shown;

/// Declares each command once, as `Name: "label", "tooltip"` with an optional `, MODIFIERS + Key`.
macro_rules! commands {
    ($($name:ident: $label:literal, $help:literal $(, $($modifier:ident)|+ + $key:ident)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum UiCommand { $($name),* }

        impl UiCommand {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn label(self) -> &'static str {
                match self { $(Self::$name => $label),* }
            }

            pub fn help(self) -> &'static str {
                match self { $(Self::$name => $help),* }
            }

            pub fn shortcut(self) -> Option<KeyboardShortcut> {
                match self {
                    $(Self::$name => None$(.or(Some(KeyboardShortcut::new($(Modifiers::$modifier)|+, Key::$key))))?),*
                }
            }
        }
    };
}

commands! {
    Open: "Open…", "Open a debug log, a match file or a CodinGame replay", COMMAND + O;
    OpenPath: "Open path…", "Type the path of a file or a folder", COMMAND + L;
    OpenFolder: "Open folder…", "List all the matches in a folder", COMMAND | SHIFT + O;
    Paste: "Paste a log", "Open the log, replay or path on the clipboard", COMMAND + V;
    Save: "Save…", "Save the match with all its lines, notes and edits", COMMAND + S;
    ExportPicture: "Export picture…", "Save the board as a PNG with a caption";
    ExportAnimation: "Export animation…", "Save a range of turns as a GIF";
    ExportBot: "Export bot…", "Write the engine with these weights as one Rust file to submit, or copy your own bot's values";
    ExportPins: "Export pins…", "Save the pins for `pacscope check`";
    LoadPreset: "Load preset…", "Take the weights from a preset file";
    SavePreset: "Save preset…", "Save these weights as a preset file";
    FetchLosses: "My losses on CodinGame", "Sign in if need be, fetch your last losses and list them";
    Rematch: "Rematch on CodinGame…", "Play this game again on the site, against the real rival";
    SignOut: "Sign out of CodinGame", "Remove the token from this machine";
    Quit: "Quit", "Close the window", COMMAND + Q;

    Undo: "Undo", "Undo the last change to weights, position, lines or notes", COMMAND + Z;
    Redo: "Redo", "Redo the edit that was undone", COMMAND | SHIFT + Z;
    ResetWeights: "Reset", "Go back to the recorded weights";

    NewMatch: "New match…", "Play a seed between two players, and open it", COMMAND + N;
    PlayOn: "Play on", "Let the referee continue from this turn with your edits, as a new line", NONE + B;
    PlayOnWithOptions: "Play on with options…", "Choose the opponent or force a command, and play on", SHIFT + B;
    AttachBot: "Attach your bot…", "Run your own program on this side, for what-ifs, pins and tests", NONE + A;
    DetachBot: "Detach the bot", "Go back to the built-in engine";
    KeepBaseline: "Make this the baseline", "Keep a copy of this build and these weights, for tests to compare with";
    Review: "Review", "Find the decisions that cost this side most";
    ReviewLosses: "Review the losses", "Review every loss in the table, and rank the kinds of moment that recur";
    NextLine: "Next line", "Show the next line of this match", NONE + L;
    Note: "Note…", "Put a note on this turn", NONE + M;
    NextMatch: "Next match", "Open the next row of the table of matches", NONE + PageDown;
    PreviousMatch: "Previous match", "Open the row before", NONE + PageUp;
    Improve: "Improve", "Play thousands of games to find edits of the weights that win more";
    Diagnose: "Diagnose", "Find the part of the bot that loses it the most games";
    Test: "Test", "Play the edited weights against the unedited ones and the field";
    Pin: "Pin…", "Require or forbid a command on this turn, whatever the weights", NONE + P;

    Play: "Play or pause", "Animate the match", NONE + Space;
    Next: "Next turn", "One turn on", NONE + ArrowRight;
    Previous: "Previous turn", "One turn back", NONE + ArrowLeft;
    Forward: "Ten turns on", "Ten turns on", SHIFT + ArrowRight;
    Back: "Ten turns back", "Ten turns back", SHIFT + ArrowLeft;
    First: "First turn", "Go to the start", NONE + Home;
    Last: "Last turn", "Go to the last turn, and from there to the final position", NONE + End;
    GoTo: "Go to turn…", "Type a turn's number", COMMAND + G;
    NextMoment: "Next moment", "Jump to the review's first moment, and then down its list", NONE + R;
    PreviousMoment: "Previous moment", "Jump to the moment above in the list", SHIFT + R;
    NextIncident: "Next freeze or death", "Jump to the next freeze, death or other incident", NONE + N;
    PreviousIncident: "Previous freeze or death", "Jump to the incident before", SHIFT + N;
    NextChange: "Next changed move", "Jump to the next command that would differ", NONE + C;
    PreviousChange: "Previous changed move", "Jump to the changed command before", SHIFT + C;
    Clear: "Clear selection", "Let go of the chosen cell, then of the pac", NONE + Escape;

    NextOption: "Next option or branch", "Pick the next option, or the next branch of the search", NONE + ArrowDown;
    PreviousOption: "Previous option or branch", "Pick the one before", NONE + ArrowUp;
    OpenWay: "Open the picked way", "Make the smallest edit that has the pac go the picked way", NONE + E;
    MakeIt: "Make it take the option…", "Search for edits of weights that make the pac choose the picked option", NONE + W;
    ShowSearch: "Search tree", "Open the selected pac's search, or close it", NONE + D;
    OtherSearch: "Shallow or deep search", "Show the other of the two searches", SHIFT + D;
    Unfold: "Unfold or fold the branch", "Show the picked branch's side branches, or hide them", NONE + U;
    TurningBack: "Turning back, in the search", "Show where the shallow search could turn back", SHIFT + U;

    Compare: "Compare lines", "Show this line beside its parent, or stop", NONE + V;
    BoardAlone: "Board alone", "Give the board the whole window, or bring the panels back", NONE + Z;
    ZoomToPac: "Zoom to the pac", "Centre the board on the selected pac", SHIFT + F;
    NextHeat: "Next heat", "Show the next term of the heat", NONE + H;
    ToggleTruth: "Truth or the bot's view", "Show what is behind the fog, or hide it again", NONE + T;
    SwapSide: "Other player", "Look at the match from the other side", NONE + S;
    FitBoard: "Fit the board", "Undo zooming and panning", NONE + F;
    Help: "Keys and symbols", "List the keys, and say what the board shows", NONE + Questionmark;
}

/// For each command that cannot be used now, what the user must do first.
pub struct Obstacles(Vec<Option<&'static str>>);

impl Obstacles {
    pub fn new(shown: &Shown<'_>, library: &Library) -> Self {
        Self(UiCommand::ALL.iter().map(|command| command.obstacle(shown, library)).collect())
    }

    pub fn of(&self, command: UiCommand) -> Option<&'static str> {
        self.0[command as usize]
    }
}

impl UiCommand {
    /// What the user must do first, if this command cannot be used now.
    pub fn obstacle(self, shown: &Shown<'_>, library: &Library) -> Option<&'static str> {
        let Shown { open, what_if, review, .. } = shown;
        let has_truth = open.replay().truth.is_some();
        Some(match self {
            Self::ToggleTruth | Self::SwapSide if !has_truth => {
                "A log holds only what its bot saw. Open a match file or a CodinGame replay"
            }
            Self::PlayOn | Self::PlayOnWithOptions if open.is_at_final_position() => {
                "The match is over. Step back to a turn first"
            }
            Self::PlayOn | Self::PlayOnWithOptions
                if open.replay().observation(shown.cursor.side, shown.cursor.turn).is_none() =>
            {
                "The file lacks the input of this turn. Step to another"
            }
            Self::Review if review.answer.is_complete => "This side has been reviewed",
            Self::ReviewLosses
                if library.table().is_none_or(|table| table.shown_losses().next().is_none()) =>
            {
                "The table of matches shows no loss"
            }
            Self::NextMoment | Self::PreviousMoment if review.moments().is_empty() => {
                "The review has no moment to show"
            }
            Self::MakeIt | Self::OpenWay if !shown.shows_engine() && what_if.bot.is_none() => {
                "Attach your bot first"
            }
            Self::MakeIt | Self::OpenWay if shown.alternative().is_none() => {
                "Pick an option first, with Up and Down"
            }
            Self::NextOption | Self::PreviousOption | Self::ZoomToPac
                if shown.selected_pac().is_none() =>
            {
                "Select a living pac first"
            }
            Self::NextLine | Self::Compare if open.tree().branches().is_empty() => {
                "Play on from a turn first"
            }
            Self::NextMatch | Self::PreviousMatch if library.table().is_none() => {
                "Open the Matches tab on a folder first"
            }
            Self::DetachBot | Self::KeepBaseline if what_if.bot.is_none() => "Attach a bot first",
            Self::Pin if !open.position_edits().is_empty() => "Reset the edited position first",
            Self::Pin if shown.selected_pac().is_none() => "Select a living pac first",
            Self::Undo if !open.document.undoer.has_undo(&shown.undo_step()) => {
                "Nothing has been edited"
            }
            Self::Redo if !open.document.undoer.has_redo(&shown.undo_step()) => {
                "Nothing has been undone"
            }
            Self::ResetWeights if what_if.edits.0.is_empty() => "The weights are as recorded",
            Self::Improve if what_if.engine().table().0.is_empty() => "The bot declares no weights",
            Self::Improve if library.experiments.improve.progress().is_some() => {
                "Wait for the search that is running, or stop it"
            }
            Self::Test | Self::Diagnose if library.experiments.is_diagnosing() => {
                "Wait for the diagnosis that is running, or stop it"
            }
            Self::Diagnose if what_if.is_second_opinion => "Attach the bot first",
            Self::Test if what_if.has_something_to_test() => return None,
            Self::Test if what_if.bot.is_some() => "Edit a weight or rebuild the bot first",
            Self::Test => "Edit a weight first",
            Self::ExportPins if shown.setup.pins.pins.is_empty() => "Pin a turn first",
            Self::NextIncident | Self::PreviousIncident if open.side().incidents.is_empty() => {
                "This side had no incidents"
            }
            Self::NextChange | Self::PreviousChange if shown.changes().next().is_none() => {
                "Edit a weight until a move changes"
            }
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::UiCommand;

    #[test]
    fn no_two_commands_share_a_key() {
        for (index, command) in
            UiCommand::ALL.iter().enumerate().filter(|(_, command)| command.shortcut().is_some())
        {
            assert!(
                UiCommand::ALL[..index].iter().all(|other| other.shortcut() != command.shortcut()),
                "{command:?}"
            );
        }
    }
}
