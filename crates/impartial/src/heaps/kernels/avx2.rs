use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice};
use gunbai_game::hints::prefetch;

use super::{Cell, GROUP, Sets, Splits};

/// Options are gathered for this many parts, and then gone through for each word of values.
const BATCH: usize = 32;

#[target_feature(enable = "avx2")]
pub fn find<C: Cell>(rising: &[C], falling: &[C], wanted: C) -> Option<usize> {
    let width = size_of::<C>();
    let (a, b): (&[u8], &[u8]) = (cast_slice(rising), cast_slice(falling));
    let reversal: __m256i =
        cast(std::array::from_fn::<u8, 32, _>(|at| ((at % 16) ^ (16 - width)) as u8));
    let everywhere =
        _mm256_set1_epi32((wanted.into() * (u32::MAX / (u32::MAX >> (32 - 8 * width)))) as i32);
    let matches = |a: [u8; 32], b: [u8; 32]| {
        let reversed =
            _mm256_permute4x64_epi64::<0b0100_1110>(_mm256_shuffle_epi8(cast(b), reversal));
        let needed = _mm256_xor_si256(cast(a), everywhere);
        match width {
            1 => _mm256_cmpeq_epi8(needed, reversed),
            2 => _mm256_cmpeq_epi16(needed, reversed),
            _ => _mm256_cmpeq_epi32(needed, reversed),
        }
    };
    let mut done = 0;
    for (a, b) in a.as_chunks::<64>().0.iter().zip(b.as_rchunks::<64>().1.iter().rev()) {
        let ([a0, a1], [b0, b1]): ([[u8; 32]; 2], [[u8; 32]; 2]) = (cast(*a), cast(*b));
        let (low, high) = (matches(a0, b1), matches(a1, b0));
        if _mm256_movemask_epi8(_mm256_or_si256(low, high)) != 0 {
            let [low, high] = [_mm256_movemask_epi8(low), _mm256_movemask_epi8(high)]
                .map(|half| u64::from(half as u32));
            return Some(done + (high << 32 | low).trailing_zeros() as usize / width);
        }
        done += 64 / width;
    }
    super::find(&rising[done..], &falling[..falling.len() - done], wanted).map(|at| done + at)
}

#[target_feature(enable = "avx2")]
pub fn pack(flags: &mut [u8], bits: &mut [u64]) {
    for (flags, word) in flags.as_chunks_mut::<64>().0.iter_mut().zip(bits) {
        let [low, high]: [__m256i; 2] = cast(std::mem::replace(flags, [0; 64]));
        *word |= u64::from(_mm256_movemask_epi8(high) as u32) << 32
            | u64::from(_mm256_movemask_epi8(low) as u32);
    }
}

/// A byte of a vector stands for a heap. An option's low four bits pick a bit, in one of two
/// bytes, and its other bits pick the pair of bytes. Nothing is stored on the way.
#[target_feature(enable = "avx2")]
pub fn add_to_sets<C: Cell>(splits: Splits<C>, sets: &mut [Sets]) {
    let bits = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64.cast_signed());
    let first_eight = _mm256_set_epi64x(0, -1, 0, -1);
    let tables = [_mm256_and_si256(first_eight, bits), _mm256_andnot_si256(first_eight, bits)];
    let nibble = _mm256_set1_epi8(15);
    let mut batch = [[_mm256_setzero_si256(); 3]; BATCH];
    let mut later = splits.parts.chunks(BATCH).skip(1);
    for parts in splits.parts.chunks(BATCH) {
        for (&part, gathered) in parts.iter().zip(&mut batch) {
            let (value, others) = splits.of(part);
            let (bytes, value) = (cast_slice::<C, u8>(others).as_chunks::<32>().0, value.into());
            let (low, high) = if size_of::<C>() == 1 {
                let options = _mm256_xor_si256(cast(bytes[0]), _mm256_set1_epi8(value as i8));
                (
                    _mm256_and_si256(options, nibble),
                    _mm256_and_si256(_mm256_srli_epi16::<4>(options), nibble),
                )
            } else {
                let options = |half: usize| {
                    _mm256_xor_si256(cast(bytes[half]), _mm256_set1_epi16(value as i16))
                };
                let narrowed =
                    |a, b| _mm256_permute4x64_epi64::<0b1101_1000>(_mm256_packus_epi16(a, b));
                let (a, b, nibble) = (options(0), options(1), _mm256_set1_epi16(15));
                (
                    narrowed(_mm256_and_si256(a, nibble), _mm256_and_si256(b, nibble)),
                    narrowed(_mm256_srli_epi16::<4>(a), _mm256_srli_epi16::<4>(b)),
                )
            };
            *gathered =
                [high, _mm256_shuffle_epi8(tables[0], low), _mm256_shuffle_epi8(tables[1], low)];
        }
        // Each part is a stream of its own, which is more than the processor would follow.
        for &part in later.next().unwrap_or_default() {
            let others = splits.of(part).1;
            [&splits.values[part], &others[0], &others[GROUP - 1]].into_iter().for_each(prefetch);
        }
        for (word, sets) in sets.iter_mut().enumerate() {
            let mut bytes: [__m256i; 8] = cast(*sets);
            for &[high, first, second] in &batch[..parts.len()] {
                for pair in 0..4 {
                    let is_here =
                        _mm256_cmpeq_epi8(high, _mm256_set1_epi8((4 * word + pair) as i8));
                    bytes[2 * pair] =
                        _mm256_or_si256(bytes[2 * pair], _mm256_and_si256(is_here, first));
                    bytes[2 * pair + 1] =
                        _mm256_or_si256(bytes[2 * pair + 1], _mm256_and_si256(is_here, second));
                }
            }
            *sets = cast(bytes);
        }
    }
}

/// Interleaves bytes, then pairs, then fours. Each half of a vector ends up with two heaps' words.
#[target_feature(enable = "avx2")]
pub fn rows_of(sets: Sets) -> [u64; GROUP] {
    let bytes: [__m256i; 8] = cast(sets);
    let mut pairs = [[bytes[0]; 4]; 2];
    for at in 0..4 {
        pairs[0][at] = _mm256_unpacklo_epi8(bytes[2 * at], bytes[2 * at + 1]);
        pairs[1][at] = _mm256_unpackhi_epi8(bytes[2 * at], bytes[2 * at + 1]);
    }
    let mut rows = [0; GROUP];
    for (eight, [a, b, c, d]) in pairs.into_iter().enumerate() {
        let fours = [
            (_mm256_unpacklo_epi16(a, b), _mm256_unpacklo_epi16(c, d)),
            (_mm256_unpackhi_epi16(a, b), _mm256_unpackhi_epi16(c, d)),
        ];
        for (four, (low, high)) in fours.into_iter().enumerate() {
            for (two, words) in [_mm256_unpacklo_epi32(low, high), _mm256_unpackhi_epi32(low, high)]
                .into_iter()
                .enumerate()
            {
                let ([near, far], first): ([[u64; 2]; 2], _) =
                    (cast(words), 8 * eight + 4 * four + 2 * two);
                rows[first..][..2].copy_from_slice(&near);
                rows[first + 16..][..2].copy_from_slice(&far);
            }
        }
    }
    rows
}
