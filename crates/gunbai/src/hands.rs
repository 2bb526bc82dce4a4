//! The flag for the number of hands.

use gunbai_janken::{Hands, HandsError};

use crate::typed::{fold, whole_number};

#[derive(clap::Args)]
pub struct HandsArg {
    /// How many hands there are: an odd prime, or `inf` for 2,000,000,000,003
    #[arg(long, value_name = "P", default_value = "inf", value_parser = hands)]
    pub hands: Hands,
}

fn hands(text: &str) -> Result<Hands, HandsError> {
    whole_number(text).map_or_else(|| fold(text).parse(), Hands::new)
}
