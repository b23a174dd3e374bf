//! Tables of counts of open Go boards, and the recurrences that they follow.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::count::{boardcount_go_count_options, read_options};
use crate::capi::boundary::{c_string, give, guard, required, write_optional};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::results::boardcount_count;
use crate::capi::status::boardcount_status;
use crate::go::{self, RecurrenceOptions, Sizes};

/// The numbers of legal positions of open Go boards of many sizes.
pub struct boardcount_go_table(Vec<boardcount_count>);

/// The shortest linear recurrence for the numbers L(n) of legal positions of the open Go boards of one width.
pub struct boardcount_go_recurrence {
    coefficients: Vec<CString>,
    growth: CString,
    growth_per_point: CString,
}

fn sizes([first_width, last_width, first_height, last_height]: [u32; 4]) -> Sizes {
    Sizes::new(first_width as usize..=last_width as usize, first_height as usize..=last_height as usize)
}

/// Counts the legal positions of each open board whose width and height are from the first to the last.
/// All lengths of one width come from one sweep. A checkpoint is refused. options and control may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_table_new(
    first_width: u32,
    last_width: u32,
    first_height: u32,
    last_height: u32,
    options: *const boardcount_go_count_options,
    control: *const boardcount_control,
    table: Option<&mut MaybeUninit<*mut boardcount_go_table>>,
) -> boardcount_status {
    guard(|| {
        let table = required(table, "table")?;
        // SAFETY: the header's rules for options.
        let (options, control) = unsafe { (read_options(options)?, read_control(control)?) };
        let entries =
            go::count_table(&sizes([first_width, last_width, first_height, last_height]), &options, &control)?;
        give(table, boardcount_go_table(entries.into_iter().map(|entry| entry.legal.into()).collect()));
        Ok(())
    })
}

/// What boardcount_go_table_new would take, as boardcount_go_dry_run tells it for one count.
/// options, control and any output may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_table_dry_run(
    first_width: u32,
    last_width: u32,
    first_height: u32,
    last_height: u32,
    options: *const boardcount_go_count_options,
    control: *const boardcount_control,
    memory: Option<&mut MaybeUninit<u64>>,
    seconds: Option<&mut MaybeUninit<f64>>,
    fits: Option<&mut MaybeUninit<bool>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rules for options.
        let (options, control) = unsafe { (read_options(options)?, read_control(control)?) };
        let sizes = sizes([first_width, last_width, first_height, last_height]);
        let forecast = go::dry_run_table(&sizes, &options, &control)?;
        write_optional(memory, forecast.memory.0);
        write_optional(seconds, forecast.seconds);
        write_optional(fits, forecast.fits);
        Ok(())
    })
}

/// The number of counts: the widths times the heights.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_table_length(table: Option<&boardcount_go_table>) -> usize {
    table.map_or(0, |table| table.0.len())
}

/// A count, or NULL if index is not below the length. They are ordered by width and then by height.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_table_get(
    table: Option<&boardcount_go_table>,
    index: usize,
) -> Option<&boardcount_count> {
    table?.0.get(index)
}

/// Frees the table, with the counts that it lent.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_table_free(table: Option<Box<boardcount_go_table>>) {
    drop(table);
}

/// Finds the recurrence of the boards that have width, and its growth constant to so many digits after the point.
/// control may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_recurrence_new(
    width: u32,
    digits: u32,
    control: *const boardcount_control,
    recurrence: Option<&mut MaybeUninit<*mut boardcount_go_recurrence>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rules for options.
        let (recurrence, control) = (required(recurrence, "recurrence")?, unsafe { read_control(control) }?);
        let found = go::recurrence(width as usize, &RecurrenceOptions { digits: digits as usize }, &control)?;
        let coefficients = found.coefficients.into_iter().map(|factor| c_string(&factor.to_string())).collect();
        let [growth, growth_per_point] = [found.growth, found.growth_per_point].map(|text| c_string(&text));
        give(recurrence, boardcount_go_recurrence { coefficients, growth, growth_per_point });
        Ok(())
    })
}

/// The number of coefficients.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_recurrence_order(recurrence: Option<&boardcount_go_recurrence>) -> usize {
    recurrence.map_or(0, |recurrence| recurrence.coefficients.len())
}

/// The factor of L(n - 1 - index) in L(n), in decimal digits after any minus sign. NULL if index is not below the order.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_recurrence_coefficient(
    recurrence: Option<&boardcount_go_recurrence>,
    index: usize,
) -> *const c_char {
    recurrence.and_then(|recurrence| recurrence.coefficients.get(index)).map_or(std::ptr::null(), |text| text.as_ptr())
}

/// The limit of L(n) / L(n - 1), as a decimal number that is cut off, not rounded.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_recurrence_growth(recurrence: Option<&boardcount_go_recurrence>) -> *const c_char {
    recurrence.map_or(std::ptr::null(), |recurrence| recurrence.growth.as_ptr())
}

/// The growth for each point of a row: the root of the growth whose degree is the width.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_recurrence_growth_per_point(
    recurrence: Option<&boardcount_go_recurrence>,
) -> *const c_char {
    recurrence.map_or(std::ptr::null(), |recurrence| recurrence.growth_per_point.as_ptr())
}

/// Frees the recurrence, with the texts that it lent.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_recurrence_free(recurrence: Option<Box<boardcount_go_recurrence>>) {
    drop(recurrence);
}
