//! Cycles, solved on the spot. As in Tarjan's algorithm, a position that reaches an open one waits on a
//! stack. It leaves an equation there, in which its solved options are one constant.
//!
//! When the first position of a component is finished, its equations are in an order in which each needs
//! only earlier ones and the *heads*: the positions that play came back to. Those few are the unknowns.

use gunbai_game::kernel::{Arithmetic, Reason};

use super::numbers::{FLOOR, Format, Numbers, OPEN, Words, inverse, reals, times, words};

const MOST_EQUATIONS: usize = 1 << 17;
const MOST_TERMS: usize = 1 << 21;
const MOST_HEADS: usize = 48;
/// Newton's method is strategy iteration here, and takes a few rounds.
const MOST_ROUNDS: usize = 40;
/// The second word of an open cell is the number of its visit or, with this bit, that of its equation.
const WAITS: u64 = 1 << 63;

/// An option whose value is not known yet: `factor` times that value, plus `addend`.
#[derive(Clone, Copy)]
pub struct Term {
    /// The second word of its cell, and then the index of its equation.
    pub target: u64,
    pub factor: Words,
    pub addend: Words,
}

/// What a position's options come to, apart from its terms.
#[derive(Clone, Copy)]
pub enum Known {
    /// Of chances, with whether any of them is solved.
    Sum(Words, bool),
    /// The greatest of the solved decisions. The result is negated for a player who minimises.
    Greatest(Option<Words>, bool),
}

pub struct Equation {
    pub visit: u64,
    /// Null if the cell does not outlive the call.
    pub cell: *mut u8,
    pub known: Known,
    /// What the position scores, whatever happens next.
    pub own: Words,
    /// The earliest visit that it reaches.
    pub earliest: u64,
    pub terms: std::ops::Range<usize>,
}

#[derive(Default)]
pub struct Components {
    /// Of the positions that are being evaluated.
    pub pending: Vec<Term>,
    equations: Vec<Equation>,
    terms: Vec<Term>,
    /// The visits of the heads of every component that is not solved yet.
    heads: Vec<u64>,
    solver: Solver,
    /// Recent weights with their values, since a residue's takes long.
    factors: [([i64; 2], Words); 32],
}

impl Components {
    #[inline]
    pub fn factor(&mut self, numbers: Numbers, numerator: i64, denominator: i64) -> Option<Words> {
        let recent =
            &mut self.factors[numerator.wrapping_add(denominator.wrapping_mul(5)) as usize % 32];
        if recent.0 != [numerator, denominator] {
            *recent = ([numerator, denominator], numbers.fraction(numerator.into(), denominator)?);
        }
        Some(recent.1)
    }

    #[inline]
    pub fn defer(&mut self, term: Term) -> Result<(), Reason> {
        if term.target & WAITS == 0 && !self.heads.contains(&term.target) {
            self.heads.push(term.target);
        }
        self.pending.push(term);
        match self.pending.len() + self.terms.len() {
            _ if self.heads.len() > 8 * MOST_HEADS => Err(Reason::ManyCycles),
            MOST_TERMS.. => Err(Reason::LargeCycle),
            _ => Ok(()),
        }
    }

    /// Takes the last `count` pending terms as those of `equation`. Gives the raw words of its cell.
    pub fn close(
        &mut self,
        mut equation: Equation,
        count: usize,
        format: Format,
    ) -> Result<Words, Reason> {
        let start = self.terms.len();
        self.terms.extend(self.pending.drain(self.pending.len() - count..));
        let reach = |term: &Term| match term.target & WAITS {
            0 => term.target,
            _ => self.equations[(term.target ^ WAITS) as usize].earliest,
        };
        equation.earliest = self.terms[start..].iter().map(reach).fold(equation.visit, u64::min);
        equation.terms = start..self.terms.len();
        let (visit, is_first) = (equation.visit, equation.earliest == equation.visit);
        self.equations.push(equation);
        match self.equations.len() {
            _ if is_first => self.solve(visit, format),
            MOST_EQUATIONS => Err(Reason::LargeCycle),
            count => Ok([OPEN, WAITS | (count as u64 - 1)]),
        }
    }

