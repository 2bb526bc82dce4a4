//! The tuned paths against the definition. `NAIVE_HEAPS` sets how far each code is compared.

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::*;

/// Reads the code by itself. `digits[k]` is for taking k.
fn naive(digits: &[u8], is_unequal: bool, count: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    let mut seen = vec![usize::MAX; 4 * count];
    for heap in 0..count {
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            match heap - taken {
                0 if digit & 1 != 0 => seen[0] = heap,
                0 => {}
                left if digit & 2 != 0 => seen[values[left] as usize] = heap,
                _ => {}
            }
            let left = if digit & 4 != 0 { heap - taken } else { 0 };
            for part in 1..(left + 2 - usize::from(is_unequal)) / 2 {
                seen[(values[part] ^ values[left - part]) as usize] = heap;
            }
        }
        values.push(seen.iter().position(|&by| by != heap).unwrap() as u32);
    }
    values
}

fn code(digits: &[u8]) -> HeapRule {
    let rest: String = digits[1..].iter().map(u8::to_string).collect();
    format!("{}.{rest}", digits[0]).parse().unwrap()
}

/// The engine must get every value by itself, so it is not let stop at a period.
fn assert_every_way_agrees(rule: &HeapRule, expected: &[u32]) {
    let ways = [Instructions::PORTABLE, Instructions::best()]
        .into_iter()
        .flat_map(|set| [1, 2, 3].map(|threads| (set, threads)));
    for (instructions, threads) in ways {
        let heaps = Heaps::new(rule.clone(), Budget::default())
            .with_threads(NonZero::new(threads).unwrap());
        let mut heaps = Heaps { instructions, threaded_from: 0, ..heaps };
        while heaps.cells.len() < expected.len() {
            heaps.extend(expected.len().min(heaps.cells.len() * 5 / 4 + 1)).unwrap();
        }
        let wrong = (0..expected.len()).find(|&heap| heaps.cells.get(heap) != expected[heap]);
        assert_eq!(wrong, None, "{rule}, {instructions:?}, {threads} threads");
    }
}

/// The least period, and then the least start, that the whole list shows twice over.
fn evident_period(values: &[u32], evidence: impl Fn(usize, usize) -> usize) -> Option<(u64, u64)> {
    (1..values.len()).find_map(|length| {
        let start = (0..values.len() - length)
            .rfind(|&at| values[at] != values[at + length])
            .map_or(0, |at| at + 1);
        (evidence(start, length) <= values.len()).then_some((start as u64, length as u64))
    })
}

#[test]
fn every_three_digit_code_agrees_with_the_definition() {
    let count = std::env::var("NAIVE_HEAPS").map_or(900, |count| count.parse().unwrap());
    let mut proved = 0;
    for number in 0..1024u32 {
        let digits = [4 * (number >> 9), number >> 6 & 7, number >> 3 & 7, number & 7]
            .map(|digit| digit as u8);
        let (rule, expected) = (code(&digits), naive(&digits, false, count));
        assert_eq!(rule.to_string().parse(), Ok(rule.clone()));
        assert_every_way_agrees(&rule, &expected);

        // A period that half the values prove must hold for the rest.
        let mut heaps = Heaps::new(rule.clone(), Budget::default());
        heaps.solve_to(count as u64 / 2).unwrap();
        let period = heaps.period().map(|period| (period.start, period.length));
        let by_theorem =
            |start: usize, length| 2 * (start.max(1) + length) + rule.largest_amount() as usize;
        if rule.can_split() || period.is_some() {
            let shown = if !rule.can_split() { count } else { heaps.cells.len() };
            assert_eq!(period, evident_period(&expected[..shown], by_theorem), "{rule}");
        }
        if period.is_some() {
            assert!(
                (0..count).all(|heap| heaps.value(heap as u64) == Some(expected[heap])),
                "{rule}"
            );
            proved += 1;
        }
    }
    assert!(proved > 500, "{proved}");
}

/// These reach a sparse space, with parity (.127) and without, and values past one byte.
#[test]
fn longer_runs_agree_with_the_definition() {
    for digits in
        [&[0, 6][..], &[0, 1, 2, 7], &[0, 0, 0, 7], &[0, 3, 7, 6], &[0, 1, 6], &[4, 0, 4, 5]]
    {
        assert_every_way_agrees(&code(digits), &naive(digits, false, 12_000));
    }
    assert_every_way_agrees(&"grundy".parse().unwrap(), &naive(&[4], true, 12_000));
    let mut random = SmallRng::seed_from_u64(1);
    for len in [10, 40, 300] {
        let digits: Vec<u8> = (0..len)
            .map(|at| {
                if at == 0 {
                    0
                } else {
                    random.random_range(0..8) & if at % 9 == 0 { 7 } else { 3 }
                }
            })
            .collect();
        assert_every_way_agrees(&code(&digits), &naive(&digits, false, 2500));
    }
}

#[test]
fn subtraction_sets_agree_with_the_definition() {
    let mut random = SmallRng::seed_from_u64(2);
    for _ in 0..300 {
        let density = random.random_range(0.05..0.95);
        let amounts: Vec<usize> =
            (1..25).filter(|&amount| amount == 24 || random.random_bool(density)).collect();
        let digits: Vec<u8> =
            (0..25).map(|amount| 3 * u8::from(amounts.contains(&amount))).collect();
        let expected = naive(&digits, false, 2000);
        let mut heaps = Heaps::new(format!("sub:{amounts:?}").parse().unwrap(), Budget::default());
        heaps.solve_to(1999).unwrap();
        assert!(
            (0..2000).all(|heap| heaps.value(heap as u64) == Some(expected[heap])),
            "{amounts:?}"
        );
        let period = heaps.period().filter(|period| period.evidence <= 2000);
        assert_eq!(
            period.map(|period| (period.start, period.length)),
            evident_period(&expected, |start, length| start + length + 24)
        );
    }
}

