//! A stand-in for the site on the loopback address. It plays real games with our referee.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde_json::{json, Value};
use tempfile::TempDir;

use crate::arena::match_runner::Conditions;
use crate::arena::players::player_spec::{play_match, PlayerSpec};
use crate::bot::weights::Weights;
use crate::game::pac::{PerPlayer, Player};
use crate::site::access::{Access, Token};

pub const TOKEN: &str = "cgp_mock0123456789mock0123456789mock0123456789";
pub const RIVAL: &str = "../The Rival\u{1b}[2J";
/// Newest first: running, lost, won, drawn, lost. A page has two of them.
const BATTLES: [(u64, Option<[u8; 2]>); 5] =
    [(15, None), (14, Some([1, 0])), (13, Some([0, 1])), (12, Some([0, 0])), (11, Some([1, 0]))];

pub struct Mock {
    pub access: Access,
    home: TempDir,
    state: Arc<Mutex<State>>,
}

#[derive(Clone)]
pub struct Seen {
    /// Such as `GET /api/v1/games/14?format=json`.
    pub line: String,
    pub token: Option<String>,
    pub body: Value,
    pub time: Instant,
}

#[derive(Default)]
struct State {
    seen: Vec<Seen>,
    /// Whole responses that go out before any usual one.
    scripted: VecDeque<String>,
    /// The log of the test game that was started last.
    test_game: Value,
}

impl Mock {
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let home = TempDir::new().unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let access = Access::of_stand_in(&url, home.path().join("codingame/token")).unwrap();
        let state = Arc::new(Mutex::new(State::default()));
        let shared = state.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let seen = read_request(&stream);
                let response = shared.lock().unwrap().answer(seen);
                // The client hangs up on an answer that is too large.
                let _ = stream.write_all(response.as_bytes());
            }
        });
        Self { access, home, state }
    }

    pub fn signed_in() -> Self {
        let mock = Self::new();
        mock.access.save_token(&Token::new(TOKEN).unwrap()).unwrap();
        mock
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn script(&self, response: String) {
        self.state.lock().unwrap().scripted.push_back(response);
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.state.lock().unwrap().seen.clone()
    }
}

/// `headers` each end in a line end.
pub fn response(status: u16, headers: &str, body: impl ToString) -> String {
    let body = body.to_string();
    let length = body.len();
    format!(
        "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n{body}"
    )
}

fn read_request(stream: &TcpStream) -> Seen {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map(Result::unwrap);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let header = |wanted: &str| {
        let mut fields = head.iter().filter_map(|line| line.split_once(": "));
        fields.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    };
    let mut body = vec![0; header("content-length").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).unwrap();
    Seen {
        line: head[0].trim_end_matches(" HTTP/1.1").to_owned(),
        token: header("authorization").map(|value| value.replace("Bearer ", "")),
        body: serde_json::from_slice(&body).unwrap_or_default(),
        time: Instant::now(),
    }
}

impl State {
    fn answer(&mut self, request: Seen) -> String {
        self.seen.push(request.clone());
        if let Some(scripted) = self.scripted.pop_front() {
            return scripted;
        }
        let (target, query) = request.line.split_once('?').unwrap_or((&request.line, ""));
        let target = target.replace("/api/v1", "").replace("/puzzles/spring-challenge-2020", "");
        let (status, body) = match target.as_str() {
            "POST /auth/device" => (200, device_answer()),
            "POST /auth/token" => (200, json!({ "access_token": TOKEN })),
            _ if request.token.as_deref() != Some(TOKEN) => (401, json!({ "detail": "No token" })),
            "GET /battles" => (200, battles_page(query)),
            "GET /games/11" => (200, game(11, &weak_player())),
            "GET /games/14" => (200, game(14, &weak_player())),
            "GET /games/15" => (422, json!({ "detail": "Still running", "hint": "Wait a little" })),
            "POST /test-games" => {
                let id = request.body["replay_game_id"].as_u64().unwrap();
                self.test_game = game(id, &"champion-1".parse().unwrap());
                let poll_url = "/api/v1/test-games/900";
                (202, json!({ "test_game_id": 900, "status": "running", "poll_url": poll_url }))
            }
            "GET /test-games/900" => {
                (200, json!({ "test_game_id": 900, "status": "done", "log": self.test_game }))
            }
            _ => (404, json!({ "detail": "Not found" })),
        };
        response(status, "", body)
    }
}

fn device_answer() -> Value {
    json!({
        "device_code": "secret", "user_code": "ABCD-1234", "interval": 0, "expires_in": 900,
        "verification_uri_complete": "http://127.0.0.1/device?code=ABCD-1234",
    })
}

fn battles_page(query: &str) -> Value {
    let before = query.split_once("before=").map_or(u64::MAX, |(_, id)| id.parse().unwrap());
    let page: Vec<_> = BATTLES.iter().filter(|(id, _)| *id < before).take(2).collect();
    let battles = page.iter().map(|&&(id, positions)| {
        let [mine, theirs] = positions.map_or([None; 2], |positions| positions.map(Some));
        let players = json!([
            { "position": theirs, "nickname": RIVAL },
            { "position": mine, "nickname": "Ann", "me": true },
        ]);
        json!({ "game_id": id, "done": mine.is_some(), "my_position": mine, "players": players })
    });
    let mut answer = json!({ "battles": battles.collect::<Value>() });
    if let [_, (last, _)] = page[..] {
        answer["next_before"] = (*last).into();
    }
    answer
}

fn weak_player() -> PlayerSpec {
    let weights = Weights { use_speed: false, deep_depth: 0, shallow_depth: 2, ..Weights::CLASSIC };
    PlayerSpec::engine("weak", weights)
}

/// The game of seed `-id`, in which the user has the second seat against `greedy`.
fn game(id: u64, user: &PlayerSpec) -> Value {
    let seed = -(id as i64);
    let rival = "greedy".parse().unwrap();
    let played = play_match(seed, PerPlayer([&rival, user]), &Conditions::default()).unwrap();
    let replay = played.record.clone().rebuild().unwrap();
    let mut frames = vec![json!({ "frame": 0 })];
    for (replies, turn) in played.record.turns.iter().zip(&replay.truth.as_ref().unwrap().turns) {
        let own = &replies[Player::Blue];
        frames.push(json!({ "agent": 0, "stdout": replies[Player::Red].answer }));
        frames.push(json!({ "agent": 1, "stdout": own.answer, "stderr": own.stderr.trim_end() }));
        if turn.report.steps.len() > 1 {
            frames.push(json!({ "agent": 0, "summary": "Only pacs with SPEED can move" }));
        }
    }
    json!({
        "game_id": id,
        "game_options": format!("seed={seed}\nother=1"),
        "agents": [{ "index": 0, "name": RIVAL }, { "index": 1, "name": "Ann", "me": true }],
        "frames": frames,
        "scores": replay.scores().0.map(f64::from),
        "limits": { "requests": { "remaining": 100, "resets_in_seconds": 30 } },
    })
}