    /// Forgets the equations, and makes their positions unknown again.
    pub fn abandon(&mut self, format: Format) {
        (0..self.equations.len()).for_each(|index| self.settle(index, format, None));
        self.equations.clear();
        self.pending.clear();
        self.terms.clear();
        self.heads.clear();
    }

    fn solve(&mut self, visit: u64, format: Format) -> Result<Words, Reason> {
        // Equations from before this visit began were all left before it.
        let first = self.equations.partition_point(|equation| equation.visit < visit);
        let (members, start) = (&self.equations[first..], self.equations[first].terms.start);
        let heads = &mut self.solver.heads;
        heads.clear();
        // The first position of a component is its last equation, and mostly its only head.
        let own = self.heads.iter().filter(|&&head| head >= visit).count();
        heads.extend(
            (0..members.len())
                .rev()
                .filter(|&at| self.heads.contains(&members[at].visit))
                .take(own),
        );
        self.heads.retain(|&head| head < visit);
        if heads.len() > MOST_HEADS {
            return Err(Reason::ManyCycles);
        }
        // The heads' guesses come first among the values, and then the equations' results.
        for term in &mut self.terms[start..] {
            let head = || heads.iter().position(|&at| members[at].visit == term.target);
            term.target = match term.target & WAITS {
                0 => head().expect("it is one of this component's") as u64,
                _ => (term.target ^ WAITS) - first as u64 + heads.len() as u64,
            };
        }
        match format.arithmetic {
            Arithmetic::Residue(prime) => self.solver.residues(members, &self.terms, prime)?,
            _ => self.solver.balls(members, &self.terms)?,
        }
        for index in first..self.equations.len() {
            let value = self.solver.values[self.solver.heads.len() + index - first];
            self.settle(index, format, Some(value));
        }
        self.equations.truncate(first);
        self.terms.truncate(start);
        let [value, second] = *self.solver.values.last().expect("it has an equation");
        Ok([value + format.bias(), second])
    }

    #[expect(unsafe_code)]
    fn settle(&self, index: usize, format: Format, value: Option<Words>) {
        let cell = self.equations[index].cell;
        if !cell.is_null() {
            // SAFETY: it is a cell of a table, and tables move only once every equation is abandoned.
            let cell = unsafe { std::slice::from_raw_parts_mut(cell, format.bytes) };
            // A cell of scratch space may serve another position by now.
            match value {
                _ if format.raw(cell) != [OPEN, WAITS | index as u64] => {}
                Some(value) => format.write(cell, value),
                None => cell.fill(0),
            }
        }
    }
}

/// The working memory for one component.
#[derive(Default)]
struct Solver {
    /// The indices of their equations.
    heads: Vec<usize>,
    values: Vec<Words>,
    /// For each value and each head: how the radius and the middle change with that head's.
    slopes: Vec<[f64; 2]>,
    matrix: Vec<f64>,
    forms: Vec<u64>,
    /// The last component's answer, which is often near this one's.
    last: Words,
}

