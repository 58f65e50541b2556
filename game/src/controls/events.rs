//! Hands Bevy's keyboard and gamepad events to the game, in the order in which they happened.

use bevy::input::InputSystems;
use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use coyote_core::MAX_FIGHTERS;

use super::Source;
use crate::flow::SharedGame;
use crate::menu::Nav;

/// A stick moves a menu's focus when it passes the first, and can again once it is back under the second.
const FLICK: (f32, f32) = (0.7, 0.4);

pub fn plugin(app: &mut App) {
    app.init_resource::<Pads>().init_resource::<Shifts>().add_message::<WindowFocused>();
    app.add_systems(PreUpdate, (read_keys, plug_pads, read_pads, release_on_blur).chain().after(InputSystems));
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
    flicked: [bool; MAX_FIGHTERS],
}

fn read_keys(
    mut events: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut shifts: ResMut<Shifts>,
    game: NonSend<SharedGame>,
) {
    let mut game = game.borrow_mut();
    let shortcut =
        keys.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight]);
    for event in events.read() {
        let down = event.state.is_pressed();
        if down && game.is_typing() {
            match event.key_code {
                KeyCode::Enter | KeyCode::NumpadEnter => game.navigate(Nav::Confirm),
                KeyCode::Escape => game.navigate(Nav::Back),
                KeyCode::Backspace => game.erase(),
                KeyCode::KeyV if shortcut => game.paste_text(),
                _ => game.type_text(event.text.as_deref().unwrap_or_default()),
            }
            continue;
        }
        let (name, down, nav) = match event.key_code {
            key @ (KeyCode::ShiftLeft | KeyCode::ShiftRight) => ("Shift".to_owned(), shifts.follow(key, down), None),
            key => (format!("{key:?}"), down, key_nav(key)),
        };
        match nav {
            _ if !event.repeat => game.press(Source::Keyboard, &name, down, nav),
            Some(nav @ (Nav::Up | Nav::Down | Nav::Left | Nav::Right)) => game.navigate(nav),
            // Holding one of these steps through frames.
            _ if matches!(event.key_code, KeyCode::Comma | KeyCode::Period) => {
                game.press(Source::Keyboard, &name, down, None)
            }
            _ => {}
        }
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

fn plug_pads(mut pads: ResMut<Pads>, present: Query<Entity, With<Gamepad>>, game: NonSend<SharedGame>) {
    let controls = &mut game.borrow_mut().controls;
    for (index, slot) in pads.entities.iter_mut().enumerate() {
        if slot.take_if(|entity| !present.contains(*entity)).is_some() {
            controls.release(Source::Pad(index));
        }
    }
    for entity in &present {
        let free = (0..MAX_FIGHTERS).filter(|slot| pads.entities[*slot].is_none());
        let best = free.min_by_key(|slot| pads.former[*slot] != Some(entity));
        if let Some(slot) = best.filter(|_| !pads.entities.contains(&Some(entity))) {
            (pads.entities[slot], pads.former[slot]) = (Some(entity), Some(entity));
        }
    }
    controls.plugged = pads.entities.map(|slot| slot.is_some());
}

fn read_pads(
    mut events: MessageReader<GamepadButtonStateChangedEvent>,
    mut pads: ResMut<Pads>,
    gamepads: Query<&Gamepad>,
    game: NonSend<SharedGame>,
) {
    let mut game = game.borrow_mut();
    for event in events.read() {
        if let Some(index) = pads.entities.iter().position(|slot| *slot == Some(event.entity)) {
            game.press(
                Source::Pad(index),
                &format!("{:?}", event.button),
                event.state.is_pressed(),
                pad_nav(event.button),
            );
        }
    }
    for index in 0..MAX_FIGHTERS {
        let Some(gamepad) = pads.entities[index].and_then(|entity| gamepads.get(entity).ok()) else { continue };
        let stick = gamepad.left_stick();
        game.controls.tilt(Source::Pad(index), stick);
        let was_flicked = pads.flicked[index];
        pads.flicked[index] = stick.length() > if was_flicked { FLICK.1 } else { FLICK.0 };
        if pads.flicked[index] && !was_flicked {
            game.navigate(match (stick.x.abs() > stick.y.abs(), stick.x > 0.0, stick.y > 0.0) {
                (true, true, _) => Nav::Right,
                (true, false, _) => Nav::Left,
                (false, _, true) => Nav::Up,
                (false, _, false) => Nav::Down,
            });
        }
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
fn release_on_blur(mut events: MessageReader<WindowFocused>, mut shifts: ResMut<Shifts>, game: NonSend<SharedGame>) {
    if events.read().any(|event| !event.focused) {
        *shifts = Shifts::default();
        Source::all().for_each(|source| game.borrow_mut().controls.release(source));
    }
}
