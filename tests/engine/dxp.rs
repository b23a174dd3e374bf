//! DXP, through the executable on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Child, Output, Stdio};
use std::time::Duration;

use boardcount::draughts::endgame::Tables;
use boardcount::draughts::search::Engine;
use boardcount::draughts::{Board, Colour, Move, Outcome, Variant};
use itertools::Itertools;

use crate::common::{executable, run};
use crate::{one_thread, search};

/// A white king that can take three of four men, in two ways.
const TRIPLE: &str = "BWeeeWeeeeeeeezeeeeeezeeeeeeeeeeezeeeezeeeeeeeeeeeee";

fn request(terms: &str) -> String {
    format!("R01{:32}{terms}", "Test")
}

fn spawn(arguments: &[&str]) -> Child {
    let mut command = executable();
    command.args(["dxp", "--threads", "1", "--depth", "4"]).args(arguments);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A listening engine, and its address.
fn listening() -> (Child, String) {
    let mut child = spawn(&["--listen", "0"]);
    let mut line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.starts_with("listening on 127.0.0.1:"), "{line}");
    (child, line.trim().rsplit(' ').next().unwrap().to_owned())
}

/// A scripted opponent, to which the engine has connected.
struct Peer(BufReader<TcpStream>, Child);

impl Peer {
    fn new(arguments: &[&str]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port().to_string();
        let child = spawn(&[&["--connect", &port], arguments].concat());
        let stream = listener.accept().unwrap().0;
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream), child)
    }

    /// Sends `message` unless it is empty, and checks the start of each answer. Returns the last.
    #[track_caller]
    fn exchange(&mut self, message: &str, answers: &[&str]) -> String {
        if !message.is_empty() {
            self.0.get_ref().write_all(format!("{message}\0").as_bytes()).unwrap();
        }
        let mut text = String::new();
        for expected in answers {
            let mut bytes = Vec::new();
            self.0.read_until(0, &mut bytes).unwrap();
            text = String::from_utf8(bytes).unwrap().trim_end_matches('\0').to_owned();
            assert!(text.starts_with(expected) && text.len() <= 127, "{message:?} got {text:?}, not {expected:?}");
        }
        text
    }

    /// Hangs up, checks that the engine has no more to say, and waits for it.
    fn finish(mut self) -> Output {
        let _ = self.0.get_ref().shutdown(Shutdown::Write);
        let mut rest = String::new();
        let _ = self.0.read_to_string(&mut rest);
        assert_eq!(rest, "");
        self.1.wait_with_output().unwrap()
    }
}

#[test]
fn follows_several_games_with_take_backs_and_chat() {
    let mut peer = Peer::new(&[]);
    assert_eq!(peer.exchange(&format!("E00\0{}", request("Z.50050A")), &["Aboardcount"]).len(), 34);
    peer.exchange("Chello\0M0001322800", &["M"]);
    peer.exchange("B001W", &["K0"]);
    for byte in b"M0001332900\0" {
        peer.0.get_ref().write_all(&[*byte]).unwrap();
    }
    peer.exchange("", &["M"]);
    peer.exchange("B009W", &["K2"]);
    peer.exchange("E20", &["E00"]);

    assert!(peer.exchange(&request(&format!("W000000{TRIPLE}")), &["A", "M"]).ends_with("041503132037"));
    peer.exchange("B001W", &["K0", "M"]);
    peer.exchange("E00", &["E00"]);

    peer.exchange(&request(&format!("Z001000{TRIPLE}")), &["A"]);
    assert!(peer.exchange("M0000041503372013", &["M"]).contains("32"));
    peer.exchange(&request("Z001000BWeeeeeeeeeeeeeeeeeeeeeezeeeeweeeeeeeeeeeeeeeeeeeeee"), &["A"]);
    peer.exchange("M000028190123", &["E10"]);
    peer.exchange("E01", &[]);
    let output = peer.finish();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("chat: hello"));
}

