//! In the sweep a position is a few words, and a move is some masks to test and a number to add.

use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use num_bigint::BigInt;
use num_traits::{One, Signed};
use smallvec::SmallVec;

use super::packing::{self, BitField};
use super::{MayHoldTokens, TokenGame, layers};
use crate::engines::path::block;
use crate::engines::ranked::Transition;
use crate::engines::sweep::{
    Carry, Converted, Encoding, Factor, LayerKey, Moves, Outbox, Request, WithEncoding,
};
use crate::error::{Error, Result};

/// A packed position. Each type costs a copy of the engine, so there are two.
pub(super) trait Words: LayerKey {
    fn zeros(length: usize) -> Self;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
    /// The word of this number, which it has.
    fn word(&self, number: usize) -> u64;
    fn copy(&self) -> Self;
    fn heap_bytes(&self) -> usize;
}

impl Words for u64 {
    fn zeros(_: usize) -> Self {
        0
    }

    #[inline]
    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }

    #[inline]
    fn word(&self, _: usize) -> u64 {
        *self
    }

    #[inline]
    fn copy(&self) -> Self {
        *self
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        0
    }
}

pub(super) type Several = SmallVec<[u64; 4]>;

impl Words for Several {
    fn zeros(length: usize) -> Self {
        Self::from_elem(0, length)
    }

    #[inline]
    fn words(&self) -> &[u64] {
        self
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        self
    }

    #[inline]
    fn word(&self, number: usize) -> u64 {
        self[number]
    }

    #[inline]
    fn copy(&self) -> Self {
        Self::from_slice(self)
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        if self.spilled() { size_of_val(&self[..]) } else { 0 }
    }
}

/// [`Shortcuts::with_encoding`](crate::Shortcuts::with_encoding), where the first start holds tokens.
pub(in crate::games) fn with_encoding<P: MayHoldTokens, W: WithEncoding<P>>(
    request: &Request<P>,
    work: W,
) -> Result<W::Output> {
    let rules = Arc::new(PackedRules::new(request)?);
    if rules.length == 1 {
        return work.run(rules.encoding::<P, u64>(request));
    }
    work.run(rules.encoding::<P, Several>(request))
}

/// Some bits of one word, and what they must be.
#[derive(Clone, Copy, Default)]
struct Pattern {
    word: usize,
    mask: u64,
    bits: u64,
}

impl Pattern {
    #[inline(always)]
    fn matches(self, state: &impl Words) -> bool {
        state.word(self.word) & self.mask == self.bits
    }
}

/// What is left of a move once its first pattern has matched.
struct PackedMove {
    patterns: Vec<Pattern>,
    /// The fields that may have more than one value, with the least and the most.
    ranges: Vec<(BitField, u32, u32)>,
    /// The places that it could overfill, with the most that each may hold beforehand.
    risks: Vec<(usize, u32)>,
    additions: Vec<(usize, u64)>,
    /// Its weight and statistic, unless they change nothing.
    factor: Option<(BigInt, i64)>,
}

pub(super) struct PackedRules {
    game: TokenGame,
    fields: Vec<BitField>,
    /// The words of a position.
    pub length: usize,
    /// Those that the request weighs.
    transitions: Vec<Transition>,
    /// The first pattern of each move, apart from the rest so that all are tested with no branch.
    filters: Vec<Pattern>,
    moves: Vec<PackedMove>,
    /// The first place to overflow a field that could have been wider.
    pub too_narrow: OnceLock<usize>,
}

impl PackedRules {
    pub fn new<P: MayHoldTokens>(request: &Request<P>) -> Result<Self> {
        Self::within(request, &[])
    }

    /// With at most `widths` bits for each place, which are enough for the starts and for any one gain.
    pub fn within<P: MayHoldTokens>(request: &Request<P>, widths: &[u32]) -> Result<Self> {
        let game = request.starts[0].token_game().expect("the first start holds tokens").clone();
        let mut most = game.tokens.to_vec();
        for start in &request.starts {
            let start = start.token_game().filter(|start| start.has_rules_of(&game));
            let start = start.ok_or_else(|| {
                Error::invalid("the starts are of different games; make them with `at`")
            })?;
            most.iter_mut()
                .zip(&start.tokens)
                .for_each(|(most, &tokens)| *most = tokens.max(*most));
        }
        let transitions = layers::transitions(&game, request.reading);
        let fields = packing::fields(&transitions, &most, widths);
        let (filters, moves) = transitions.iter().filter_map(|it| pack_move(it, &fields)).unzip();
        let length = fields.last().map_or(1, |last| last.word + 1);
        Ok(Self { game, fields, length, transitions, filters, moves, too_narrow: OnceLock::new() })
    }

    pub fn encoding<P: MayHoldTokens, S: Words>(
        self: Arc<Self>,
        request: &Request<P>,
    ) -> Encoding<P, S> {
        let is_signed = self.transitions.iter().any(|mv| mv.weight.is_negative());
        let carry = Carry::new(request.modulus, is_signed, request.reading.by_statistic);
        let (rules, same) = (Arc::clone(&self), Arc::clone(&self));
        let view = Converted {
            hold: move |position: &P| rules.pack(position.token_game()?),
            show: move |states: &[S], positions: &mut Vec<P>| {
                let tokens =
                    |state: &S| same.fields.iter().map(|it| it.read(state.words())).collect();
                positions.clear();
                positions
                    .extend(states.iter().map(|state| same.game.holding(tokens(state)).into()));
            },
        };
        Encoding {
            carry,
            has_shortcuts: false,
            own_layers: Some(layers::begin),
            #[cfg(feature = "serde")]
            codec: Some(Arc::new(WordCodec(self.length))),
            ..Encoding::new(request, PackedMoves(self, PhantomData), view)
        }
    }