#[test]
fn values_past_a_width_widen_the_table() {
    let mut heaps = Heaps::new("sub:1-70000".parse().unwrap(), Budget::default());
    for (heap, width) in [(255, 1), (256, 2), (65_535, 2), (65_536, 4)] {
        heaps.solve_to(heap).unwrap();
        assert_eq!(heaps.cells.width(), width);
    }
    heaps.solve_to(u64::MAX).unwrap();
    assert!(
        (0..200_000)
            .chain([u64::MAX])
            .all(|heap| heaps.value(heap) == Some((heap % 70_001) as u32))
    );

    // No game with splits gets there quickly, so its table is widened by hand.
    let (expected, mut heaps) =
        (naive(&[0, 0, 0, 7], false, 3000), Heaps::new(code(&[0, 0, 0, 7]), Budget::default()));
    heaps.solve_to(1000).unwrap();
    heaps.cells.admit(1 << 16, &Budget::default()).unwrap();
    heaps.solve_to(3000).unwrap();
    assert!((0..3000).all(|heap| heaps.value(heap as u64) == Some(expected[heap])));
}

#[test]
fn moves_are_those_of_the_definition_and_reach_past_the_table() {
    for text in ["0.77", "0.137", "4.3", "0.45", "sub:2,5-7", "grundy"] {
        let mut heaps = Heaps::new(text.parse().unwrap(), Budget::default());
        heaps.solve_to(1500).unwrap();
        let far =
            heaps.period().map(|_| [1 << 40, 1_000_000_000_000_000_003]).into_iter().flatten();
        for heap in (0..80).chain(1400..1420).chain(far) {
            let value = heaps.value(heap).unwrap();
            assert!(
                (0..value).all(|lower| heaps.moves_to(heap, lower).next().is_some()),
                "{text}: {heap}"
            );
            assert_eq!(heaps.moves_to(heap, value).next(), None, "{text}: {heap}");
        }
        let all = (0..128).map(|value| heaps.moves_to(1400, value).count()).sum::<usize>() as u64;
        let rule = heaps.rule();
        let splits =
            rule.leaving_two.iter().map(|taken| (1400 - taken - u64::from(rule.is_unequal)) / 2);
        assert_eq!(
            all,
            splits.sum::<u64>() + rule.leaving_one.iter().flat_map(Clone::clone).count() as u64,
            "{text}"
        );
    }
}

#[test]
fn a_checkpoint_resumes_to_the_same_values_and_any_damage_is_refused() {
    for text in ["0.007", "sub:3-300,700", "grundy"] {
        let rule: HeapRule = text.parse().unwrap();
        let (mut whole, mut bytes) = (Heaps::new(rule.clone(), Budget::default()), Vec::new());
        whole.solve_to(400).unwrap();
        whole.save(&mut bytes).unwrap();
        let resume = |bytes: &[u8]| Heaps::resume(rule.clone(), bytes, Budget::default());
        let mut resumed = resume(&bytes).unwrap();
        assert_eq!(resumed.known(), whole.known());
        whole.solve_to(5000).and(resumed.solve_to(5000)).unwrap();
        assert!(
            (0..=5000).all(|heap| whole.value(heap) == resumed.value(heap))
                && whole.period() == resumed.period()
        );

        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1 << (at % 8);
            assert!(resume(&flipped).is_err() && resume(&bytes[..at]).is_err(), "{text}: {at}");
        }
        assert!(resume(&[&bytes[..], b"\n"].concat()).is_err());
    }
}

#[test]
fn a_checkpoint_of_false_values_goes_on_without_a_panic() {
    let values = [0, 1, 2, 4, 8, 16, 32];
    let body = [b"gunbai-heaps/1\nsub:1-300\n\x01", &7u64.to_le_bytes()[..], &values].concat();
    let bytes = [&body[..], &crc32fast::hash(&body).to_le_bytes()].concat();
    let rule = "sub:1-300".parse().unwrap();
    let mut heaps = Heaps::resume(rule, &bytes[..], Budget::default()).unwrap();
    heaps.solve_to(7).unwrap();
    assert_eq!(heaps.value(7), Some(3));
}

#[test]
#[ignore = "takes 4.3 GB; run it with --release"]
fn heaps_past_two_to_the_32_are_solved() {
    let (mut kayles, budget) = (Heaps::new(code(&[0, 7, 7]), Budget::default()), Budget::default());
    kayles.solve_to(u64::MAX).unwrap();
    let value = |heap: usize| kayles.value(heap as u64).unwrap() as u8;
    let (mut cells, periods) = (Cells::new(), Vec::from_iter((1200..2400).map(value)));
    cells.extend(&Vec::from_iter((0..1200).map(value)), &budget).unwrap();
    while cells.len() < (1 << 32) - 5000 {
        cells.extend(&periods, &budget).unwrap();
    }
    let (start, mut heaps) = (cells.len(), Heaps::with_cells(code(&[0, 7, 7]), cells, budget));
    heaps.extend(start + 20_000).unwrap();
    assert!((start..start + 20_000).all(|heap| heaps.cells.get(heap) == value(heap).into()));
}
