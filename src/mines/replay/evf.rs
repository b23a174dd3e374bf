//! EVF, the replays of Metasweeper, in versions 0 to 4 of its specification (github.com/eee555/ms-toollib).

use super::bytes::Reader;
use super::mouse::{Button, Claims, Mouse};
use super::{Action, Replay};
use crate::mines::board::Board;
use crate::mines::game::layout;
use crate::{Result, Size};

const LATEST_VERSION: u8 = 4;
/// Bits of the summary, and of the settings.
const COMPLETED: u8 = 128;
const TRANSCODED: u8 = 8;
const NO_QUESTION_MARKS: u8 = 128;
/// Before version 4, a checksum has this many bytes.
const OLD_CHECKSUM_BYTES: usize = 32;

pub(super) fn is_marked(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|&version| version <= LATEST_VERSION)
}

pub(super) fn read(bytes: &[u8]) -> Result<Replay> {
    let mut file = Reader::new(bytes, "EVF replay");
    let [version, summary] = file.array()?;
    let settings = if version >= 3 { file.byte()? } else { NO_QUESTION_MARKS };
    let (height, width, mines, cell_size) = (file.number(1)?, file.number(1)?, file.number(2)?, file.byte()?);
    if cell_size == 0 {
        return Err(file.damaged("its cells have no size"));
    }
    let claims = Claims { mode: file.number(2)?, bbbv: Some(file.number(2)?), is_won: summary & COMPLETED != 0 };
    if version < LATEST_VERSION {
        // The time, and then the program, three names, the start, the end, the country and later the device.
        file.skip(3)?;
        file.skip_texts(if version < 2 { 7 } else { 8 })?;
    } else {
        // The time, the country, the start and the end; the program, perhaps two about a transcoder, and three names.
        file.skip(4 + 2 + 8 + 8)?;
        file.skip_texts(if summary & TRANSCODED == 0 { 4 } else { 6 })?;
        file.skip_counted(2)?;
    }
    let layout = read_mines(&mut file, Size::new(width, height), mines)?;
    // Some games that Metasweeper recorded itself lack the bit, though their right clicks set no question marks.
    let has_question_marks = settings & NO_QUESTION_MARKS == 0 && summary & TRANSCODED != 0;
    let mut mouse = Mouse::new(layout, cell_size, has_question_marks)?;
    file.part = "its events";
    if version < LATEST_VERSION { read_old_events(&mut file, &mut mouse) } else { read_events(&mut file, &mut mouse) }?;
    Ok(mouse.finish(claims))
}

fn read_mines(file: &mut Reader, size: Size, mines: usize) -> Result<Board> {
    file.part = "its mines";
    let layout = layout::from_bitmap(size, file.take(size.area().div_ceil(8))?).map_err(|cause| file.damaged(cause))?;
    match layout.mines() {
        Some(found) if found != mines => Err(file.damaged(format_args!("it has {found} mines, but states {mines}"))),
        _ => Ok(layout),
    }
}

fn read_old_events(file: &mut Reader, mouse: &mut Mouse) -> Result<()> {
    loop {
        match file.byte()? {
            0 => {
                file.part = "its checksum";
                return file.skip(OLD_CHECKSUM_BYTES);
            }
            255 => return Ok(()),
            code => {
                mouse.milliseconds = file.number(3)? as u64;
                mouse.pointer = [file.signed()?, file.signed()?];
                follow(code, file, mouse)?;
            }
        }
    }
}

/// In version 4, each event gives its time and place as changes.
fn read_events(file: &mut Reader, mouse: &mut Mouse) -> Result<()> {
    let metric_names = file.number(2)?;
    file.skip_texts(metric_names)?;
    loop {
        let code = file.byte()?;
        if code == 0 {
            file.part = "its checksum";
            return file.skip_counted(2);
        }
        mouse.milliseconds += file.number(if code == 255 { 2 } else { 1 })? as u64;
        match code {
            // A change in the state of the game, or a pause.
            81..=99 | 255 => {}
            // A cell changes its face.
            100..=121 => file.skip(2)?,
            // A metric's index, and its value as a number or a text.
            200 => file.skip(2 + 8)?,
            201 => file.skip(2).and_then(|()| file.skip_texts(1))?,
            _ => {
                mouse.pointer = [mouse.pointer[0] + file.signed()?, mouse.pointer[1] + file.signed()?];
                follow(code, file, mouse)?;
            }
        }
    }
}

fn follow(code: u8, file: &Reader, mouse: &mut Mouse) -> Result<()> {
    match code {
        1..=7 => mouse.follow_code(code),
        // A flag that was set before the game began.
        8 => mouse.place().map_or(Ok(()), |place| mouse.act(Action::Flag, place)),
        // The second button of a chord goes down.
        9 => mouse.set(Button::Left, true).and_then(|()| mouse.set(Button::Right, true)),
        10..=12 => {
            let button = [Button::Left, Button::Right, Button::Middle][usize::from(code - 10)];
            mouse.set(button, !mouse.is_down(button))
        }
        _ => Err(file.damaged(format_args!("{code} is no kind of event"))),
    }
}
