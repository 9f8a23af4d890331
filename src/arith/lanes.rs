//! Floating-point lanes: eight with AVX-512, four with AVX2 and FMA, or else portable code.
//!
//! The kernels are written once, with the lanes as a parameter, and the instructions are detected
//! at run time. The portable code does the same operations, and tests hold all three equal. It is
//! slow on a processor with no fused multiply-add, where that operation is done in software.
//!
//! Whatever computes with [`Lanes`] must be inlined into a call of [`Lanes::enter`], or each
//! instruction becomes a function call. Hence the plain loops and `#[inline(always)]` in kernels.

use std::array::from_fn;
use std::marker::PhantomData;

use super::vector::{Quad, Vector};

/// IEEE 754 operations on each lane, rounded once, and so the same on every processor.
pub(crate) trait Lanes: Copy + Send + Sync {
    type Vector: Vector;

    /// Runs `work` with this instruction set enabled.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a·b + c
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    /// c − a·b
    fn neg_mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    /// The bits of `top`, with the low 32 bits of `words` in its lowest.
    fn low_under(self, top: Self::Vector, words: Self::Vector) -> Self::Vector;
    /// The same with the high 32 bits.
    fn high_under(self, top: Self::Vector, words: Self::Vector) -> Self::Vector;
}

/// Lanes for one group of primes.
pub(crate) trait FourLanes: Lanes<Vector = Quad> {}

impl<L: Lanes<Vector = Quad>> FourLanes for L {}

/// Evaluates an expression with the best [`FourLanes`] that this processor has.
macro_rules! with_four_lanes {
    ($lanes:ident => $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if !cfg!(portable_lanes)
                && let Some($lanes) = pulp::x86::V3::try_new()
            {
                break 'chosen $work;
            }
            let $lanes = $crate::arith::lanes::PORTABLE;
            break 'chosen $work;
        }
    };
}

/// Evaluates an expression with the widest [`Lanes`] that this processor has, or with four unless
/// `wanted`.
macro_rules! with_widest_lanes {
    (if $wanted:expr, $lanes:ident => $work:expr) => {
        'widest: {
            let _is_wanted = $wanted && !cfg!(portable_lanes);
            #[cfg(target_arch = "x86_64")]
            if _is_wanted && let Some($lanes) = pulp::x86::V4::try_new() {
                break 'widest $work;
            }
            break 'widest $crate::arith::lanes::with_four_lanes!($lanes => $work);
        }
    };
}
pub(crate) use {with_four_lanes, with_widest_lanes};

/// Runs `work`, which must be inlined, with AVX2 if that is `wanted` and the processor has it.
#[inline(always)]
pub(crate) fn with_avx2_if<T>(wanted: bool, work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if wanted && let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(work);
    }
    _ = wanted;
    work()
}

/// Lanes for any processor, as many as `V` has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Portable<V>(PhantomData<V>);

pub(crate) const PORTABLE: Portable<Quad> = Portable(PhantomData);

macro_rules! portable {
    ($inline:meta: $($name:ident($($operand:ident),+) = $value:expr;)+) => {$(
        #[$inline]
        fn $name(self, $($operand: V),+) -> V {
            V::from_quads(|place| {
                Quad(from_fn(|lane| {
                    $(let $operand = $operand.quad(place).0[lane];)+
                    $value
                }))
            })
        }
    )+};
}

impl<V: Vector> Lanes for Portable<V> {
    type Vector = V;

    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    portable! { inline(always):
        add(a, b) = a + b;
        sub(a, b) = a - b;
        mul(a, b) = a * b;
        low_under(top, words) = f64::from_bits(top.to_bits() | words.to_bits() & 0xffff_ffff);
        high_under(top, words) = f64::from_bits(top.to_bits() | words.to_bits() >> 32);
    }

    // Without a fused instruction each lane is a call, and inlining would only add code.
    portable! { cfg_attr(any(not(target_arch = "x86_64"), target_feature = "fma"), inline(always)):
        mul_add(a, b, c) = a.mul_add(b, c);
        neg_mul_add(a, b, c) = (-a).mul_add(b, c);
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use bytemuck::must_cast;
    use pulp::x86::{V3, V4};

    use super::Lanes;
    use crate::arith::vector::{Octet, Quad};

    macro_rules! avx {
        ($lanes:ty, $vector:ident, $x:ident: $($name:ident($($operand:ident),+) = $value:expr;)+) => {
            impl Lanes for $lanes {
                type Vector = $vector;

                #[inline(always)]
                fn enter<T>(self, work: impl FnOnce() -> T) -> T {
                    self.vectorize(work)
                }

                $(
                    #[inline(always)]
                    fn $name(self, $($operand: $vector),+) -> $vector {
                        let ($x, $($operand),+) = (self, $(must_cast($operand.0)),+);
                        $vector(must_cast($value))
                    }
                )+
            }
        };
    }

    avx! { V3, Quad, x:
        add(a, b) = x.avx._mm256_add_pd(a, b);
        sub(a, b) = x.avx._mm256_sub_pd(a, b);
        mul(a, b) = x.avx._mm256_mul_pd(a, b);
        mul_add(a, b, c) = x.fma._mm256_fmadd_pd(a, b, c);
        neg_mul_add(a, b, c) = x.fma._mm256_fnmadd_pd(a, b, c);
        low_under(top, words) = x.avx2._mm256_blend_epi32::<0x55>(top, words);
        high_under(top, words) = x.avx2._mm256_or_si256(top, x.avx2._mm256_srli_epi64::<32>(words));
    }

    avx! { V4, Octet, x:
        add(a, b) = x.avx512f._mm512_add_pd(a, b);
        sub(a, b) = x.avx512f._mm512_sub_pd(a, b);
        mul(a, b) = x.avx512f._mm512_mul_pd(a, b);
        mul_add(a, b, c) = x.avx512f._mm512_fmadd_pd(a, b, c);
        neg_mul_add(a, b, c) = x.avx512f._mm512_fnmadd_pd(a, b, c);
        low_under(top, words) = x.avx512f._mm512_mask_blend_epi32(0x5555, top, words);
        high_under(top, words) = x.avx512f._mm512_or_si512(top, x.avx512f._mm512_srli_epi64::<32>(words));
    }
}
