//! Choosing at run time the instructions that this processor has, so one binary runs anywhere.

/// The instructions that the running code may use. Only [`fastest`] makes one that allows AVX2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    avx2: bool,
}

impl Cpu {
    /// The instructions that every processor of this architecture has.
    pub const BASELINE: Self = Self { avx2: false };

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn has_avx2(self) -> bool {
        self.avx2
    }
}

/// Runs `work`, compiled a second time with AVX2, BMI2 and POPCNT for processors that have them.
///
/// Only what is inlined gains, so the closure and the hot functions under it must be marked
/// `#[inline(always)]`.
#[inline(always)]
pub(crate) fn fastest<T>(work: impl FnOnce(Cpu) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::is_modern() {
        // SAFETY: the processor has every feature that the function is compiled for.
        return unsafe { x86::run_modern(work) };
    }
    run_baseline(work)
}

/// Vector registers of 256 or 512 bits, which this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Vectors {
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
}

/// Work that is written once, and compiled for each kind of [`Vectors`].
pub(crate) trait VectorWork {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    fn run<S: fearless_simd::Simd>(self, simd: S);
}

impl Vectors {
    /// The kinds that may be used, the widest first.
    pub fn all() -> impl Iterator<Item = Self> {
        cfg_select! {
            target_arch = "x86_64" => {
                let level = fearless_simd::Level::new();
                let kinds = [level.as_avx512().map(Self::Avx512), level.as_avx2().map(Self::Avx2)];
                kinds.into_iter().flatten().filter(|_| x86::is_modern())
            }
            _ => { std::iter::empty() }
        }
    }

    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub fn run(self, work: impl VectorWork) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => work.run(simd),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => work.run(simd),
        }
    }
}

/// Asks for `place` to be brought into the cache, on the processors where Rust can do that.
#[inline(always)]
#[cfg(feature = "commands")]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, which changes nothing but the cache.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
}

#[inline(never)]
fn run_baseline<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu::BASELINE)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    use super::Cpu;

    #[inline]
    pub fn is_modern() -> bool {
        static MODERN: LazyLock<bool> = LazyLock::new(|| {
            !cfg!(feature = "_no-avx2")
                && is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
        });
        *MODERN
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn run_modern<T>(work: impl FnOnce(Cpu) -> T) -> T {
        work(Cpu { avx2: true })
    }
}

#[cfg(all(test, target_arch = "x86_64", feature = "_no-avx2"))]
#[test]
fn the_feature_for_tests_turns_avx2_off() {
    assert!(!fastest(Cpu::has_avx2) && Vectors::all().next().is_none());
}
