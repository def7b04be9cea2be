//! CodinGame from the File menu: signing in, fetching losses, and rematches.

use std::path::PathBuf;

use anyhow::{ensure, Context, Result};

use super::Control;
use crate::analysis::words::count;
use crate::app::action::{Action, Job, PlayedBranch, SiteAction};
use crate::app::model::dialog::Dialog;
use crate::app::model::document::annotations::{Branch, LineId};
use crate::app::model::document::stored_line::StoredLine;
use crate::replay::read::codingame::api::game_id;
use crate::site::access::Access;
use crate::site::battles::{fetch, last_losses, USUAL_BATTLES};
use crate::site::client::Client;
use crate::site::login::Login;
use crate::site::rematch::{Code, Rematch, LINE_NAME};
use crate::support::progress::Progress;
use crate::support::text::read_exact_text;

impl Control {
    pub(super) fn apply_to_site(&mut self, action: SiteAction) -> Result<()> {
        let access = self.site_access()?;
        let needs_token = matches!(action, SiteAction::FetchLosses | SiteAction::Rematch(_));
        if needs_token && !matches!(access.token(), Ok(Some(_))) {
            self.dialog = None;
            self.jobs.replace(Job::Site, move |progress| {
                let login = Login::begin(&access, progress)?;
                Ok(vec![Action::Site(SiteAction::AwaitApproval(login, Box::new(action)))])
            });
            return Ok(());
        }
        match action {
            SiteAction::AwaitApproval(login, then) => self.await_approval(access, login, *then),
            SiteAction::FetchLosses => self.fetch_losses(access)?,
            SiteAction::Rematch(source) => self.start_rematch(access, source)?,
            SiteAction::SignedIn(then) => {
                self.dialog.take_if(|dialog| matches!(dialog, Dialog::SignIn { .. }));
                self.apply_to_site(*then)?;
            }
            SiteAction::SignOut if access.remove_token()? => self.tell("Signed out of CodinGame"),
            SiteAction::SignOut => self.tell("You were not signed in"),
        }
        Ok(())
    }

    /// Tests name a stand-in, and without one they must not reach the real site.
    fn site_access(&self) -> Result<Access> {
        if let Some(access) = &self.site {
            return Ok(access.clone());
        }
        ensure!(!cfg!(test), "there is no stand-in for the site");
        Access::from_environment()
    }

    fn await_approval(&mut self, access: Access, login: Login, then: SiteAction) {
        let address = login.address.clone();
        self.dialog = Some(Dialog::SignIn { address, code: login.user_code.clone() });
        self.jobs.replace(Job::Site, move |progress| {
            Ok(match login.finish(&access, progress) {
                Ok(()) => vec![Action::Site(SiteAction::SignedIn(Box::new(then)))],
                Err(error) => vec![Action::CloseDialog, Action::Fail(error)],
            })
        });
    }

    fn folder_for_games(&self, name: &str) -> Result<PathBuf> {
        Ok(self.config.as_ref().context("there is no folder to keep the games in")?.join(name))
    }

    fn fetch_losses(&mut self, access: Access) -> Result<()> {
        let folder = self.folder_for_games("losses")?;
        self.jobs.enqueue(Job::Site, None, move |progress| {
            let mut client = Client::signed_in(&access, progress)?;
            let losses = last_losses(&mut client, USUAL_BATTLES)?;
            if losses.is_empty() {
                return Ok(vec![Action::Tell("There is no loss among your last battles".into())]);
            }
            let fetched = fetch(&mut client, &losses, &folder)?;
            let mut actions = Vec::new();
            if let Some(first) = fetched.files.first() {
                actions.push(Action::OpenPaths(vec![first.clone()]));
                actions.push(Action::List(fetched.files));
            }
            if let Some(first) = fetched.problems.first() {
                let missing = count(fetched.problems.len(), "game");
                actions.push(Action::Tell(format!("{missing} could not be fetched: {first}")));
            }
            Ok(actions)
        });
        Ok(())
    }

    /// Asks for the code to send, if the open match is a game from the site.
    pub(super) fn offer_rematch(&mut self) {
        let document = &self.state.open.document;
        let file = document.source.path().map(PathBuf::from);
        self.jobs.enqueue(Job::Site, Some(document.id), move |_| {
            game_on_site(file)?;
            Ok(vec![Action::ShowDialog(Dialog::Rematch(String::new()))])
        });
    }

    /// With no `source`, the built-in engine plays with the weights on the sliders.
    fn start_rematch(&mut self, access: Access, source: Option<PathBuf>) -> Result<()> {
        let what_if = self.state.what_if();
        ensure!(source.is_some() || what_if.bot.is_none(), "name your bot's source file");
        let values = what_if.version.values;
        let folder = self.folder_for_games("rematches")?;
        let open = &self.state.open;
        let file = open.document.source.path().map(PathBuf::from);
        let parent = open.tree().handle(LineId::ORIGINAL);
        let ancestors = open.tree().annotations.ancestry(LineId::ORIGINAL);
        self.dialog = None;
        self.jobs.enqueue(Job::Site, Some(open.document.id), move |progress| {
            let id = game_on_site(file)?;
            let code = match &source {
                Some(path) => Code::of_file(path, None)?,
                None => Code::of_engine(&values.to_weights())?,
            };
            let original = parent.study()?;
            let original = &original.side(Default::default()).study.replay;
            let mut client = Client::signed_in(&access, progress)?;
            let rematch = Rematch::play(&mut client, id, original, &code, &folder)?;
            let warning = rematch.warnings().into_iter().next();
            let stored = StoredLine::new(parent, &rematch.replay)?;
            let line = stored.study_from(rematch.replay);
            let branch = Branch::new(LineId::ORIGINAL, LINE_NAME.to_owned(), values, stored);
            let added = Action::AddBranch(Box::new(PlayedBranch { branch, line, ancestors }));
            let told = warning.map(|warning| Action::Tell(format!("Note: {warning}")));
            Ok([added].into_iter().chain(told).collect())
        });
        Ok(())
    }
}

/// The site's number for the game in `file`.
fn game_on_site(file: Option<PathBuf>) -> Result<u64> {
    let text = file.and_then(|file| read_exact_text(&file, &Progress::default()).ok());
    let id = text.as_deref().and_then(game_id);
    id.context("open one of your games from File > My losses on CodinGame first")
}
