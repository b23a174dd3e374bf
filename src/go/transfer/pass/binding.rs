//! A program fitted to one class of passive patterns.
//!
//! A program knows only the passive half's letter at the cut. The class puts its other nodes in front of each of the
//! program's colour words, and that decides how long each register is and which partition maps apply.

use super::expressions::ABSENT;
use super::program::{Cap, Program};
use crate::go::transfer::states::{ColourWord, MapId, MapRequests, PartitionMap};

/// Where the registers of one word are in scratch memory. Each holds one span.
#[derive(Clone, Copy)]
pub(super) struct RegisterFile {
    first_pack: usize,
    /// The number of packs in one register.
    pub span_len: usize,
}

impl RegisterFile {
    #[inline(always)]
    pub fn first_pack_of(self, register: u32) -> usize {
        self.first_pack + register as usize * self.span_len
    }
}

#[derive(Default)]
pub(super) struct Binding {
    /// The number of packs that all registers take.
    pub packs: usize,
    /// By the program's words.
    pub files: Vec<RegisterFile>,
    /// By the program's words, for those of its outputs: the map that reverses their partitions.
    pub reversals: Vec<MapId>,
    /// By the program's caps.
    pub caps: Vec<MapId>,
}

impl Binding {
    /// Fits `program` to the passive patterns that put `prefix` in front of every word.
    pub fn new(program: &Program, prefix: ColourWord, requests: &mut MapRequests) -> Self {
        let whole_word = |word: u32| prefix.then(program.words[word as usize]);
        let mut binding = Self { reversals: vec![ABSENT; program.words.len()], ..Self::default() };
        for (word, registers) in program.words.iter().zip(&program.register_counts) {
            let span_len = requests.counts.span_len(prefix.then(*word));
            binding.files.push(RegisterFile { first_pack: binding.packs, span_len });
            binding.packs = binding.packs.strict_add(span_len.strict_mul(*registers as usize));
        }
        let request = |cap: &Cap| requests.cap(whole_word(cap.longer_word), 2 * prefix.len() + u32::from(cap.bracket));
        binding.caps = program.caps.iter().map(request).collect();
        for &word in program.outputs.words.iter().filter(|word| **word != ABSENT) {
            binding.reversals[word as usize] = requests.reversal(whole_word(word));
        }
        binding
    }

    /// Checks that the map of each cap has exactly the lengths of the spans that the kernel applies it to.
    pub fn assert_maps_fit(&self, program: &Program, maps: &[PartitionMap]) {
        for (cap, map) in program.caps.iter().zip(&self.caps) {
            let span_lens = [cap.longer_word, cap.shorter_word].map(|word| self.files[word as usize].span_len);
            assert_eq!([maps[*map as usize].sources(), maps[*map as usize].targets()], span_lens);
        }
    }
}
