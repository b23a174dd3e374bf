//! The inner loop of a pass: a program run on rows of lanes.

use fearless_simd::Simd;

use super::binding::Binding;
use super::graph::Operation;
use super::program::Program;
use crate::go::sweep::arithmetic::{LaneConstants, RowKernel, Rows, Vector};
use crate::go::sweep::states::Table;

/// Runs a program on scratch memory that holds its inputs.
pub(super) struct Execution<'a> {
    pub program: &'a Program,
    pub binding: &'a Binding,
    pub tables: &'a [Table],
    pub constants: &'a LaneConstants,
    pub scratch: &'a mut [u32],
}

impl RowKernel for Execution<'_> {
    #[inline(always)]
    fn run<S: Simd, V: Vector<S>, const N: usize>(self, simd: S) {
        let Self { program, binding, tables, constants, scratch } = self;
        // SAFETY: the binding has rows for every slot of its program, and a table's ranks lie within its words' spans.
        let mut rows = unsafe { Rows::<S, V, N>::new(simd, scratch, binding.rows, constants) };
        for run in &program.runs {
            let (spans, sources) = (binding.spans[run.word as usize], binding.spans[run.source_word as usize]);
            let instructions = &program.instructions[run.instructions.start as usize..run.instructions.end as usize];
            macro_rules! each_row {
                ([$($operand:ident),*] => $value:expr) => {
                    for &[target, $($operand,)* ..] in instructions {
                        let target = rows.span(spans.row_of(target));
                        $(let $operand = rows.span(spans.row_of($operand));)*
                        for rank in 0..spans.length {
                            $(let $operand = rows.get($operand, rank);)*
                            rows.set(target, rank, $value);
                        }
                    }
                };
            }
            // Each case gets a loop of its own, with no test inside.
            macro_rules! each_span {
                ($has_base:expr, $($method:tt)+) => {{
                    let table = &tables[binding.caps[run.cap as usize] as usize];
                    if $has_base {
                        for &[target, source, base, _] in instructions {
                            let base = Some(rows.span(spans.row_of(base)));
                            rows.$($method)+(table, rows.span(spans.row_of(target)), rows.span(sources.row_of(source)), base);
                        }
                    } else {
                        for &[target, source, ..] in instructions {
                            rows.$($method)+(table, rows.span(spans.row_of(target)), rows.span(sources.row_of(source)), None);
                        }
                    }
                }};
            }
            match run.operation {
                Operation::Load => {}
                Operation::Zero => each_row!([] => rows.zero()),
                Operation::Sum2 => each_row!([a, b] => rows.add(a, b)),
                Operation::Sum3 => each_row!([a, b, c] => rows.add(rows.add(a, b), c)),
                Operation::Weigh => each_row!([a] => rows.mul(a, rows.weights())),
                Operation::Cap { position, has_base } if position % 2 == 0 => each_span!(has_base, cap::<true>),
                Operation::Cap { has_base, .. } => each_span!(has_base, cap::<false>),
                Operation::Cup { has_base, .. } => each_span!(has_base, cup),
            }
        }
    }
}
