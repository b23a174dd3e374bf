//! The choice of instruction set, and the instructions that only some targets have.

use std::fmt::{self, Display};
use std::str::FromStr;

use fearless_simd::Level;

use crate::error::{error, quoted};
use crate::{Error, Result};

/// A set of vector instructions. Results are the same at every level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SimdLevel {
    /// What every CPU of the target has: SSE2 on x86-64, NEON on aarch64.
    Baseline,
    /// x86-64-v2.
    Sse4,
    /// x86-64-v3.
    Avx2,
    /// AVX-512 as on Ice Lake, Zen 4 and later.
    Avx512,
}

impl SimdLevel {
    const ALL: [Self; 4] = [Self::Baseline, Self::Sse4, Self::Avx2, Self::Avx512];

    /// The levels that this CPU has, lowest first.
    pub fn available() -> impl DoubleEndedIterator<Item = Self> {
        Self::ALL.into_iter().filter(|level| level.detect().is_some())
    }

    /// The highest level that this CPU has.
    pub fn best() -> Self {
        Self::available().next_back().unwrap_or(Self::Baseline)
    }

    /// The token to hand to `fearless_simd::dispatch!`.
    pub(crate) fn token(self) -> Level {
        self.detect().unwrap_or(Level::baseline())
    }

    fn detect(self) -> Option<Level> {
        match self {
            Self::Baseline => Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse4 => Level::new().as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => Level::new().as_avx512().map(Level::Avx512),
            #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        ["baseline", "sse4", "avx2", "avx512"][self as usize]
    }
}

impl FromStr for SimdLevel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| error!(Parse, "{} is not a SIMD level: use baseline, sse4, avx2 or avx512", quoted(text)))
    }
}

impl Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// `fearless_simd::dispatch!` for a large kernel, which is not worth a copy for SSE4: those CPUs run the SSE2 one.
macro_rules! dispatch_wide {
    ($level:expr, $simd:ident => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match ($level.as_avx512(), $level.as_avx2(), $level.as_sse2()) {
            (Some($simd), ..) => $body,
            (_, Some($simd), _) => $body,
            (.., Some($simd)) => $body,
            _ => unreachable!("every x86-64 CPU has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($level, $simd => $body);
        result
    }};
}

pub(crate) use dispatch_wide;

/// Evaluates `$kernel`, which must be inlined, in a function that may use the instructions of the token `$simd`.
///
/// The attribute `#[simd]` would compile the kernel once for every level, and then drop all copies but one.
macro_rules! vectorized {
    ($simd:expr, $kernel:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $kernel,
        )
    };
}

pub(crate) use vectorized;

/// Evaluates scalar code, which must be inlined, with the instructions for single bits that came with AVX2. `None` if
/// `$level` lacks them.
///
/// The form `simd => call` hands a token to a `#[simd]` function instead, and other targets then have one too.
macro_rules! with_bit_instructions {
    ($level:expr, $simd:ident => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = $level.as_avx2().map(|$simd| $body);
        #[cfg(not(target_arch = "x86_64"))]
        let result = Some(fearless_simd::dispatch!($level, $simd => $body));
        result
    }};
    ($level:expr, $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = $level.as_avx2().map(|simd| $crate::runtime::vectorized!(simd, $body));
        #[cfg(not(target_arch = "x86_64"))]
        let (_, result) = ($level, false.then(|| $body));
        result
    }};
}

pub(crate) use with_bit_instructions;

/// Proof that the CPU has a fast instruction to spread bits over a mask.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BitDeposit(());

impl BitDeposit {
    pub(crate) fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        {
            // AMD's and Hygon's families before Zen 3 take hundreds of cycles for it. Intel's with BMI2 are 6, or new.
            let signature = std::arch::x86_64::__cpuid(1).eax;
            let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
            (is_x86_feature_detected!("bmi2") && !(0x15..=0x18).contains(&family)).then_some(Self(()))
        }
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    /// The low bits of `word`, in the places of the bits of `mask`.
    #[inline(always)]
    pub(crate) fn spread(self, word: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `detect` has found BMI2.
        return unsafe { std::arch::x86_64::_pdep_u64(word, mask) };
        #[cfg(not(target_arch = "x86_64"))]
        unreachable!("nothing here spreads {word} over {mask}")
    }
}

/// Starts to bring `item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, which changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    let _ = item;
}
