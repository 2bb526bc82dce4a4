//! A fixed order for all of a routine that a turn's first shape leads to. It needs no search, and shapes
//! that are alike stand together, so the processor foresees nearly every branch.

use super::numbers::Numbers;
use super::routine::Plan;
use super::tally::Share;

pub const FIRST_SHAPE: u32 = 0;

pub struct Schedule<A: Numbers> {
    /// The shapes without a plan, whose values must be found first.
    pub leaves: Vec<u32>,
    /// Each comes after its options, and so the first shape comes last.
    pub plans: Vec<(u32, Plan<A>)>,
    /// The plans' own copy, in their order.
    pub options: Vec<(u32, Share<A>)>,
}

impl<A: Numbers> Schedule<A> {
    /// `None` if the first shape has no plan, or leads to a cycle.
    pub fn new(plans: &[Option<Plan<A>>], options: &[(u32, Share<A>)]) -> Option<Self> {
        const OPEN: u32 = u32::MAX;
        let options_of =
            |plan: &Plan<A>| &options[plan.options.start as usize..plan.options.end as usize];
        let first = plans.get(FIRST_SHAPE as usize)?.as_ref()?;
        // One more than the longest way to a leaf, or 0 until it is met.
        let mut heights = vec![0; plans.len()];
        heights[FIRST_SHAPE as usize] = OPEN;
        let (mut leaves, mut order) = (Vec::new(), Vec::new());
        let mut path = vec![(FIRST_SHAPE, first, options_of(first).iter())];
        while let Some((shape, plan, rest)) = path.last_mut() {
            let Some(&(option, _)) = rest.next() else {
                let below = options_of(plan).iter().map(|&(option, _)| heights[option as usize]);
                heights[*shape as usize] = 1 + below.max()?;
                order.push((*shape, *plan));
                path.pop();
                continue;
            };
            match (heights[option as usize], &plans[option as usize]) {
                (OPEN, _) => return None,
                (0, Some(plan)) => {
                    heights[option as usize] = OPEN;
                    path.push((option, plan, options_of(plan).iter()));
                }
                (0, None) => {
                    heights[option as usize] = 1;
                    leaves.push(option);
                }
                _ => {}
            }
        }
        order.sort_by_key(|(shape, plan)| {
            (heights[*shape as usize], plan.tally.fold as u64, plan.options.len())
        });
        let mut schedule = Self { leaves, plans: Vec::new(), options: Vec::new() };
        for (shape, plan) in order {
            let start = schedule.options.len() as u32;
            schedule.options.extend_from_slice(options_of(plan));
            let options = start..schedule.options.len() as u32;
            schedule.plans.push((shape, Plan { tally: plan.tally, options }));
        }
        Some(schedule)
    }
}
