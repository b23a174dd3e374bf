//! Writes a game in each format of replays, from the formats' descriptions.

use itertools::Itertools;

/// An 8x8 board. Its top left corner opens three columns of four rows.
pub const MINES: [(u8, u8); 10] = [(3, 0), (3, 2), (0, 4), (5, 4), (7, 4), (1, 6), (3, 6), (5, 6), (7, 6), (7, 7)];

/// The codes of RMV and EVF.
pub const LEFT_DOWN: u8 = 2;
pub const LEFT_UP: u8 = 3;
pub const RIGHT_DOWN: u8 = 4;
pub const RIGHT_UP: u8 = 5;
pub const MIDDLE_DOWN: u8 = 6;
pub const MIDDLE_UP: u8 = 7;

/// A code, and the cell under the pointer. Events are a tenth of a second apart.
pub type Event = (u8, (u16, u16));

pub fn click(cell: (u16, u16)) -> [Event; 2] {
    [(LEFT_DOWN, cell), (LEFT_UP, cell)]
}

pub fn right_click(cell: (u16, u16)) -> [Event; 2] {
    [(RIGHT_DOWN, cell), (RIGHT_UP, cell)]
}

/// Each event with its milliseconds, and its pixels on cells of the given `size`.
fn timed(events: &[Event], size: u16) -> impl Iterator<Item = (u8, u32, u16, u16)> {
    (0..).zip(events).map(move |(index, &(code, (x, y)))| (code, 100 * index, x * size + 3, y * size + 9))
}

fn be(number: impl Into<u64>, len: usize) -> Vec<u8> {
    number.into().to_be_bytes()[8 - len..].to_vec()
}

/// An MBF board, whose cells count from `first`.
pub fn board(first: u8) -> Vec<u8> {
    [8, 8, 0, 10].into_iter().chain(MINES.iter().flat_map(|&(x, y)| [x + first, y + first])).collect()
}

pub fn avf(events: &[Event], has_question_marks: bool) -> Vec<u8> {
    let mut file = vec![52, 1, 2, 3, 4, 3];
    file.extend(MINES.iter().flat_map(|&(x, y)| [y + 1, x + 1]));
    file.extend([b'[', 9, if has_question_marks { 17 } else { 127 }, 9]);
    file.extend(b"[0|start|end|HS|T1,5]\x09\x09");
    for (code, time, x, y) in timed(events, 16) {
        let kind = [3, 5, 9, 17, 33, 65][usize::from(code - LEFT_DOWN)];
        file.extend([kind, 0, (time / 1000 + 1) as u8, x as u8, (time % 1000 / 10) as u8, 0, 0, y as u8]);
    }
    [&file[..], &[0; 8], b"cs="].concat()
}

pub fn rmv(events: &[Event], version: u8, bbbv: u8) -> Vec<u8> {
    let (size, [left, top]) = if version == 1 { (16, [12, 56]) } else { (24, [0, 0]) };
    let board = [vec![0; 4], board(0)].concat();
    let properties = if version == 1 { vec![0; 4] } else { vec![0, 0, 0, 0, bbbv, 0, 24] };
    let sections = [b"sample".to_vec(), vec![0, 0], board, vec![], properties];
    let sections = if version == 1 {
        [&[b"\n".to_vec()], &sections[..]].concat()
    } else {
        [&sections[..], &[vec![0, 0]]].concat()
    };
    // The first press is left out, and each event is followed by a change of a cell.
    let event = |(code, time, x, y): (u8, u32, u16, u16)| {
        [vec![code], be(time, 3), vec![0], be(x + left, 2), be(y + top, 2), vec![9, 0, 0]].concat()
    };
    let events = [timed(events, size).skip(1).flat_map(event).collect(), vec![15, 0, 0, 0]].concat();
    let lengths = sections.iter().flat_map(|section| be(section.len() as u64, 2)).collect();
    let start = [b"*rmv".to_vec(), be(version, 2), vec![0; if version == 1 { 4 } else { 6 }]].concat();
    [start, lengths, be(events.len() as u64, 4), be(2u8, 2), sections.concat(), events, vec![7, 7]].concat()
}

