//! A small neural network that corrects the value which a first look gives to each outcome of a guess.
//!
//! It has one hidden layer of rectified units. [`training`](crate::mines::training) fits it to the differences between
//! guesses in one position, so only differences between its outputs mean anything.

use once_cell::sync::Lazy;

use super::inputs::{GUESS_INPUTS, GuessInputs, INPUT_UNIT, OUTCOME_INPUTS, OutcomeInputs};

pub(crate) const UNITS: usize = 32;
/// One number for each hidden unit.
pub(crate) type Row = [f32; UNITS];

/// The rows of a network: one for each input, then the units' biases, then their weights in the output.
pub(crate) const BIASES: usize = GUESS_INPUTS + OUTCOME_INPUTS;
pub(crate) const OUTPUT: usize = BIASES + 1;
pub(crate) const ROWS: usize = OUTPUT + 1;

/// This brings weights of the usual size to corrections of the usual size.
pub(crate) const OUTPUT_SCALE: f32 = 0.1;
/// A file has each weight as a multiple of this, in 16 bits with the low byte first.
const WEIGHT_UNIT: f32 = 1.0 / 4096.0;

pub(crate) static EMBEDDED: Lazy<Network> = Lazy::new(|| Network::from_bytes(include_bytes!("network.bin")));

#[derive(Clone)]
pub(crate) struct Network {
    pub rows: Vec<Row>,
}

impl Network {
    pub fn from_bytes(bytes: &[u8; 2 * UNITS * ROWS]) -> Self {
        let rows = bytes.as_chunks::<2>().0.as_chunks::<UNITS>().0.iter();
        Self { rows: rows.map(|row| row.map(|pair| f32::from(i16::from_le_bytes(pair)) * WEIGHT_UNIT)).collect() }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.as_flattened().iter();
        weights.flat_map(|weight| ((weight / WEIGHT_UNIT).round() as i16).to_le_bytes()).collect()
    }

    /// The units' sums as far as all outcomes of a guess share them.
    #[inline(always)]
    pub fn guess_sums(&self, inputs: &GuessInputs) -> Row {
        add_rows(self.rows[BIASES], &self.rows, inputs)
    }

    #[inline(always)]
    pub fn outcome_sums(&self, guess_sums: Row, inputs: &OutcomeInputs) -> Row {
        add_rows(guess_sums, &self.rows[GUESS_INPUTS..], inputs)
    }

    #[inline(always)]
    pub fn output(&self, sums: &Row) -> f32 {
        OUTPUT_SCALE * sums.iter().zip(&self.rows[OUTPUT]).map(|(sum, weight)| sum.max(0.0) * weight).sum::<f32>()
    }
}

#[inline(always)]
fn add_rows(mut sums: Row, rows: &[Row], inputs: &[i16]) -> Row {
    for (row, &input) in rows.iter().zip(inputs) {
        add_multiple(&mut sums, row, f32::from(input) * INPUT_UNIT);
    }
    sums
}

#[inline(always)]
pub(crate) fn add_multiple(sums: &mut Row, row: &Row, factor: f32) {
    for unit in 0..UNITS {
        sums[unit] += row[unit] * factor;
    }
}
