//! Ways to play without thinking, worked out from a fighter's data, and the simple scripts that
//! answer them.

use std::fmt;

use coyote_core::Button;
use coyote_core::data::{Condition, Fighter, Move, StickDirection};

const BUTTONS: [Button; 4] = [Button::Light, Button::Heavy, Button::Special, Button::Grab];

/// A button, and whether the stick is pulled away from the foe as it is pressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Press(pub Button, pub bool);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Strategy {
    /// Taps without touching the stick.
    Mash(Button),
    /// Taps toward the foe, without going anywhere.
    Aim(Press),
    /// Keeps a button down until its move has charged.
    Charge(Button),
    /// Runs at the foe, and taps within this many decimetres.
    Rush(Press, u16),
    /// Jumps at the foe, and taps on the way down.
    FallingAttack(Button),
    /// Runs at the foe, and there jumps and taps at once.
    RisingAttack(Button),
    /// Holds Guard, and taps Light after a block.
    Turtle,
    /// Taps Guard, and then Light if the foe staggers.
    Parry,
    /// Plays as the Hard bot until it leads, and then only stalls.
    Lead(Stall),
    /// Closes in, defends against attacks that it sees coming, and answers with the first button.
    /// If nothing comes, it uses the second.
    Answer(Button, Button),
    /// Plays as `Answer` with Grab as its second button, but also guards within this many
    /// decimetres, against attacks that are too quick to react to.
    GuardWithin(u16, Button),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stall {
    Run,
    Dodge,
    Guard,
    Hide,
}

impl Strategy {
    /// Every cheap strategy that `fighter` has the moves for.
    pub fn cheap(fighter: &Fighter) -> Vec<Self> {
        let mut family = Vec::new();
        for button in BUTTONS.into_iter().filter(|button| fighter.move_on(*button, true).is_some())
        {
            let has_away = fighter.variants.iter().any(|way| {
                (way.press(), way.stick_direction()) == (Some(button), Some(StickDirection::Away))
            });
            let mut presses = vec![Press(button, false)];
            if has_away {
                presses.push(Press(button, true));
            }
            for press in presses {
                family.extend([
                    Self::Aim(press),
                    Self::Rush(press, 20),
                    Self::Rush(press, 35),
                    Self::Rush(press, u16::MAX),
                ]);
            }
            let is_charged = |attack: &Move| {
                attack.next.iter().any(|branch| branch.when.contains(&Condition::Released))
            };
            family.extend([
                Self::Mash(button),
                Self::FallingAttack(button),
                Self::RisingAttack(button),
            ]);
            if fighter.move_on(button, true).is_some_and(|move_id| is_charged(&fighter[move_id])) {
                family.push(Self::Charge(button));
            }
        }
        family.extend([Self::Turtle, Self::Parry]);
        family.extend([Stall::Run, Stall::Dodge, Stall::Guard, Stall::Hide].map(Self::Lead));
        family
    }

    /// Whether the strategy moves toward the foe.
    pub fn approaches(self) -> bool {
        !matches!(
            self,
            Self::Mash(_)
                | Self::Aim(_)
                | Self::Charge(_)
                | Self::Turtle
                | Self::Parry
                | Self::Lead(_)
        )
    }

    /// The scripts that are tried against a cheap strategy, in order.
    pub fn answers() -> [Self; 10] {
        use Button::{Grab, Heavy, Jump, Light};
        [
            Self::Answer(Light, Light),
            Self::GuardWithin(30, Light),
            Self::Answer(Light, Grab),
            Self::GuardWithin(45, Light),
            Self::GuardWithin(45, Jump),
            Self::Rush(Press(Grab, false), 16),
            Self::Rush(Press(Light, false), 20),
            Self::Rush(Press(Heavy, true), 25),
            Self::Answer(Light, Heavy),
            Self::FallingAttack(Light),
        ]
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named =
            |Press(button, is_away)| format!("{}{button:?}", if is_away { "away+" } else { "" });
        let metres = |decimetres: u16| f64::from(decimetres) / 10.0;
        match *self {
            Self::Mash(button) => write!(out, "tap {button:?} with no stick"),
            Self::Aim(press) => write!(out, "aim, tap {}", named(press)),
            Self::Charge(button) => write!(out, "aim, charge {button:?}"),
            Self::Rush(press, u16::MAX) => write!(out, "run in, tap {}", named(press)),
            Self::Rush(press, within) => {
                write!(out, "run in, tap {} within {} m", named(press), metres(within))
            }
            Self::FallingAttack(button) => write!(out, "hop in, tap {button:?}"),
            Self::RisingAttack(button) => write!(out, "run in, jump and tap {button:?} at once"),
            Self::Turtle => out.write_str("guard, then tap Light"),
            Self::Parry => out.write_str("parry, then tap Light"),
            Self::Lead(stall) => write!(out, "lead, then {}", format!("{stall:?}").to_lowercase()),
            Self::Answer(answer, own) => {
                write!(out, "defend on sight and answer with {answer:?}, else {own:?}")
            }
            Self::GuardWithin(within, answer) => {
                write!(out, "guard within {} m, jump lows, answer with {answer:?}", metres(within))
            }
        }
    }
}