pub fn evf(events: &[Event], version: u8, mode: u8, bbbv: u8) -> Vec<u8> {
    let mut file = if version < 3 { vec![version, 0] } else { vec![version, 0, 128] };
    file.extend([8, 8, 0, 10, 20, 0, mode, 0, bbbv]);
    file.extend(vec![0; [3 + 7, 3 + 7, 3 + 8, 3 + 8, 22 + 4 + 2][usize::from(version)]]);
    file.extend(be(MINES.iter().map(|&(x, y)| 1u64 << (63 - 8 * y - x)).sum::<u64>(), 8));
    if version < 4 {
        file.extend(
            timed(events, 20).flat_map(|(code, time, x, y)| [vec![code], be(time, 3), be(x, 2), be(y, 2)].concat()),
        );
        return [file, vec![0; 33]].concat();
    }
    file.extend(b"\0\x01name\0\xc9\0\0\0text\0");
    for ((.., last_x, last_y), (code, _, x, y)) in [(0, 0, 0, 0)].into_iter().chain(timed(events, 20)).tuple_windows() {
        file.extend(
            [vec![255, 0, 60, code, 40], be(x.wrapping_sub(last_x), 2), be(y.wrapping_sub(last_y), 2)].concat(),
        );
    }
    [file, vec![83, 0, 0, 0, 2, 7, 7]].concat()
}

/// The events as states: whether the left, the right and the middle button are down.
fn states(events: &[Event]) -> impl Iterator<Item = ([u64; 3], u64, u64, u64)> {
    timed(events, 16).scan([0; 3], |down, (code, time, x, y)| {
        down[usize::from(code - LEFT_DOWN) / 2] = u64::from(code % 2 == 0);
        Some((*down, time.into(), x.into(), y.into()))
    })
}

/// The MVF of version 0.97 or of 2007, with the key 0.
pub fn mvf(events: &[Event], is_2007: bool, bbbv: u8) -> Vec<u8> {
    /// The digits that this key gives, from a calculator.
    const DIGITS: &[u8; 48] = b"380567696129367697868270826879547629329264647766";
    let (len, mut file) = (if is_2007 { 6 } else { 5 }, vec![0; if is_2007 { 71 + 13 } else { 74 + 23 }]);
    (file[0], file[1], file[27]) = (0x11, 0x4d, if is_2007 { b'7' } else { b'5' });
    if !is_2007 {
        file[87] = bbbv;
    }
    file.extend([board(1), b"\x02me\0\0".to_vec(), be(events.len() as u64, 3)].concat());
    let order = (b'0'..=b'9').flat_map(|digit| (0..8 * len).filter(move |&place| DIGITS[place] == digit)).collect_vec();
    for ([left, right, middle], time, x, y) in states(events) {
        let place_and_time = match is_2007 {
            true => (y + 32) << 3 | (x + 32) << 14 | time << 25,
            false => y << 3 | x << 12 | (time % 1000 / 10) << 21 | (time / 1000) << 28,
        };
        let fields = right | middle << 1 | left << 2 | place_and_time;
        let stored: u64 = order.iter().enumerate().map(|(bit, place)| (fields >> bit & 1) << place).sum();
        file.extend(&stored.to_le_bytes()[..len]);
    }
    file
}

/// The MVF of version 0.96, which leaves out the last release.
pub fn old_mvf(events: &[Event]) -> Vec<u8> {
    let record = |([left, right, middle], time, x, y): ([u64; 3], u64, u64, u64)| {
        [time / 1000, time % 1000 / 10, left | middle << 1 | right << 2, 0, x, 0, y, 0].map(|byte| byte as u8)
    };
    // The last press is held up to the time of its release.
    let held = [&events[..events.len() - 1], &events[events.len() - 2..][..1]].concat();
    let records = states(&held).flat_map(record).collect();
    [board(0), vec![0, 0], records, vec![0, 9, 0], vec![b' '; 122]].concat()
}
