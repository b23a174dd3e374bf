//! AVF, the replays of Minesweeper Arbiter. The format has no specification; the RAWVF project's parser describes it.

use super::Replay;
use super::bytes::Reader;
use super::mouse::{Button, CLASSIC_CELL, Claims, Mouse};
use crate::{Result, Size};

/// The byte that gives the level.
const LEVEL_OFFSET: usize = 5;
/// Two bytes before the summary, this says that question marks are on.
const QUESTION_MARKS_ON: u8 = 17;
/// The first bytes of an event: its kind, the high byte of x, and the low byte of its second.
const EVENT_START: usize = 3;

pub(super) fn is_marked(bytes: &[u8]) -> bool {
    // The first byte is the version, such as 52 for 0.52.
    matches!(bytes.get(LEVEL_OFFSET), Some(3..=6)) && (bytes[0] > 30 || bytes.windows(3).any(starts_summary))
}

/// Whether three bytes start the summary, a text like `[2|start|end|B127T50.25]`.
fn starts_summary(bytes: &[u8]) -> bool {
    matches!(bytes, [b'[', b'0'..=b'3', b'|'])
}

pub(super) fn read(bytes: &[u8]) -> Result<Replay> {
    let mut file = Reader::new(bytes, "AVF replay");
    file.skip(LEVEL_OFFSET)?;
    let (size, mines) = match file.byte()? {
        3 => (Size::new(8, 8), 10),
        4 => (Size::new(16, 16), 40),
        5 => (Size::new(30, 16), 99),
        _ => (Size::new(file.number(1)? + 1, file.number(1)? + 1), file.number(2)?),
    };
    let layout =
        file.mines(size, mines, |[row, column]| (column.wrapping_sub(1).into(), row.wrapping_sub(1).into()))?;

    file.part = "its summary";
    file.skip_past(3, starts_summary)?;
    let summary_start = file.offset - 3;
    file.skip_past(1, |byte| byte == b"]")?;
    let claims = Claims { bbbv: stated_bbbv(&bytes[summary_start..file.offset]), ..Claims::default() };
    let mut mouse = Mouse::new(layout, CLASSIC_CELL, bytes[summary_start - 2] == QUESTION_MARKS_ON)?;

    file.part = "its events";
    file.skip_past(EVENT_START, |start| start[1] <= 1 && start[2] == 1)?;
    file.offset -= EVENT_START;
    while read_event(&mut file, &mut mouse)? {}
    file.part = "its checksum";
    file.skip_past(3, |text| text == b"cs=")?;
    Ok(mouse.finish(claims))
}

fn stated_bbbv(summary: &[u8]) -> Option<usize> {
    let after_b = summary.rsplit(|&byte| byte == b'B').next()?;
    str::from_utf8(after_b).ok()?.split_once('T')?.0.parse().ok()
}

/// Returns false at the end of the list.
fn read_event(file: &mut Reader, mouse: &mut Mouse) -> Result<bool> {
    let [kind, x_high, second_low, x_low, hundredths, y_high, second_high, y_low] = file.array()?;
    // Seconds count from 1.
    let Some(seconds) = u16::from_be_bytes([second_high, second_low]).checked_sub(1) else { return Ok(false) };
    mouse.milliseconds = 1000 * u64::from(seconds) + 10 * u64::from(hundredths);
    mouse.pointer = [[x_high, x_low], [y_high, y_low]].map(|bytes| i16::from_be_bytes(bytes).into());
    match kind {
        1 => {}
        3 | 5 | 21 => mouse.set(Button::Left, kind == 3)?,
        9 | 17 | 145 => mouse.set(Button::Right, kind == 9)?,
        33 | 65 | 193 => mouse.set(Button::Middle, kind == 33)?,
        // The left button with Shift stands for both buttons.
        11 => mouse.set(Button::Left, true).and_then(|()| mouse.set(Button::Right, true))?,
        _ => return Err(file.damaged(format_args!("{kind} is no kind of event"))),
    }
    Ok(true)
}
