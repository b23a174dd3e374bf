//! Positions whose guesses have been played out, packed into 16-bit words.
//!
//! A position is its number of *trials*, and then those. A trial is one guess: its number of outcomes, the index of the
//! one that the layout showed, its surplus, its inputs, and the inputs of each outcome.

use crate::Result;
use crate::error::bail;
use crate::mines::advice::Prospect;
use crate::mines::advice::inputs::{GuessInputs, INPUT_UNIT, OUTCOME_INPUTS, OutcomeInputs, rounded};
use crate::mines::advice::lookahead::LONGEST_SHORTLIST;

/// Positions from self-play, to [`fit`](super::fit) a network to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Samples {
    pub(super) words: Vec<i16>,
}

/// A guess that was played out.
pub(super) struct Trial<'a> {
    pub inputs: &'a GuessInputs,
    pub outcomes: &'a [OutcomeInputs],
    pub shown: usize,
    /// By how much the result beat the value that the first look gave to the shown outcome.
    pub surplus: f32,
}

impl<'a> Trial<'a> {
    /// Takes a trial from the front of `words`, unless they are no whole one.
    fn take(words: &mut &'a [i16]) -> Option<Self> {
        let (&[outcomes, shown, surplus], rest) = words.split_first_chunk()?;
        let (inputs, rest) = rest.split_first_chunk()?;
        let (outcomes, shown) = (usize::try_from(outcomes).ok()?, usize::try_from(shown).ok()?);
        let (outcomes, rest) = rest.split_at_checked(outcomes * OUTCOME_INPUTS).filter(|_| shown < outcomes)?;
        *words = rest;
        Some(Self { inputs, outcomes: outcomes.as_chunks().0, shown, surplus: f32::from(surplus) * INPUT_UNIT })
    }
}

/// The trials of a position that [`Samples::positions`] gave.
pub(super) fn trials(position: &[i16]) -> impl Iterator<Item = Trial<'_>> {
    let mut words = &position[1..];
    std::iter::from_fn(move || Trial::take(&mut words))
}

impl Samples {
    /// Adds a position. Each of its guesses comes with the index of its shown outcome, and its result.
    pub(super) fn push(&mut self, trials: &[(&Prospect, usize, f64)]) {
        self.words.push(trials.len() as i16);
        for &(Prospect { inputs, outcomes, .. }, shown, result) in trials {
            self.words.extend([outcomes.len() as i16, shown as i16]);
            self.words.extend(rounded([result - outcomes[shown].value]));
            self.words.extend(inputs);
            self.words.extend(outcomes.iter().flat_map(|outcome| outcome.inputs));
        }
    }

    /// The words of each position, up to any that is not whole.
    pub(super) fn positions(&self) -> impl Iterator<Item = &[i16]> {
        let mut words = &self.words[..];
        std::iter::from_fn(move || {
            let (&trials, mut rest) =
                words.split_first().filter(|(trials, _)| (2..=LONGEST_SHORTLIST as i16).contains(trials))?;
            (0..trials).try_for_each(|_| Trial::take(&mut rest).map(drop))?;
            words.split_off(..words.len() - rest.len())
        })
    }

    /// The number of positions.
    pub fn count(&self) -> usize {
        self.positions().count()
    }

    /// The samples as a file. It serves only a build whose network has the same inputs.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let samples = Self { words: bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect() };
        let whole: usize = samples.positions().map(size_of_val).sum();
        if whole < bytes.len() {
            bail!(CorruptFile, "the samples are damaged from byte {whole} on");
        }
        Ok(samples)
    }
}
