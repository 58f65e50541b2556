//! A virtual stick and buttons on a touch screen. Positions are in the window's logical pixels and
//! ignore the UI's scale, because a finger's size is fixed.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

use super::{Control, Controls, InputDevice};

pub const BUTTON_RADIUS: f32 = 31.0;
/// How far a finger moves for a full tilt. Beyond that, the stick's base follows the finger.
pub const STICK_RADIUS: f32 = 44.0;
/// A touch that starts this close to a button's centre presses that button.
const BUTTON_HIT_RADIUS: f32 = 50.0;
/// The distance from the centre button to each of the others.
const SPACING: f32 = 67.0;
/// The offset from the lower right corner to the centre button. The idle stick is at the same
/// height.
const INSET: Vec2 = Vec2::new(110.0, 108.0);
/// The buttons around Light, clockwise from the right.
const OUTER_BUTTONS: [Control; 6] = [
    Control::Dodge,
    Control::Jump,
    Control::Grab,
    Control::Guard,
    Control::Heavy,
    Control::Special,
];

/// The touches that are on the virtual stick and buttons, each with its id.
#[derive(Resource, Default)]
pub struct TouchControls {
    stick: Option<(u64, VirtualStick)>,
    on_buttons: Vec<(u64, Control)>,
}

/// The virtual stick, whose tilt is the offset from `base` to `knob`.
#[derive(Clone, Copy)]
pub struct VirtualStick {
    pub base: Vec2,
    pub knob: Vec2,
}

/// Each button's centre in a window of this `size`.
pub fn buttons(size: Vec2) -> impl Iterator<Item = (Control, Vec2)> {
    let center = size - INSET;
    let around = move |(index, control)| {
        (control, center + Vec2::from_angle((index as f32 * 60.0).to_radians()) * SPACING)
    };
    [(Control::Light, center)].into_iter().chain(OUTER_BUTTONS.into_iter().enumerate().map(around))
}

fn nearest_button_within(radius: f32, position: Vec2, size: Vec2) -> Option<Control> {
    let distances = buttons(size).map(|(control, center)| (control, center.distance(position)));
    distances
        .filter(|(_, distance)| *distance < radius)
        .min_by(|one, other| one.1.total_cmp(&other.1))
        .map(|(control, _)| control)
}

/// Whether a touch at `position` would press a button, in a window of this `size`.
pub fn is_on_button(position: Vec2, size: Vec2) -> bool {
    nearest_button_within(BUTTON_HIT_RADIUS, position, size).is_some()
}

impl TouchControls {
    /// Applies one touch event to `controls`, in a window of this `size`.
    pub fn follow(&mut self, touch: &TouchInput, size: Vec2, controls: &mut Controls) {
        let TouchInput { id, position, phase, .. } = *touch;
        match phase {
            TouchPhase::Started => match nearest_button_within(BUTTON_HIT_RADIUS, position, size) {
                Some(control) => self.on_buttons.push((id, control)),
                None if position.x < size.x / 2.0 && self.stick.is_none() => {
                    self.stick = Some((id, VirtualStick { base: position, knob: position }))
                }
                None => {}
            },
            TouchPhase::Moved => {
                if let Some((_, stick)) = self.stick.as_mut().filter(|(finger, _)| *finger == id) {
                    *stick = VirtualStick {
                        base: position + (stick.base - position).clamp_length_max(STICK_RADIUS),
                        knob: position,
                    };
                }
                // A thumb can roll from one button onto the next.
                if let Some((_, control)) =
                    self.on_buttons.iter_mut().find(|(finger, _)| *finger == id)
                {
                    *control =
                        nearest_button_within(BUTTON_RADIUS, position, size).unwrap_or(*control);
                }
            }
            TouchPhase::Ended | TouchPhase::Canceled => {
                if self.stick.is_some_and(|(finger, _)| finger == id) {
                    self.stick = None;
                }
                self.on_buttons.retain(|(finger, _)| *finger != id);
            }
        }
        for (control, _) in buttons(size) {
            controls.set(InputDevice::Touch, control, self.holds(control));
        }
        let VirtualStick { base, knob } = self.stick(size);
        controls.tilt(InputDevice::Touch, (knob - base) * Vec2::new(1.0, -1.0) / STICK_RADIUS);
    }

    pub fn holds(&self, control: Control) -> bool {
        self.on_buttons.iter().any(|(_, held)| *held == control)
    }

    /// The stick under the finger, or at its idle position if no finger is on it.
    pub fn stick(&self, size: Vec2) -> VirtualStick {
        let rest = Vec2::new(2.0 * STICK_RADIUS, size.y - INSET.y);
        self.stick.map_or(VirtualStick { base: rest, knob: rest }, |(_, stick)| stick)
    }
}