    /// `None` for a position that the starts cannot reach.
    fn pack<S: Words>(&self, position: &TokenGame) -> Option<S> {
        let mut state = position.has_rules_of(&self.game).then(|| S::zeros(self.length))?;
        for (field, &tokens) in self.fields.iter().zip(&position.tokens) {
            state.words_mut()[field.word] |=
                (tokens <= field.most).then(|| field.placed(tokens))?;
        }
        Some(state)
    }

    #[cold]
    fn overflow(&self, place: usize) -> Error {
        if self.fields[place].most < u32::MAX {
            self.too_narrow.get_or_init(|| place);
        }
        self.game.net.overflow(place)
    }

    /// Shows `take` each legal move, with the position after it.
    #[inline(always)]
    fn for_each_move<S: Words>(
        &self,
        state: &S,
        mut take: impl FnMut(&PackedMove, S) -> Result<()>,
    ) -> Result<bool> {
        let mut is_finished = true;
        for (filters, moves) in self.filters.chunks(64).zip(self.moves.chunks(64)) {
            let mut matches =
                filters.iter().rfold(0, |bits, it| 2 * bits + u64::from(it.matches(state)));
            while matches != 0 {
                let mv = &moves[matches.trailing_zeros() as usize];
                matches &= matches - 1;
                let is_within = |&(field, least, most): &(BitField, u32, u32)| {
                    (least..=most).contains(&field.read(state.words()))
                };
                if !mv.patterns.iter().all(|it| it.matches(state))
                    || !mv.ranges.iter().all(is_within)
                {
                    continue;
                }
                let overfills =
                    |&&(place, most): &&(usize, u32)| self.fields[place].read(state.words()) > most;
                if let Some(&(place, _)) = mv.risks.iter().find(overfills) {
                    return Err(self.overflow(place));
                }
                let mut child = state.copy();
                for &(word, addition) in &mv.additions {
                    child.words_mut()[word] = state.word(word).wrapping_add(addition);
                }
                take(mv, child)?;
                is_finished = false;
            }
        }
        Ok(is_finished)
    }
}

/// `None` if no position admits the move.
fn pack_move(transition: &Transition, fields: &[BitField]) -> Option<(Pattern, PackedMove)> {
    let (mut patterns, mut additions) = (Vec::<Pattern>::new(), Vec::<(usize, u64)>::new());
    let (mut ranges, mut risks) = (Vec::new(), Vec::new());
    // Effects, like fields, are in the order of the places.
    for effect in &transition.effects {
        let field = fields[effect.place];
        let (word, least, most) = (field.word, effect.least, effect.most.min(field.most));
        if least > most {
            return None;
        } else if least == most {
            let mut pattern =
                patterns.pop_if(|it| it.word == word).unwrap_or(Pattern { word, mask: 0, bits: 0 });
            pattern.mask |= field.placed(field.most);
            pattern.bits |= field.placed(least);
            patterns.push(pattern);
        } else if (least, most) != (0, field.most) {
            ranges.push((field, least, most));
        }
        if effect.change != 0 {
            let (_, sum) = additions.pop_if(|it| it.0 == word).unwrap_or_default();
            additions.push((word, sum.wrapping_add(effect.change.cast_unsigned() << field.shift)));
        }
        if field.may_overflow && effect.after(most).is_none_or(|after| after > field.most) {
            risks.push((effect.place, field.most - effect.change as u32));
        }
    }
    let Transition { weight, statistic, .. } = transition;
    let factor = (!weight.is_one() || *statistic != 0).then(|| (weight.clone(), *statistic));
    let filter = patterns.pop().unwrap_or_default();
    Some((filter, PackedMove { patterns, ranges, risks, additions, factor }))
}

struct PackedMoves<S>(Arc<PackedRules>, PhantomData<S>);

impl<S: Words> Moves<S> for PackedMoves<S> {
    fn send_children(&self, state: &S, paths: &[u64], outbox: &mut Outbox<'_, S>) -> Result<bool> {
        let (mut sender, bytes) = (outbox.sender(paths), state.heap_bytes());
        self.0.for_each_move(state, |mv, child| match &mv.factor {
            None => sender.send(child, bytes),
            Some((weight, statistic)) => {
                sender.send_times(child, bytes, Factor::new(weight, *statistic))
            }
        })
    }

    fn is_finished(&self, state: &S) -> Result<bool> {
        match self.0.for_each_move(state, |_, _| Ok(())) {
            // A move that would overfill a place is still a move.
            Err(_) => Ok(false),
            found => found,
        }
    }

    fn key(&self, state: S) -> Result<S> {
        Ok(state)
    }

    fn heap_bytes(&self, states: &[S]) -> u64 {
        states.first().map_or(0, |first| block(first.heap_bytes()) * states.len() as u64)
    }
}

/// Writes so many words, each in eight bytes.
#[cfg(feature = "serde")]
struct WordCodec(usize);

#[cfg(feature = "serde")]
impl<S: Words> crate::engines::sweep::Codec<S> for WordCodec {
    fn write(&self, state: &S, out: &mut Vec<u8>) -> Result<()> {
        state.words().iter().for_each(|word| out.extend(word.to_le_bytes()));
        Ok(())
    }

    fn read(&self, bytes: &mut &[u8]) -> Result<S> {
        let own = bytes
            .split_off(..8 * self.0)
            .ok_or_else(|| Error::invalid("a position is cut short"))?;
        let mut state = S::zeros(self.0);
        for (word, &bytes) in state.words_mut().iter_mut().zip(own.as_chunks().0) {
            *word = u64::from_le_bytes(bytes);
        }
        Ok(state)
    }
}
