//! The modes: the ways to win a round. Each has a file of its own, which implements [`ModeLogic`].
//!
//! To add a mode, write that file, name it in the `modes!` list below, and give it its words in
//! each language. The menus, the HUD and the `--mode` flags take the rest from here.

mod rounds;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;
use core::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::data::Options;
use crate::view::{FighterView, HillView};
use crate::{Events, MatchSetup, State, Team};

/// Declares each mode's module, and its variant of [`Mode`] and of [`Goal`]. Rounds is apart
/// because its goal has no number of its own.
macro_rules! modes {
    ($($module:ident::$name:ident,)*) => {
        $(mod $module;)*

        /// A way to win a round.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Mode {
            /// The last side standing takes a round.
            Rounds,
            $(#[doc = concat!("See `mode/", stringify!($module), ".rs`.")] $name,)*
        }

        /// A mode with its target, as a match's options store it: `Lives(3)`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Goal {
            /// The target of Rounds is [`Options::rounds_to_win`].
            #[serde(rename = "Survive")]
            Rounds,
            $(#[doc = concat!("See `mode/", stringify!($module), ".rs`.")] $name(u16),)*
        }

        impl Mode {
            /// Every mode, in the order of the menu.
            pub const ALL: &[Self] = &[Self::Rounds, $(Self::$name),*];

            pub(crate) fn logic(self) -> &'static dyn ModeLogic {
                match self {
                    Self::Rounds => &rounds::Rounds,
                    $(Self::$name => &$module::$name,)*
                }
            }
        }

        impl Options {
            /// The mode that is played.
            pub fn mode(&self) -> Mode {
                match self.goal {
                    Goal::Rounds => Mode::Rounds,
                    $(Goal::$name(_) => Mode::$name,)*
                }
            }

            /// The number that the mode is played to, in that mode's own unit.
            pub(crate) fn target(&self) -> u16 {
                match self.goal {
                    Goal::Rounds => self.rounds_to_win.into(),
                    $(Goal::$name(target) => target,)*
                }
            }
        }
    };
}

modes! {
    lives::Lives,
    hill::Hill,
}

/// All that differs from one mode to another. The defaults are those of a round that the last side
/// standing wins.
pub(crate) trait ModeLogic {
    /// The targets of a short, a normal and a long match, as the menu shows them.
    fn presets(&self) -> [u8; 3];

    /// Sets `options` for a match that is played to `preset`.
    fn configure(&self, options: &mut Options, preset: u8);

    /// The targets that rules may ask for.
    fn target_limits(&self) -> RangeInclusive<u16>;

    /// What the HUD and the results show for `fighter`.
    fn score(&self, target: u16, fighter: &FighterView) -> Score;

    /// Whether a fighter who is out comes back within the round.
    fn respawns(&self, _target: u16) -> Respawns {
        Respawns::Never
    }

    /// Runs on each frame of a fight, after the knockouts. A mode keeps its count in each seat's
    /// `points`, which start every round at 0.
    fn update(&self, _state: &mut State, _setup: &MatchSetup, _events: &mut Events) {}

    /// Whether the round is over before its time.
    fn is_decided(&self, state: &State, setup: &MatchSetup) -> bool {
        let in_play = setup.seats().filter(|seat| state.is_in_play(*seat, setup));
        let mut teams = in_play.map(|seat| setup.team(seat));
        teams.next().is_none_or(|first| teams.all(|team| team == first))
    }

    /// How well `team` stands when the round ends. The highest wins, and health breaks a tie.
    fn standing(&self, _state: &State, _setup: &MatchSetup, _team: Team) -> u32 {
        0
    }

    /// The hill at `time` in `round`, if the mode has one. The game draws it, and bots go there.
    fn hill(&self, _setup: &MatchSetup, _round: u16, _time: u32) -> Option<HillView> {
        None
    }
}

/// Whether a fighter who is out comes back within the round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Respawns {
    Never,
    /// At most this often.
    Limited(u16),
    Always,
}

/// How a fighter stands in its mode, for showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// What is counted.
    pub kind: ScoreKind,
    /// How many the fighter has.
    pub count: u16,
    /// How many the fighter needs, or for lives, how many it began with.
    pub target: u16,
}

/// What a [`Score`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreKind {
    /// Rounds that are won.
    RoundWins,
    /// Lives that are left.
    Lives,
    /// Points toward the target.
    Points,
}

impl Mode {
    /// The targets of a short, a normal and a long match, such as lives or seconds.
    pub fn presets(self) -> [u8; 3] {
        self.logic().presets()
    }

    /// Sets `options` for a match of this mode that is played to `preset`.
    pub fn configure(self, options: &mut Options, preset: u8) {
        self.logic().configure(options, preset);
    }

    /// Every mode's name, for help texts: "rounds, lives or hill".
    pub fn choices() -> String {
        let mut names: Vec<_> = Self::ALL.iter().map(|mode| mode.name()).collect();
        let last = names.pop().unwrap_or_default();
        names.join(", ") + " or " + &last
    }

    /// The mode's name in flags and in translation ids, such as `hill`.
    pub fn name(self) -> String {
        alloc::format!("{self:?}").to_lowercase()
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mode = Self::ALL.iter().find(|mode| mode.name().eq_ignore_ascii_case(text));
        mode.copied().ok_or_else(|| alloc::format!("use {}", Self::choices()))
    }
}

impl Options {
    /// How `fighter` stands in the mode that is played.
    pub fn score(&self, fighter: &FighterView) -> Score {
        self.mode().logic().score(self.target(), fighter)
    }

    pub(crate) fn respawns(&self) -> Respawns {
        self.mode().logic().respawns(self.target())
    }
}
