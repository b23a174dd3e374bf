//! Compressing solved slices into a table.

use super::format::{BLOCK_ROWS, BlockIndex, CHAPTER_BLOCKS, Head, append_block};
use super::model::{BitWriter, Learner};
use super::outline::{BlockPlace, WordOutline, outline};
use super::range_coder::Encoder;
use super::results::{WEIGHTS, WordValues, code_block};
use super::{conversions, result_order, setting, stores_captures};
use crate::draughts::bits::Bitboard;
use crate::draughts::endgame::TableKind;
use crate::draughts::endgame::header::CHECKSUM_BYTES;
use crate::draughts::endgame::numbering::RowIndex;
use crate::draughts::endgame::retrograde::planes::{LOSS, QUIET, WIN};
use crate::draughts::endgame::retrograde::{Slice, threads_for};
use crate::draughts::endgame::solution::Solution;
use crate::draughts::endgame::summary::Summary;
use crate::draughts::movegen::Spec;
use crate::random::Rng;
use crate::runtime::Reservation;
use crate::{Error, Result};

/// The most words of rows that a side's model is fitted to.
const MOST_SAMPLED_WORDS: usize = 1 << 20;
/// A model is fitted to one in so many blocks, or to fewer, but to enough of a small table.
const SAMPLING_STEP: usize = 8;
const FEWEST_SAMPLED_WORDS: usize = 1 << 15;
/// The number of blocks that are coded before they are added to the file.
const BLOCKS_OF_A_BATCH: usize = 16 * CHAPTER_BLOCKS;

type SolvedBlock = (Vec<WordOutline>, Vec<WordValues>);

/// The bytes that [`compress`] needs on `threads` threads, besides a slice and the table.
pub(crate) fn writer_memory(index: &RowIndex, limbs: usize, threads: usize) -> u64 {
    const BYTES_OF_A_WORD_AT_WORK: usize = 256;
    let words = index.rows().saturating_mul((2 * index.layers.len() * limbs) as u64);
    let sample = words.min(4 * MOST_SAMPLED_WORDS as u64) * size_of::<(WordOutline, WordValues)>() as u64;
    let at_work = words.min((threads * BLOCK_ROWS * limbs) as u64) * BYTES_OF_A_WORD_AT_WORK as u64;
    sample + at_work + (2 * WEIGHTS * size_of::<(f32, f32)>()) as u64
}

