//! Turns Bevy's keyboard and gamepad events into [`Press`]es, in the order in which they happened,
//! and passes [`Rumble`]s on to devices.

use std::time::Duration;

use bevy::input::InputSystems;
use bevy::input::gamepad::{
    GamepadButtonStateChangedEvent, GamepadRumbleIntensity, GamepadRumbleRequest,
};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use coyote_core::MAX_FIGHTERS;

use super::touch::TouchControls;
use super::{Controls, InputDevice};
use crate::platform;

/// A stick that is tilted past this moves a menu's focus once.
const FLICK_THRESHOLD: f32 = 0.7;
/// A flicked stick must come back under this tilt before it can flick again.
const FLICK_RESET: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .init_resource::<GamepadSlots>()
        .init_resource::<ShiftKeys>()
        .add_message::<WindowFocused>();
    app.init_resource::<TouchControls>().add_observer(rumble);
    app.add_systems(
        PreUpdate,
        (read_keys, assign_gamepad_slots, read_gamepads, release_on_blur)
            .chain()
            .after(InputSystems),
    );
}

/// A key or a button went down or up, or a stick was flicked. `menu::keys::route` decides what
/// handles it.
#[derive(Event)]
pub struct Press {
    pub device: InputDevice,
    /// The key's or button's name, as in [`Bindings`](super::Bindings). A flick has none.
    pub name: Option<String>,
    pub is_down: bool,
    /// Whether a held key is repeating.
    pub is_repeat: bool,
    /// The menu command that this press stands for.
    pub nav: Option<Nav>,
    /// The text that this press types.
    pub text: Option<String>,
    /// Whether Control or Command is held.
    pub is_chord: bool,
    /// The character on the key, which is known only when the key goes down with no modifier.
    pub key_label: Option<String>,
}

/// Asks a device to vibrate, if it can. The strength is from 0 to 1.
#[derive(Event)]
pub struct Rumble {
    pub device: InputDevice,
    pub strength: f32,
    pub duration: Duration,
}

/// A command for navigating menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    /// Escape or Start: like Back, but it also works during a match.
    Pause,
}

impl Press {
    fn from_gamepad(pad: usize, name: Option<String>, is_down: bool, nav: Option<Nav>) -> Self {
        Self {
            device: InputDevice::Pad(pad),
            name,
            is_down,
            is_repeat: false,
            nav,
            text: None,
            is_chord: false,
            key_label: None,
        }
    }
}

/// Which of the two Shift keys are down. They count as one key.
#[derive(Resource, Default)]
struct ShiftKeys([bool; 2]);

impl ShiftKeys {
    /// Records that one Shift key went down or up, and returns whether either is down.
    fn update(&mut self, key: KeyCode, down: bool) -> bool {
        self.0[usize::from(key == KeyCode::ShiftRight)] = down;
        // When both are held, Windows reports only the release of the last.
        if cfg!(windows) && !down {
            *self = Self::default();
        }
        self.0.contains(&true)
    }
}

/// Assigns gamepads to slots. A gamepad keeps its slot while others come and go, and gets it back
/// on reconnecting if the slot is still free.
#[derive(Resource, Default)]
struct GamepadSlots {
    entities: [Option<Entity>; MAX_FIGHTERS],
    /// The gamepad that last had each slot, even if it has since been unplugged.
    last_owners: [Option<Entity>; MAX_FIGHTERS],
    /// The slot that was last vacated, which a match may be waiting for.
    last_vacated: usize,
    /// Whether each slot's stick has flicked and not yet come back.
    flicked: [bool; MAX_FIGHTERS],
}

fn read_keys(
    mut commands: Commands,
    mut events: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut shift_keys: ResMut<ShiftKeys>,
) {
    let is_chord = keys.any_pressed([
        KeyCode::ControlLeft,
        KeyCode::ControlRight,
        KeyCode::SuperLeft,
        KeyCode::SuperRight,
    ]);
    for event in events.read() {
        let down = event.state.is_pressed();
        let (name, is_down) = match event.key_code {
            key @ (KeyCode::ShiftLeft | KeyCode::ShiftRight) => {
                ("Shift".to_owned(), shift_keys.update(key, down))
            }
            key => (format!("{key:?}"), down),
        };
        let nav = key_nav(event.key_code);
        let text = event.text.as_deref().map(str::to_owned);
        let device = InputDevice::Keyboard;
        let name = Some(name);
        let is_repeat = event.repeat;
        let has_no_modifier = !is_chord
            && !shift_keys.0.contains(&true)
            && !keys.any_pressed([KeyCode::AltLeft, KeyCode::AltRight]);
        let key_label = match &event.logical_key {
            Key::Character(character) if has_no_modifier && down => Some(character.to_string()),
            _ => None,
        };
        commands.trigger(Press {
            device,
            name,
            is_down,
            is_repeat,
            nav,
            text,
            is_chord,
            key_label,
        });
    }
}

