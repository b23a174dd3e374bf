//! The same passes in integers, for the exact number of layouts and each group's part of it.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::census::Census;
use super::circuit::Leaf;
use super::frontier::FREE;
use super::region::Region;
use super::scaled::Scaled;
use super::share::Share;
use super::weight::{Natural, Weight, convolve};
use crate::Result;
use crate::mines::meter::Meter;

/// Doubles hold every integer below 2^53; the margin covers the rounding of a logarithm.
const EXACT_DOUBLE_BITS: f64 = 52.0;

impl Census {
    fn region_bits(&self, region: &Region) -> f64 {
        self.region_ways(region).fold(Scaled::default(), Scaled::plus).log2()
    }

    /// The layouts of a region alone, for each of its mine counts, in the narrowest type that holds them.
    pub fn exact_region_ways(&self, region: &Region, meter: &mut Meter) -> Result<Vec<BigUint>> {
        let (bits, root) = (self.region_bits(region), self.root(region).slots.clone());
        Ok(if bits < EXACT_DOUBLE_BITS {
            self.region_ways(region).map(|ways| (ways.to_f64() as u64).into()).collect()
        } else if bits < 127.0 {
            let ways: Vec<u128> = self.circuits.evaluate(&region.circuit, Leaf::ways, meter)?;
            ways[root].iter().map(|&ways| ways.into()).collect()
        } else {
            meter.afford(self.integer_bytes(region, 0.0))?;
            let ways: Vec<Natural> = self.circuits.evaluate(&region.circuit, Leaf::ways, meter)?;
            ways[root].iter().map(BigUint::from).collect()
        })
    }

    /// The memory of a region's slots as integers, were each `extra_bits` longer.
    fn integer_bytes(&self, region: &Region, extra_bits: f64) -> usize {
        let bits = (0..region.circuit.slots).map(|slot| region.ways.get(&self.ways, slot).log2().max(0.0) + extra_bits);
        bits.map(|bits| size_of::<Natural>() + if bits > 128.0 { 16 + bits as usize / 4 } else { 0 }).sum()
    }

    pub fn exact_layouts(&self, meter: &mut Meter) -> Result<BigUint> {
        let (mut terms, mut bits, mut work) = (1.0, 0.0, 0.0);
        for region in self.regions.iter().filter(|region| self.mine_counts(region).len() > 1) {
            let (own_terms, own_bits) = (self.mine_counts(region).len() as f64, self.region_bits(region));
            work += terms * own_terms * (4.0 + bits / 64.0) * (own_bits / 64.0).ceil();
            (terms, bits) = (terms + own_terms - 1.0, bits + own_bits);
        }
        meter.afford((terms * (64.0 + bits / 2.0)) as usize)?;
        meter.foresee(work)?;

        let fewest: usize = self.regions.iter().map(|region| self.mine_counts(region).start).sum();
        let (free, mines, mut fixed) = (self.free, self.mines as usize - fewest, Vec::new());
        let mut product = vec![Natural::from_small(1)];
        for region in &self.regions {
            let mut ways = self.exact_region_ways(region, meter)?;
            if ways.len() == 1 {
                fixed.append(&mut ways);
                continue;
            }
            let mut longer = vec![Natural::default(); product.len() + ways.len() - 1];
            for (shift, ways) in ways.iter().enumerate() {
                meter.spend(product.len() * (Natural::COST + bits as usize / 128))?;
                convolve(&mut longer[shift..], &product, &[ways.into()]);
            }
            longer.truncate(mines + 1);
            product = longer;
        }
        // Horner's rule over the ratios of neighbouring binomials leaves one long multiplication.
        let first = mines.saturating_sub(free);
        let (mut sum, mut denominator) = (BigUint::zero(), BigUint::one());
        for (extra, ways) in product.iter().enumerate().skip(first).rev() {
            meter.spend(denominator.bits() as usize * (1 + bits as usize / 4096))?;
            let for_free = mines - extra;
            denominator *= free - for_free + 1;
            sum = sum * for_free + BigUint::from(ways) * &denominator;
        }
        fixed.push(binomial(free, mines - first) * sum / denominator);
        Ok(product_of(&fixed))
    }