#[test]
fn refuses_bad_messages_and_goes_on() {
    let mut peer = Peer::new(&[]);
    for bad in ["Xyz", "M0000322800", "M00", "E9", &"M".repeat(5000), "Mé"] {
        peer.exchange(bad, &["Cerror: "]);
    }
    assert!(peer.exchange(&request("Z001000A").replace("R01", "R02"), &["A"]).ends_with('1'));
    for terms in ["Q001000A", "Znan000A", "Z001000BWeee", &format!("Z001000BW{}", "w".repeat(50))] {
        assert!(peer.exchange(&request(terms), &["Cerror: ", "A"]).ends_with('2'));
    }
    peer.exchange(&request("Z001001A"), &["A"]);
    for illegal in ["M0000323000", "M0000329900", "M000032280123"] {
        peer.exchange(illegal, &["Cerror: illegal move"]);
    }
    peer.exchange("M0000322800", &["M"]);
    assert!(peer.finish().status.success());
}

#[test]
fn plays_a_match_and_saves_it() {
    let (folder, (follower, address)) = (tempfile::tempdir().unwrap(), listening());
    drop(TcpStream::connect(&address).unwrap());
    let path = folder.path().join("games.pdn");
    let arguments =
        ["--connect", &address, "--initiate", "--games", "4", "--seed", "1", "--json", "--pdn", path.to_str().unwrap()];
    let [ours, theirs] = [spawn(&arguments), follower].map(|child| child.wait_with_output().unwrap());
    assert!(ours.status.success() && theirs.status.success(), "{ours:?} {theirs:?}");
    let score: serde_json::Value = serde_json::from_slice(&ours.stdout).unwrap();
    assert_eq!((&score["games"], &score["wins"]), (&4.into(), &score["losses"]), "equal engines, both colours");

    let pdn = std::fs::read_to_string(path).unwrap();
    let openings: Vec<_> = pdn.lines().filter(|line| line.starts_with("[FEN")).collect();
    assert!(openings.len() == 4 && openings[0] == openings[1] && openings[1] != openings[2]);
    for game in pdn.split("[Event \"DXP game\"]").skip(1) {
        let mut board = Board::new(Variant::default()).unwrap();
        board.play_text(game).unwrap();
        assert!(board.outcome().is_some() || board.history().len() >= 180, "{game}");
    }
}

#[test]
fn an_initiator_wins_by_an_illegal_move_and_reports_a_match_that_is_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    let mut peer = Peer::new(&["--initiate", "--minutes", "0.5", "--pdn", path.to_str().unwrap()]);
    assert!(peer.exchange("", &["R01boardcount"]).contains("Z0.5090BW"));
    peer.exchange(&format!("A{:32}0", "A \"quoted\" name"), &["M"]);
    peer.exchange("M0000015000", &["Cerror: illegal move", "E30"]);
    peer.exchange("E00", &["R01"]);
    let output = peer.finish();
    assert!(output.status.code() == Some(1) && output.stdout.starts_with(b"+1 =0 -0"), "{output:?}");
    assert!(std::fs::read_to_string(path).unwrap().contains(r#"[Black "A \"quoted\" name"]"#));
}

#[test]
fn bad_terms_are_refused_before_connecting() {
    run(&["dxp", "--listen", "0", "--initiate", "--minutes", "12.5"]).assert_refused("12.5 minutes");
    run(&["dxp", "--listen", "0", "--variant", "english"]).assert_refused("50 squares");
    run(&["dxp", "--listen", "port"]).assert_refused("write a port");
}

#[test]
fn a_false_claim_a_late_move_and_a_closed_connection_each_lose_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    let mut peer = Peer::new(&["--initiate", "--games=5", "--minutes=0.02", "--json", "--pdn", path.to_str().unwrap()]);
    let accept = format!("A{:32}0", "Cheat");
    peer.exchange("", &["R01"]);
    peer.exchange(&accept, &["M"]);
    peer.exchange("E20", &["E00", "R01"]);
    peer.exchange(&format!("{accept}\0E30"), &["E00", "R01"]);
    peer.exchange(&accept, &["M", "E30"]);
    peer.exchange("M0000192300\0E00", &["R01"]);
    peer.exchange(&accept, &[]);
    let output = peer.finish();
    let score: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&score["wins"], &score["forfeits"], &score["games"]], [4, 4, 4]);
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("before game 5"));
    let pdn = std::fs::read_to_string(path).unwrap();
    let reasons = pdn.lines().filter_map(|line| line.split_once("forfeited: ")?.1.strip_suffix("\"]"));
    let not_over = "it ended a game that was not over";
    assert_eq!(reasons.collect_vec(), [not_over, not_over, "out of time", "the engine has gone"]);
}

