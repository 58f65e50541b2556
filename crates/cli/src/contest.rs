//! The flags that choose a mode and items, which several commands share.

use coyote_content::{Content, Contest, GameMode};

use crate::output::Failure;

#[derive(clap::Args)]
pub struct ContestArgs {
    /// How the match is won: rounds, lives or hill.
    #[arg(long, value_name = "MODE")]
    mode: Option<GameMode>,
    /// Let items appear.
    #[arg(long)]
    items: bool,
    /// Play each round in the next arena.
    #[arg(long, conflicts_with = "arena")]
    tour: bool,
}

impl ContestArgs {
    /// What they ask for, if anything. `usual` is the mode if they name none.
    pub fn contest(
        &self,
        content: &Content,
        usual: Option<GameMode>,
    ) -> Result<Option<Contest>, Failure> {
        if self.items && content.item_names().is_empty() {
            return Err(Failure::BadInput(
                "--items: the content has none; add items/NAME.ron to its folder".into(),
            ));
        }
        let mut contest = Contest::new(self.mode.or(usual), self.items);
        contest.tour = self.tour;
        Ok((self.mode.is_some() || self.items || self.tour).then_some(contest))
    }
}
