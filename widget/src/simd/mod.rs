//! The one place where vector instructions are chosen.
//!
//! Vector code is compiled once for each instruction set, and each copy costs every user's build. So x86-64 gets
//! only two, SSE2 and AVX2, unless the `avx512` feature adds a third. Other processors have one, such as NEON.
//!
//! A function that takes a `Simd` token has its instructions only where it is inlined into [`dispatch`] or
//! [`vectorized`], so it is `#[inline(always)]`. If it is more than a few lines and has several callers, its body goes
//! in `vectorized!`, and is then compiled once for all of them.

pub(crate) mod lanes;
pub(crate) mod transpose;
pub(crate) mod vector;

use fearless_simd::Simd;

/// Runs `$body`, with `$simd` as the token of the widest instruction set that `$level` allows.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {{
        let level: fearless_simd::Level = $level;
        match (level.as_avx512(), level.as_avx2(), level.as_sse2()) {
            #[cfg(feature = "avx512")]
            (Some($simd), ..) => $crate::simd::vectorized!($simd, $body),
            (_, Some($simd), _) => $crate::simd::vectorized!($simd, $body),
            (.., Some($simd)) => $crate::simd::vectorized!($simd, $body),
            _ => unreachable!("every x86-64 processor has SSE2"),
        }
    }};
}

#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch;

/// Runs `$body` with the instructions of the token `$simd`, in a function that is never inlined.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $crate::simd::run(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}

pub(crate) use vectorized;

/// The same for a few instructions, which the compiler simplifies once and then inlines.
macro_rules! operation {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}

use operation;

/// All vector code is compiled as copies of this function. That puts it in one codegen unit, where it shares its
/// operations: each unit would compile them anew.
#[inline(never)]
pub(crate) fn run<S: Simd, R>(simd: S, body: impl FnOnce() -> R) -> R {
    simd.vectorize(body)
}

#[cfg(all(test, target_arch = "aarch64", target_feature = "neon"))]
mod tests {
    use fearless_simd::Level;

    use super::*;

    /// Without it, every other test would pass on the scalar fallback.
    #[test]
    fn arm_draws_with_neon() {
        let level = dispatch!(Level::new(), simd => simd.level());
        assert!(level.as_neon().is_some(), "{level:?}");
    }
}
