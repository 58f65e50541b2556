//! A stick and buttons on a touch screen. Places are in the window's logical pixels, as fingers do
//! not scale.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

use super::{Control, Controls, Source};

pub const BUTTON_RADIUS: f32 = 31.0;
/// How far a finger goes for a full tilt. Beyond that the stick follows it.
pub const STICK_RADIUS: f32 = 44.0;
/// A finger that lands this close to a button's middle is taken to mean it.
const BUTTON_REACH: f32 = 50.0;
const SPACING: f32 = 67.0;
/// From the lower right corner to the middle button, and from the lower left to the idle stick.
const INSET: Vec2 = Vec2::new(110.0, 108.0);
/// Clockwise from the right, around Light.
const RING: [Control; 6] = [
    Control::Dodge,
    Control::Jump,
    Control::Grab,
    Control::Guard,
    Control::Heavy,
    Control::Special,
];

/// The fingers that are playing.
#[derive(Resource, Default)]
pub struct Fingers {
    stick: Option<(u64, Stick)>,
    on_buttons: Vec<(u64, Control)>,
}

#[derive(Clone, Copy)]
pub struct Stick {
    pub base: Vec2,
    pub knob: Vec2,
}

/// Each button's middle in a window of this `size`.
pub fn buttons(size: Vec2) -> impl Iterator<Item = (Control, Vec2)> {
    let middle = size - INSET;
    let around = move |(place, control)| {
        (control, middle + Vec2::from_angle((place as f32 * 60.0).to_radians()) * SPACING)
    };
    [(Control::Light, middle)].into_iter().chain(RING.into_iter().enumerate().map(around))
}

fn button_within(reach: f32, at: Vec2, size: Vec2) -> Option<Control> {
    let distances = buttons(size).map(|(control, middle)| (control, middle.distance(at)));
    distances
        .filter(|(_, distance)| *distance < reach)
        .min_by(|one, other| one.1.total_cmp(&other.1))
        .map(|near| near.0)
}

impl Fingers {
    /// Follows one finger in a window of this `size`.
    pub fn follow(&mut self, touch: &TouchInput, size: Vec2, controls: &mut Controls) {
        let TouchInput { id, position: at, phase, .. } = *touch;
        match phase {
            TouchPhase::Started => match button_within(BUTTON_REACH, at, size) {
                Some(control) => self.on_buttons.push((id, control)),
                None if at.x < size.x / 2.0 && self.stick.is_none() => {
                    self.stick = Some((id, Stick { base: at, knob: at }))
                }
                None => {}
            },
            TouchPhase::Moved => {
                if let Some((_, stick)) = self.stick.as_mut().filter(|(finger, _)| *finger == id) {
                    *stick = Stick {
                        base: at + (stick.base - at).clamp_length_max(STICK_RADIUS),
                        knob: at,
                    };
                }
                // A thumb can roll from one button onto the next.
                if let Some((_, control)) =
                    self.on_buttons.iter_mut().find(|(finger, _)| *finger == id)
                {
                    *control = button_within(BUTTON_RADIUS, at, size).unwrap_or(*control);
                }
            }
            TouchPhase::Ended | TouchPhase::Canceled => {
                self.stick.take_if(|(finger, _)| *finger == id);
                self.on_buttons.retain(|(finger, _)| *finger != id);
            }
        }
        buttons(size)
            .for_each(|(control, _)| controls.set(Source::Touch, control, self.holds(control)));
        let Stick { base, knob } = self.stick(size);
        controls.tilt(Source::Touch, (knob - base) * Vec2::new(1.0, -1.0) / STICK_RADIUS);
    }

    pub fn holds(&self, control: Control) -> bool {
        self.on_buttons.iter().any(|(_, held)| *held == control)
    }

    /// Where the stick is, or where it rests to show that there is one.
    pub fn stick(&self, size: Vec2) -> Stick {
        let rest = Vec2::new(2.0 * STICK_RADIUS, size.y - INSET.y);
        self.stick.map_or(Stick { base: rest, knob: rest }, |(_, stick)| stick)
    }
}
