//! The sequential probability ratio test (Wald, 1945), on pairs of games.
//!
//! The log-likelihood ratio is Van den Bergh's normal approximation for the generalised test, which needs only the mean
//! and the variance of the pairs' scores.

use std::str::FromStr;

use super::score::{MatchScore, padded_moments};
use crate::error::{bail, error, quoted};
use crate::{Error, Result};

/// A test of whether the first contestant leads by `elo1` and not by `elo0`. It reads from `ELO0,ELO1[,ALPHA,BETA]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The lead under the null hypothesis.
    pub elo0: f64,
    /// The greater lead under the other.
    pub elo1: f64,
    /// The chance of passing with a lead of `elo0`.
    pub alpha: f64,
    /// The chance of failing with a lead of `elo1`.
    pub beta: f64,
}

impl Sprt {
    /// A test that errs one time in twenty, either way.
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: 0.05, beta: 0.05 }
    }

    pub(super) fn check(&self) -> Result<()> {
        let Self { elo0, elo1, alpha, beta } = *self;
        if !(elo0.is_finite() && elo1.is_finite() && elo0 < elo1) {
            bail!(InvalidArgument, "a test needs a lower Elo and then a higher one, not {elo0} and {elo1}");
        } else if ![alpha, beta].iter().all(|chance| 0.0 < *chance && *chance < 0.5) {
            bail!(InvalidArgument, "a test's chances of error are between 0 and 0.5, not {alpha} and {beta}");
        }
        Ok(())
    }

    /// The log-likelihood ratios at which the test fails and passes.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The logarithm of how much likelier `score` is with a lead of `elo1` than with one of `elo0`.
    pub fn log_likelihood_ratio(&self, score: &MatchScore) -> f64 {
        let [low, high] = [self.elo0, self.elo1].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        let (mean, variance) = padded_moments(score.pairs);
        f64::from(score.pairs.iter().sum::<u32>()) * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    /// Whether `score` passes the test, if it decides it.
    pub fn verdict(&self, score: &MatchScore) -> Option<bool> {
        let ([fails, passes], ratio) = (self.bounds(), self.log_likelihood_ratio(score));
        (ratio <= fails || ratio >= passes).then_some(ratio >= passes)
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        let test = match numbers.as_deref() {
            Some(&[elo0, elo1]) => Self::new(elo0, elo1),
            Some(&[elo0, elo1, alpha, beta]) => Self { elo0, elo1, alpha, beta },
            _ => return Err(error!(Parse, "{} is not a test: write two Elo leads, like 0,5", quoted(text))),
        };
        test.check().map(|()| test)
    }
}
