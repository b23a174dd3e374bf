//! `boardcount go`.

use std::path::PathBuf;
use std::time::SystemTime;

use boardcount::go::{self, Board, CountOptions, Point, Sampler};
use boardcount::{Control, Error, ErrorKind, Result, Size};
use itertools::Itertools;
use serde_json::json;

use super::files::{read_text, write_picture};
use super::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the legal positions exactly
    #[command(after_help = "Examples:\n  boardcount go count 13x13\n  boardcount go count --diagram corner.txt\n  \
        boardcount go count 15x15 --memory 16G --checkpoint run15")]
    Count(Count),
    /// Estimate the legal positions of a board too large to count
    Estimate {
        /// The board's size, like 19x19
        #[arg(value_name = "WxH")]
        size: Size,
    },
    /// Count the legal positions by number of stones
    Stones {
        #[command(flatten)]
        board: BoardSource,
        /// Also draw a bar chart
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
    },
    /// Each point's probability of being empty, black or white
    Occupancy {
        #[command(flatten)]
        board: BoardSource,
        /// Also draw heat maps
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
    },
    /// Draw legal positions, exactly uniformly
    Sample(Sample),
    /// Tell whether a position is legal
    Legal {
        /// A diagram: . empty, X black, O white, # off the board
        file: PathBuf,
    },
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct BoardSource {
    /// The size of a board with no fixed points, like 9x9
    #[arg(value_name = "WxH")]
    size: Option<Size>,
    /// A board as text: ? free, . empty, X black, O white, # off the board
    #[arg(long, value_name = "FILE")]
    diagram: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Count {
    #[command(flatten)]
    board: BoardSource,
    /// Save the count's state in this folder, and resume from there
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,
    /// Confirm the count by another sweep, modulo a further prime
    #[arg(long)]
    verify: bool,
    /// Also find the "max number of border states" of Farnebäck's program, with W as the border (slow)
    #[arg(long, conflicts_with = "diagram")]
    border_states: bool,
    /// Only say what memory and time the count would take
    #[arg(long, conflicts_with = "border_states")]
    dry_run: bool,
    /// Share the count among the ranks that mpiexec started; --memory and --threads are then for each rank
    #[arg(long, conflicts_with = "border_states")]
    mpi: bool,
}

#[derive(clap::Args)]
pub struct Sample {
    #[command(flatten)]
    board: BoardSource,
    /// How many positions to draw
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same positions [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// Print SGF games in the place of diagrams
    #[arg(long)]
    sgf: bool,
}

impl BoardSource {
    fn read(&self) -> Result<Board> {
        match (&self.diagram, self.size) {
            (Some(path), _) => read_diagram(path),
            (None, size) => Board::new(size.expect("clap requires a size or a diagram")),
        }
    }
}

fn read_diagram(path: &std::path::Path) -> Result<Board> {
    read_text(path)?.parse().map_err(|error: Error| error.at(path.display()))
}

pub fn run(command: Command, session: &Session) -> Result<()> {
    match command {
        Command::Count(arguments) => {
            session.on_cluster(arguments.mpi, |control, output| count(arguments, control, output))
        }
        Command::Estimate { size } => estimate(size, session),
        Command::Stones { board, svg } => stones(&board.read()?, svg, session),
        Command::Occupancy { board, svg } => occupancy(&board.read()?, svg, session),
        Command::Sample(arguments) => sample(arguments, session),
        Command::Legal { file } => legal(&read_diagram(&file)?, session),
    }
}

fn count(arguments: Count, control: &Control, output: Option<&Session>) -> Result<()> {
    let board = control.cluster().together(|| arguments.board.read())?;
    let mut options = CountOptions::default();
    (options.checkpoint, options.verify) = (arguments.checkpoint, arguments.verify);
    let with_hint = |error: Error| match (error.kind(), arguments.board.size) {
        (ErrorKind::OutOfMemory | ErrorKind::InvalidArgument, Some(size)) if go::estimate(size).is_ok() => {
            Error::new(error.kind(), format!("{error}; `boardcount go estimate {size}` gives an estimate"))
        }
        _ => error,
    };
    if arguments.dry_run {
        let forecast = go::forecast(&board, &options, control).map_err(with_hint)?;
        let json = || json!({ "memory": forecast.memory.0, "seconds": forecast.seconds, "sweeps": forecast.sweeps });
        return output.map_or(Ok(()), |session| session.report(json, || forecast));
    }
    let border_states = arguments.border_states.then(|| go::border_states(board.size(), control)).transpose()?;
    let count = go::count_with(&board, &options, control).map_err(with_hint)?;
    let Some(session) = output else { return Ok(()) };
    let mut fields = vec![
        ("legal", json!(count.legal.to_string())),
        ("illegal", json!(count.illegal.to_string())),
        ("fraction", json!(count.fraction().to_string())),
    ];
    fields.extend(border_states.map(|states| ("border_states", json!(states))));
    fields.extend(arguments.verify.then(|| ("verified", json!(true))));
    let width = fields.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let line = |(name, value): &(&str, serde_json::Value)| {
        format!("{:width$}  {}", name.replace('_', " "), value.to_string().trim_matches('"'))
    };
    session.report(|| fields.iter().cloned().collect(), || fields.iter().map(line).join("\n"))
}

fn estimate(size: Size, session: &Session) -> Result<()> {
    let estimate = go::estimate(size)?;
    let (legal, fraction) = (format!("{:.8}", estimate.legal), format!("{:.8}", estimate.fraction));
    session.report(
        || json!({ "estimate": true, "legal": legal, "fraction": fraction }),
        || format!("An estimate from an asymptotic formula, not a count:\nlegal     about {legal}\nfraction  about {fraction}"),
    )
}

fn stones(board: &Board, svg: Option<PathBuf>, session: &Session) -> Result<()> {
    let table = go::count_by_stones(board, &session.control())?;
    if write_picture(svg.as_deref(), session, || table.to_svg())? {
        return Ok(());
    }
    let counts: Vec<_> = table.counts().iter().map(ToString::to_string).collect();
    let text = || {
        let rows = table.shares().zip(&counts).enumerate();
        let rows = rows.map(|(stones, (share, count))| format!("{stones:6}  {:12}  {count}", format!("{share:.4}")));
        format!("stones  share         legal\n{}\n   all                {}", rows.format("\n"), table.total())
    };
    session.report(|| json!({ "legal": table.total().to_string(), "by_stones": counts }), text)
}

fn occupancy(board: &Board, svg: Option<PathBuf>, session: &Session) -> Result<()> {
    let occupancy = go::occupancy(board, &session.control())?;
    if write_picture(svg.as_deref(), session, || occupancy.to_svg())? {
        return Ok(());
    }
    let layer = |colour: usize| {
        let points = occupancy.probabilities().iter().zip(board.points());
        points.map(move |(probabilities, point)| (*point != Point::Off).then_some(probabilities[colour]))
    };
    let Size { width, height } = board.size();
    let json = || {
        let [empty, black, white] = [0, 1, 2].map(|colour| layer(colour).collect_vec());
        json!({ "width": width, "height": height, "empty": empty, "black": black, "white": white })
    };
    let table = |(colour, name)| {
        let cell =
            |probability: Option<f64>| probability.map_or("      #".into(), |value| format!("{:7.3}", 100.0 * value));
        let cells = layer(colour).map(cell).collect_vec();
        format!("{name} (%)\n{}", cells.chunks(width).map(|row| row.join(" ")).format("\n"))
    };
    session.report(json, || ["empty", "black", "white"].into_iter().enumerate().map(table).join("\n\n"))
}

fn sample(arguments: Sample, session: &Session) -> Result<()> {
    let (board, control) = (arguments.board.read()?, session.control());
    if arguments.sgf {
        // A board that SGF cannot hold is refused before any work.
        board.to_sgf()?;
    }
    let fresh_seed = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64);
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let (mut sampler, mut samples) = (Sampler::new(&board, seed)?, Vec::new());
    if arguments.seed.is_none() && !session.wants_json() {
        session.tell(format_args!("seed {seed}"));
    }
    for index in 0..arguments.count {
        let position = sampler.draw(&control)?;
        let text = if arguments.sgf { position.to_sgf()? } else { position.to_string() };
        if session.wants_json() {
            samples.push(text);
        } else {
            session.print(format_args!("{}{text}", if index > 0 && !arguments.sgf { "\n" } else { "" }))?;
        }
    }
    if session.wants_json() { session.print(json!({ "seed": seed, "samples": samples })) } else { Ok(()) }
}

fn legal(board: &Board, session: &Session) -> Result<()> {
    let dead = board.dead_stone();
    let text = || match dead {
        Some((x, y)) => format!("illegal: the group at ({x}, {y}) has no liberty"),
        None if board.free_points() > 0 => "legal for some choice of the free points".into(),
        None => "legal".into(),
    };
    session.report(|| json!({ "legal": dead.is_none(), "dead_stone": dead }), text)
}
