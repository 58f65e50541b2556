//! Turns keys, buttons and sticks into one [`Input`] a tick.

mod bindings;
mod events;
mod keycaps;
mod latch;
mod stick;
pub mod touch;

use bevy::prelude::{Resource, Vec2};
use coyote_core::{Input, MAX_FIGHTERS, Seat};
use coyote_mechanics::{Fx, Vec3};

pub use bindings::{Bindings, Control, Hardware};
pub use events::{Nav, Press, Rumble, plugin};
pub use keycaps::Keycaps;
use latch::Latch;
use stick::SteadyStick;

/// A keyboard, a touch screen, or a gamepad by the order in which it was plugged in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Keyboard,
    /// The arrows and the keys above them, which a second player can have.
    SecondKeys,
    Touch,
    Pad(usize),
}

impl Source {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Keyboard, Self::SecondKeys, Self::Touch]
            .into_iter()
            .chain((0..MAX_FIGHTERS).map(Self::Pad))
    }

    pub fn hardware(self) -> Hardware {
        match self {
            Self::Keyboard => Hardware::Keyboard,
            Self::SecondKeys => Hardware::SecondKeys,
            Self::Touch | Self::Pad(_) => Hardware::Gamepad,
        }
    }
}

#[derive(Default)]
struct Device {
    latches: [Latch; Control::ALL.len()],
    stick: SteadyStick,
    /// The seat that it last moved.
    seat: Option<Seat>,
}

/// The state of every device.
#[derive(Resource, Default)]
pub struct Controls {
    keyboard: Device,
    second_keys: Device,
    touch: Device,
    pads: [Device; MAX_FIGHTERS],
    /// Which gamepads are plugged in.
    pub plugged: [bool; MAX_FIGHTERS],
    /// The device that was last pressed.
    pub latest: Source,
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

    /// The devices that have been playing `seat`.
    pub fn holding(&mut self, seat: Seat) -> Vec<Source> {
        Source::all().filter(|source| self.device(*source).seat == Some(seat)).collect()
    }

    /// The input of the player in `seat` for one tick, from all the devices that are theirs.
    pub fn sample(&mut self, seat: Seat, sources: impl Iterator<Item = Source>) -> Input {
        let (mut input, mut stick) = (Input::default(), Vec2::ZERO);
        for source in sources {
            let device = self.device(source);
            stick += device.stick.position();
            if device.stick.position() != Vec2::ZERO {
                device.seat = Some(seat);
            }
            let held = Control::ALL
                .map(|control| device.latches[control as usize].sample().then_some(control));
            for control in held.into_iter().flatten() {
                (stick, device.seat) = (stick + control.direction(), Some(seat));
                input = control.button().map_or(input, |button| input.with(button));
            }
        }
        // The camera never turns, so up on the screen is always north.
        input.with_stick(Vec3::level(Fx::from_num(stick.x), Fx::from_num(-stick.y)))
    }

    /// The input for one step of frozen time: all that is held or has been tapped since the last,
    /// and only once.
    pub fn sample_step(&mut self, seat: Seat) -> Input {
        let input = self.sample(seat, Source::all());
        self.drop_taps();
        input
    }

    fn device(&mut self, source: Source) -> &mut Device {
        match source {
            Source::Keyboard => &mut self.keyboard,
            Source::SecondKeys => &mut self.second_keys,
            Source::Touch => &mut self.touch,
            Source::Pad(index) => &mut self.pads[index],
        }
    }
}