impl Solver {
    /// Each value is an affine form in the heads, whose own forms then give a linear system.
    fn residues(&mut self, members: &[Equation], terms: &[Term], prime: u64) -> Result<(), Reason> {
        let (count, width) = (self.heads.len(), self.heads.len() + 1);
        let plus = |a: u64, b: u64| (a + b).min((a + b).wrapping_sub(prime));
        // One way out of a component is taken in the end. With none, the system may still have a solution.
        if !members.iter().any(|member| matches!(member.known, Known::Sum(_, true))) {
            return Err(Reason::Endless);
        }
        let forms = &mut self.forms;
        forms.clear();
        forms.resize((count + members.len()) * width, 0);
        (0..count).for_each(|head| forms[head * width + head] = 1);
        for (member, at) in members.iter().zip(count..) {
            let (earlier, form) = forms[..(at + 1) * width].split_at_mut(at * width);
            let sign = match member.known {
                Known::Sum([known, _], _) => {
                    form[count] = known;
                    1
                }
                Known::Greatest(_, is_negated) => [1, prime - 1][usize::from(is_negated)],
            };
            form[count] = plus(form[count], member.own[0]);
            for term in &terms[member.terms.clone()] {
                let signed =
                    |residue| if sign == 1 { residue } else { times(residue, sign, prime) };
                let factor = signed(term.factor[0]);
                for (sum, &part) in form.iter_mut().zip(&earlier[term.target as usize * width..]) {
                    *sum = plus(*sum, times(factor, part, prime));
                }
                form[count] = plus(form[count], signed(term.addend[0]));
            }
        }
        // Each row says that a head's form, less the head itself, is zero.
        let row = |head: usize| {
            let mut row = forms[(count + self.heads[head]) * width..][..width].to_vec();
            row[head] = plus(row[head], prime - 1);
            row
        };
        let mut rows: Vec<Vec<u64>> = (0..count).map(row).collect();
        for head in 0..count {
            // The pivots are chances of leaving, so none is zero unless the prime divides it.
            let scale = prime - inverse(rows[head][head], prime).ok_or(Reason::NoResidue)?;
            let pivot: Vec<u64> =
                rows[head].iter().map(|&part| times(part, scale, prime)).collect();
            for row in &mut rows {
                let factor = row[head];
                row.iter_mut()
                    .zip(&pivot)
                    .for_each(|(a, &b)| *a = plus(*a, times(factor, b, prime)));
            }
            rows[head] = pivot;
        }
        let value = |form: &[u64]| {
            let parts = rows.iter().zip(form).map(|(row, &slope)| times(row[count], slope, prime));
            [parts.fold(form[count], plus), 0]
        };
        self.values.clear();
        self.values.extend(forms.chunks(width).map(value));
        Ok(())
    }

    /// Newton's method proposes a ball for each head, and only the check that follows must be right.
    ///
    /// It evaluates the equations in ball arithmetic, and each head's result must lie strictly inside its
    /// own ball. The equations then map those balls into themselves, and so have a solution there. And since
    /// a radius counts every decision, the heads' radii shrink whatever the players do. So play leaves the
    /// component under all strategies, and that solution is the only one.
    fn balls(&mut self, members: &[Equation], terms: &[Term]) -> Result<(), Reason> {
        let count = self.heads.len();
        self.values.clear();
        self.values.resize(count + members.len(), self.last);
        self.slopes.clear();
        self.slopes.resize((count + members.len()) * count, [0.0; 2]);
        (0..count).for_each(|head| self.slopes[head * count + head] = [1.0; 2]);
        for round in 0..MOST_ROUNDS {
            // Most components have one head, and their loops over the heads then go.
            let size = if count == 1 {
                self.evaluate(members, terms, 1)
            } else {
                self.evaluate(members, terms, count)
            };
            let size = size.ok_or(Reason::Rounding)?;
            let sides = |values: &[Words], head: usize, at: usize| {
                (reals(values[head]), reals(values[count + at]))
            };
            let is_inside = |(head, &at): (usize, &usize)| {
                let ([radius, middle], [new_radius, new_middle]) = sides(&self.values, head, at);
                (new_radius + (new_middle - middle).abs()) * (1.0 + 1e-12) < radius
            };
            if round > 0 && self.heads.iter().enumerate().all(is_inside) {
                self.last = self.values[0];
                return Ok(());
            }
            for lane in 0..2 {
                self.matrix.clear();
                for (head, &at) in self.heads.iter().enumerate() {
                    let slopes = self.slopes[(count + at) * count..][..count].iter().enumerate();
                    let entries = slopes.map(|(of, slope)| f64::from(of == head) - slope[lane]);
                    let (old, new) = sides(&self.values, head, at);
                    // The radius is aimed a little high, so that rounding does not fail the check.
                    let spare = 16.0 * f64::EPSILON * size + 1e-9 * new[0] + FLOOR;
                    self.matrix.extend(entries.chain([new[lane] - old[lane] + [spare, 0.0][lane]]));
                }
                eliminate(&mut self.matrix, count).ok_or(Reason::Endless)?;
                for (value, row) in self.values.iter_mut().zip(self.matrix.chunks(count + 1)) {
                    let next = f64::from_bits(value[lane]) + row[count];
                    value[lane] = if lane == 0 { next.max(0.0) } else { next }.to_bits();
                }
            }
        }
        Err(Reason::Rounding)
    }

