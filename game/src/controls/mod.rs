//! Turns keys, buttons and sticks into one [`Input`] for each tick.

mod bindings;
mod events;
mod keycaps;
mod latch;
mod stick;
pub mod touch;

use bevy::prelude::{Resource, Vec2};
use coyote_core::{Input, MAX_FIGHTERS, Seat};
use coyote_mechanics::{Fx, Vec3};

pub use bindings::{BindingSet, Bindings, Control};
pub use events::{Nav, Press, Rumble, plugin};
pub use keycaps::Keycaps;
use latch::Latch;
use stick::QuantizedStick;

/// An input device: a set of keys, the touch screen, or a gamepad by its slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputDevice {
    #[default]
    Keyboard,
    /// The arrow keys and the keys above them, for a second player on the same keyboard.
    SecondKeys,
    Touch,
    Pad(usize),
}

impl InputDevice {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Keyboard, Self::SecondKeys, Self::Touch]
            .into_iter()
            .chain((0..MAX_FIGHTERS).map(Self::Pad))
    }

    /// The set of bindings that this device uses.
    pub fn binding_set(self) -> BindingSet {
        match self {
            Self::Keyboard => BindingSet::Keyboard,
            Self::SecondKeys => BindingSet::SecondKeys,
            Self::Touch | Self::Pad(_) => BindingSet::Gamepad,
        }
    }
}

/// The state of one device's buttons and stick.
#[derive(Clone, Default)]
struct DeviceState {
    latches: [Latch; Control::ALL.len()],
    stick: QuantizedStick,
    /// The seat that this device last gave input to.
    seat: Option<Seat>,
    /// The seat that this device belongs to in the running match, even if it lies idle.
    owner: Option<Seat>,
}

/// The state of every device.
#[derive(Resource, Clone, Default)]
pub struct Controls {
    keyboard: DeviceState,
    second_keys: DeviceState,
    touch: DeviceState,
    pads: [DeviceState; MAX_FIGHTERS],
    /// Which gamepads are plugged in.
    pub plugged: [bool; MAX_FIGHTERS],
    /// The device on which something was last pressed.
    pub latest: InputDevice,
}

impl Controls {
    pub fn set(&mut self, device: InputDevice, control: Control, down: bool) {
        self.state_of(device).latches[control as usize].set(down);
    }

    /// Records a stick's position, with up on the screen as +y.
    pub fn tilt(&mut self, device: InputDevice, stick: Vec2) {
        self.state_of(device).stick.update(stick);
    }

    /// Releases everything on one device, and drops its presses that no tick has sampled.
    pub fn release(&mut self, device: InputDevice) {
        let state = self.state_of(device);
        *state = DeviceState { owner: state.owner, ..DeviceState::default() };
    }

    pub fn plugged_pads(&self) -> impl Iterator<Item = InputDevice> {
        (0..MAX_FIGHTERS).filter(|pad| self.plugged[*pad]).map(InputDevice::Pad)
    }

    /// A device for each of `count` players beside the first: the last gamepads, or with too few, the
    /// second keys too.
    pub fn guest_devices(&self, count: usize) -> Vec<InputDevice> {
        let all = Vec::from_iter([InputDevice::SecondKeys].into_iter().chain(self.plugged_pads()));
        all[all.len().saturating_sub(count)..].to_vec()
    }

    /// Drops the presses that no tick has sampled, such as those meant for a menu.
    pub fn drop_pending_presses(&mut self) {
        for device in InputDevice::all() {
            for latch in &mut self.state_of(device).latches {
                latch.drop_pending_presses();
            }
        }
    }

    /// The devices that last gave input to `seat`.
    pub fn devices_of(&mut self, seat: Seat) -> Vec<InputDevice> {
        InputDevice::all().filter(|device| self.state_of(*device).seat == Some(seat)).collect()
    }

    /// The devices that the running match reads for `seat`.
    pub fn owned_by(&self, seat: Seat) -> Vec<InputDevice> {
        let states = [&self.keyboard, &self.second_keys, &self.touch].into_iter().chain(&self.pads);
        let owned = InputDevice::all().zip(states).filter(|(_, state)| state.owner == Some(seat));
        owned.map(|(device, _)| device).collect()
    }

    /// Forgets which seat each device belongs to, for a new match.
    pub fn disown(&mut self) {
        for device in InputDevice::all() {
            self.state_of(device).owner = None;
        }
    }

    /// The input of the player in `seat` for one tick, from all the devices that are theirs.
    pub fn sample(&mut self, seat: Seat, devices: impl Iterator<Item = InputDevice>) -> Input {
        let mut input = Input::default();
        let mut stick = Vec2::ZERO;
        for device in devices {
            let state = self.state_of(device);
            state.owner = Some(seat);
            stick += state.stick.position();
            if state.stick.position() != Vec2::ZERO {
                state.seat = Some(seat);
            }
            for control in Control::ALL {
                if state.latches[control as usize].sample() {
                    stick += control.direction();
                    state.seat = Some(seat);
                    if let Some(button) = control.button() {
                        input = input.with(button);
                    }
                }
            }
        }
        // The camera never turns, so up on the screen is always north.
        input.with_stick(Vec3::level(Fx::from_num(stick.x), Fx::from_num(-stick.y)))
    }

    /// What [`sample`](Self::sample) would give now. It uses no press up.
    pub fn peek(&self, seat: Seat, devices: impl Iterator<Item = InputDevice>) -> Input {
        self.clone().sample(seat, devices)
    }

    /// The input for a single step while paused: everything that is held or was pressed since the
    /// last step. Repeated presses count once.
    pub fn sample_step(&mut self, seat: Seat) -> Input {
        let input = self.sample(seat, InputDevice::all());
        self.drop_pending_presses();
        input
    }

    fn state_of(&mut self, device: InputDevice) -> &mut DeviceState {
        match device {
            InputDevice::Keyboard => &mut self.keyboard,
            InputDevice::SecondKeys => &mut self.second_keys,
            InputDevice::Touch => &mut self.touch,
            InputDevice::Pad(index) => &mut self.pads[index],
        }
    }
}
