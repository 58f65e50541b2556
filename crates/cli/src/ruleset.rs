//! The flags that choose a mode and items, which several commands share.

use coyote_content::{Content, Ruleset};
use coyote_core::Mode;

use crate::output::Failure;

#[derive(clap::Args)]
pub struct RulesetArgs {
    #[arg(long, value_name = "MODE", help = format!("How the match is won: {}", Mode::choices()))]
    mode: Option<Mode>,
    /// Let items appear.
    #[arg(long)]
    items: bool,
    /// Play each round in the next arena.
    #[arg(long, conflicts_with = "arena")]
    tour: bool,
}

impl RulesetArgs {
    /// The ruleset that the flags ask for, if any. `usual` is the mode if they name none.
    pub fn ruleset(
        &self,
        content: &Content,
        usual: Option<Mode>,
    ) -> Result<Option<Ruleset>, Failure> {
        if self.items && content.item_names().is_empty() {
            return Err(Failure::BadInput(
                "--items: the content has none; add items/NAME.ron to its folder".into(),
            ));
        }
        let mut ruleset = Ruleset::new(self.mode.or(usual), self.items);
        ruleset.tour = self.tour;
        Ok((self.mode.is_some() || self.items || self.tour).then_some(ruleset))
    }
}
