//! Four floating-point lanes: AVX2 with FMA where the processor has them, else portable code.
//!
//! Whatever computes with [`Lanes`] must be inlined into a call of [`Lanes::enter`], or each
//! instruction becomes a function call. Hence the plain loops and `#[inline(always)]` in kernels.

use std::array::from_fn;

pub(crate) const LANES: usize = 4;

/// One integer in each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub(crate) struct Vector(pub [f64; LANES]);

impl Vector {
    #[inline(always)]
    pub const fn splat(value: f64) -> Self {
        Self([value; LANES])
    }
}

/// IEEE 754 operations on each lane, rounded once, and so the same on every processor.
pub(crate) trait Lanes: Copy + Send + Sync {
    /// Runs `work` with this instruction set enabled.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;
    fn add(self, a: Vector, b: Vector) -> Vector;
    fn sub(self, a: Vector, b: Vector) -> Vector;
    fn mul(self, a: Vector, b: Vector) -> Vector;
    /// a·b + c
    fn mul_add(self, a: Vector, b: Vector, c: Vector) -> Vector;
    /// c − a·b
    fn neg_mul_add(self, a: Vector, b: Vector, c: Vector) -> Vector;
}

/// Evaluates an expression with the best [`Lanes`] that this processor has.
macro_rules! with_best_lanes {
    ($lanes:ident => $work:expr) => {
        match () {
            #[cfg(target_arch = "x86_64")]
            () if let Some($lanes) = pulp::x86::V3::try_new() => $work,
            () => {
                let $lanes = $crate::arith::lanes::Portable;
                $work
            }
        }
    };
}
pub(crate) use with_best_lanes;

/// Lanes for any processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

macro_rules! portable {
    ($($name:ident($($operand:ident),+) = $value:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, $($operand: Vector),+) -> Vector {
            Vector(from_fn(|lane| {
                $(let $operand = $operand.0[lane];)+
                $value
            }))
        }
    )+};
}

impl Lanes for Portable {
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    portable! {
        add(a, b) = a + b;
        sub(a, b) = a - b;
        mul(a, b) = a * b;
        mul_add(a, b, c) = a.mul_add(b, c);
        neg_mul_add(a, b, c) = (-a).mul_add(b, c);
    }
}

#[cfg(target_arch = "x86_64")]
macro_rules! avx {
    ($($name:ident($($operand:ident),+) = $set:ident.$instruction:ident;)+) => {$(
        #[inline(always)]
        fn $name(self, $($operand: Vector),+) -> Vector {
            Vector(pulp::cast(self.$set.$instruction($(pulp::cast($operand.0)),+)))
        }
    )+};
}

#[cfg(target_arch = "x86_64")]
impl Lanes for pulp::x86::V3 {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    avx! {
        add(a, b) = avx._mm256_add_pd;
        sub(a, b) = avx._mm256_sub_pd;
        mul(a, b) = avx._mm256_mul_pd;
        mul_add(a, b, c) = fma._mm256_fmadd_pd;
        neg_mul_add(a, b, c) = fma._mm256_fnmadd_pd;
    }
}
