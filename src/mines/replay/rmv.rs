//! RMV, the replays of Viennasweeper, in versions 1 and 2 of its specification (github.com/ralokt/rmv_spec).

use super::bytes::Reader;
use super::mouse::{CLASSIC_CELL, Claims, Mouse};
use super::{Action, Replay};
use crate::Result;

pub(super) const MARK: &[u8] = b"*rmv";
/// Version 1 gives the pointer within the window, in which the board starts here.
const VERSION_1_CORNER: [i64; 2] = [12, 56];
/// The codes that end the events.
const LOST: u8 = 15;
const WON: u8 = 16;
const ABANDONED: u8 = 17;

pub(super) fn read(bytes: &[u8]) -> Result<Replay> {
    let mut file = Reader::new(bytes, "RMV replay");
    file.skip(MARK.len())?;
    let version = file.number(2)?;
    if !(1..=2).contains(&version) {
        return Err(file.damaged(format_args!("its version is {version}, but only 1 and 2 are known")));
    }
    // Version 2 names the program, and both give the length of the file.
    file.skip(if version == 1 { 4 } else { 6 })?;
    let result_len = if version == 1 { file.number(2)? } else { 0 };
    let [program_len, player_len, board_len, flags_len, properties_len] = [(); 5].map(|()| file.number(2));
    let extensions_len = if version == 1 { 0 } else { file.number(2)? };
    let (events_len, checksum_len) = (file.number(4)?, file.number(2)?);
    file.skip(result_len + program_len? + player_len?)?;

    let board_end = file.offset + board_len?;
    // The board starts with the time at which it was dealt.
    file.skip(4)?;
    let layout = file.board(0)?;
    if file.offset != board_end {
        return Err(file.damaged("its mines do not fill their section"));
    }
    file.part = "its settings";
    let flags = file.take(flags_len?)?.get(2..).unwrap_or_default();
    let properties = file.take(properties_len?)?;
    let (marks, mode, bbbv, cell_size) = match *properties {
        [marks, _, mode, _, ..] if version == 1 => (marks, mode, None, CLASSIC_CELL),
        [marks, _, mode, _, low, high, size @ 1..=u8::MAX, ..] => {
            (marks, mode, Some(u16::from_be_bytes([high, low])), size)
        }
        _ => return Err(file.damaged("its settings are incomplete")),
    };
    file.skip(extensions_len)?;

    let mut mouse = Mouse::new(layout, cell_size, marks != 0)?;
    flags.as_chunks().0.iter().try_for_each(|&[x, y]| mouse.act(Action::Flag, (x.into(), y.into())))?;
    file.part = "its events";
    let events_start = file.offset;
    let end = read_events(&mut file, &mut mouse, if version == 1 { VERSION_1_CORNER } else { [0; 2] })?;
    (file.offset, file.part) = (events_start, "its checksum");
    file.skip(events_len.saturating_add(checksum_len))?;
    Ok(mouse.finish(Claims { mode: mode.into(), bbbv: bbbv.map(usize::from), is_won: end == WON }))
}

/// Returns the code that ends the events.
fn read_events(file: &mut Reader, mouse: &mut Mouse, [left, top]: [i64; 2]) -> Result<u8> {
    loop {
        match file.byte()? {
            // A change of the clock.
            0 => file.skip(4)?,
            code @ 1..=7 => {
                mouse.milliseconds = file.number(3)? as u64;
                file.skip(1)?;
                mouse.pointer = [file.signed()? - left, file.signed()? - top];
                mouse.follow_code(code)?;
            }
            // A cell changes its face, or the pointer makes a short move. Each press and release gives its own place.
            9..=14 | 18..=28 => file.skip(2)?,
            end @ (LOST | WON | ABANDONED) => return Ok(end),
            code => return Err(file.damaged(format_args!("{code} is no kind of event"))),
        }
    }
}
