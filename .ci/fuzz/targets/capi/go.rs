//! Calls on a Go board.

use std::ffi::CStr;
use std::ptr;

use boardcount::capi::go::{board::*, count::*, reading::*, statistics::*, tables::*};

use crate::calls::{Feed, handle, options, succeeds, text, value};

const DIAGRAMS: [&CStr; 3] = [c"???\n?X?\n#?O", c"XO\nOX", c"#"];

pub fn run(feed: &mut Feed) {
    // SAFETY: texts and options outlive their calls.
    unsafe {
        let mut board = None;
        while let Some(call) = feed.call(15) {
            let points = board.as_deref();
            let pointer = points.map_or(ptr::null(), ptr::from_ref);
            match call {
                0 => board = handle(|made| boardcount_go_board_new(feed.number(9), feed.number(24), made)),
                1 => board = handle(|made| boardcount_go_board_parse(feed.text(&DIAGRAMS).as_ptr(), made)),
                2..5 => {
                    let (x, y, point) = (feed.number(9), feed.number(9), feed.number(6) as u8);
                    let before = value(|point| boardcount_go_board_get(points, x, y, point));
                    let is_set = succeeds(boardcount_go_board_set(board.as_deref_mut(), x, y, point));
                    let after = value(|point| boardcount_go_board_get(board.as_deref(), x, y, point));
                    assert_eq!(after, if is_set { Some(point) } else { before });
                }
                5 => {
                    let mut settings: boardcount_go_count_options = options();
                    settings.verify = feed.number(2);
                    succeeds(boardcount_go_forecast(pointer, &settings, &feed.control(), None, None));
                    succeeds(boardcount_go_dry_run(pointer, &settings, &feed.control(), None, None, None));
                    handle(|made| boardcount_go_count(pointer, &settings, &feed.control(), made));
                }
                6 => {
                    let stones = handle(|made| boardcount_go_stones_new(pointer, &feed.control(), made));
                    boardcount_go_stones_get(stones.as_deref(), feed.number(200) as usize);
                    text(|made| boardcount_go_stones_svg(stones.as_deref(), made));
                }
                7 => {
                    let occupancy = handle(|made| boardcount_go_occupancy_new(pointer, &feed.control(), made));
                    text(|made| boardcount_go_occupancy_svg(occupancy.as_deref(), made));
                }
                8 => {
                    let mut sampler = handle(|made| boardcount_go_sampler_new(points, feed.byte().into(), made));
                    let sampler = sampler.as_deref_mut().map_or(ptr::null_mut(), ptr::from_mut);
                    let drawn = handle(|made| boardcount_go_sampler_draw(sampler, &feed.control(), made));
                    assert_ne!(value(|is_legal| boardcount_go_board_is_legal(drawn.as_deref(), is_legal)), Some(false));
                }
                9 => _ = text(|made| boardcount_go_board_sgf(points, made)),
                10 => {
                    let (width, height, exponent) =
                        (feed.number(40), feed.number(40), &mut std::mem::MaybeUninit::uninit());
                    let mantissa = value(|mantissa| boardcount_go_estimate(width, height, mantissa, Some(exponent)));
                    assert!(mantissa.is_none_or(|mantissa| (1.0..10.0).contains(&mantissa)));
                }
                12 => {
                    let [first, last, lowest, highest] = [6, 6, 40, 40].map(|end| feed.number(end));
                    let (settings, control) = (ptr::null(), &feed.control());
                    let table =
                        handle(|made| boardcount_go_table_new(first, last, lowest, highest, settings, control, made));
                    boardcount_go_table_get(table.as_deref(), feed.number(200) as usize);
                }
                13 => {
                    let (width, digits) = (feed.number(5), feed.number(100));
                    let found = handle(|made| boardcount_go_recurrence_new(width, digits, &feed.control(), made));
                    boardcount_go_recurrence_coefficient(found.as_deref(), feed.number(60) as usize);
                }
                14 => {
                    let colours = handle(|made| boardcount_go_colours_new(pointer, &feed.control(), made));
                    boardcount_go_colours_get(colours.as_deref(), feed.number(200) as usize, None, None);
                }
                _ => {
                    _ = value(|states| {
                        boardcount_go_border_states(feed.number(9), feed.number(40), &feed.control(), states)
                    })
                }
            }
        }
    }
}
