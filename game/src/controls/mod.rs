//! Turns keys, buttons and sticks into one [`Input`] a tick.

mod bindings;
mod events;
mod latch;
mod stick;
pub mod touch;

use bevy::prelude::{Resource, Vec2};
use coyote_core::{Fx, Input, MAX_FIGHTERS, Vec3};

pub use bindings::{Bindings, Control, Hardware, label};
pub use events::{Nav, Press, plugin};
use latch::Latch;
use stick::SteadyStick;

/// A keyboard, a touch screen, or a gamepad by the order in which it was plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Keyboard,
    Touch,
    Pad(usize),
}

impl Source {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Keyboard, Self::Touch].into_iter().chain((0..MAX_FIGHTERS).map(Self::Pad))
    }

    pub fn hardware(self) -> Hardware {
        if self == Self::Keyboard { Hardware::Keyboard } else { Hardware::Gamepad }
    }
}

#[derive(Default)]
struct Device {
    latches: [Latch; Control::ALL.len()],
    stick: SteadyStick,
}

/// The state of every device.
#[derive(Resource, Default)]
pub struct Controls {
    keyboard: Device,
    touch: Device,
    pads: [Device; MAX_FIGHTERS],
    /// Which gamepads are plugged in.
    pub plugged: [bool; MAX_FIGHTERS],
}

impl Controls {
    pub fn set(&mut self, source: Source, control: Control, down: bool) {
        self.device(source).latches[control as usize].set(down);
    }

    /// Notes where a stick is, with up on the screen as +y.
    pub fn tilt(&mut self, source: Source, stick: Vec2) {
        self.device(source).stick.follow(stick);
    }

    /// Lets go of everything on one device, taps that have not been seen included.
    pub fn release(&mut self, source: Source) {
        *self.device(source) = Device::default();
    }

    pub fn plugged_pads(&self) -> impl Iterator<Item = Source> {
        (0..MAX_FIGHTERS).filter(|pad| self.plugged[*pad]).map(Source::Pad)
    }

    /// Forgets taps that were meant for a menu.
    pub fn drop_taps(&mut self) {
        for source in Source::all() {
            self.device(source).latches.iter_mut().for_each(Latch::drop_taps);
        }
    }

    /// The input of one player for one tick, from all the devices that are theirs.
    pub fn sample(&mut self, sources: impl Iterator<Item = Source>) -> Input {
        let (mut input, mut stick) = (Input::default(), Vec2::ZERO);
        for source in sources {
            let device = self.device(source);
            stick += device.stick.position();
            for control in Control::ALL.into_iter().filter(|control| device.latches[*control as usize].sample()) {
                stick += control.direction();
                input = control.button().map_or(input, |button| input.with(button));
            }
        }
        // The camera never turns, so up on the screen is always north.
        input.with_stick(Vec3::level(Fx::from_num(stick.x), Fx::from_num(-stick.y)))
    }

    /// The input for one step of frozen time: all that is held or has been tapped since the last, and only once.
    pub fn sample_step(&mut self) -> Input {
        let input = self.sample(Source::all());
        self.drop_taps();
        input
    }

    fn device(&mut self, source: Source) -> &mut Device {
        match source {
            Source::Keyboard => &mut self.keyboard,
            Source::Touch => &mut self.touch,
            Source::Pad(index) => &mut self.pads[index],
        }
    }
}
