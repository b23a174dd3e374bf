//! The sum over all pairs of partitions, one from each side of a border, without a loop over pairs.
//!
//! This is the bilinear form of the Temperley-Lieb algebra, with a factor -1 for each block. A depth-first *traversal*
//! of the trie of the lower part's partitions carries the upper part's span along, and caps it to match each node's
//! role. At a leaf the span has one value left, which is multiplied by the lower part's value for that partition. Spans
//! shrink as the trie widens, so the cost is a small multiple of the number of partitions, not its square.

use fearless_simd::Simd;

use crate::go::transfer::arithmetic::{LaneModuli, PackKernel, Packs, Vector, WIDEST_PACK};
use crate::go::transfer::states::{ColourWord, MapId, MapLists, MapRequests, PartitionMap, PartitionTrie, SubtrieId};

/// The caps that lead from a subtrie to its children. A cap for a child that does not exist is 0.
#[derive(Clone, Copy, Default)]
struct NodeCaps {
    /// Deletes the next node, if it is alone in its block.
    delete_node: MapId,
    /// Fuses it with the last open block, if it is a middle or the last node of that block.
    fuse: MapId,
    /// Deletes the fused node, if the block ends there.
    delete_block: MapId,
}

/// The caps of each subtrie that some traversal visits.
#[derive(Default)]
pub(super) struct TrieCaps(Vec<Option<NodeCaps>>);

impl TrieCaps {
    /// Requests the caps for the traversal of `word`, and returns the root of its trie.
    pub fn add(&mut self, word: ColourWord, requests: &mut MapRequests) -> SubtrieId {
        let root = requests.trie.add(word);
        self.0.resize(requests.trie.subtries.len(), None);
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            if self.0[id as usize].is_none() {
                let subtrie = &requests.trie.subtries[id as usize];
                let (word, node, children @ [alone, _, middle, last]) =
                    (subtrie.word, subtrie.open_blocks, subtrie.children);
                self.0[id as usize] = Some(NodeCaps {
                    delete_node: alone.map_or(0, |_| requests.cap(word, 2 * node)),
                    fuse: middle.or(last).map_or(0, |_| requests.cap(word, 2 * node - 1)),
                    delete_block: last.map_or(0, |_| requests.cap(word.remove(node), 2 * node - 2)),
                });
                pending.extend(children.into_iter().flatten());
            }
        }
        root
    }
}

/// The packs of scratch memory that the traversal of `word` needs: the upper span, the lower span, the leaves, and
/// one more for each node. That is enough because each cap removes a node, and makes a span no longer.
pub(super) fn packs_for_traversal(word: ColourWord, span_len: usize) -> usize {
    (3 + word.len() as usize) * span_len
}

/// One action of a traversal. It names a span by its first pack.
enum Action<'a> {
    Cap {
        map: MapLists<'a>,
        deletes: bool,
        output: u32,
        input: u32,
    },
    /// Copies a span of one pack to its place among the leaves.
    Copy {
        output: u32,
        input: u32,
    },
}

/// The actions of a traversal. It is recorded once, and then run for many patterns.
///
/// No action reaches past `packs`, which the kernel relies on. The third span receives the value of each leaf.
pub(super) struct Traversal<'a> {
    actions: Vec<Action<'a>>,
    span_len: usize,
    packs: usize,
}

impl<'a> Traversal<'a> {
    /// Records the traversal from `root`, whose word has `span_len` partitions, within so many `packs`.
    pub fn record(
        caps: &TrieCaps,
        trie: &PartitionTrie,
        maps: &'a [PartitionMap],
        root: SubtrieId,
        span_len: usize,
        packs: usize,
    ) -> Self {
        assert!(3 * span_len <= packs && u32::try_from(packs).is_ok());
        let mut recorder = Recorder { caps, trie, maps, packs, actions: Vec::new(), next_leaf: 2 * span_len };
        recorder.visit(root, CarriedSpan { start: 0, len: span_len, first_unused: 3 * span_len });
        assert_eq!(recorder.next_leaf, 3 * span_len);
        Self { actions: recorder.actions, span_len, packs }
    }
}

