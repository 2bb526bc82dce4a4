//! The rules for prizes, written as a host would apply them with a pencil.

#[derive(Clone)]
pub struct Evening {
    /// Each seat with its place, as drawn.
    pub drawn: Vec<(usize, usize)>,
    /// One label for each single prize, best first.
    pub prizes: Vec<String>,
    /// The place that each replayed, and the seats that played it, from its winner down.
    pub tie_breaks: Vec<(usize, Vec<usize>)>,
    /// Each seat, and whether it was marked absent.
    pub remarks: Vec<(usize, bool)>,
    pub replaces: bool,
}

impl Evening {
    pub fn order(&self) -> Vec<usize> {
        let mut order = self.drawn.clone();
        for (replayed, played) in &self.tie_breaks {
            let row = |seat| played.iter().position(|&player| player == seat).unwrap_or(usize::MAX);
            order.sort_by_key(|&(seat, place)| (place, (place == *replayed).then(|| row(seat))));
        }
        order.into_iter().map(|(seat, _)| seat).collect()
    }

    pub fn is_absent(&self, seat: usize) -> bool {
        self.remarks.iter().rfind(|remark| remark.0 == seat).is_some_and(|remark| remark.1)
    }

    /// Each prize that has a holder, best first, with that holder's seat.
    pub fn awards(&self) -> Vec<(String, usize)> {
        let order = self.order();
        if !self.replaces {
            let present = order.into_iter().filter(|&seat| !self.is_absent(seat));
            return self.prizes.iter().cloned().zip(present).collect();
        }
        let rank = |seat| order.iter().position(|&other| other == seat);
        let mut holders: Vec<_> =
            (0..self.prizes.len()).map(|row| order.get(row).copied()).collect();
        let mut away: Vec<(usize, Option<usize>)> = Vec::new();
        for &(seat, is_absent) in &self.remarks {
            match (is_absent, away.iter().position(|gone| gone.0 == seat)) {
                (true, None) => {
                    let prize = holders.iter().position(|&holder| holder == Some(seat));
                    prize.inspect(|&prize| holders[prize] = None);
                    away.push((seat, prize));
                }
                (false, Some(at)) => {
                    if let (_, Some(prize)) = away.remove(at)
                        && holders[prize].is_none_or(|holder| rank(holder) > rank(seat))
                    {
                        holders[prize] = Some(seat);
                    }
                }
                _ => {}
            }
            for prize in 0..holders.len() {
                let is_reserve = |seat: &usize| {
                    !holders.contains(&Some(*seat)) && away.iter().all(|gone| gone.0 != *seat)
                };
                holders[prize] = holders[prize].or(order.iter().copied().find(is_reserve));
            }
        }
        self.prizes
            .iter()
            .zip(holders)
            .filter_map(|(label, seat)| Some((label.clone(), seat?)))
            .collect()
    }
}
