//! `boardcount dxp`.

use std::path::PathBuf;
use std::time::Duration;

use boardcount::Result;
use boardcount::draughts::search::Limits;
use boardcount::draughts::{Board, Variant};
use boardcount::protocol::dxp::{DxpContestant, Event, Player};
use boardcount::protocol::matches::{EngineContestant, Match, MatchScore, Openings, Record, Referee, TimeControl};

use super::draughts::matches::log::{Log, score_json, show_event};
use super::draughts::matches::socket::{Endpoint, parse_address};
use super::engine::EngineArguments;
use super::options::{fresh_seed, parse_seconds};
use super::session::Session;

/// The random plies of an opening.
const OPENING_PLIES: u32 = 4;
const EVENT: &str = "DXP game";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("connection").required(true))]
pub struct Arguments {
    /// Wait for the other program on this port. HOST is 127.0.0.1 unless given; the usual port is 27531
    #[arg(long, group = "connection", value_name = "[HOST:]PORT", value_parser = parse_address)]
    listen: Option<String>,
    /// Call the other program
    #[arg(long, group = "connection", value_name = "[HOST:]PORT", value_parser = parse_address)]
    connect: Option<String>,
    /// Wait for another connection when one ends
    #[arg(long, conflicts_with_all = ["connect", "initiate"])]
    keep_listening: bool,
    /// The rules, on 10x10. DXP does not tell them to the other program
    #[arg(long, value_name = "NAME", default_value = "international")]
    variant: Variant,
    /// Append the games to this file [default: match.pdn with --initiate]
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Search at most this deep
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Think at most this long about a move
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    move_time: Option<Duration>,
    #[command(flatten)]
    terms: MatchArguments,
    #[command(flatten)]
    engine: EngineArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Match")]
struct MatchArguments {
    /// Ask for the games, instead of following
    #[arg(long)]
    initiate: bool,
    /// The number of games; each opening is played with both colours
    #[arg(long, requires = "initiate", value_name = "N", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Each side's time for a game, like 5 or 0.12
    #[arg(long, requires = "initiate", value_name = "M", default_value = "1", value_parser = parse_minutes)]
    minutes: Duration,
    /// A side forfeits when it is this far past its clock [default: a hundredth of the clock, and at least 0.1]
    #[arg(long, requires = "initiate", value_name = "SECONDS", value_parser = parse_seconds)]
    margin: Option<Duration>,
    /// The moves after which a game is drawn; 0 for no limit
    #[arg(long, requires = "initiate", value_name = "N", default_value_t = 90)]
    moves: u32,
    /// Draw when both sides have a king and at most three pieces, after this many plies without capture or crowning
    #[arg(long, requires = "initiate", value_name = "PLIES")]
    quiet_draw: Option<u32>,
    /// Decides the openings [default: a fresh one]
    #[arg(long, requires = "initiate", value_name = "S")]
    seed: Option<u64>,
}

fn parse_minutes(text: &str) -> Result<Duration, &'static str> {
    parse_seconds(text).ok().and_then(|time| time.checked_mul(60)).ok_or("write a number of minutes, like 5 or 0.12")
}

pub fn run(arguments: Arguments, session: &Session) -> Result<()> {
    let mut score = MatchScore::default();
    let played = match arguments.terms.initiate {
        true => initiate(arguments, &mut score, session),
        false => follow(arguments, &mut score, session),
    };
    let is_refused = played.as_ref().is_err_and(|error| super::exit_status(error.kind()) == 2);
    if score.games() > 0 || (session.wants_json() && !is_refused) {
        session.report(|| score_json(&score), || format!("{score}, in {} games", score.games()))?;
    }
    played
}

impl Arguments {
    fn limits(&self) -> Limits {
        Limits { depth: self.depth, time: self.move_time, ..Limits::default() }
    }
}

fn follow(arguments: Arguments, score: &mut MatchScore, session: &Session) -> Result<()> {
    let engine = arguments.engine.engine(fresh_seed())?;
    let mut player = Player::new(arguments.variant, engine, arguments.limits(), &session.control())?;
    let log = Log::new(arguments.pdn, EVENT, session)?;
    let endpoint = Endpoint::new(arguments.listen, arguments.connect, session)?;
    let mut observer = |event: Event<'_>| {
        show_event(event, session);
        let Event::Game(record) = event else { return Ok(()) };
        score.add(record);
        log.note_game(record, &score)
    };
    loop {
        let mut link = endpoint.link(None, &mut observer, session)?;
        player.follow(&mut link)?;
        if !endpoint.is_listening() || !(link.closed_unused() || arguments.keep_listening) {
            return Ok(());
        }
    }
}

fn initiate(arguments: Arguments, score: &mut MatchScore, session: &Session) -> Result<()> {
    let MatchArguments { games, minutes: time, margin, moves, quiet_draw, seed, .. } = arguments.terms;
    let (clock, move_limit) = (Some(TimeControl { time, ..TimeControl::default() }), (moves != 0).then_some(moves));
    // Each move's way over a network counts against the clock, and a long game has many.
    let margin = margin.unwrap_or(Match::default().margin.max(time / 100));
    let terms = Match { games, clock, margin, move_limit, quiet_draw, ..Match::default() };
    DxpContestant::check(&arguments.variant, &terms)?;
    let (start, seed) = (Board::new(arguments.variant)?, seed.unwrap_or_else(fresh_seed));
    let (mut engine, control) = (arguments.engine.engine(seed)?, session.control().without_progress());
    engine.prepare(&start, &control)?;
    let mut own = EngineContestant::new(engine, arguments.limits());
    let log = Log::new(arguments.pdn.or(Some("match.pdn".into())), EVENT, session)?;
    let endpoint = Endpoint::new(arguments.listen, arguments.connect, session)?;
    let note_game = |record: &Record, score: &MatchScore| log.note_game(record, score);
    loop {
        let observer = |event: Event<'_>| {
            show_event(event, session);
            Ok(())
        };
        let mut opponent = DxpContestant::new(endpoint.link(None, observer, session)?);
        let referee = Referee::new(terms, Openings::generated(start.clone(), OPENING_PLIES, seed), &note_game)?;
        // Ctrl-C must end the match and not the process, so that the score is printed.
        session.catch_interrupt();
        let played = referee.play([&mut own, &mut opponent], &control);
        *score = referee.score();
        if !endpoint.is_listening() || !opponent.link().closed_unused() {
            return played;
        }
    }
}
