//! Positions as a long run stores them: just the numbers, since the graph stays the same.

use super::MozesGraph;
use super::graph::{Graph, LANES};
use super::state::{Numbers, State};
use crate::engines::sweep::Codec;
use crate::error::{Error, Result};

/// A position is the bytes that each number takes, and then the numbers.
const NARROW: u8 = 1;
const WIDE: u8 = 8;

impl Codec<MozesGraph> for Graph {
    #[inline]
    fn write(&self, position: &MozesGraph, out: &mut Vec<u8>) -> Result<()> {
        if let State::Packed(_, lanes) = &position.0 {
            out.push(NARROW);
            // A copy of fixed length is the quicker.
            out.extend_from_slice(bytemuck::cast_slice(lanes));
            out.truncate(out.len() - (LANES - self.vertices()));
            return Ok(());
        }
        let numbers = position.0.numbers();
        let is_narrow = numbers.iter().all(|&number| i8::try_from(number).is_ok());
        let width = if is_narrow { NARROW } else { WIDE };
        out.push(width);
        numbers.iter().for_each(|number| out.extend(&number.to_le_bytes()[..width.into()]));
        Ok(())
    }

    #[inline]
    fn read(&self, bytes: &mut &[u8]) -> Result<MozesGraph> {
        let mut take = || {
            let width =
                *bytes.split_off_first().filter(|&&width| matches!(width, NARROW | WIDE))?;
            Some((width, bytes.split_off(..usize::from(width) * self.vertices())?))
        };
        let (width, bytes) = take().ok_or_else(|| Error::invalid("a record holds no position"))?;
        let numbers: Numbers = match (width, self.as_kept()) {
            (NARROW, Some(rules)) => {
                let mut lanes = [0u8; LANES];
                lanes[..bytes.len()].copy_from_slice(bytes);
                return Ok(MozesGraph(State::Packed(rules, bytemuck::cast(lanes))));
            }
            (NARROW, None) => bytes.iter().map(|&byte| (byte as i8).into()).collect(),
            _ => bytes.as_chunks().0.iter().map(|&word| i64::from_le_bytes(word)).collect(),
        };
        Ok(MozesGraph(State::new(self.clone(), numbers)))
    }
}
