//! What one player asks for on one frame.
//!
//! Invariant: an input says what is held, never what was pressed. Presses are derived from the
//! previous input, so a predicted input, which repeats the last one, cannot repeat a press.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::MAX_FIGHTERS;
use coyote_mechanics::{Fx, Vec3};

const FULL_TILT: i32 = i8::MAX as i32;

/// Every seat's input for one frame. Empty seats are ignored.
pub type Inputs = [Input; MAX_FIGHTERS];

/// A button of the game, whatever key it is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Button {
    /// Jumps.
    Jump,
    /// The quick attack, or the air attack.
    Light,
    /// The slow attack.
    Heavy,
    /// The fighter's signature move.
    Special,
    /// Guards while held, and parries at first.
    Guard,
    /// Dodges along the stick, or on the spot.
    Dodge,
    /// Grabs, and breaks a grab.
    Grab,
}

impl Button {
    /// Every button.
    pub const ALL: &[Self] = &[
        Self::Jump,
        Self::Light,
        Self::Heavy,
        Self::Special,
        Self::Guard,
        Self::Dodge,
        Self::Grab,
    ];

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A stick direction in world space and the held buttons. The default is "nothing".
///
/// ```
/// use coyote_core::{Button, Input};
/// use coyote_mechanics::Vec3;
///
/// let leap = Input::default().with_stick(Vec3::X).with(Button::Jump);
/// assert!(leap.holds(Button::Jump));
/// assert_eq!(leap.stick(), Vec3::X);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Input {
    stick: [i8; 2],
    buttons: u8,
}

impl Input {
    /// This input with the stick along the level part of `stick`, up to length 1.
    #[must_use]
    pub fn with_stick(self, stick: Vec3) -> Self {
        let stick = stick.flat().at_most(Fx::ONE) * Fx::int(FULL_TILT);
        Self { stick: [stick.x.round() as i8, stick.z.round() as i8], ..self }
    }

    /// This input with `button` held too.
    #[must_use]
    pub const fn with(self, button: Button) -> Self {
        Self { buttons: self.buttons | button.bit(), ..self }
    }

    /// Whether `button` is held.
    pub const fn holds(self, button: Button) -> bool {
        self.buttons & button.bit() != 0
    }

    /// The stick as a level vector. A diagonal is no longer than a straight line.
    pub fn stick(self) -> Vec3 {
        let [x, z] = self.stick.map(|part| Fx::ratio(part.into(), FULL_TILT));
        Vec3::level(x, z).at_most(Fx::ONE)
    }

    pub(crate) const fn presses(self, button: Button, previous: Self) -> bool {
        self.holds(button) && !previous.holds(button)
    }
}
