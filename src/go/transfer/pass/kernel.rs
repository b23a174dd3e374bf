//! The inner loop of a pass, which runs a program on packs of SIMD lanes.

use fearless_simd::Simd;

use super::binding::Binding;
use super::expressions::Operation;
use super::program::Program;
use crate::go::transfer::arithmetic::{LaneModuli, PackKernel, Packs, Vector};
use crate::go::transfer::states::PartitionMap;

/// Runs a program on scratch memory whose input registers have been loaded.
pub(super) struct PassKernel<'a> {
    pub program: &'a Program,
    pub binding: &'a Binding,
    pub maps: &'a [PartitionMap],
    pub moduli: &'a LaneModuli,
    pub scratch: &'a mut [u32],
}

impl PackKernel for PassKernel<'_> {
    #[inline(always)]
    fn run<S: Simd, V: Vector<S>, const N: usize>(self, simd: S) {
        let Self { program, binding, maps, moduli, scratch } = self;
        // SAFETY: `binding.packs` covers every register of the program, and every access stays within a register.
        // `Program::assert_registers_exist`, `Binding::assert_maps_fit` and `PartitionMap::new` have checked that.
        let mut packs = unsafe { Packs::<S, V, N>::new(simd, scratch, binding.packs, moduli) };
        for each_loop in &program.loops {
            let (file, input_file) =
                (binding.files[each_loop.word as usize], binding.files[each_loop.input_word as usize]);
            let instructions = program.instructions_of(each_loop);
            // Does `$work` for each pack of the result and of the operands, whose names then stand for that pack.
            macro_rules! for_each_pack {
                ([$($span:ident),+] => $work:expr) => {
                    for &[$($span,)+ ..] in instructions {
                        $(let $span = packs.span(file.first_pack_of($span));)+
                        for index in 0..file.span_len as u32 {
                            $(let $span = packs.at($span, index);)+
                            $work;
                        }
                    }
                };
            }
            // Calls a cap or a cup. The cases with and without an addend have a loop each, so that neither tests for
            // it.
            macro_rules! for_each_span {
                ($has_addend:expr, $($method:tt)+) => {{
                    let map = &maps[binding.caps[each_loop.cap as usize] as usize].lists();
                    if $has_addend {
                        for &[result, input, addend, _] in instructions {
                            let result = packs.span(file.first_pack_of(result));
                            let input = packs.span(input_file.first_pack_of(input));
                            packs.$($method)+(map, result, input, Some(packs.span(file.first_pack_of(addend))));
                        }
                    } else {
                        for &[result, input, ..] in instructions {
                            let result = packs.span(file.first_pack_of(result));
                            packs.$($method)+(map, result, packs.span(input_file.first_pack_of(input)), None);
                        }
                    }
                }};
            }
            match each_loop.operation {
                Operation::Load => {}
                Operation::Zero => for_each_pack!([result] => packs.sum(result, [], None)),
                Operation::Sum2 => for_each_pack!([result, a, b] => packs.sum(result, [a, b], None)),
                Operation::Sum3 => for_each_pack!([result, a, b, c] => packs.sum(result, [a, b, c], None)),
                Operation::Weigh { weight } => for_each_pack!([result, a] => packs.weigh(result, a, weight)),
                // A cap at an even bracket deletes a node, and one at an odd bracket fuses two.
                Operation::Cap { bracket, has_addend } if bracket % 2 == 0 => for_each_span!(has_addend, cap::<true>),
                Operation::Cap { has_addend, .. } => for_each_span!(has_addend, cap::<false>),
                Operation::Cup { has_addend, .. } => for_each_span!(has_addend, cup),
            }
        }
    }
}