    /// Gives the size of the largest number that it met.
    #[inline(always)]
    fn evaluate(&mut self, members: &[Equation], terms: &[Term], count: usize) -> Option<f64> {
        const BALLS: Numbers = Numbers(Arithmetic::Ball);
        let mut size = 0.0;
        for (member, at) in members.iter().zip(count..) {
            let (earlier, slopes) = self.slopes[..(at + 1) * count].split_at_mut(at * count);
            slopes.fill([0.0; 2]);
            let mut all = match member.known {
                Known::Sum(known, _) => known,
                Known::Greatest(known, _) => known.unwrap_or(words([0.0, f64::NEG_INFINITY])),
            };
            let known =
                if let Known::Sum(known, _) = member.known { reals(known)[1].abs() } else { 0.0 };
            for term in &terms[member.terms.clone()] {
                let (target, factor) = (term.target as usize, reals(term.factor)[1]);
                let (value, pairs) =
                    (self.values[target], slopes.iter_mut().zip(&earlier[target * count..]));
                if let Known::Sum(..) = member.known {
                    all = BALLS.plus(all, BALLS.times(term.factor, value)?)?;
                    for (slope, of) in pairs {
                        *slope = [slope[0] + factor.abs() * of[0], slope[1] + factor * of[1]];
                    }
                    continue;
                }
                let value = if factor < 0.0 { BALLS.negated(value) } else { value };
                let value = BALLS.plus(value, term.addend)?;
                let [is_wider, is_better] =
                    [0, 1].map(|lane| reals(value)[lane] > reals(all)[lane]);
                for (slope, of) in pairs {
                    slope[0] = if is_wider { of[0] } else { slope[0] };
                    slope[1] = if is_better { factor * of[1] } else { slope[1] };
                }
                all = BALLS.greater(all, value)?;
            }
            if let Known::Greatest(_, true) = member.known {
                all = BALLS.negated(all);
                slopes.iter_mut().for_each(|slope| slope[1] = -slope[1]);
            }
            let [radius, middle] = reals(BALLS.plus(all, member.own)?);
            (radius + middle.abs() < 1e100).then_some(())?;
            self.values[at] = words([radius + FLOOR, middle]);
            size = if known + middle.abs() > size { known + middle.abs() } else { size };
        }
        Some(size)
    }
}

/// Gauss-Jordan elimination of `count` rows, which leaves the solution in their last column. The rows are
/// diagonally dominant, and a pivot is tiny only if play can hardly leave.
fn eliminate(matrix: &mut [f64], count: usize) -> Option<()> {
    let width = count + 1;
    for head in 0..count {
        let pivot = Some(matrix[head * width + head]).filter(|&pivot| pivot > 1e-11)?;
        matrix[head * width..][head..width].iter_mut().for_each(|entry| *entry /= pivot);
        for row in (0..count).filter(|&row| row != head) {
            let factor = matrix[row * width + head];
            (head..width)
                .for_each(|at| matrix[row * width + at] -= factor * matrix[head * width + at]);
        }
    }
    Some(())
}