fn key_nav(key: KeyCode) -> Option<Nav> {
    Some(match key {
        KeyCode::ArrowUp | KeyCode::KeyW => Nav::Up,
        KeyCode::ArrowDown | KeyCode::KeyS | KeyCode::Tab => Nav::Down,
        KeyCode::ArrowLeft | KeyCode::KeyA => Nav::Left,
        KeyCode::ArrowRight | KeyCode::KeyD => Nav::Right,
        KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => Nav::Confirm,
        KeyCode::Escape => Nav::Pause,
        _ => return None,
    })
}

fn assign_gamepad_slots(
    mut slots: ResMut<GamepadSlots>,
    connected: Query<Entity, With<Gamepad>>,
    mut controls: ResMut<Controls>,
) {
    for index in 0..MAX_FIGHTERS {
        if slots.entities[index].is_some_and(|entity| !connected.contains(entity)) {
            slots.entities[index] = None;
            slots.last_vacated = index;
            controls.release(InputDevice::Pad(index));
        }
    }
    for entity in &connected {
        let free = (0..MAX_FIGHTERS).filter(|slot| slots.entities[*slot].is_none());
        let best = free.min_by_key(|slot| {
            (slots.last_owners[*slot] != Some(entity), *slot != slots.last_vacated)
        });
        if let Some(slot) = best.filter(|_| !slots.entities.contains(&Some(entity))) {
            slots.entities[slot] = Some(entity);
            slots.last_owners[slot] = Some(entity);
        }
    }
    controls.plugged = slots.entities.map(|slot| slot.is_some());
}

fn read_gamepads(
    mut commands: Commands,
    mut events: MessageReader<GamepadButtonStateChangedEvent>,
    mut slots: ResMut<GamepadSlots>,
    gamepads: Query<&Gamepad>,
    mut controls: ResMut<Controls>,
) {
    for event in events.read() {
        if let Some(index) = slots.entities.iter().position(|slot| *slot == Some(event.entity)) {
            let name = Some(format!("{:?}", event.button));
            commands.trigger(Press::from_gamepad(
                index,
                name,
                event.state.is_pressed(),
                gamepad_nav(event.button),
            ));
        }
    }
    for index in 0..MAX_FIGHTERS {
        let Some(gamepad) = slots.entities[index].and_then(|entity| gamepads.get(entity).ok())
        else {
            continue;
        };
        let stick = gamepad.left_stick();
        controls.tilt(InputDevice::Pad(index), stick);
        let was_flicked = slots.flicked[index];
        slots.flicked[index] =
            stick.length() > if was_flicked { FLICK_RESET } else { FLICK_THRESHOLD };
        if slots.flicked[index] && !was_flicked {
            let nav = if stick.x.abs() > stick.y.abs() {
                if stick.x > 0.0 { Nav::Right } else { Nav::Left }
            } else if stick.y > 0.0 {
                Nav::Up
            } else {
                Nav::Down
            };
            commands.trigger(Press::from_gamepad(index, None, true, Some(nav)));
        }
    }
}

fn rumble(
    rumble: On<Rumble>,
    slots: Res<GamepadSlots>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let Rumble { device, strength, duration } = *rumble;
    match device {
        InputDevice::Pad(index) => {
            let Some(gamepad) = slots.entities[index] else { return };
            let intensity =
                GamepadRumbleIntensity { strong_motor: strength, weak_motor: strength.sqrt() };
            requests.write(GamepadRumbleRequest::Add { gamepad, intensity, duration });
            platform::vibrate(
                Some(slots.entities[..index].iter().flatten().count()),
                strength,
                duration.as_secs_f32(),
            );
        }
        InputDevice::Touch => platform::vibrate(None, strength, duration.as_secs_f32()),
        InputDevice::Keyboard | InputDevice::SecondKeys => {}
    }
}

fn gamepad_nav(button: GamepadButton) -> Option<Nav> {
    Some(match button {
        GamepadButton::DPadUp => Nav::Up,
        GamepadButton::DPadDown => Nav::Down,
        GamepadButton::DPadLeft => Nav::Left,
        GamepadButton::DPadRight => Nav::Right,
        GamepadButton::South => Nav::Confirm,
        GamepadButton::East => Nav::Back,
        GamepadButton::Start => Nav::Pause,
        _ => return None,
    })
}

/// Releases everything when the window loses focus, because the real releases will go to another
/// window.
fn release_on_blur(
    mut events: MessageReader<WindowFocused>,
    (mut shift_keys, mut fingers): (ResMut<ShiftKeys>, ResMut<TouchControls>),
    mut controls: ResMut<Controls>,
) {
    if events.read().any(|event| !event.focused) {
        *shift_keys = default();
        *fingers = default();
        for device in InputDevice::all() {
            controls.release(device);
        }
    }
}
