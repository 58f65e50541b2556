//! Turns Bevy's keyboard and gamepad events into [`Press`]es, in the order in which they happened,
//! and shakes devices.

use std::time::Duration;

use bevy::input::InputSystems;
use bevy::input::gamepad::{
    GamepadButtonStateChangedEvent, GamepadRumbleIntensity, GamepadRumbleRequest,
};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use coyote_core::MAX_FIGHTERS;

use super::touch::Fingers;
use super::{Controls, Source};
use crate::platform;

/// A stick moves a menu's focus when it passes the first, and can again once it is back under the
/// second.
const FLICK: (f32, f32) = (0.7, 0.4);

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .init_resource::<Pads>()
        .init_resource::<Shifts>()
        .add_message::<WindowFocused>();
    app.init_resource::<Fingers>().add_observer(rumble);
    app.add_systems(
        PreUpdate,
        (read_keys, plug_pads, read_pads, release_on_blur).chain().after(InputSystems),
    );
}

/// A key or a button went down or up, or a stick was flicked. Who gets it depends on the screen.
#[derive(Event)]
pub struct Press {
    pub source: Source,
    /// As in [`Bindings`](super::Bindings). A flick has none.
    pub name: Option<String>,
    pub is_down: bool,
    /// Whether a held key is repeating.
    pub is_repeat: bool,
    /// What it means to a menu.
    pub nav: Option<Nav>,
    /// What it would type.
    pub text: Option<String>,
    /// Whether Control or Command is held.
    pub is_chord: bool,
    /// What is written on the key, if this shows that.
    pub sign: Option<String>,
}

/// Shakes a device, if it can be. The strength is from 0 to 1.
#[derive(Event)]
pub struct Rumble {
    pub source: Source,
    pub strength: f32,
    pub duration: Duration,
}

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
    fn of_pad(pad: usize, name: Option<String>, is_down: bool, nav: Option<Nav>) -> Self {
        Self {
            source: Source::Pad(pad),
            name,
            is_down,
            is_repeat: false,
            nav,
            text: None,
            is_chord: false,
            sign: None,
        }
    }
}

/// Which of the two Shift keys are down. They count as one key.
#[derive(Resource, Default)]
struct Shifts([bool; 2]);

impl Shifts {
    /// Notes a change to one, and says whether either is still down.
    fn follow(&mut self, key: KeyCode, down: bool) -> bool {
        self.0[usize::from(key == KeyCode::ShiftRight)] = down;
        // Windows reports only the last of the two to be let go.
        if cfg!(windows) && !down {
            *self = Self::default();
        }
        self.0.contains(&true)
    }
}

/// A gamepad keeps its number while others come and go, and gets it back if that is still free.
#[derive(Resource, Default)]
struct Pads {
    entities: [Option<Entity>; MAX_FIGHTERS],
    former: [Option<Entity>; MAX_FIGHTERS],
    /// The number that was last given up, which a match may be waiting for.
    awaited: usize,
    flicked: [bool; MAX_FIGHTERS],
}

fn read_keys(
    mut commands: Commands,
    mut events: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut shifts: ResMut<Shifts>,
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
                ("Shift".to_owned(), shifts.follow(key, down))
            }
            key => (format!("{key:?}"), down),
        };
        let (nav, text) = (key_nav(event.key_code), event.text.as_deref().map(str::to_owned));
        let (source, name, is_repeat) = (Source::Keyboard, Some(name), event.repeat);
        let is_plain = !is_chord
            && !shifts.0.contains(&true)
            && !keys.any_pressed([KeyCode::AltLeft, KeyCode::AltRight]);
        let sign = match &event.logical_key {
            Key::Character(sign) if is_plain && down => Some(sign.to_string()),
            _ => None,
        };
        commands.trigger(Press { source, name, is_down, is_repeat, nav, text, is_chord, sign });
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

fn plug_pads(
    mut pads: ResMut<Pads>,
    present: Query<Entity, With<Gamepad>>,
    mut controls: ResMut<Controls>,
) {
    for index in 0..MAX_FIGHTERS {
        if pads.entities[index].take_if(|entity| !present.contains(*entity)).is_some() {
            pads.awaited = index;
            controls.release(Source::Pad(index));
        }
    }
    for entity in &present {
        let free = (0..MAX_FIGHTERS).filter(|slot| pads.entities[*slot].is_none());
        let best =
            free.min_by_key(|slot| (pads.former[*slot] != Some(entity), *slot != pads.awaited));
        if let Some(slot) = best.filter(|_| !pads.entities.contains(&Some(entity))) {
            (pads.entities[slot], pads.former[slot]) = (Some(entity), Some(entity));
        }
    }
    controls.plugged = pads.entities.map(|slot| slot.is_some());
}

fn read_pads(
    mut commands: Commands,
    mut events: MessageReader<GamepadButtonStateChangedEvent>,
    mut pads: ResMut<Pads>,
    gamepads: Query<&Gamepad>,
    mut controls: ResMut<Controls>,
) {
    for event in events.read() {
        if let Some(index) = pads.entities.iter().position(|slot| *slot == Some(event.entity)) {
            let name = Some(format!("{:?}", event.button));
            commands.trigger(Press::of_pad(
                index,
                name,
                event.state.is_pressed(),
                pad_nav(event.button),
            ));
        }
    }
    for index in 0..MAX_FIGHTERS {
        let Some(gamepad) = pads.entities[index].and_then(|entity| gamepads.get(entity).ok())
        else {
            continue;
        };
        let stick = gamepad.left_stick();
        controls.tilt(Source::Pad(index), stick);
        let was_flicked = pads.flicked[index];
        pads.flicked[index] = stick.length() > if was_flicked { FLICK.1 } else { FLICK.0 };
        if pads.flicked[index] && !was_flicked {
            let nav = match (stick.x.abs() > stick.y.abs(), stick.x > 0.0, stick.y > 0.0) {
                (true, true, _) => Nav::Right,
                (true, false, _) => Nav::Left,
                (false, _, true) => Nav::Up,
                (false, _, false) => Nav::Down,
            };
            commands.trigger(Press::of_pad(index, None, true, Some(nav)));
        }
    }
}

fn rumble(rumble: On<Rumble>, pads: Res<Pads>, mut requests: MessageWriter<GamepadRumbleRequest>) {
    let Rumble { source, strength, duration } = *rumble;
    match source {
        Source::Pad(index) => {
            let Some(gamepad) = pads.entities[index] else { return };
            let intensity =
                GamepadRumbleIntensity { strong_motor: strength, weak_motor: strength.sqrt() };
            requests.write(GamepadRumbleRequest::Add { gamepad, intensity, duration });
            platform::vibrate(
                Some(pads.entities[..index].iter().flatten().count()),
                strength,
                duration.as_secs_f32(),
            );
        }
        Source::Touch => platform::vibrate(None, strength, duration.as_secs_f32()),
        Source::Keyboard | Source::SecondKeys => {}
    }
}

fn pad_nav(button: GamepadButton) -> Option<Nav> {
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

/// The releases of whatever is held will go to another window.
fn release_on_blur(
    mut events: MessageReader<WindowFocused>,
    (mut shifts, mut fingers): (ResMut<Shifts>, ResMut<Fingers>),
    mut controls: ResMut<Controls>,
) {
    if events.read().any(|event| !event.focused) {
        (*shifts, *fingers) = default();
        Source::all().for_each(|source| controls.release(source));
    }
}
