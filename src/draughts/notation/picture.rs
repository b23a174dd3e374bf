//! Drawing a board, as text and as SVG.

use std::fmt::{self, Display, Write};

use itertools::Itertools;

use super::fen_writer::fen;
use super::refusal::refusal;
use crate::draughts::game::Game;
use crate::draughts::geometry::Square;
use crate::draughts::movegen::Budget;
use crate::draughts::position::{Move, Piece};
use crate::draughts::variant::{Colour, Duplicates};
use crate::svg::Svg;
use crate::{Coordinates, Result};

/// The side of a square in pixels.
const SIDE: f64 = 48.0;
/// The width of the margin in which the side to move is shown.
const MARGIN: f64 = 24.0;
const LIGHT_SQUARE: &str = "#f0dfc0";
const DARK_SQUARE: &str = "#8f6844";
const LAST_MOVE_SQUARE: &str = "#a9a04e";
const LAST_ROUTE: &str = "#f5e663";
const CHOSEN_ROUTE: &str = "#35c2f0";
const OUTLINE: &str = "#111";
/// The colours of each side's pieces and of their crowns.
const PIECES: [(&str, &str); 2] = [("#fbf8f1", "#33302c"), ("#26231f", "#f3d27a")];
/// The outline of a crown, from the centre of its piece.
const CROWN: &str = "m-9 7l-2 -13l6.5 5l4.5 -8l4.5 8l6.5 -5l-2 13z";

/// What a [`Picture`] shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct PictureOptions {
    /// Whether to add the squares' numbers or names.
    pub with_names: bool,
    /// Whether to show the board as Black sees it.
    pub flipped: bool,
    /// A legal move whose route is drawn, in place of that of the last move.
    pub route: Option<Move>,
}

/// A board that is ready to be drawn. It prints as SVG, with the side to move and a move's route.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    game: &'a Game,
    options: PictureOptions,
}

/// The board as lines of text, from White's side.
pub(crate) fn diagram(game: &Game, with_names: bool) -> String {
    Picture::plain(game, with_names).diagram()
}

/// The start of `legal` and the squares on which it lands.
fn route_of(game: &Game, legal: &Move) -> Vec<Square> {
    let control = game.control.without_progress();
    let routes = (legal.captured.len() > 1).then(|| game.routes(Duplicates::Drop, Budget::Call(&control)));
    // Where there are too many routes to list, the start, the end and the captured pieces still show the move.
    let route = routes.and_then(|routes| routes.ok()?.into_iter().find(|(found, _)| found == legal));
    [vec![legal.from], route.map_or_else(|| vec![legal.to], |(_, landings)| landings)].concat()
}

impl<'a> Picture<'a> {
    /// A picture from White's side, with the last move.
    pub(crate) fn plain(game: &'a Game, with_names: bool) -> Self {
        Self { game, options: PictureOptions { with_names, ..PictureOptions::default() } }
    }

    pub(crate) fn new(game: &'a Game, options: &PictureOptions) -> Result<Self> {
        match options.route {
            Some(shown) if !game.without_history().try_play(&shown)? => Err(refusal(game, shown.from, shown.to)),
            _ => Ok(Self { game, options: *options }),
        }
    }

    /// Turns a place on the board into its place in the picture, and back.
    fn turned(&self, (x, y): Coordinates) -> Coordinates {
        let size = self.game.grid().size();
        if self.options.flipped { (size.width - 1 - x, size.height - 1 - y) } else { (x, y) }
    }

    /// The board as lines of text: `w` and `b` are men, `W` and `B` kings. The names are a map beside it.
    pub fn diagram(&self) -> String {
        let (game, grid) = (self.game, self.game.grid());
        let width = grid.squares().map(|square| grid.name(square).to_string().len()).max().unwrap_or(1);
        let letter = |piece: Piece| [['w', 'W'], ['b', 'B']][piece.colour as usize][usize::from(piece.is_king)];
        let row = |y| {
            let squares = || (0..grid.size().width).map(move |x| grid.square_at(self.turned((x, y))));
            let mut row = String::new();
            for square in squares() {
                row.extend([' ', square.map_or(' ', |square| game.get(square).map_or('.', letter))]);
            }
            if self.options.with_names {
                row.push_str("   ");
                for name in squares().map(|square| square.map(|square| grid.name(square).to_string())) {
                    let _ = write!(row, " {:>width$}", name.unwrap_or_default());
                }
            }
            row.trim_end().to_owned() + "\n"
        };
        (0..grid.size().height).map(row).collect()
    }

