//! The fit, and the embedded network.

use std::array::from_fn;

use itertools::Itertools;

use super::samples::{Trial, trials};
use super::{Samples, fit};
use crate::mines::advice::inputs::{INPUT_UNIT, OUTCOME_INPUTS};
use crate::mines::advice::network::{EMBEDDED, Network};
use crate::random::Rng;
use crate::{Control, ErrorKind};

fn samples(games: u64) -> Samples {
    Samples::play(&"expert".parse().unwrap(), games, 1, &Control::new()).unwrap()
}

#[test]
fn samples_are_read_back_unless_damaged() {
    let (samples, bytes) = (samples(10), samples(10).to_bytes());
    assert!(samples.count() > 0 && Samples::from_bytes(&bytes) == Ok(samples));
    for damaged in [&bytes[..bytes.len() - 1], &bytes[..bytes.len() - 2], &bytes[2..]] {
        assert_eq!(Samples::from_bytes(damaged).unwrap_err().kind(), ErrorKind::CorruptFile);
    }
}

#[test]
fn the_fit_learns_a_planted_advantage() {
    // Each guess has one outcome, whose surplus is a tenth of the guess's first input, plus the position's luck.
    let (mut rng, mut words, one) = (Rng::new(1), Vec::new(), (1.0 / INPUT_UNIT) as i16);
    let outcome: [i16; OUTCOME_INPUTS] = from_fn(|index| if index == 0 { one } else { 0 });
    let inputs = |first: i16| from_fn(|index| if index == 0 { first } else { 0 });
    for _ in 0..5000 {
        let luck = rng.index(one as usize) as i16;
        let firsts = [(); 2].map(|()| rng.index(one as usize) as i16);
        words.push(firsts.len() as i16);
        for first in firsts {
            words.extend([1, 0, first / 10 + luck].into_iter().chain(inputs(first)).chain(outcome));
        }
    }
    let bytes = fit(&[Samples { words }], 25, &Control::new()).unwrap();
    let network = Network::from_bytes(bytes[..].try_into().unwrap());
    let output = |first| network.output(&network.outcome_sums(network.guess_sums(&inputs(first)), &outcome));
    assert!((output(one) - output(0) - 0.1).abs() < 0.01, "{} {}", output(one), output(0));
}

/// The network adds too few wins for a short series of games to show. But on fresh games, a guess must beat the others
/// by about as much as it predicts. A network that no longer suits its inputs fails this.
#[test]
fn the_network_keeps_its_strength() {
    let correction = |trial: &Trial| -> f32 {
        let sums = EMBEDDED.guess_sums(trial.inputs);
        let output = |outcome| EMBEDDED.output(&EMBEDDED.outcome_sums(sums, outcome));
        trial.outcomes.iter().map(|outcome| f32::from(outcome[0]) * INPUT_UNIT * output(outcome)).sum()
    };
    let (samples, mut products, mut squares) = (samples(4000), 0.0, 0.0);
    for position in samples.positions() {
        for (first, second) in trials(position).map(|trial| (correction(&trial), trial.surplus)).tuple_windows() {
            products += (first.0 - second.0) * (first.1 - second.1);
            squares += (first.0 - second.0).powi(2);
        }
    }
    assert!((0.5..1.6).contains(&(products / squares)) && squares > 1.0, "{products} / {squares}");
}
