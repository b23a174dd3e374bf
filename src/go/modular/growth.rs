//! The growth constant of a linear recurrence, to any number of digits.
//!
//! With the factors c_1, c_2, ..., newest first, the constant is 1 / y for the least positive zero y of
//! Q(y) = 1 - c_1 y - c_2 y^2 - .... Newton's method finds y in fixed point, and doubles the precision as it goes.
//! A change of sign that exceeds the rounding errors then proves each digit.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::Result;
use crate::error::bail;
use crate::runtime::Job;

const FIRST_BITS: usize = 192;
/// The zero is shown to be within this many of the last bits.
const DOUBTFUL_BITS: usize = 64;
/// Newton's method takes under ten steps at the first precision, and two at each later one.
const MOST_STEPS: usize = 100;

/// The equation Q(z^`root`) = 0, in fixed point with so many `bits` after the point.
#[derive(Clone, Copy)]
struct Equation<'a> {
    job: &'a Job<'a>,
    /// The oldest first.
    factors: &'a [BigInt],
    root: u32,
    bits: usize,
}

/// The `root`th root of the growth constant, cut off after so many `digits` behind the point.
///
/// `factors` are those of the recurrence, oldest first. `bound` is a little more than the result, which exceeds 2.
pub fn growth_constant(job: &Job, factors: &[BigInt], root: u32, bound: u64, digits: usize) -> Result<String> {
    let (mut equation, scale) =
        (Equation { job, factors, root, bits: FIRST_BITS }, BigInt::from(10).pow(digits as u32));
    let mut zero = equation.refine(equation.one() / bound)?;
    let mut wanted_bits = scale.bits() as usize + FIRST_BITS;
    loop {
        while equation.bits < wanted_bits {
            let more_bits = (wanted_bits - equation.bits).min(equation.bits - DOUBTFUL_BITS);
            equation.bits += more_bits;
            zero = equation.refine(zero << more_bits)?;
        }
        let [least, most] = equation.bracket(&zero)?.map(|end| (&scale << equation.bits) / end);
        if least == most {
            let mut text = least.to_string();
            if digits > 0 {
                text.insert(text.len() - digits, '.');
            }
            return Ok(text);
        }
        wanted_bits += DOUBTFUL_BITS;
    }
}

impl Equation<'_> {
    fn one(self) -> BigInt {
        BigInt::from(1) << self.bits
    }

    /// z^`root`, which is too low by less than `root` units in the last place.
    fn power(self, z: &BigInt) -> BigInt {
        (1..self.root).fold(z.clone(), |power, _| (power * z) >> self.bits)
    }

    /// Q(`y`) by Horner's rule. As y is below 1/2, it is off by less than two units in the last place.
    fn value_at(self, y: &BigInt) -> Result<BigInt> {
        let mut sum = BigInt::ZERO;
        for factor in self.factors {
            sum = ((sum + (factor << self.bits)) * y) >> self.bits;
            self.job.check()?;
        }
        Ok(self.one() - sum)
    }

    /// The zero near `z`. A difference quotient at half the precision serves as the slope.
    fn refine(self, mut z: BigInt) -> Result<BigInt> {
        let half_bits = self.bits / 2;
        for _ in 0..MOST_STEPS {
            let value = self.value_at(&self.power(&z))?;
            let rise = self.value_at(&self.power(&(&z + (BigInt::from(1) << half_bits))))? - &value;
            let Some(step) = (value << half_bits).checked_div(&rise) else { break };
            z -= &step;
            if step.bits() as usize <= half_bits {
                return Ok(z);
            }
        }
        bail!(Failed, "the growth constant of the recurrence was not found")
    }

    /// A number just above `zero` and one just below it, between which the true zero is certain to be.
    fn bracket(self, zero: &BigInt) -> Result<[BigInt; 2]> {
        let doubt = BigInt::from(1) << DOUBTFUL_BITS;
        let (above, below) = (zero + &doubt, zero - &doubt);
        let is_certain = (self.value_at(&self.power(&above))? + 2u8).is_negative()
            && (self.value_at(&(self.power(&below) + self.root))? - 2u8).is_positive();
        if !is_certain {
            bail!(Failed, "the growth constant of the recurrence was not confirmed");
        }
        Ok([above, below])
    }
}