    fn centre(&self, square: Square) -> [f64; 2] {
        let (column, row) = self.turned(self.game.grid().coordinates(square));
        [column, row].map(|line| (line as f64 + 0.5) * SIDE)
    }

    fn draw_square(&self, svg: &mut Svg<'_>, square: Square) -> fmt::Result {
        let [x, y] = self.centre(square).map(|middle| middle - SIDE / 2.0);
        let is_marked = self.game.history().next_back().is_some_and(|last| [last.from, last.to].contains(&square));
        let fill = if is_marked { LAST_MOVE_SQUARE } else { DARK_SQUARE };
        // The outline shows the squares of a board that is played all over.
        svg.rectangle([x, y, SIDE, SIDE], fill).set("stroke", LIGHT_SQUARE).end()?;
        if let Some(piece) = self.game.get(square) {
            draw_piece(svg, piece, self.centre(square))?;
        }
        if self.options.with_names {
            let name = self.game.grid().name(square);
            svg.label([x + 2.0, y + 10.0], "start", "#fff").set("font-size", 10).text(name)?;
        }
        Ok(())
    }

    /// Draws an arrow along the route of `shown`, which is legal in `before`, and a cross on each piece that it captures.
    fn draw_route(&self, svg: &mut Svg<'_>, before: &Game, shown: &Move, colour: &str) -> fmt::Result {
        const HEAD: f64 = 9.0;
        let route = route_of(before, shown).into_iter().map(|square| self.centre(square)).collect_vec();
        let [.., [from_x, from_y], [x, y]] = route[..] else { unreachable!("a route has a start and an end") };
        let heading = (y - from_y).atan2(x - from_x);
        let barb = |turn: f64| [x - HEAD * (heading + turn).cos(), y - HEAD * (heading + turn).sin()].map(f64::round);
        let group = svg.element("g").set("fill", "none").set("stroke", colour).set("stroke-width", 4);
        group.set("stroke-linecap", "round").set("stroke-linejoin", "round").children(|svg| {
            svg.element("polyline").set("class", "route").set("points", points(&route)).end()?;
            svg.element("polyline").set("points", points(&[barb(0.6), [x, y], barb(-0.6)])).end()?;
            shown.captured.iter().map(|square| self.centre(square)).try_for_each(|[x, y]| {
                let cross = [[x - HEAD, y], [x + HEAD, y], [x, y], [x, y - HEAD], [x, y + HEAD]];
                svg.element("polyline").set("points", points(&cross)).set("stroke", "#e0402f").end()
            })
        })
    }

    /// Draws a triangle in the mover's colour, at its end of the margin, which points the way that its men go.
    fn draw_mover(&self, svg: &mut Svg<'_>, [width, height]: [f64; 2]) -> fmt::Result {
        let mover = self.game.mover();
        let is_below = (mover == Colour::White) != self.options.flipped;
        let (base, tip) = if is_below { (height - 4.0, height - MARGIN) } else { (4.0, MARGIN) };
        let corners = [[width + 3.0, base], [width + MARGIN - 3.0, base], [width + MARGIN / 2.0, tip]];
        let triangle = svg.element("polygon").set("points", points(&corners)).set("fill", PIECES[mover as usize].0);
        triangle.set("stroke", OUTLINE).tooltip(format_args!("{mover} to move"))
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, grid) = (self.game, self.game.grid());
        let [width, height] = [grid.size().width, grid.size().height].map(|squares| squares as f64 * SIDE);
        Svg::document(f, [width + MARGIN, height], fen(game), |svg| {
            svg.rectangle([0.0, 0.0, width, height], LIGHT_SQUARE).end()?;
            grid.squares().try_for_each(|square| self.draw_square(svg, square))?;
            match (&self.options.route, game.history.last()) {
                (Some(chosen), _) => self.draw_route(svg, game, chosen, CHOSEN_ROUTE)?,
                (None, Some((before, last))) => self.draw_route(svg, &game.starting_in(*before), last, LAST_ROUTE)?,
                (None, None) => {}
            }
            self.draw_mover(svg, [width, height])
        })
    }
}

fn points(places: &[[f64; 2]]) -> impl Display {
    places.iter().map(|[x, y]| format!("{x},{y}")).join(" ")
}

fn draw_piece(svg: &mut Svg<'_>, piece: Piece, centre @ [x, y]: [f64; 2]) -> fmt::Result {
    let (body, crown) = PIECES[piece.colour as usize];
    svg.circle(centre, 17.0, body).set("stroke", OUTLINE).end()?;
    if piece.is_king {
        svg.element("path").set("d", format_args!("M{x} {y}{CROWN}")).set("fill", crown).end()?;
    }
    Ok(())
}