/// Where the span that a traversal carries is in scratch memory, in packs.
#[derive(Clone, Copy)]
struct CarriedSpan {
    start: usize,
    len: usize,
    /// No span that is still needed reaches this far.
    first_unused: usize,
}

struct Recorder<'a, 'b> {
    caps: &'b TrieCaps,
    trie: &'b PartitionTrie,
    maps: &'a [PartitionMap],
    packs: usize,
    actions: Vec<Action<'a>>,
    next_leaf: usize,
}

impl Recorder<'_, '_> {
    fn visit(&mut self, id: SubtrieId, span: CarriedSpan) {
        let subtrie = &self.trie.subtries[id as usize];
        if subtrie.word == ColourWord::EMPTY {
            assert_eq!(span.len, 1);
            return self.add_leaf(span);
        }
        let ([alone, first, middle, last], caps) = (subtrie.children, self.caps.0[id as usize].unwrap_or_default());
        if let Some(child) = alone {
            let deleted = self.cap(caps.delete_node, true, span);
            self.visit(child, deleted);
        }
        if let Some(child) = first {
            self.visit(child, span);
        }
        if middle.or(last).is_some() {
            let fused = self.cap(caps.fuse, false, span);
            if let Some(child) = middle {
                self.visit(child, fused);
            }
            if let Some(child) = last {
                let deleted = self.cap(caps.delete_block, true, fused);
                self.visit(child, deleted);
            }
        }
    }

    fn add_leaf(&mut self, span: CarriedSpan) {
        let (leaf, input) = (self.next_leaf as u32, span.start as u32);
        self.next_leaf += 1;
        match self.actions.last_mut() {
            // The cap that ends the last block makes a span that nothing else reads.
            Some(Action::Cap { output, deletes: true, .. }) if *output == input => *output = leaf,
            _ => self.actions.push(Action::Copy { output: leaf, input }),
        }
    }

    /// Records a cap of `input`, and returns the span that it makes.
    #[inline(always)]
    fn cap(&mut self, map: MapId, deletes: bool, input: CarriedSpan) -> CarriedSpan {
        let (map, start) = (&self.maps[map as usize], input.first_unused);
        let output = CarriedSpan { start, len: map.targets(), first_unused: start + map.targets() };
        assert!(map.sources() == input.len && output.first_unused <= self.packs);
        self.actions.push(Action::Cap { map: map.lists(), deletes, output: start as u32, input: input.start as u32 });
        output
    }
}

/// Runs a traversal with border patterns as SIMD lanes.
pub(super) struct TraversalKernel<'a> {
    pub traversal: &'a Traversal<'a>,
    pub moduli: &'a LaneModuli,
    /// Starts with the upper part's span.
    pub scratch: &'a mut [u32],
    /// For each total, the span by which the leaves are multiplied: 0 for the upper one, and 1 for the one after it.
    pub partners: &'a [usize],
    /// For each partner, receives each lane's sum, divided by 2^32.
    pub totals: &'a mut [[u32; WIDEST_PACK]],
}

impl PackKernel for TraversalKernel<'_> {
    #[inline(always)]
    fn run<S: Simd, V: Vector<S>, const N: usize>(self, simd: S) {
        let Traversal { actions, span_len, packs } = self.traversal;
        // SAFETY: `Traversal::record` has checked that the three spans and each action stay within `packs`.
        // `PartitionMap::new` has checked the indexes in the maps.
        let mut packs = unsafe { Packs::<S, V, N>::new(simd, self.scratch, *packs, self.moduli) };
        for action in actions {
            match *action {
                Action::Cap { ref map, deletes, output, input } => {
                    let (output, input) = (packs.span(output as usize), packs.span(input as usize));
                    if deletes {
                        packs.cap::<true>(map, output, input, None)
                    } else {
                        packs.cap::<false>(map, output, input, None)
                    }
                }
                Action::Copy { output, input } => {
                    packs.sum(packs.span(output as usize), [packs.span(input as usize)], None);
                }
            }
        }
        for (partner, totals) in self.partners.iter().zip(self.totals) {
            assert!(*partner < 2);
            packs.dot([packs.span(2 * span_len), packs.span(partner * span_len)], *span_len as u32, totals);
        }
    }
}
