//! MVF, the replays of Minesweeper Clone. The format has no specification; the RAWVF project's parser describes it.
//!
//! A record gives the state of the buttons, not what changed. From version 0.97 on, its bits are shuffled by a key.

use itertools::Itertools;

use super::Replay;
use super::bytes::Reader;
use super::mouse::{Button, CLASSIC_CELL, Claims, Mouse};
use crate::Result;

pub(super) const MARK: &[u8] = b"\x11\x4d";
/// Files before 0.97 have no mark, and start with one of these boards.
const OLD_STARTS: [[u8; 4]; 3] = [[8, 8, 0, 10], [16, 16, 0, 40], [30, 16, 0, 99]];
/// The last digit of the version stands here.
const VERSION_OFFSET: usize = 27;
/// In the later versions, the pointer counts from this far outside the board.
const MARGIN: i64 = 32;

pub(super) fn is_marked(bytes: &[u8]) -> bool {
    bytes.starts_with(MARK) || OLD_STARTS.iter().any(|start| bytes.starts_with(start))
}

pub(super) fn read(bytes: &[u8]) -> Result<Replay> {
    let mut file = Reader::new(bytes, "MVF replay");
    if !bytes.starts_with(MARK) {
        return read_unshuffled(&mut file, bytes);
    }
    file.skip(VERSION_OFFSET)?;
    let is_2006 = match file.byte()? {
        b'5' | b'8' => false,
        b'6' | b'7' => true,
        _ => return Err(file.damaged("it has no known version")),
    };
    // The rest of the title, the date, the level, the mode and the time.
    file.skip(if is_2006 { 43 + 12 } else { 46 + 12 })?;
    let bbbv = if is_2006 { None } else { Some(file.number(2)?) };
    // Counts of clicks.
    file.skip(if is_2006 { 0 } else { 8 })?;
    let has_question_marks = file.byte()? != 0;
    let mut mouse = Mouse::new(file.board(1)?, CLASSIC_CELL, has_question_marks)?;

    file.part = "its events";
    file.skip_counted(1)?;
    let record_len = if is_2006 { 6 } else { 5 };
    let order = bit_order(file.number(2)? as f64, record_len);
    for _ in 0..file.number(3)? {
        let record = file.take(record_len)?;
        let bit = |&place: &usize| i64::from(record[place / 8] >> (place % 8) & 1);
        let field = |bits: std::ops::Range<usize>| order[bits].iter().rfold(0, |field, place| field << 1 | bit(place));
        (mouse.pointer, mouse.milliseconds) = if is_2006 {
            ([field(14..25) - MARGIN, field(3..14) - MARGIN], field(25..47) as u64)
        } else {
            ([field(12..21), field(3..12)], (1000 * field(28..38) + 10 * field(21..28)) as u64)
        };
        set_buttons(&mut mouse, [2, 0, 1].map(|bit| field(bit..bit + 1) == 1))?;
    }
    Ok(mouse.finish(Claims { bbbv, ..Claims::default() }))
}

/// Where each bit of a record is stored. The key gives each place a decimal digit, and the places are sorted by those.
fn bit_order(key: f64, record_len: usize) -> Vec<usize> {
    let (a, b) = (key.sqrt(), (key + 1000.0).sqrt());
    let (c, d) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    let values = [(c + 1000.0).cos(), b.sqrt().sin(), c.cos(), (a.sqrt() + 1000.0).sin(), d.cos(), d.sin()];
    let digits = values.map(|value| format!("{:08}", (value.abs() * 1e8).round() as u32)).concat();
    (0..8 * record_len).sorted_by_key(|&place| digits.as_bytes()[place]).collect()
}

/// Presses and releases the left, the right and the middle button, until each is as `are_down` says.
fn set_buttons(mouse: &mut Mouse, are_down: [bool; 3]) -> Result<()> {
    for (button, is_down) in [Button::Left, Button::Right, Button::Middle].into_iter().zip(are_down) {
        if mouse.is_down(button) != is_down {
            mouse.set(button, is_down)?;
        }
    }
    Ok(())
}

/// Reads a file from before 0.97. Only its final time, near its end, tells where the events stop.
fn read_unshuffled(file: &mut Reader, bytes: &[u8]) -> Result<Replay> {
    let layout = file.board(0)?;
    let [question_marks, _] = file.array()?;
    let mut mouse = Mouse::new(layout, CLASSIC_CELL, question_marks != 0)?;
    let events_len = file.rest().len().checked_sub(trailer_len(bytes));
    let Some((events, &[high, low, hundredths, ..])) = events_len.map(|len| file.rest().split_at(len)) else {
        return Err(file.damaged("it is too long for an MBF board, and too short for a replay"));
    };
    let final_time = 1000 * u64::from(u16::from_be_bytes([high, low])) + 10 * u64::from(hundredths);
    for &[seconds, hundredths, buttons, x_high, x_low, y_high, y_low, _] in events.as_chunks().0 {
        let time = 1000 * u64::from(seconds) + 10 * u64::from(hundredths);
        if !(mouse.milliseconds..=final_time).contains(&time) {
            break;
        }
        mouse.milliseconds = time;
        mouse.pointer = [[x_high, x_low], [y_high, y_low]].map(|bytes| i16::from_be_bytes(bytes).into());
        set_buttons(&mut mouse, [1, 4, 2].map(|bit| buttons & bit != 0))?;
    }
    // The release that ends the game is not recorded.
    set_buttons(&mut mouse, [false; 3])?;
    // These files have no lengths or marks, so only a game that does not end shows that one was cut short.
    if !mouse.is_game_over() {
        file.offset = bytes.len();
        return Err(file.damaged("its events stop before the game ends"));
    }
    Ok(mouse.finish(Claims::default()))
}

/// The bytes from the final time on: with a name and a checksum in 0.96, with a name in 0.76, and else with neither.
fn trailer_len(bytes: &[u8]) -> usize {
    let from_end = |distance: usize| &bytes[bytes.len().saturating_sub(distance)..];
    if ![1, 22].iter().any(|&distance| from_end(distance).first().is_some_and(u8::is_ascii_digit)) {
        125
    } else if from_end(13).starts_with(b"   ") {
        113
    } else {
        13
    }
}
