//! A board with its stones.

use itertools::Itertools;

use super::svg::{INK, PAPER, Picture, WOOD};
use crate::go::{Board, Point};

const SPACING: usize = 28;
const STONE_RADIUS: usize = 13;
const RING_RADIUS: usize = 4;

impl Board {
    /// The board as an SVG picture. A free point is a bare crossing, and one that is fixed as empty has a small ring.
    pub fn svg(&self) -> String {
        let size = self.size();
        let mut picture = Picture::new((size.width * SPACING) as f64, (size.height * SPACING) as f64);
        let on_board = || (0..size.area()).filter(|index| self.points()[*index] != Point::Off);
        let centre = |index| <[usize; 2]>::from(self.place(index)).map(|place| place * SPACING + SPACING / 2);

        let wood = on_board().map(centre).format_with("", |[x, y], write| {
            write(&format_args!("M{} {}h{SPACING}v{SPACING}h-{SPACING}z", x - SPACING / 2, y - SPACING / 2))
        });
        picture.element(format_args!("<path d=\"{wood}\" fill=\"{WOOD}\"/>"));

        let links = on_board().flat_map(|index| self.neighbours(index).map(move |neighbour| (index, neighbour)));
        let links = links.filter(|(index, neighbour)| index < neighbour && self.points()[*neighbour] != Point::Off);
        let lines = links.format_with("", |(index, neighbour), write| {
            let ([x, y], way) = (centre(index), if neighbour == index + size.width { 'v' } else { 'h' });
            write(&format_args!("M{x} {y}{way}{SPACING}"))
        });
        picture.element(format_args!("<path d=\"{lines}\" stroke=\"{INK}\"/>"));

        for (index, point) in self.points().iter().enumerate() {
            let (radius, fill) = match point {
                Point::Black => (STONE_RADIUS, INK),
                Point::White => (STONE_RADIUS, PAPER),
                Point::Empty => (RING_RADIUS, WOOD),
                Point::Free | Point::Off => continue,
            };
            let [x, y] = centre(index);
            picture.element(format_args!(
                "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{INK}\"/>"
            ));
        }
        picture.finish()
    }
}