    /// For each group, the layouts with a mine on any one of its cells.
    pub fn exact_mine_counts(&self, meter: &mut Meter) -> Result<Vec<BigUint>> {
        meter.afford(self.odds.len() * (self.layouts.log2() as usize / 8 + size_of::<BigUint>()))?;
        let mut counts = vec![BigUint::zero(); self.odds.len()];
        let (outside, free_count) = self.exact_outside(meter)?;
        counts[FREE] = free_count;
        for (region, outside) in self.regions.iter().zip(outside) {
            // The weights outside are huge but nearly proportional, so only their ratios go down the circuit.
            let common = outside.iter().fold(BigUint::zero(), |common, ways| euclid(common, ways.clone()));
            let ratios: Vec<BigUint> = outside.iter().map(|ways| ways / &common).collect();
            let ratio_bits = ratios.iter().map(BigUint::bits).max().unwrap_or(0);
            meter.afford(2 * self.integer_bytes(region, ratio_bits as f64))?;
            let ratios: Vec<Natural> = ratios.iter().map(Natural::from).collect();
            let ways = self.circuits.evaluate(&region.circuit, Leaf::ways, meter)?;
            let weights = self.circuits.weigh_leaves(&region.circuit, &ways, self.root(region), &ratios, meter)?;
            let counts = &mut counts[region.groups.clone()];
            for (leaf, weight) in self.circuits.leaves(&region.circuit).iter().zip(&weights) {
                counts[leaf.group as usize] += BigUint::from(weight) * leaf.mines / leaf.size;
            }
            meter.spend(counts.len() * common.bits() as usize)?;
            counts.iter_mut().for_each(|count| *count *= &common);
        }
        Ok(counts)
    }

    /// For each region and each of its mine counts, the ways to fill the rest of the board; and
    /// the layouts with a mine on a given free cell.
    pub fn exact_outside(&self, meter: &mut Meter) -> Result<(Vec<Vec<BigUint>>, BigUint)> {
        let terms: usize = self.regions.iter().map(|region| self.mine_counts(region).len()).sum();
        let bytes = self.layouts.log2() as usize / 8 + size_of::<BigUint>();
        meter.afford(terms * bytes * (self.regions.len() + 2).ilog2() as usize * 2)?;
        let mut share = Share::default();
        for region in &self.regions {
            share.push(self.mine_counts(region).start, self.exact_region_ways(region, meter)?);
        }
        let (fewest, product) = share.multiply(|ways| 0..ways.len(), meter)?;
        let (free, mines) = (self.free, self.mines as usize - fewest);
        let mut free_ways = vec![BigUint::zero(); product.len()];
        let mut free_count = BigUint::zero();
        let mut ways = binomial(free, mines.min(free));
        for extra in mines.saturating_sub(free)..product.len().min(mines + 1) {
            meter.spend(bytes * 8)?;
            let for_free = mines - extra;
            free_count += &product[extra] * &ways * for_free;
            let fewer = &ways * for_free / (free - for_free + 1);
            free_ways[extra] = std::mem::replace(&mut ways, fewer);
        }
        share.spread(free_ways, meter)?;
        let outside = (0..self.regions.len()).map(|region| share.outside(region).to_vec());
        Ok((outside.collect(), free_count / free.max(1)))
    }
}

/// The greatest common divisor. Where it is nearly as long as the numbers, this takes far fewer
/// steps than the binary method of `BigUint`.
fn euclid(mut a: BigUint, mut b: BigUint) -> BigUint {
    while !b.is_zero() {
        a %= &b;
        std::mem::swap(&mut a, &mut b);
    }
    a
}

fn product_of(factors: &[BigUint]) -> BigUint {
    match factors {
        [] => BigUint::one(),
        [only] => only.clone(),
        _ => {
            let (left, right) = factors.split_at(factors.len() / 2);
            product_of(left) * product_of(right)
        }
    }
}

/// Ways to choose `k` of `n`, as a product of prime powers (Legendre), so that no long number is divided.
pub(crate) fn binomial(n: usize, k: usize) -> BigUint {
    let mut composite = vec![false; n + 1];
    let (mut factors, mut word) = (Vec::new(), 1u64);
    for prime in 2..=n {
        if composite[prime] {
            continue;
        }
        (prime.saturating_mul(prime)..=n).step_by(prime).for_each(|multiple| composite[multiple] = true);
        let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime).filter(|&power| power <= n));
        for _ in powers.filter(|power| n / power > k / power + (n - k) / power) {
            word = word.checked_mul(prime as u64).unwrap_or_else(|| {
                factors.push(word.into());
                prime as u64
            });
        }
    }
    factors.push(word.into());
    product_of(&factors)
}
