//! A polynomial from its values at 1, 4, 9, ..., by Newton's divided differences. For each variable, time is the terms
//! times the degree.

use super::prime::Prime;

/// Interpolation modulo one prime.
pub struct Interpolation {
    prime: Prime,
    /// The inverse of each small number.
    inverses: Vec<u32>,
}

impl Interpolation {
    pub fn new(prime: Prime, degree: usize) -> Self {
        Self { prime, inverses: (0..2 * degree as u32 + 2).map(|number| prime.invert(number)).collect() }
    }

    /// Turns `values` into the coefficients of their polynomial, the lowest first.
    pub fn in_one_variable(&self, values: &mut [u32]) {
        self.to_newton_form(values);
        self.to_coefficients(values);
    }

    /// The same for two variables. The `rows` are those of a triangle, each one shorter than the one before.
    pub fn in_two_variables(&self, rows: &mut [Vec<u32>]) {
        for change in [Self::to_newton_form, Self::to_coefficients] {
            rows.iter_mut().for_each(|row| change(self, row));
            for index in 0..rows.len() {
                let mut column: Vec<_> = rows.iter().map_while(|row| row.get(index).copied()).collect();
                change(self, &mut column);
                rows.iter_mut().zip(column).for_each(|(row, value)| row[index] = value);
            }
        }
    }

    /// Each difference is divided by i^2 - j^2 = (i - j)(i + j). The factor i - j is the same for all differences of
    /// one order, so it is divided out at the end.
    fn to_newton_form(&self, values: &mut [u32]) {
        let Self { prime, inverses } = self;
        for order in 1..values.len() {
            for index in (order..values.len()).rev() {
                values[index] =
                    prime.mul(prime.sub(values[index], values[index - 1]), inverses[2 * (index + 1) - order]);
            }
        }
        let mut inverse_factorial = 1;
        for order in 1..values.len() {
            inverse_factorial = prime.mul(inverse_factorial, inverses[order]);
            values[order] = prime.mul(values[order], inverse_factorial);
        }
    }

    /// Horner's rule multiplies out Newton's form, from the innermost factor (x - root^2) on.
    fn to_coefficients(&self, terms: &mut [u32]) {
        let prime = self.prime;
        for root in (1..terms.len()).rev() {
            let square = prime.mul(root as u32, root as u32);
            for index in root..terms.len() {
                terms[index - 1] = prime.sub(terms[index - 1], prime.mul(terms[index], square));
            }
        }
    }
}
