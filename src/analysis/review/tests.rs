//! A review adds up, repeats itself, and finds what is there to find.

use super::account::Account;
use crate::analysis::tests::classic_study;
use crate::game::pac::Player;

#[test]
fn the_account_agrees_with_the_referee() {
    let study = classic_study(42);
    let account = Account::new(&study);
    let points: usize = account.pacs.iter().map(|pac| pac.points).sum();
    assert_eq!((account.margin(), points), (10, study.replay.scores()[Player::Red].into()));
}