/// "Dämon" in UTF-8 and in Latin-1, padded to the 32 bytes of a name, and how each is shown.
fn names_beyond_ascii() -> [(Vec<u8>, &'static str); 2] {
    let padded = |name: &[u8]| [name, &[b' '; 32][name.len()..]].concat();
    [(padded("Dämon".as_bytes()), "Dämon"), (padded(b"D\xE4mon"), "D\u{FFFD}mon")]
}

#[test]
fn the_width_of_a_name_is_in_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    for ((name, shown), is_initiator) in itertools::iproduct!(names_beyond_ascii(), [false, true]) {
        let mut peer = Peer::new(&["--pdn", path.to_str().unwrap(), "--initiate"][..2 + usize::from(is_initiator)]);
        if is_initiator {
            peer.exchange("", &["R01"]);
            peer.0.get_ref().write_all(&[b"A", &name[..], b"0\0"].concat()).unwrap();
        } else {
            peer.0.get_ref().write_all(&[b"R01", &name[..], b"W001000A\0"].concat()).unwrap();
            assert!(peer.exchange("", &["A"]).ends_with('0'));
        }
        peer.exchange("", &["M"]);
        peer.exchange("E11", &["E01"]);
        peer.finish();
        assert!(std::fs::read_to_string(&path).unwrap().contains(&format!("[Black \"{shown}\"]")));
        std::fs::remove_file(&path).unwrap();
    }
}

#[test]
fn the_time_limit_ends_a_wait_or_a_game_and_keeps_the_game() {
    let waiting = run(&["dxp", "--listen", "0", "--time-limit", "0.2"]);
    assert!(waiting.status == 1 && waiting.stderr.contains("time limit of 200ms"), "{waiting:?}");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    let mut peer = Peer::new(&["--time-limit", "3", "--pdn", path.to_str().unwrap()]);
    peer.exchange(&request("W999000A"), &["A", "M", "E01"]);
    let output = peer.finish();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("time limit"));
    assert!(std::fs::read_to_string(path).unwrap().contains("[Termination \"abandoned\"]"));
}

#[test]
fn a_game_is_played_from_the_tables_under_the_draw_rules() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::open(&folder).unwrap();
    tables.build(Variant::default(), "MvMM".parse().unwrap(), &one_thread()).unwrap();
    let (mut game, mut defender) = (Board::from_fen(Variant::default(), "W:W23:B5,6").unwrap(), Engine::new());
    defender.set_tables(Some(tables));
    let mut peer = Peer::new(&["--tables", folder.path().to_str().unwrap()]);
    peer.exchange(&request(&format!("W001000BWeeeezz{}w{}", "e".repeat(16), "e".repeat(27))), &["A"]);
    let fields = |played: &Move| {
        let captured = played.captured.iter().map(|square| format!("{:02}", square.number())).join("");
        format!("{:02}{:02}{:02}{captured}", played.from.number(), played.to.number(), played.captured.len())
    };
    let mut reply = String::new();
    while game.outcome().is_none() {
        let message = peer.exchange(&reply, &["M"]);
        game.play(game.legal_moves().unwrap().iter().find(|legal| fields(legal) == message[5..]).unwrap()).unwrap();
        if let Some(played) = search(&mut defender, &game, 1).best_move() {
            game.play(&played).unwrap();
            reply = format!("M0000{}", fields(&played));
        }
    }
    assert_eq!((game.outcome(), game.history().len()), (Some(Outcome::Win(Colour::White)), 29));
    peer.finish();
}
