//! The program's `--help`, with its subcommands grouped by job.

use clap::Command;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Look at a match", &["play", "inspect", "review"]),
    ("Try a change", &["play-on", "fix", "check", "inputs"]),
    (
        "Prove it with games",
        &["tune", "diagnose", "test", "arena", "results", "experiments", "field"],
    ),
    ("Submit and connect", &["bundle", "site", "bot", "referee"]),
    ("Look up", &["params", "completions"]),
];

const EXAMPLES: &str = "\
Examples:
  pacscope                                Open the window on a freeze, explained
  pacscope bot.log --turn 23 --pac 1      Open your own log at one decision
  pacscope play --seed 7 --p0 cmd:./bot --p1 champion -o match.json
  pacscope help inspect                   Say more about one subcommand";

/// clap lists subcommands under one heading, so the list is written into its template.
pub fn with_groups(program: Command) -> Command {
    let heading = *program.get_styles().get_header();
    let literal = *program.get_styles().get_literal();
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        template += &format!("\n{heading}{title}:{heading:#}\n");
        for subcommand in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let name = subcommand.get_name();
            let about = subcommand.get_about().cloned().unwrap_or_default();
            template += &format!("  {literal}{name:<12}{literal:#} {about}\n");
        }
    }
    template += &format!("\n{heading}The window:{heading:#}\n");
    program.help_template(template + "{positionals}\n{options}{after-help}").after_help(EXAMPLES)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::GROUPS;
    use crate::cli::Cli;

    #[test]
    fn every_subcommand_is_in_a_group() {
        for subcommand in Cli::command().get_subcommands() {
            let name = subcommand.get_name();
            assert!(GROUPS.iter().any(|(_, names)| names.contains(&name)), "{name}");
        }
    }
}