/// The bytes of the table of `solution` that has `kind`. They are charged to `memory`.
pub(crate) fn compress<const N: usize>(
    (solution, spec): (&Solution<'_>, &Spec<N>),
    (kind, description): (TableKind, &str),
    memory: &mut Reservation<'_>,
) -> Result<Vec<u8>> {
    let Solution { job, geometry, problem, entries, .. } = *solution;
    let (index, planes, blocks) =
        (&problem.index, problem.planes, BlockIndex::new(problem.index.clone(), entries.sides));
    let (setting, stores_captures) = (setting(spec, index), stores_captures(spec, index.material));
    // The values are wins, losses and curses, because the order of the results is not known until all are counted.
    let read_block = |slice: &Slice, place: BlockPlace| {
        let rows = slice.rows::<N>((place.mover, place.layer), place.first_row).take(place.rows);
        let limbs = |row: &[Bitboard<N>]| {
            std::array::from_fn::<_, N, _>(|limb| {
                [row[WIN], row[LOSS], planes.above_tier(row, 0)].map(|plane| plane.0[limb])
            })
        };
        let [own, passed] =
            [place.mover, place.mover.opponent()].map(|side| slice.rows::<N>((side, 0), place.first_row));
        let mut quiet = own.zip(passed).map(|(own, passed)| [own[QUIET], passed[QUIET]]);
        let outline = outline((geometry, index), place, stores_captures, |_, _| quiet.next().expect("rows do not end"));
        let mut values: Vec<WordValues> = Vec::with_capacity(outline.len());
        rows.for_each(|row| values.extend(limbs(row)));
        (outline, values)
    };
    let put_in_order = |values: &mut [WordValues], summary: &Summary| {
        let order = result_order(summary);
        values.iter_mut().for_each(|word| *word = order.values(word[0], word[1], word[2]));
    };

    let words = index.rows() as usize * index.layers.len() * N;
    // An odd step does not keep to one place in the slices, whose numbers of blocks are often even.
    let step = (words / MOST_SAMPLED_WORDS).max(SAMPLING_STEP.min(words / FEWEST_SAMPLED_WORDS)) | 1;
    let (mut summaries, mut samples) = (vec![Summary::default(); blocks.sides], vec![Vec::new(); blocks.sides]);
    for number in 0..index.slices() {
        let slice = (solution.load)(number)?;
        solution.summarise::<N>(number, &slice, &mut summaries)?;
        for block in blocks.of_slice(number).filter(|block| kind == TableKind::Results && block % step == 0) {
            samples[blocks.place(block).mover as usize].push(read_block(&slice, blocks.place(block)));
        }
    }
    let fit = |(mut sample, summary): (Vec<SolvedBlock>, &Summary)| {
        let (mut learner, mut random) = (Learner::new(WEIGHTS), Rng::new(0));
        while !sample.is_empty() {
            let (outline, mut values) = sample.swap_remove(random.index(sample.len()));
            put_in_order(&mut values, summary);
            code_block(&mut learner, setting, &outline, &mut values);
            job.check()?;
        }
        Ok(learner.finish())
    };
    let models = match kind {
        TableKind::Results => {
            job.map_tasks(threads_for(job, words / FEWEST_SAMPLED_WORDS), samples.into_iter().zip(&summaries), fit)?
        }
        _ => Vec::new(),
    };
    if kind == TableKind::Results {
        // Whether plies were at hand depends on the kind that was asked for, and must not show in the file.
        summaries.iter_mut().for_each(|summary| (summary.longest, summary.longest_count, summary.example) = (0, 0, 0));
    }

    let code_of = |slice: &Slice, place: BlockPlace| {
        if kind == TableKind::Conversion {
            let mut cursor = index.cursor::<N>(&geometry.for_rows, &index.shape(place.slice), place.first_row);
            let rows = slice.rows::<N>((place.mover, place.layer), place.first_row).take(place.rows).map(|row| {
                let stored = cursor.representatives();
                cursor.advance();
                (row, stored)
            });
            return conversions::encode(planes, spec.rays.len(), rows);
        }
        let (outline, mut values) = read_block(slice, place);
        put_in_order(&mut values, &summaries[place.mover as usize]);
        if outline.iter().zip(&values).all(|(word, values)| word.stored & (values[0] | values[1] | values[2]) == 0) {
            return Vec::new();
        }
        let mut writer = BitWriter(&models[place.mover as usize], Encoder::new());
        code_block(&mut writer, setting, &outline, &mut values);
        writer.1.finish()
    };
    let mut head = Head { summaries: summaries.clone(), chapters: vec![0], weights: models.concat() };
    let (head_len, weights) = head.prepare(description, &blocks);
    let mut file = vec![0; head_len];
    for number in 0..index.slices() {
        let (slice, of_slice) = ((solution.load)(number)?, blocks.of_slice(number));
        for first in of_slice.clone().step_by(BLOCKS_OF_A_BATCH) {
            let batch = first..of_slice.end.min(first + BLOCKS_OF_A_BATCH);
            let codes = job.map_tasks(threads_for(job, batch.len() / 2), batch.clone(), |block| {
                Ok(code_of(&slice, blocks.place(block)))
            })?;
            let most = codes.iter().map(|code| code.len() + 2 * CHECKSUM_BYTES).sum::<usize>();
            memory.grow(
                ((file.len() + most) as u64).saturating_sub(memory.bytes()),
                format_args!("building {}", index.material),
            )?;
            file.try_reserve(most).map_err(|_| Error::no_memory(index.material))?;
            for (block, code) in batch.zip(codes) {
                append_block(&mut file, &code);
                if (block + 1).is_multiple_of(CHAPTER_BLOCKS) || block + 1 == blocks.len() {
                    file.extend([0; CHECKSUM_BYTES]);
                    head.chapters.push((file.len() - head_len) as u64);
                }
            }
        }
    }
    head.finish(&mut file, description, (head_len, &weights));
    Ok(file)
}
