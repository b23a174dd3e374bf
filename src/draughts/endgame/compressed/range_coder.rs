//! Binary arithmetic coding without carries, as in Mahoney's PAQ.
//!
//! Both ends keep an interval of 64-bit numbers. A bit keeps its share of the interval, and a leading byte on which the
//! bounds agree is final.

/// The chance that a bit is 0, in units of 2^-16.
pub(super) type Chance = u16;

const LEADING_BYTE: u32 = u64::BITS - 8;

#[derive(Clone, Copy)]
struct Interval {
    low: u64,
    high: u64,
}

impl Interval {
    const WHOLE: Self = Self { low: 0, high: u64::MAX };

    /// The last number that stands for a 0.
    #[inline(always)]
    fn split(self, chance: Chance) -> u64 {
        self.low + ((self.high - self.low) >> Chance::BITS) * u64::from(chance)
    }

    #[inline(always)]
    fn keep(&mut self, split: u64, bit: bool) {
        (self.low, self.high) = if bit { (split + 1, self.high) } else { (self.low, split) };
    }

    #[inline(always)]
    fn take_final_byte(&mut self) -> Option<u8> {
        let byte = ((self.low ^ self.high) >> LEADING_BYTE == 0).then_some((self.low >> LEADING_BYTE) as u8)?;
        (self.low, self.high) = (self.low << 8, self.high << 8 | 0xFF);
        Some(byte)
    }
}

pub(super) struct Encoder {
    interval: Interval,
    bytes: Vec<u8>,
}

impl Encoder {
    pub(super) fn new() -> Self {
        Self { interval: Interval::WHOLE, bytes: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, bit: bool, chance: Chance) {
        self.interval.keep(self.interval.split(chance), bit);
        while let Some(byte) = self.interval.take_final_byte() {
            self.bytes.push(byte);
        }
    }

    /// The code, which is never empty. The decoder reads zeroes beyond its end, so one more byte is enough.
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.bytes.push((self.interval.high >> LEADING_BYTE) as u8);
        self.bytes
    }
}

/// Any bytes decode to some bits.
pub(super) struct Decoder<'a> {
    interval: Interval,
    code: u64,
    bytes: std::slice::Iter<'a, u8>,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let mut decoder = Self { interval: Interval::WHOLE, code: 0, bytes: bytes.iter() };
        (0..size_of::<u64>()).for_each(|_| decoder.read_byte());
        decoder
    }

    #[inline(always)]
    fn read_byte(&mut self) {
        self.code = self.code << 8 | self.bytes.next().map_or(0, |byte| u64::from(*byte));
    }

    #[inline(always)]
    pub(super) fn get(&mut self, chance: Chance) -> bool {
        let split = self.interval.split(chance);
        let bit = self.code > split;
        self.interval.keep(split, bit);
        while self.interval.take_final_byte().is_some() {
            self.read_byte();
        }
        bit
    }
}
